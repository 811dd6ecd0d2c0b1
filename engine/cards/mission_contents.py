"""Gathers all that running a mission takes, for its run sheet and its booklet."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

from tablekeeper.engine.cards import table_pieces
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.reader import CampaignReader, descendants
from tablekeeper.engine.rules.gear import trade
from tablekeeper.engine.rules.story import factions, maps, persons, places, relations, scenes
from tablekeeper.engine.rules.story.views import Faction, Mission, Scene

_OWN_NUMBER = re.compile(r"([A-Z]?\d+[a-z]?)[.):] +(?=\S)")


class KeyedScene(Struct, frozen=True):
    record: Record
    number: str
    """Empty for one that has no pin, in a mission where others do."""
    name: str
    chart: Record | None = None
    """The map whose key gives it its number."""

    @property
    def title(self) -> str:
        return f"{self.number}. {self.name}" if self.number else self.name


class Contents(Struct, frozen=True):
    mission: Record
    scenes: tuple[KeyedScene, ...]
    maps: tuple[Record, ...]
    others: tuple[Record, ...]
    """The people, lore, treasure, tables and clocks, in the order in which they come up."""

    @property
    def wider_clocks(self) -> list[Record]:
        """Return the clocks that are no scene's. A scene is printed with its own."""
        scene_ids = {each.record.id for each in self.scenes}
        return [each for each in self.of_kind("clock") if each.parent not in scene_ids]

    def of_kind(self, *kinds: str) -> list[Record]:
        return [each for each in self.others if each.kind in kinds]


def gather(reader: CampaignReader, mission: Record) -> Contents:
    """Return what a mission holds, and all that it names, links to or has pinned.

    From there only tables, handouts and the people in those are followed, or a mission would bring
    the whole world.
    """
    if not mission.values:  # the players know only its name
        return Contents(mission, (), (), ())
    charts = maps.of_mission(reader, mission) if maps.available(reader.system) else []
    keyed = _keyed(reader, scenes.of(reader, mission.id), charts)
    own = [mission, *descendants(reader, mission.id)]
    found: dict[str, Record] = {}

    def take(records: Iterable[Record | None]) -> list[Record]:
        new = {it.id: it for it in records if it and it.id not in found}
        found.update(new)
        return list(new.values())

    take(map(reader.find, (*Mission(mission).patron, *_wandering(reader, mission))))
    for scene in (each.record for each in keyed):
        take([*map(reader.find, Scene(scene).cast), places.of(reader, scene)])
        take(trade.at(reader, scene.id))
    take(map(reader.find, (*Mission(mission).cast, *Mission(mission).locations)))
    take([*factions.of_mission(reader, mission), *(it for it in own if it.kind == "clock")])
    take(it for it in own if it.kind == "item" and it.parent == mission.id)
    take(it for record in own for it in _mentioned(reader, record))
    take(persons.named_in(reader, "\n".join(markup.strings([it.values for it in own]))))
    for chart in (it for it in charts if it.parent in (mission.id, *Mission(mission).locations)):
        take(pin.target for pin in maps.read(reader, chart).pins)
    for lore in [each for each in found.values() if each.kind == "lore"]:
        take([*trade.at(reader, lore.id), *scenes.of(reader, lore.id, "clock")])
    queue = list(found.values())
    for record in queue:
        linked = _mentioned(reader, record)
        if record.kind != "table":
            kinds = ("table", "npc") if table_pieces.is_prop(record) else ("table",)
            linked = (it for it in linked if it.kind in kinds or table_pieces.is_prop(it))
        queue += take(linked)
    if maps.available(reader.system):
        charts += [it for it in found.values() if it.kind == "map" and it not in charts]
    return Contents(mission, keyed, tuple(charts), tuple(found.values()))


def with_people_around(reader: CampaignReader, contents: Contents) -> Contents:
    """Return the contents with the members of their factions, the people at their places, and
    whoever is tied to any of those or to anyone in the mission. Ties are followed one step."""
    found = {each.id: each for each in contents.others}
    kinds = {kind.id for kind in reader.system.kinds_on("cast")} - {"character"}

    def take(records: Iterable[Record | None]) -> None:
        found.update({it.id: it for it in records if it and it.kind in kinds})

    for lore in contents.of_kind("lore"):
        if factions.is_faction(lore):
            take(map(reader.find, Faction.of(reader.system, lore).members))
        take(places.here(reader, lore.id))
    for key in [each.id for each in found.values() if each.kind in (*kinds, "lore")]:
        take(tie.other(key) for tie in relations.of(reader, key))
    return structs.replace(contents, others=tuple(found.values()))


def handouts_among(reader: CampaignReader, keys: Iterable[str]) -> list[Record]:
    """Return the records that are handouts, and the handouts of those that are missions."""
    found: list[Record] = []
    for record in filter(None, map(reader.find, keys)):
        found += gather(reader, record).others if record.kind == "mission" else [record]
    return list({each.id: each for each in found if table_pieces.is_prop(each)}.values())


def _wandering(reader: CampaignReader, mission: Record) -> tuple[str, ...]:
    wanders = "wandering" in reader.system.features
    return tuple(mission.values.get("wandering_table", ())) if wanders else ()


def _mentioned(reader: CampaignReader, record: Record) -> Iterator[Record]:
    return filter(None, map(reader.find, record.mentions.values()))


def _keyed(
    reader: CampaignReader, order: list[Record], charts: list[Record]
) -> tuple[KeyedScene, ...]:
    """Return the scenes with their numbers. Those that are pinned come in the order of the key."""
    ours = {each.id: each for each in order}
    pinned: dict[str, KeyedScene] = {}
    for chart in charts:
        for pin in maps.read(reader, chart).pins:
            if pin.target and (scene := ours.get(pin.target.id)):
                own, number = _OWN_NUMBER.match(scene.name), str(pin.number)
                name = scene.name[own.end() :] if own and own[1] == number else scene.name
                pinned.setdefault(scene.id, KeyedScene(scene, number, name, chart))
    in_key = iter(pinned.values())
    found = []
    for place, scene in enumerate(order, 1):
        if scene.id in pinned:
            found.append(next(in_key))
        elif own := _OWN_NUMBER.match(scene.name):
            found.append(KeyedScene(scene, own[1], scene.name[own.end() :]))
        else:
            found.append(KeyedScene(scene, "" if pinned else str(place), scene.name))
    return tuple(found)
