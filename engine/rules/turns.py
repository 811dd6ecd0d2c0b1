"""Turn order: who takes part, and the methods that settle who acts first.

In the methods that go round the table, the players sit as the seating says, and everyone whom the
game master runs shares the seat after the last of them. A tie goes to the higher bonus, and then
to the earlier seat.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import scenes
from tablekeeper.engine.rules.code import Score
from tablekeeper.engine.rules.effects import Effect, Set
from tablekeeper.engine.rules.fields import Choice, Option
from tablekeeper.engine.rules.offers import Asking, Offer
from tablekeeper.engine.rules.records import Record, Values
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.table import Table
from tablekeeper.engine.text import signed

KIND = "turn_order"
ACTIONS = (
    Option(id="moving", label="Moves and acts", value=0),
    Option(id="melee", label="Melee, standing +2", value=2),
    Option(id="ranged", label="Shot or spell, standing +3", value=3),
)
EFFORTS = {
    "simple": ("No effort d4−1", "1d4-1"),
    "basic": ("Basic d4", "1d4"),
    "weapon": ("Weapon d6", "1d6"),
    "magic": ("Magic or gun d8", "1d8"),
    "greater": ("Greater magic d10", "1d10"),
    "ultimate": ("Ultimate d12", "1d12"),
}
_AROUND = ("clockwise", "effort_clockwise")


class Placed(NamedTuple):
    record: Record
    score: Score
    action: str = ""
    bonus: int = 0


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


def rolls_each_round(table: Table, how: Values) -> bool:
    if how["method"] == "highest":
        return bool(table.system.turns.each_round or how["by_action"])
    return bool(how["method"] != "target")


def following(table: Table) -> Record | None:
    """Who is next in this round. None when the round is over."""
    record = running(table)
    if record is None:
        return None
    ids = list(record["order"])
    now = next(iter(record["acting"]), None)
    rest = ids[ids.index(now) + 1 :] if now in ids else ids
    return next(filter(None, map(table.find, rest)), None)


def setting_up(table: Table, label: str, *, choosing: bool) -> Offer:
    """Rolling for the order. With `choosing`, it asks for the method and who takes part."""
    return Offer("turns.roll", label, procedure=partial(_procedure, table, choosing=choosing))


def _procedure(table: Table, ask: Asking, *, choosing: bool) -> Iterator[Effect]:
    record, kind = find(table), table.system.kind(KIND)
    how = dict(record.values) if record else {**kind.defaults, "method": table.system.turns.method}
    people = order(table) or [each for each in scenes.present(table) if each.kind != "vehicle"]
    if choosing:
        names = ["method"]
        how["method"] = ask(replace(kind.field("method"), default=how["method"]))
        names += {"target": ["target"], "highest": ["by_action"], "clockwise": ["by_action"]}.get(
            how["method"], []
        )
        how |= {name: ask(replace(kind.field(name), default=how[name])) for name in names[1:]}
        yield from (Set(field=name, to=how[name]) for name in names)
    if not people:
        raise Refusal("There is no one to take turns. Add a character, or put NPCs in the scene.")
    placed = _arranged(_scored(ask, table, seated(table, people), how), how)
    ask.say(
        ", ".join(
            each.record.name + f" ({each.score.shown})" * bool(each.score.shown) for each in placed
        )
    )
    for each in placed:
        yield from _noted(each)
    yield Set(field="order", to=[each.record.id for each in placed])


def joining(table: Table, newcomer: Record) -> Offer:
    """Someone who arrives rolls for a place if the order is by score, and else takes their seat."""

    def procedure(ask: Asking) -> Iterator[Effect]:
        record, others = running(table), order(table)
        assert record is not None
        ids = [each.id for each in others]
        placed = Placed(newcomer, Score(0, ""))
        if record["method"] in ("highest", "effort"):
            (placed,) = _scored(ask, table, [newcomer], record.values)
            later = (each for each in others if each["turn_score"] < placed.score.value)
        else:
            side = [each for each in others if is_player(each) == is_player(newcomer)]
            later = iter(others[ids.index(side[-1].id) + 1 :] if side else ())  # type: ignore[assignment]
        before = next(later, None)
        ids.insert(ids.index(before.id) if before else len(ids), newcomer.id)
        yield from _noted(placed)
        yield Set(field="order", to=ids)

    return Offer("turns.join", f"Add {newcomer.name}", procedure=procedure)


def _noted(placed: Placed) -> Iterator[Effect]:
    values = {"turn_score": placed.score.value, "turn_note": placed.score.shown}
    values |= {"turn_action": placed.action} if placed.action else {}
    yield from (Set(record=placed.record.id, field=name, to=to) for name, to in values.items())


def _scored(ask: Asking, table: Table, people: list[Record], how: Values) -> list[Placed]:
    """Going round the table, the game master rolls once, for the quickest of theirs."""
    method, spec = how["method"], table.system.turns
    sheets = [Sheet(table, each) for each in people]
    bonuses = {
        each.record.id: (each[spec.bonus] if spec.bonus in each.kind.fields else 0)
        + table.system.code.initiative_bonus(each)
        for each in sheets
    }
    own = table.system.code.initiative(ask, sheets, method)
    theirs = [each for each in people if not is_player(each) and each.id not in own]
    leader = max(theirs, key=lambda each: bonuses[each.id], default=None)
    placed = []
    for record in people:
        bonus, action = bonuses[record.id], ""
        if record.id in own:
            placed.append(Placed(record, own[record.id], bonus=bonus))
        elif not is_player(record) and (
            method == "target" or (method in _AROUND and record is not leader)
        ):
            placed.append(Placed(record, Score(-999, "")))
        elif method.startswith("effort"):
            options = tuple(Option(id=key, label=text) for key, (text, _) in EFFORTS.items())
            action = _declared(ask, record, options, "weapon")
            total = ask.roll(f"dice.{record.id}", record.name, EFFORTS[action][1], tell=False)
            placed.append(Placed(record, Score(-total, str(total)), action, bonus))
        else:
            if how["by_action"] and method != "target":
                action = _declared(ask, record, ACTIONS, "moving")
            added = bonus + next((each.value for each in ACTIONS if each.id == action), 0)
            dice = {"clockwise": "1d10", "target": "1d20"}.get(method, spec.dice)
            total = ask.roll(
                f"dice.{record.id}", record.name, dice + signed(added) * bool(added), tell=False
            )
            placed.append(Placed(record, Score(total, str(total)), action, bonus))
    return placed


def _declared(ask: Asking, record: Record, options: tuple[Option, ...], usual: str) -> str:
    last = (
        record["turn_action"]
        if any(each.id == record["turn_action"] for each in options)
        else usual
    )
    return str(
        ask(
            Choice(
                id=f"action.{record.id}",
                label=f"{record.name} declares",
                options=options,
                default=last,
                menu=True,
            )
        )
    )


def _arranged(placed: list[Placed], how: Values) -> list[Placed]:
    """`placed` is in seating order."""
    ranked = sorted(placed, key=lambda each: (-each.score.value, -each.bonus))
    theirs = [each for each in placed if not is_player(each.record)]
    players = [each for each in placed if is_player(each.record)]
    if how["method"] == "target":
        quick = [each for each in players if each.score.value >= how["target"]]
        return [*quick, *theirs, *(each for each in players if each not in quick)]
    if how["method"] in _AROUND:
        first = placed.index(ranked[0] if is_player(ranked[0].record) else theirs[0])
        return placed[first:] + placed[:first]
    return ranked
