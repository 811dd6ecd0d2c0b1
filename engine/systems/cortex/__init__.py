"""Cortex Prime."""
