"""Basic Fantasy."""
