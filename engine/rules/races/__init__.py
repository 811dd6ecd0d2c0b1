"""Chases and dogfights: two sides, opposed pools of d10s, and the stunts that successes buy."""
