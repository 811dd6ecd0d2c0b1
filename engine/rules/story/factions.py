"""Factions: who belongs to them, and which have a hand in a mission."""

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.story import scenes
from tablekeeper.engine.rules.story.views import (
    Faction,
    Lore,
    LoreCategory,
    Mission,
    Scene,
    WithFactions,
)


def is_faction(record: Record) -> bool:
    return record.kind == "lore" and Lore(record).category is LoreCategory.FACTION


def of_member(reader: CampaignReader, member_id: str) -> list[Record]:
    if Faction.feature not in reader.system.features:
        return []
    return [each for each in reader.backlinks(member_id, "members") if is_faction(each)]


def of_mission(reader: CampaignReader, mission: Record) -> list[Record]:
    """Return the factions that a mission names, and then those of the NPCs in it."""
    named = (*WithFactions.of(reader.system, mission).factions, *Mission(mission).patron)
    found = [each for each in map(reader.find, named) if each and is_faction(each)]
    met = (key for scene in scenes.of(reader, mission.id) for key in Scene(scene).cast)
    for key in dict.fromkeys((*Mission(mission).patron, *Mission(mission).cast, *met)):
        if (person := reader.find(key)) and person.kind != "character":
            found += of_member(reader, key)
    return list({each.id: each for each in found}.values())


def summary(reader: CampaignReader, record: Record) -> str:
    """Return a faction's goal and standing: "Fill the pews · hostile"."""
    faction = Faction.of(reader.system, record)
    return " · ".join(filter(None, (" ".join(faction.goal.split()), faction.standing)))
