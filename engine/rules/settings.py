"""The settings that a campaign can have."""

from tablekeeper.engine.rules.fields import AnyField, Text
from tablekeeper.engine.rules.system import System

_SHARED: tuple[AnyField, ...] = (Text(id="name"), Text(id="open_roll"))


def find(system: System, key: str) -> AnyField | None:
    return next((field for field in _SHARED if field.id == key), None)
