"""The code behind the rolls in system.toml."""

from tablekeeper.engine.rules.code import Code
from tablekeeper.engine.systems.operative.check import Check

CODE = Code(rolls={"check": Check})
