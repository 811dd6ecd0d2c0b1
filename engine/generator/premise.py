"""What a draft takes from its campaign: the facts of a mission, and what was written lately."""

from collections import Counter
from collections.abc import Mapping
from typing import Protocol

from tablekeeper.engine.generator.tables import MAIN_SETTINGS, Beat
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.story.views import Mission, Scene

_LATELY = {
    "mission": 24,
    "objective": 80,
    "scene": 150,
    "clue": 300,
    "route": 100,
    "relation": 80,
    "event": 80,
    "npc": 120,
    "lore": 120,
}


class World(CampaignReader, Protocol):
    def named(self, name: str) -> tuple[Record, ...]: ...
    def linked(self, source: Record | None, key: str) -> Record | None: ...


def link(world: World, record: Record) -> str:
    """Return a link that stands in mid-sentence, or the bare name if no link can spell it."""
    name, namesakes = markup.writable(record.name), [each.id for each in world.named(record.name)]
    if name != record.name or record.id not in namesakes:
        return name
    if record.kind == "lore" and name.startswith("The "):
        name = f"the {name[4:]}"
    return f"[[{markup.writable(name, namesakes.index(record.id) + 1)}]]"


def rows(facts: Mapping[str, str]) -> list[dict[str, str]]:
    return [{"name": name, "text": text} for name, text in facts.items()]


def read(world: World, mission: Record | None, part: Record | None = None) -> dict[str, str]:
    """Return a mission's facts as they now stand, for writing `part`.

    Deleted records are left out.
    """
    if mission is None or mission.kind != "mission":
        return {}
    facts = {}
    for row in mission["premise"]:
        if (written := markup.LINK.fullmatch(row["text"])) is None:
            facts[row["name"]] = row["text"]
        elif target := world.linked(mission, markup.key(written)):
            facts[row["name"]] = link(world, target)
    for patron in filter(None, map(world.find, Mission(mission).patron)):
        facts["patron"] = link(world, patron)
    if "plot" not in facts:
        # Written by hand: its first location is where it starts, and its last where it ends.
        if places := list(filter(None, map(world.find, Mission(mission).locations))):
            for setting, place in zip(
                MAIN_SETTINGS, (places[0], places[0], places[-1]), strict=True
            ):
                facts[setting] = link(world, place)
        for person in filter(None, map(world.find, Scene(part).cast if part else ())):
            if part is not mission and person.kind == "npc":
                facts.setdefault("contact", link(world, person))
    return facts


def cast(world: World, facts: Mapping[str, str], beat: Beat) -> list[str]:
    """Return the ids of the NPCs in a beat."""
    found = (record_of(world, facts, part) for part in beat.cast)
    return [each.id for each in found if each and each.kind == "npc"]


def record_of(world: World, facts: Mapping[str, str], fact: str) -> Record | None:
    """Return the person or place that a fact links to."""
    written = markup.LINK.fullmatch(facts.get(fact, ""))
    return world.linked(None, markup.key(written)) if written else None


def used(world: World) -> Counter[tuple[str, str]]:
    """Count the plots, twists, beats and so on of the latest missions."""
    found: Counter[tuple[str, str]] = Counter()
    for mission in world.records(["mission"])[-_LATELY["mission"] :]:
        for row in mission["premise"]:
            found.update((row["name"], key) for key in row["text"].split() if "[" not in key)
    return found


def recent(world: World) -> str:
    """Return the words of the latest records, which a new draft tries not to repeat."""
    kinds = (kind for kind in _LATELY if kind in world.system.kinds)
    latest = (each for kind in kinds for each in world.records([kind])[-_LATELY[kind] :])
    return "\n".join(text for each in latest for text in markup.strings([each.name, each.values]))
