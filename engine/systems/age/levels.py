"""Starting in a class, and gaining levels."""

from collections.abc import Iterator, Sequence
from functools import partial

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.effects import Change, Effect, Set, Tell
from tablekeeper.engine.model.fields import Choice, Flag, Number, Option
from tablekeeper.engine.rules.characters import advancement
from tablekeeper.engine.rules.core import settings
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.age import abilities, hero_points, learning, talents

HEALTH = {"mage": 20, "rogue": 25, "warrior": 30}
LAST_ROLLED, LAST_LEVEL, BEST_ABILITY = 10, 20, 8
EXPERIENCE = {"routine": 0, "easy": 100, "average": 200, "hard": 300}
"""What each hero earns from an encounter, by how hard it proved."""


def next_level(sheet: Sheet) -> tuple[int, str]:
    level = sheet["level"]
    first, more = (settings.value(sheet.reader, each) for each in ("second_level", "level_growth"))
    return advancement.next_level(sheet, level * first + more * level * (level - 1) // 2)


def starting(sheet: Sheet) -> Iterator[Offer]:
    if not sheet["health_max"]:
        hint = (
            "Health by class, and a mage's magic points and arcane blast. Set the abilities first"
        )
        yield Offer("start", "Roll starting Health", hint=hint, procedure=partial(_start, sheet))


def when_due(sheet: Sheet) -> Iterator[Offer]:
    if sheet["experience"] >= sheet["next_level"]:
        yield from moves(sheet)


def moves(sheet: Sheet) -> Iterator[Offer]:
    if sheet["level"] < LAST_LEVEL:
        yield Offer("level", f"Rise to level {sheet['level'] + 1}", procedure=partial(_rise, sheet))


def award(ask: Prompter, party: Sequence[Sheet], _: Sequence[Sheet]) -> Iterator[Effect]:
    """Give each hero the encounter's experience, which does not depend on who the foes were."""
    grades = {key: f"{key.capitalize()}, {amount} XP" for key, amount in EXPERIENCE.items()}
    grade = ask.one_of("encounter", "It was", grades | {"other": "Another amount"}, "average")
    typed = Number(id="experience", label="XP each", max=100_000, default=EXPERIENCE["average"])
    gain = EXPERIENCE[grade] if grade in EXPERIENCE else ask(typed)
    for each in party if gain else ():
        ask.say(f"{each.record.name} earns {gain:,} XP.")
        yield Change(record=each.record.id, field="experience", by=gain)
        yield Tell(record=each.record.id, text=f"earns {gain:,} XP")


def _start(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    calling = sheet["class"] or ask.one_of("class", "Class", {e: e.capitalize() for e in HEALTH})
    health = hero_points.roll(
        ask, sheet, "health", "Health", abilities.dice(sheet, f"{HEALTH[calling]}+Con+1d6")
    )
    yield Set(field="class", to=calling)
    yield Set(field="health_max", to=health)
    if calling != "mage":
        return
    if not sheet["magic_points_max"]:
        points = hero_points.roll(
            ask, sheet, "points", "Magic points", abilities.dice(sheet, "10+Will+1d6")
        )
        yield from learning.more_magic(points)
    ready = sheet.reader.system.presets["attacks"]
    yield from abilities.gain(sheet, "attacks", (e for e in ready if e["sort"] == "arcane_blast"))


def _rise(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    level, short = sheet["level"] + 1, sheet["next_level"] - sheet["experience"]
    if short > 0 and not ask(Flag(id="waive", label="Rise without the experience")):
        raise Refusal(f"Level {level} takes {short:,} more experience.")
    low = (each for each in abilities.ABILITIES if sheet[each] < BEST_ABILITY)
    options = tuple(Option(id=each, label=f"{each.capitalize()} {sheet[each]}") for each in low)
    raised = ask(Choice(id="raised", label="Raise by 1", options=options, optional=True, menu=True))
    yield Set(field="level", to=level)
    yield Tell(text=f"rises to level {level}")
    yield from [Change(field=raised, by=1)] * bool(raised)
    yield from learning.new_focus(sheet, ask, optional=True)

    def gain(label: str, ability: str) -> int:
        score = sheet[ability] + (raised == ability)
        dice = abilities.dice(sheet, "1d6" if level <= LAST_ROLLED else "0", plus=score)
        return max(1, hero_points.roll(ask, sheet, ability, label, dice))

    health = gain("Health", "constitution")
    yield Change(field="health_max", by=health)
    yield Change(field="health", by=health)
    if sheet["class"] == "mage":
        yield from learning.more_magic(gain("Magic points", "willpower"))
    if level == talents.SPECIALIZING:
        ask.say("A specialization is now open, under Talents.")
