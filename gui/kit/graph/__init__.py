"""Boxes joined by labelled arrows, on a canvas."""
