"""The pages on the rail."""
