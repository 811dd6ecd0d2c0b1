"""Fantasy AGE, first edition."""
