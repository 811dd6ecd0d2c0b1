"""Spells, turning the undead, and a monster's breath or gaze, at the table and in a forecast."""
