"""What a check costs, and how Fate can change it."""

from collections.abc import Iterator
from functools import partial

from tablekeeper.engine.rules import clocks
from tablekeeper.engine.rules.effects import Amend, Append, Change, Effect, Reroll, Tick
from tablekeeper.engine.rules.fields import Text
from tablekeeper.engine.rules.offers import Asking, Offer
from tablekeeper.engine.rules.rolls import Played
from tablekeeper.engine.rules.sheet import Sheet

_BY_OUTCOME = {"clean": 0, "minor_cost": 1, "at_cost": 1, "major_cost": 2}
_BY_DIFFICULTY = {"routine": 1, "standard": 1, "risky": 2, "critical": 3}
_SETBACKS = {
    "position": "Pinned down, cut off or in the open",
    "intel": "Something they know is lost or wrong",
    "relationship": "Someone's trust is shaken",
}


def size(outcome: str, difficulty: str) -> int:
    """A success costs by its outcome, and a failure by how hard the task was."""
    return _BY_OUTCOME.get(outcome, _BY_DIFFICULTY[difficulty])


def offers(sheet: Sheet, played: Played, difficulty: str) -> Iterator[Offer]:
    """One cost and then, unless it was a minor one, an optional second of size 1."""
    outcome, paid = played.result.outcome, _paid(played)
    amount = size(outcome, difficulty)
    if not amount or len(paid) >= (1 if outcome == "minor_cost" else 2):
        return
    amount = 1 if paid else amount
    group = "A second, minor cost (optional)" if paid else f"Choose the cost ({amount})"
    for offer in _costs(sheet, amount, group):
        if offer.id not in paid:
            yield offer


def fate(sheet: Sheet, played: Played) -> Iterator[Offer]:
    """Fate is spent before the cost is paid, so that no cost is charged twice."""
    result, spend = played.result, Change(field="fate", by=-1)
    if _paid(played):
        return
    why_not = "" if sheet["fate"] else f"{sheet.record.name} has no Fate left."
    natural_two = all(die.face == 1 for die in result.dice)
    missed = natural_two or result.figures["total"] < result.figures["target"]
    if missed and "fate.reroll" not in played.taken:
        effects = (spend, Reroll(keep_better=True))
        hint = "Roll again and keep the better outcome"
        yield Offer("fate.reroll", "Reroll", effects, "Spend 1 Fate", hint, why_not)
    if result.outcome == "catastrophe":
        softened = (spend, Amend(inputs={"downgraded": True}))
        hint = "The catastrophe becomes an ordinary fail"
        yield Offer("fate.downgrade", "Downgrade", softened, "Spend 1 Fate", hint, why_not)


def _paid(played: Played) -> list[str]:
    return [taken for taken in played.taken if taken.startswith("cost.")]


def _costs(sheet: Sheet, amount: int, group: str) -> Iterator[Offer]:
    for track in map(sheet.kind.field, ("stress", "wounds", "heat")):
        effects = (Change(field=track.id, by=amount),)
        yield Offer(f"cost.{track.id}", f"{track.title} +{amount}", effects, group)
    if running := [c for c in sheet.table.records(["clock"]) if not clocks.read(c).full]:
        yield Offer(
            "cost.time",
            f"Time +{amount}",
            (),
            group,
            procedure=lambda ask: [
                Tick(record=ask.record("clock", "Clock", running).id, by=amount)
            ],
        )
    for name in _SETBACKS:
        yield Offer(f"cost.{name}", name.capitalize(), (), group, procedure=partial(_setback, name))


def _setback(name: str, ask: Asking) -> Iterator[Effect]:
    what = ask(Text(id="what", label=name.capitalize(), hint=_SETBACKS[name])) or _SETBACKS[name]
    yield Append(field="setbacks", row={"name": f"{name.capitalize()}: {what}"})
