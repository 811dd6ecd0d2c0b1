"""The manual and the sample campaigns."""
