"""Trinity Continuum."""
