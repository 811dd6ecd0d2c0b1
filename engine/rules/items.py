"""What an item is like, wherever it is."""

from typing import NamedTuple

from tablekeeper.engine.rules.fields import Tone
from tablekeeper.engine.rules.records import Record

_TONES: dict[str, Tone] = {
    "tool": "blue",
    "weapon": "red",
    "armour": "purple",
    "supply": "green",
    "relic": "amber",
    "material": "grey",
}


class Look(NamedTuple):
    """What a tile shows besides the name."""

    icon: str
    tone: Tone
    remark: str


def look(gear: Record) -> Look:
    if gear.kind == "pack":
        return Look("gear", "grey", f"Burden {gear['burden']}")
    tags = ", ".join(tag["name"] for tag in gear["gear_tags"] if tag["name"])
    return Look(gear["category"], _TONES[gear["category"]], tags)


def description(gear: Record) -> str:
    """For a tooltip or a screen reader."""
    if gear.kind == "pack":
        size = f"{gear['columns']} × {gear['rows']} slots"
        facts = [size, look(gear).remark, "conspicuous" if gear["conspicuous"] else ""]
    else:
        shape = "no slot" if gear["shape"] == "none" else gear["shape"]
        facts = [f"{gear['category'].capitalize()}, {shape}", look(gear).remark]
    return "\n".join(filter(None, [" · ".join(filter(None, facts)), gear["notes"][:300]]))
