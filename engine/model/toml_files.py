"""Reads a game's TOML files, with refusals that name the key at fault."""

import re
from pathlib import Path
from typing import TypeVar

import msgspec
import rtoml

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.records import Value

T = TypeVar("T")


def read_toml(path: Path, shape: type[T], text: str | None = None) -> T:
    """Read a file of ours into a shape, or a user's `text`, which the path only names."""
    try:
        return _converted(shipped(path) if text is None else _typed(path, text), shape)
    except (rtoml.TomlParsingError, msgspec.ValidationError) as error:
        raise Refusal(f"{path}: {_plainly(str(error))}.") from None
    except (RecursionError, ValueError):
        raise Refusal(f"{path}: it nests too deeply, or has a number too long.") from None


def shipped(path: Path) -> dict[str, Value]:
    """Read a file of ours, with the parser that is quickest: a start reads some forty."""
    return rtoml.loads(path.read_text("utf-8"))


def _typed(path: Path, text: str) -> dict[str, Value]:
    """Read a user's text, with the parser that has always judged their games."""
    import tomli

    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise Refusal(f"{path}: {_plainly(str(error))}.") from None


def _converted(document: dict[str, Value], shape: type[T]) -> T:
    """Convert a document to a shape, naming the key at fault, which msgspec gives as `[...]`."""
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError as error:
        found = re.search(r"`\$(?:\.(\w+))?\[\.\.\.\]", str(error))
        table = found and found[1]
        for key, part in (document[table] if table else document).items() if found else ():
            try:
                msgspec.convert({**document, table: {key: part}} if table else {key: part}, shape)
            except msgspec.ValidationError as own:
                if str(own) == str(error):
                    raise msgspec.ValidationError(str(own).replace("[...]", f".{key}", 1)) from None
        raise


def _plainly(error: str) -> str:
    """Return msgspec's error with the key ahead of the cause, as in our own messages."""
    cause, _, key = error.partition(" - at `$.")
    cause = cause.replace("Object contains unknown field", "there is no key").replace(
        "Object missing required field", "it needs the key"
    )
    return f"{key.rstrip('`')}: {cause}" if key else cause
