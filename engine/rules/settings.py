"""The settings that a campaign can have."""

from tablekeeper.engine.rules.fields import AnyField, Number, Text
from tablekeeper.engine.rules.system import System

_SHARED: tuple[AnyField, ...] = (
    Text(id="name"),
    Text(id="open_roll"),
    Number(id="night", min=1, max=999_999),
)


def find(system: System, key: str) -> AnyField | None:
    return next((field for field in _SHARED if field.id == key), None)
