"""The code behind the rolls in system.toml."""

from tablekeeper.engine.systems.operative.check import Check

ROLLS = {"check": Check}
