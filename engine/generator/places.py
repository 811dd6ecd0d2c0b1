"""Drafting places."""

import re
from typing import NamedTuple

from tablekeeper.engine.generator.tables import Place, Setting
from tablekeeper.engine.generator.writer import Writer
from tablekeeper.engine.model.records import Value


class Sort(NamedTuple):
    sort: str
    setting: Setting
    place: Place


def sort_in(writer: Writer, name: str) -> Sort | None:
    """Return the sort of place that a name tells of, such as "tannery"."""
    words = f" {' '.join(re.findall(r'[a-z]+', name.lower()))} "
    for setting, places in writer.tables.places.items():
        for sort, place in places.items():
            if f" {sort} " in words:
                return Sort(sort, setting, place)
    return None


def name(writer: Writer, sort: str) -> str:
    return writer.unused(lambda: writer.say(f"The {{place_name}} {sort}"))


def new_name(writer: Writer, setting: Setting) -> str:
    return name(writer, writer.draw(writer.tables.places[setting]))


def values(writer: Writer, name: str) -> dict[str, Value]:
    known = sort_in(writer, name)
    return {
        "category": "place",
        "notes": writer.say(f"{known.place.notes if known else '{place_custom}'} {{place_custom}}"),
        "gm_notes": writer.say("{place_secret}"),
    }
