"""Making an adversary elite, heroic or epic."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tablekeeper.engine.model.effects import Append, Change, Effect, Set, Tell
from tablekeeper.engine.model.fields import Choice, Number, Option, Text
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.age import abilities, derived, talents
from tablekeeper.engine.systems.age.talents import DEGREES


class _Grade(NamedTuple):
    raises: tuple[int, ...]
    focuses: int
    health: int
    degrees: int


_GRADES = {
    "elite": _Grade((1, 1, 1), 2, 5, 1),
    "heroic": _Grade((2, 2, 1, 1, 1), 4, 15, 2),
    "epic": _Grade((3, 2, 2, 1, 1, 1), 5, 25, 3),  # its Health and degrees are ours, so are asked
}
_FOLLOWS = {"defense": "dexterity", "speed": "dexterity", "spellpower": "willpower"}


def moves(sheet: Sheet) -> Iterator[Offer]:
    if not sheet["grade"]:
        hint = "Elite, heroic or epic: more abilities, focuses, Health and talents"
        yield Offer("tougher", "Make tougher", hint=hint, procedure=partial(_toughen, sheet))


def _toughen(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    name = ask.one_of("grade", "Make them", {each: each.capitalize() for each in _GRADES})
    grade = _GRADES[name]
    health, degrees = grade.health, grade.degrees
    if name == "epic":
        ours = "The suggested figure is ours"
        health = ask(Number(id="health", label="More Health", max=999, default=health, hint=ours))
        degrees = ask(
            Number(id="degrees", label="Talent degrees", max=9, default=degrees, hint=ours)
        )
    raised = _abilities(ask, sheet, grade.raises)
    yield Set(field="grade", to=name)
    yield Tell(text=f"is made {name}", secret=True)
    yield from (Change(field=ability, by=by) for ability, by in raised.items())
    for figure, ability in _FOLLOWS.items():
        if ability in raised and derived.is_printed(sheet, figure):
            yield Set(field=figure, to=sheet[figure] + raised[ability])
    yield Change(field="health_max", by=health)
    yield Change(field="health", by=health)
    yield from _focuses(ask, sheet, grade.focuses, list(raised))
    yield from _talents(ask, sheet, degrees)
    if sheet["attacks"]:
        ask.say("Printed attack bonuses and damage are yours to raise.")


def _abilities(ask: Prompter, sheet: Sheet, raises: tuple[int, ...]) -> dict[str, int]:
    """Ask for a different ability for each raise. The best come first."""
    raised: dict[str, int] = {}
    for number, by in enumerate(raises, 1):
        rest = sorted(
            (it for it in abilities.ABILITIES if it not in raised), key=lambda it: -sheet[it]
        )
        options = tuple(Option(id=it, label=f"{it.capitalize()} {sheet[it]}") for it in rest)
        question = Choice(id=f"ability.{number}", label=f"+{by} to", options=options, menu=True)
        raised[ask(question)] = by
    return raised


def _focuses(ask: Prompter, sheet: Sheet, count: int, first: list[str]) -> Iterator[Effect]:
    """Ask for focuses that they lack. Those of the `first` abilities head the list."""
    lacking = [
        abilities.written(ability, name)
        for ability in dict.fromkeys((*first, *abilities.ABILITIES))
        for name in abilities.FOCUSES[ability]
        if not abilities.focus(sheet, ability, name)
    ]
    for number in range(1, min(count, len(lacking)) + 1):
        options = tuple(Option(id=each, label=each) for each in lacking)
        chosen = ask(Choice(id=f"focus.{number}", label="New focus", options=options, menu=True))
        lacking.remove(chosen)
        yield Append(field="focuses", row={"name": chosen})


def _talents(ask: Prompter, sheet: Sheet, degrees: int) -> Iterator[Effect]:
    """Ask for a talent for each degree: a new one, or one to advance. Any may be left for later."""
    rows, ready = [dict(row) for row in sheet["talents"]], sheet.reader.system.presets["talents"]
    for number in range(1, degrees + 1):
        mastered = [row["name"] for row in rows if row["degree"] == DEGREES[-1]]
        names = dict.fromkeys(row["name"] for row in (*rows, *ready) if row["name"])
        options = [Option(id=it, label=it) for it in names if it not in mastered]
        question = Choice(
            id=f"talent.{number}",
            label="A degree of",
            options=(*options, Option(id="another")),
            optional=True,
            menu=True,
        )
        if (name := ask(question)) == "another":
            name = ask(Text(id=f"talent_name.{number}", label="Its name")).strip()
        if not name:
            continue
        if had := next((row for row in rows if talents.same(row["name"], name)), None):
            had["degree"] = DEGREES[min(len(DEGREES) - 1, DEGREES.index(had["degree"]) + 1)]
        else:
            usual = next((row for row in ready if talents.same(row["name"], name)), {"name": name})
            rows.append({**usual, "degree": DEGREES[0]})
    if rows != list(sheet["talents"]):
        yield Set(field="talents", to=rows)
