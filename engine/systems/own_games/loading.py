"""Reading a user's game from its folder, or from the copy that a campaign carries."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import tomli

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.files import decode, read_bytes
from tablekeeper.engine.dice.sources import RandomDice
from tablekeeper.engine.model import card_layouts, formulas
from tablekeeper.engine.model.creation import Creation
from tablekeeper.engine.model.fields import Derived
from tablekeeper.engine.model.records import Record, Value
from tablekeeper.engine.model.schema import LibraryEntry, SystemFile
from tablekeeper.engine.model.toml_files import read_toml
from tablekeeper.engine.rules.core import implied_fields
from tablekeeper.engine.rules.core.reader import EmptyReader
from tablekeeper.engine.rules.core.shared_toml import shared_parts
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.creation import plans
from tablekeeper.engine.rules.loading import load_system
from tablekeeper.engine.systems.own_games import card_checks, fights, rolls, validation
from tablekeeper.engine.systems.own_games.field_checks import Mistakes

FILES = ("system.toml", "library.toml", "creation.toml", "cards.toml")
MOST_BYTES = 2**20
_MOST_TOLD = 20


def texts(folder: Path) -> dict[str, str]:
    found = {}
    for path in (folder / name for name in FILES):
        if path.is_symlink():
            raise Refusal(f"{path} is a link to another file. A game's files must be its own.")
        if path.is_file() and path.stat().st_size > MOST_BYTES:
            raise Refusal(f"{path} is over 1 MiB, which is the most for a game's file.")
        if path.is_file():
            found[path.name] = re.sub(r"\r(?!\n)", "\n", decode(read_bytes(path)))
    if FILES[0] not in found:
        raise Refusal(f"{folder} is not a game: it has no {FILES[0]}.")
    return found


def build(folder: Path, carried: Mapping[str, str]) -> System:
    """Build a game from its files' text.

    `folder` only gives the id, and names the files in a refusal: nothing is read.
    """
    sound = isinstance(carried, Mapping) and FILES[0] in carried
    if not sound or not all(
        isinstance(each, str) and len(each) <= MOST_BYTES for each in carried.values()
    ):
        raise Refusal("Its copy of its game's files is damaged.")
    return _build(folder, tuple((name, carried[name]) for name in FILES if name in carried))


@lru_cache(maxsize=16)
def _build(folder: Path, carried: tuple[tuple[str, str], ...]) -> System:
    path = folder / FILES[0]
    own = read_toml(path, SystemFile, carried[0][1])
    _refuse(path, validation.of_file(own, shared_parts(own).file))
    hooks = fights.hooks(own, implied_fields.worn(own, dict(carried)))
    system = load_system(folder, hooks, dict(carried))
    _refuse(path, validation.of_system(system, own))
    _refuse(path, _trial(system, own))
    _refuse(folder / card_layouts.FILE, card_checks.mistakes(system, folder))
    if plans.exists(system):
        from tablekeeper.engine.rules.creation.validation import mistakes

        _refuse(folder / plans.FILE, mistakes(system))
    return system


def shaped(folder: Path, carried: Mapping[str, str]) -> dict[str, Value]:
    """Return each file as plain data, once it is known to have its file's shape."""
    shapes = (SystemFile, dict[str, LibraryEntry], Creation, card_layouts.GameCards)
    for name, shape in zip(FILES, shapes, strict=True):
        read_toml(folder / name, shape, carried.get(name, ""))
    return {name: tomli.loads(text) for name, text in carried.items()}


def rehearse(folder: Path, system: System) -> None:
    """Refuse a game that loads, but that would fail in play."""
    from tablekeeper.engine.systems.own_games import rehearsal

    _refuse(folder / FILES[0], rehearsal.mistakes(system))


def _trial(system: System, own: SystemFile) -> Mistakes:
    """Work out a new sheet of each kind, and make its rolls. Dividing by a value that starts at 0
    is no mistake."""
    for name in own.kinds:
        kind = system.kinds[name]
        sheet = Sheet(EmptyReader(system), Record(name, name, values=kind.defaults))
        for field in kind.fields.values():
            try:
                formulas.evaluate(field.when or "1", sheet.named)
                if isinstance(field, Derived) and field.formula:
                    formulas.whole(formulas.evaluate(field.formula, sheet.named))
            except Refusal as refusal:
                if not isinstance(refusal, formulas.DividesByZero):
                    yield f"kinds.{name}.{field.id}", str(refusal)
        for roll in (system.rolls[each] for each in kind.rolls):
            plan = roll.plan(sheet, rolls.trial_answers(system))
            try:
                if plan.why_not:
                    raise Refusal(plan.why_not)
                roll.resolve(plan.inputs, RandomDice(0))
                roll.odds(plan.inputs)
            except Refusal as refusal:
                yield f"rolls.{roll.id}, for a new {kind.noun}", str(refusal)


def _refuse(path: Path, mistakes: Mistakes) -> None:
    lines = [f"{path}: {key}: {cause.rstrip('.')}." for key, cause in dict.fromkeys(mistakes)]
    if lines:
        more = [f"…and {len(lines) - _MOST_TOLD} more."] * (len(lines) > _MOST_TOLD)
        raise Refusal("\n".join([*lines[:_MOST_TOLD], *more]))
