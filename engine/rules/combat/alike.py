"""A numbered group of NPCs, and how one of it has come to differ from the rest."""

from tablekeeper.engine.dice.sources import RandomDice
from tablekeeper.engine.model.fields import Amount, AnyField, Link, Resource, Text
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import turns
from tablekeeper.engine.rules.core import copies
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.gear import equipment
from tablekeeper.engine.rules.story import persons, until_play
from tablekeeper.engine.rules.story.views import Scene

_OF_THE_MOMENT = ("turn_taking", "lasting")
_THEIR_OWN = (until_play.FIELD, "outside_id", "outside_marks", "picture_crop", "web_place")


def fellows(reader: CampaignReader, record: Record) -> list[Record]:
    """Return the others of an NPC's group who share a scene with it."""
    stem = copies.stem_of(record.name)
    scenes = (it for it in reader.backlinks(record.id, "cast") if it.kind == "scene")
    casts = dict.fromkeys(key for each in scenes for key in Scene(each).cast if key != record.id)
    others = filter(None, map(reader.find, casts))
    return [it for it in others if it.kind == record.kind and copies.stem_of(it.name) == stem]


def statistics(kind: Kind) -> list[AnyField]:
    """Return the fields that a group has in common. Text counts only within the stat block."""
    return [
        field
        for section in kind.sections
        for field in section.fields
        if field.id not in _THEIR_OWN and not isinstance(field, Link)
        if not isinstance(field, Text) or persons.is_stat_block(kind, section)
    ]


def differences(reader: CampaignReader, record: Record) -> list[str]:
    """Return the names of what an NPC has that none of its group has, until they fight.

    Wounds, coins and whatever is rolled for each of them are no difference.
    """
    if record.name == copies.stem_of(record.name) or not (others := fellows(reader, record)):
        return []
    if record in turns.order(reader) or any(turns.out(reader, it) for it in (record, *others)):
        return []
    kind = reader.system.kind(record.kind)
    rolled = System.of(reader.system).hooks.newcomer(Sheet(reader, record), RandomDice(0))
    passing = {it.id for each in kind.sections if each.id in _OF_THE_MOMENT for it in each.fields}
    found = [
        field.title
        for field in statistics(kind)
        if not (field.resets or field.harm or field.unseen or isinstance(field, Resource | Amount))
        if field.id not in rolled and field.id not in passing
        if all(each[field.id] != record[field.id] for each in others)
    ]
    own = _in_use(reader, record)
    return found + ["Gear in use"] * all(_in_use(reader, each) != own for each in others)


def _in_use(reader: CampaignReader, record: Record) -> list[str]:
    return sorted(each.name for each in equipment.in_use(reader, record))
