"""Places within places, and who and what is at each."""

from tablekeeper.engine.base import limits
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.reader import CampaignReader, ancestors, descendants
from tablekeeper.engine.rules.story.views import Located, Lore, LoreCategory


def is_place(record: Record) -> bool:
    return record.kind == "lore" and Lore(record).category is LoreCategory.PLACE


def of(reader: CampaignReader, record: Record) -> Record | None:
    """Return the place of a scene or a person."""
    return reader.find(next(iter(Located.of(reader.system, record).location), None))


def within(reader: CampaignReader, place_id: str) -> list[Record]:
    return [each for each in reader.children(place_id) if each.kind == "lore"]


def here(reader: CampaignReader, place_id: str) -> tuple[Record, ...]:
    """Return the people and scenes that are at a place."""
    available = Located.feature in reader.system.features
    return reader.backlinks(place_id, "location") if available else ()


def why_not_inside(reader: CampaignReader, inner: Record, outer: Record) -> str:
    """Return why one piece of lore cannot be put in another, or "" if it can."""
    if not is_place(outer):
        return f"{outer.name} is not a place."
    above = [outer, *ancestors(reader, outer)]
    if any(each.id == inner.id for each in above):
        return f"{inner.name} cannot be inside itself."
    depths = {inner.id: 1}
    for each in descendants(reader, inner.id):
        depths[each.id] = depths[each.parent or ""] + (each.kind == "lore")
    if len(above) + max(depths.values()) > limits.PLACES_DEEP:
        return f"Places go at most {limits.PLACES_DEEP} deep."
    return ""
