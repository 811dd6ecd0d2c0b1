"""Typesets a booklet: its cover, its contents, and its chapters over numbered pages."""
