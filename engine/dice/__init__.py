"""Dice sources, dice notation and exact odds. Private."""
