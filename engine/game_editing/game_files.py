"""Starts a user's game, saves it in its folder, and passes it on as one file."""

import json
import re
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

import msgspec
import tomli

from tablekeeper.engine import systems
from tablekeeper.engine.base.errors import Refusal, concerning
from tablekeeper.engine.base.files import cause, decode, read_bytes, replacing
from tablekeeper.engine.game_editing.document import GameDocument
from tablekeeper.engine.game_editing.toml_edits import SYSTEM, Edits
from tablekeeper.engine.model.record_header import parse_name
from tablekeeper.engine.rules.core import copies
from tablekeeper.engine.systems.own_games import duplicating, loading

SUFFIX = ".tablekeeper-game"
_TEMPLATES = Path(loading.__file__).parent / "templates"
_FROM_TEMPLATE = "template "
_PLACES = {"plain": -2, "roll_under": -1, "blank": 1}
"""The templates that come first and last. The others lie between, by their folders' names."""


class _Packed(msgspec.Struct):
    tablekeeper_game: int
    files: dict[str, str]


def starts() -> dict[str, tuple[str, str]]:
    """Return the name and summary of each template and each sound game, by a key for `start`."""
    found = {}
    paths = sorted(_TEMPLATES.glob(f"*/{SYSTEM}"))
    for path in sorted(paths, key=lambda it: _PLACES.get(it.parent.name, 0)):
        head = tomli.loads(path.read_text("utf-8"))
        found[_FROM_TEMPLATE + path.parent.name] = f"Template: {head['name']}", head["summary"]
    for game in (each for each in systems.catalogue() if not each.problem):
        code = " Its rolls and moves need code, so a plain roll stands in." * (not game.own)
        found[game.id] = game.name, game.summary + code
    return found


def start(key: str, name: str) -> GameDocument:
    """Return a new game, which has no folder until it is saved."""
    name = parse_name(name)
    if key.startswith(_FROM_TEMPLATE):
        edits = Edits(loading.texts(_TEMPLATES / key.removeprefix(_FROM_TEMPLATE)))
        edits.put((SYSTEM, "name"), name)
        return GameDocument(systems.free_folder(name), edits.texts())
    return GameDocument(systems.free_folder(name), duplicating.copy_of(systems.load(key), name))


def duplicate(system_id: str, name: str) -> Path:
    """Save a game of the user's own that starts from another, and return its folder."""
    save(document := start(system_id, name))
    return document.folder


def opened(game_id: str, carried: Mapping[str, str] | None = None) -> GameDocument:
    """Return one of the user's games, sound or not. One with no folder here is `carried`."""
    if folder := systems.own().get(game_id):
        return GameDocument(folder, loading.texts(folder))
    if not carried:
        raise Refusal("That game's folder is no longer there.")
    document = GameDocument(systems.own_folder() / game_id, carried)
    document.is_in_use = True
    return document


def save(document: GameDocument) -> None:
    """Write a sound game to its folder. What someone else has changed there is left alone."""
    folder = document.folder
    if document.mistakes:
        raise Refusal("A game with mistakes is not saved. Mend them, or undo.")
    if (folder / SYSTEM).exists() and loading.texts(folder) != document.saved:
        raise Refusal(
            f"{folder} has changed since it was opened. Save yours as a file, or open it again."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as writing:  # no file is replaced until all are written
            for name, text in document.texts.items():
                writing.enter_context(replacing(folder / name)).write_bytes(text.encode())
        for name in document.saved.keys() - document.texts.keys():
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {folder}: {cause(error)}.") from None
    document.saved = dict(document.texts)


def pack(document: GameDocument, path: Path) -> None:
    if document.mistakes:
        raise Refusal("A game with mistakes is not passed on. Mend them, or undo.")
    with replacing(path) as draft:
        packed = {"tablekeeper_game": 1, "files": document.texts}
        draft.write_text(json.dumps(packed, ensure_ascii=False, indent=1), "utf-8")


def unpack(path: Path) -> str:
    """Add the game in a file to the user's own, unless they have just that, and return its id.

    Beside another of its name, it is numbered.
    """
    try:
        files = msgspec.json.decode(decode(read_bytes(path)), type=_Packed).files
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(f"{path.name} is not a game that Tablekeeper saved as a file.") from None
    texts = {
        name: re.sub(r"\r(?!\n)", "\n", files[name]) for name in loading.FILES if name in files
    }
    with concerning(path.name):
        name = loading.build(Path("game"), texts).name
    theirs = {it.id: it.name for it in systems.catalogue() if it.own and not it.problem}
    for key in (it for it in theirs if systems.load(it).carried == texts):
        return key
    if (free := copies.next_name(name, theirs.values())) != name:
        (edits := Edits(texts)).put((SYSTEM, "name"), free)
        texts = edits.texts()
    save(document := GameDocument(systems.free_folder(free), texts))
    return document.folder.name
