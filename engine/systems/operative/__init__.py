"""Operative, the 2d6 spy game."""
