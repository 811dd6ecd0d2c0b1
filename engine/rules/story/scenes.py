"""Missions and their scenes: what a scene's type suggests, and what its options come to."""

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.model.schema import SceneType
from tablekeeper.engine.rules.core import copies
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.reader import CampaignReader, is_live
from tablekeeper.engine.rules.story.views import Mission, MissionStatus, Scene


def of(reader: CampaignReader, mission: str | None, kind: str = "scene") -> list[Record]:
    """Return a mission's scenes in order or, given another kind, those that it holds."""
    return [child for child in reader.children(mission) if child.kind == kind] if mission else []


def in_play(reader: CampaignReader) -> Record | None:
    """Return the scene that is on the table."""
    find = reader.find
    return find(reader.remembered("scene")) if is_live(reader) else None


def present(reader: CampaignReader) -> list[Record]:
    """Return the party, and then the rest of the cast of the scene in play."""
    scene = in_play(reader)
    found = {each.id: each for each in party(reader, reader.find(scene.parent) if scene else None)}
    for each in filter(None, map(reader.find, Scene(scene).cast if scene else ())):
        found.setdefault(each.id, each)
    return list(found.values())


def party(reader: CampaignReader, mission: Record | None = None) -> tuple[Record, ...]:
    """Return the characters in a mission's cast or, if it names none, all of them."""
    everyone = reader.records(["character"])
    cast = Mission(mission).cast if mission else ()
    return tuple(each for each in everyone if each.id in cast) or everyone


def waiting(reader: CampaignReader) -> list[Record]:
    """Return the missions that are running, and then those that are planned."""
    missions = reader.records(["mission"])
    return [
        each
        for status in (MissionStatus.RUNNING, MissionStatus.PLANNED)
        for each in missions
        if Mission(each).status is status
    ]


def type_of(system: GameData, scene: Record) -> SceneType | None:
    return next((each for each in system.scenes.types if each.id == Scene(scene).type), None)


def suggestion(system: GameData, scene: Record) -> str:
    """Return what a scene's type suggests: "Infiltration · Cover · costs lean to Heat"."""
    if (kind := type_of(system, scene)) is None:
        return ""
    stats, bias = (", ".join(map(str.capitalize, words)) for words in (kind.stats, kind.bias))
    return " · ".join(filter(None, (kind.title, stats, bias and f"costs lean to {bias}")))


def home_of(reader: CampaignReader, record: Record) -> Record | None:
    """Return the scene of a numbered NPC who is in only one, which tells it from a namesake."""
    if record.kind != "npc" or record.name == copies.stem_of(record.name):
        return None
    found = [each for each in reader.backlinks(record.id, "cast") if each.kind == "scene"]
    return found[0] if len(found) == 1 else None
