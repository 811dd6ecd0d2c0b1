"""Finds the handouts, and whatever else, that a mission's text links to."""

from collections.abc import Iterator

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.reader import CampaignReader, descendants
from tablekeeper.engine.rules.story.views import Lore, LoreCategory, Mission


def linked_from(reader: CampaignReader, mission: Record) -> Iterator[Record]:
    """Yield, once each, what a mission's locations and the text of all that it holds lead to."""
    held = (mission, *descendants(reader, mission.id))
    ids = (*Mission(mission).locations, *(key for it in held for key in it.mentions.values()))
    return filter(None, map(reader.find, dict.fromkeys(ids)))


def of_mission(reader: CampaignReader, mission: Record) -> list[Record]:
    lore = (each for each in linked_from(reader, mission) if each.kind == "lore")
    return [each for each in lore if Lore(each).category is LoreCategory.HANDOUT]
