"""Ties between people, factions and places: on their sheets, and as a web."""
