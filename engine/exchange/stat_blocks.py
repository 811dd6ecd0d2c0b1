"""Stat blocks as text, read by the reader of the campaign's game."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module, util
from types import ModuleType

from tablekeeper.engine import systems
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.exchange.bundle import Bundle
from tablekeeper.engine.exchange.filling import Filling
from tablekeeper.engine.rules.statblocks import Block
from tablekeeper.engine.rules.system import System
from tablekeeper.engine.text import listed, quoted


@cache
def reader(system_id: str) -> ModuleType | None:
    name = f"{systems.__name__}.{system_id}.statblocks"
    return import_module(name) if system_id in systems.ids() and util.find_spec(name) else None


def find(text: str, system: System) -> list[Block]:
    """The blocks of the campaign's own game."""
    module = None if system.carried else reader(system.id)
    return list(module.read(text)) if module else []


def refuse_other_games(text: str, system: System) -> None:
    if games := list(_other_games(text, system)):
        raise Refusal(
            f"This is a stat block for {listed(games, 'or')}, and the campaign's game is "
            f"{system.name}. Import it into a campaign of that game, or as the kind lore to keep "
            "it as a note."
        )


def _other_games(text: str, system: System) -> Iterator[str]:
    for other in systems.ids():
        if other != system.id and (module := reader(other)):
            try:
                if module.read(text):
                    yield systems.load(other).name
            except Refusal:
                continue


def read(blocks: list[Block], system: System, kind: str | None = None) -> Bundle:
    bundle = Bundle()
    for block in blocks:
        _add(bundle, block, system, kind or block.kind, None)
    return bundle


def _add(bundle: Bundle, block: Block, system: System, kind: str, parent: str | None) -> None:
    place = f"Line {block.line} {quoted(block.name)}"
    filling = Filling(system, kind, block.name, place)
    for key, raw in block.fields.items():
        filling.put(key, raw)
    filling.unread += block.unread
    filling.remarks += block.warnings
    filling.tag(block.tags)
    record = filling.finish(bundle, parent=parent)
    for held in block.held:
        _add(bundle, held, system, held.kind, record.id)
