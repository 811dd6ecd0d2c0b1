"""What a check costs, and how Fate can change it."""

from collections.abc import Iterator

from tablekeeper.engine.rules import clocks
from tablekeeper.engine.rules.effects import Amend, Append, Change, Offer, Reroll, Tick
from tablekeeper.engine.rules.fields import Choice, Option, Text
from tablekeeper.engine.rules.records import Values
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


def offers(sheet: Sheet, played: Played, difficulty: str, answers: Values) -> Iterator[Offer]:
    """One cost and then, unless it was a minor one, an optional second of size 1."""
    outcome, paid = played.result.outcome, _paid(played)
    amount = size(outcome, difficulty)
    if not amount or len(paid) >= (1 if outcome == "minor_cost" else 2):
        return
    amount = 1 if paid else amount
    group = "A second, minor cost (optional)" if paid else f"Choose the cost ({amount})"
    for offer in _costs(sheet, amount, group, answers):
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


def _costs(sheet: Sheet, amount: int, group: str, answers: Values) -> Iterator[Offer]:
    for track in map(sheet.kind.field, ("stress", "wounds", "heat")):
        effects = (Change(field=track.id, by=amount),)
        yield Offer(f"cost.{track.id}", f"{track.title} +{amount}", effects, group)
    running = [clock for clock in sheet.table.records(["clock"]) if not clocks.read(clock).full]
    if running:
        which = Choice(id="clock", options=tuple(Option(id=c.id, label=c.name) for c in running))
        tick = (Tick(record=answers.get("clock") or running[0].id, by=amount),)
        label = f"Time +{amount}" if running[1:] else f"Time: {running[0].name} +{amount}"
        yield Offer(
            "cost.time", label, tick, group, "Tick a clock", asks=(which,) if running[1:] else ()
        )
    for name, hint in _SETBACKS.items():
        title = name.capitalize()
        note = (Append(field="setbacks", row={"text": f"{title}: {answers.get('what') or hint}"}),)
        asks = (Text(id="what", label=title, hint=hint),)
        yield Offer(f"cost.{name}", title, note, group, hint, asks=asks)
