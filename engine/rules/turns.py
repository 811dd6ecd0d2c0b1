"""The turn order: who takes part, who is acting, and who is out of the fight."""

from collections.abc import Sequence

from tablekeeper.engine.rules import habits, scenes
from tablekeeper.engine.rules.effects import SetUp
from tablekeeper.engine.rules.fields import Derived
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.table import Live, Table

KIND = "turn_order"
_MOST_OFF_STAGE = 30
_OUT = "out_of_action"
"""A game's derived field that is not 0 while someone cannot act. Its label is the word for it."""


def find(table: Table) -> Record | None:
    return next(iter(table.records([KIND])), None)


def running(table: Table) -> Record | None:
    record = find(table)
    return record if record and record.values.get("round") else None


def order(table: Table) -> list[Record]:
    record = running(table)
    return list(filter(None, map(table.find, record["order"] if record else ())))


def acting(table: Table) -> Record | None:
    record = running(table)
    return table.find(next(iter(record["acting"]), None)) if record else None


def seated(table: Table, people: Sequence[Record]) -> list[Record]:
    """The players in their seats, and then the game master's."""
    record = find(table)
    chosen = record.values.get("seating", ()) if record else ()
    ids = dict.fromkeys((*chosen, *(each.id for each in scenes.party(table))))
    seats = {each: number for number, each in enumerate(ids)}
    return sorted(people, key=lambda each: (not is_player(each), seats.get(each.id, len(seats))))


def is_player(record: Record) -> bool:
    return record.kind == "character"


def off_stage(table: Table, kind: str) -> list[Record]:
    """The campaign's first few of a kind, to stand in while the scene has none."""
    listed = table.listing(kind)[:_MOST_OFF_STAGE] if isinstance(table, Live) else []
    return list(filter(None, (table.find(each.id) for each in listed)))


def bystanders(table: Table) -> list[Record]:
    """Those who could join the order."""
    people, taking_part = scenes.present(table), order(table)
    people += off_stage(table, "npc") if all(map(is_player, people)) else []
    return [each for each in people if each not in taking_part]


def out(table: Table, record: Record) -> str:
    """The game's word for one who is out of the fight, such as "Defeated", and otherwise ""."""
    field = table.system.kind(record.kind).fields.get(_OUT)
    known = isinstance(field, Derived) and record.values  # players may know only their name
    return field.title if field and known and Sheet(table, record)[_OUT] else ""


def is_won(table: Table) -> bool:
    """Whether the order has opponents, and all of them are out."""
    theirs = [each for each in order(table) if not is_player(each)]
    return bool(theirs) and all(out(table, each) for each in theirs)


def waiting(table: Table) -> list[Record]:
    """The rest of this round's order, with those who are out."""
    record = running(table)
    if record is None:
        return []
    ids = list(record["order"])
    now = next(iter(record["acting"]), None)
    return list(filter(None, map(table.find, ids[ids.index(now) + 1 :] if now in ids else ids)))


def following(table: Table) -> Record | None:
    """Who acts next in this round. None when the round is over."""
    return next((each for each in waiting(table) if not out(table, each)), None)


def opening_roll(sheet: Sheet) -> str:
    """The roll that the game sets up as their turn begins, or "". Of several, the one made last."""
    named = (it.roll for it in sheet.table.system.code.turn_begins(sheet) if isinstance(it, SetUp))
    return habits.roll(sheet, [each for each in named if each in sheet.rolls])


def opens_on(*roll_ids: str) -> list[SetUp]:
    """For a game's `turn_begins`."""
    return [SetUp(roll=each, answers={}) for each in roll_ids]
