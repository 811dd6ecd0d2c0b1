"""The games, found by scanning: each folder with a system.toml is one. Private."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules.code import Code
from tablekeeper.engine.rules.rolls import Roll
from tablekeeper.engine.rules.system import System
from tablekeeper.engine.text import listed, quoted, slug

DEFAULT = "operative"
_HERE = Path(__file__).parent


def ids() -> list[str]:
    found = (path.parent.name for path in _HERE.glob("*/system.toml"))
    return sorted(found, key=lambda system_id: (system_id != DEFAULT, system_id))


def load(name: str) -> System:
    if slug(name) not in ids():
        raise Refusal(f"There is no game {quoted(name)}. The games are: {listed(ids())}.")
    return _load(slug(name))


def of_campaign(system_id: str, carried: Mapping[str, str]) -> System:
    """The game that a campaign names, from the campaign's own copy if it is a user's."""
    return System(Path(slug(system_id)), Code(), carried) if carried else load(system_id)


def named_roll(spec: str) -> Roll:
    """A roll by its full name, `GAME.ROLL`."""
    system_id, _, roll_id = spec.partition(".")
    system = load(system_id)
    if slug(roll_id) not in system.rolls:
        known = listed(f"{system.id}.{known}" for known in system.rolls)
        raise Refusal(f"{system.name} has no roll {quoted(roll_id)}. It has {known}.")
    return system.rolls[slug(roll_id)]


@cache
def _load(system_id: str) -> System:
    return System(_HERE / system_id, import_module(f"{__name__}.{system_id}.rules").CODE)
