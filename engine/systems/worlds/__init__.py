"""Worlds That Remember: a d20, tags that add dice, and gear that matters."""
