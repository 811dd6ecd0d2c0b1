"""The games, found by scanning: each folder with a system.toml is one. Private.

Those that ship are here. A user's own are in their data folder, and are only ever read as data.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import NamedTuple

import rtoml

from tablekeeper.engine.base.data_folder import home
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted, listed, quoted, slug
from tablekeeper.engine.rules.core.rolls import Roll
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.loading import load_system

DEFAULT = "operative"
_HERE = Path(__file__).parent


class Listed(NamedTuple):
    id: str
    name: str
    summary: str
    own: bool = False
    problem: str = ""
    """Why the game cannot be played."""


@cache
def ids() -> list[str]:
    """Return the ids of the games that ship."""
    found = (path.parent.name for path in _HERE.glob("*/system.toml"))
    return sorted(found, key=lambda system_id: (system_id != DEFAULT, system_id))


def own_folder() -> Path:
    return home() / "systems"


def own() -> dict[str, Path]:
    """Return the user's games by id, which is the folder's name in snake case."""
    try:
        folders = sorted(each for each in own_folder().iterdir() if (each / "system.toml").exists())
    except OSError:
        return {}
    return {slug(folder.name): folder for folder in folders}


def catalogue() -> Iterator[Listed]:
    """Yield every game.

    Those that ship are only glanced at, and a broken one says what is wrong.
    """
    for system_id in ids():
        text = (_HERE / system_id / "system.toml").read_text("utf-8")
        head = rtoml.loads("\n".join(re.findall(r"(?m)^(?:name|summary) = .*", text)[:2]))
        yield Listed(system_id, head["name"], head["summary"])
    for system_id, folder in own().items():
        try:
            system = from_folder(folder)
            yield Listed(system_id, system.name, system.summary, own=True)
        except Refusal as refusal:
            yield Listed(f"{folder.name}/", folder.name, "", own=True, problem=str(refusal))


def load(name: str) -> System:
    if slug(name) in ids():
        return _load(slug(name))
    if folder := own().get(slug(name)):
        return from_folder(folder)
    raise Refusal(f"There is no game {quoted(name)}. The games are: {listed([*ids(), *own()])}.")


def from_folder(folder: Path) -> System:
    from tablekeeper.engine.systems.own_games import loading

    if slug(folder.name) in ids() or not re.fullmatch(r"[^\W\d]\w+", slug(folder.name)):
        raise Refusal(
            f"{folder}: a game's folder needs a name that starts with a letter, and that "
            "no game of ours has."
        )
    return loading.build(folder, loading.texts(folder))


def of_campaign(system_id: str, carried: Mapping[str, str]) -> System:
    """Return the game that a campaign names, from the campaign's own copy if it is a user's."""
    if not carried:
        return load(system_id)
    from tablekeeper.engine.systems.own_games import loading

    return loading.build(Path(slug(system_id)), carried)


def check(path: Path) -> list[str]:
    """Check a user's game, and return what to say if it is sound.

    Mistakes are refused, a line for each.
    """
    from tablekeeper.engine.systems.own_games import cautions, loading

    system = from_folder(folder := (path.parent if path.is_file() else path).resolve())
    loading.rehearse(folder, system)
    kinds = counted(len(system.kinds_on("cast")), "kind")
    return [
        f"{system.name} is sound: {kinds} in the cast, and {counted(len(system.rolls), 'roll')}.",
        *system.withheld.values(),
        *(f"Warning: {loading.FILES[0]}: {key}: {cause}" for key, cause in cautions.of(system)),
    ]


def free_folder(name: str) -> Path:
    """Return a folder for a new game of that name, which no game has yet."""
    stem = slug(name)[:40] if re.fullmatch(r"[^\W\d]\w+", slug(name)) else "my_game"
    names = (stem + f"_{number}" * (number > 1) for number in count(1))
    return next(
        own_folder() / it for it in names if it not in ids() and not (own_folder() / it).exists()
    )


def named_roll(spec: str) -> Roll:
    """Return a roll by its full name, `GAME.ROLL`."""
    system_id, _, roll_id = spec.partition(".")
    system = load(system_id)
    if slug(roll_id) not in system.rolls:
        known = listed(f"{system.id}.{known}" for known in system.rolls)
        raise Refusal(f"{system.name} has no roll {quoted(roll_id)}. It has {known or 'none'}.")
    return system.rolls[slug(roll_id)]


@cache
def _load(system_id: str) -> System:
    hooks = import_module(f"{__name__}.{system_id}.rules").HOOKS
    return load_system(_HERE / system_id, hooks, sound=True)  # as the tests show
