"""What a draft can build on in its campaign: open threads, factions, ties, people and places."""

from collections.abc import Iterator
from typing import NamedTuple

from tablekeeper.engine.generator import places, premise
from tablekeeper.engine.generator.premise import World
from tablekeeper.engine.generator.tables import PARTS, Part, Setting
from tablekeeper.engine.generator.writer import Writer
from tablekeeper.engine.model.effects import LooseEnd
from tablekeeper.engine.model.records import Record, Visibility
from tablekeeper.engine.rules.core.reader import ancestors
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import clues, factions, relations, scenes, timeline, until_play
from tablekeeper.engine.rules.story import places as nesting
from tablekeeper.engine.rules.story.relations import Tie
from tablekeeper.engine.rules.story.views import (
    Event,
    Faction,
    Mission,
    Objective,
    Revelation,
    WithFactions,
)

FRIENDS, ENEMIES = ("allied", "friendly"), ("wary", "hostile")
_MOST_PLOTS = 3
"""The missions that a faction is behind before a new one takes a hand."""


class Sides(NamedTuple):
    behind: Record | None = None
    against: Record | None = None
    wants_another: bool = False
    """Whether a new faction should be behind the plot."""


def threads(world: World) -> Iterator[LooseEnd]:
    """Yield what the missions that are over left open, unless a draft has taken it up."""
    missions = world.records(["mission"])
    taken = {row["text"] for it in missions for row in it["premise"] if row["name"] == "source"}
    for mission in (each for each in missions if not Mission(each).is_open):
        foe = premise.record_of(world, premise.read(world, mission), "foe")
        about = foe.id if foe and is_free(world, foe) else None
        for sort, record in _left_open(world, mission):
            if record.id not in taken:
                text = f"{record.name.rstrip('.')}: {sort} in {premise.link(world, mission)}."
                yield LooseEnd(sort, text, about, record.id)


def sides(world: World, writer: Writer) -> Sides:
    """Choose the factions behind and against the plot, from those that have been used least.

    Only one that is ill disposed, or has a goal and is no friend, is made the villain.
    """
    if Faction.feature not in world.system.features:
        return Sides()
    known = [each for each in world.records(["lore"]) if factions.is_faction(each)]
    linked = [key for each in world.records(["mission"]) for key in WithFactions(each).factions]
    writer.random.shuffle(known)
    known.sort(key=lambda each: linked.count(each.id))
    behind = next(filter(_may_plot, known), None)
    against = next((each for each in known if not _may_plot(each)), None)
    if behind and linked.count(behind.id) >= _MOST_PLOTS:
        return Sides(None, against or behind, wants_another=True)
    return Sides(behind, against, wants_another=behind is None)


def members(world: World, faction: Record | None) -> list[Record]:
    found = map(world.find, Faction(faction).members if faction else ())
    return [each for each in found if each and is_free(world, each)]


def ties(world: World) -> list[Tie]:
    """Return the ties between people that could bring one of them into a mission."""
    stored = world.records(["relation"]) if relations.available(world.system) else ()
    return [
        tie
        for each in stored
        if (tie := relations.read(world, each))
        if "lore" not in (tie.source.kind, tie.target.kind)
        if is_free(world, tie.source) or is_free(world, tie.target)
    ]


def parts_for(world: World, person: Record) -> tuple[Part, ...]:
    """Return the parts that someone could play without changing sides."""
    for mission in reversed(world.backlinks(person.id)):
        facts = premise.read(world, mission)
        for part in PARTS:
            if (player := premise.record_of(world, facts, part)) and player.id == person.id:
                return ("contact", "subject") if part == "subject" else (part,)
    standings = {Faction(each).standing for each in factions.of_member(world, person.id)}
    return ("foe", "second") if standings.intersection(ENEMIES) else ("contact", "subject")


def is_free(world: World, person: Record) -> bool:
    """Return whether someone is an NPC who can still act, and whom a brief may name.

    One whom the players have yet to meet in a planned or running mission is left to that.
    """
    if person.kind != "npc" or not _may_be_named(world, person):
        return False
    if person.visibility is not Visibility.PUBLIC:
        linking = (each for key in ("cast", "patron") for each in world.backlinks(person.id, key))
        if any(each.kind == "mission" and Mission(each).is_open for each in linking):
            return False
    can_fall = "out_of_action" in world.system.kind("npc").fields
    return not (can_fall and Sheet(world, person)["out_of_action"])


def settings(world: World, writer: Writer, setting: Setting) -> list[Record]:
    """Return the places that could serve as a setting as they are."""
    sorts = ((each, places.sort_in(writer, each.name)) for each in _places(world))
    return [each for each, sort in sorts if sort and sort.setting == setting]


def regions(world: World, writer: Writer) -> list[Record]:
    """Return the places that new ones could be in.

    They are the outermost, but for buildings: "Port Sable" is one, and "The salt works" is not
    unless it holds other places already.
    """
    outermost = (it for it in _places(world) if not it.parent)
    return [
        each
        for each in outermost
        if nesting.within(world, each.id)
        or not (each.name.split()[-1].islower() or places.sort_in(writer, each.name))
    ]


def _may_plot(record: Record) -> bool:
    faction = Faction(record)
    return faction.standing in ENEMIES or bool(faction.goal and faction.standing not in FRIENDS)


def _places(world: World) -> list[Record]:
    return [
        it for it in world.records(["lore"]) if nesting.is_place(it) and _may_be_named(world, it)
    ]


def _may_be_named(world: World, record: Record) -> bool:
    """Return whether the game master is not keeping a record secret."""
    return all(
        each.visibility is not Visibility.HIDDEN or until_play.waits(world.system, each)
        for each in (record, *ancestors(world, record))
    )


def _left_open(world: World, mission: Record) -> Iterator[tuple[str, Record]]:
    for each in clues.of(world, mission.id, "revelation"):
        if not Revelation(each).learned:
            yield "never learned", each
    for each in scenes.of(world, mission.id, "event") if timeline.available(world.system) else ():
        if Event(each).done:
            yield "came to pass", each
    for each in scenes.of(world, mission.id, "objective"):
        if not Objective(each).done:
            yield "left undone", each
