"""Starting in a class, and gaining levels."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import listed
from tablekeeper.engine.model.effects import Append, Change, Effect, Set, Tell
from tablekeeper.engine.model.fields import Choice, Flag, Number, Option
from tablekeeper.engine.rules.characters import advancement
from tablekeeper.engine.rules.core import settings
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.age import abilities, hero_points, learning, powers, talents

HEALTH = {"mage": 20, "rogue": 25, "warrior": 30}
PRIMARY = {
    "mage": ("accuracy", "intelligence", "perception", "willpower"),
    "rogue": ("accuracy", "communication", "dexterity", "perception"),
    "warrior": ("constitution", "dexterity", "fighting", "strength"),
}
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
        level = sheet["level"] + 1
        gains = ["Health", *["magic points"] * (sheet["class"] == "mage"), "an ability", "a focus"]
        gains += (f"a degree of a {it.removesuffix('s')}" for it in _degrees_at(sheet, level))
        gains += powers.due(sheet, level)
        hint, rise = f"It gives {listed(gains)}", partial(_rise, sheet)
        yield Offer("level", f"Rise to level {level}", hint=hint, procedure=rise, grows=True)


def choose(sheet: Sheet, question: Choice, random: Random) -> str:
    """Return a ready-made hero's answer: one of their two best abilities, the next degree of what
    they have begun, a mage's arcana, or else any that is listed."""
    names = [each.id for each in question.options if each.id != "another"]
    if question.id in ("raised", "under"):
        names = sorted(names, key=lambda each: -sheet[each])[:2]
    elif question.id in ("talent", "specialization"):
        names = [each for each in names if talents.arcana_of(each)] or names
        names = [each for each in names if talents.find(sheet, each)] or names
    return random.choice(names) if names else str(question.initial())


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
    among = _abilities_at(sheet, level)
    low = (each for each in among if sheet[each] < BEST_ABILITY)
    options = tuple(Option(id=each, label=f"{each.capitalize()} {sheet[each]}") for each in low)
    raised = ask(Choice(id="raised", label="Raise by 1", options=options, optional=True, menu=True))
    yield Set(field="level", to=level)
    yield Tell(text=f"rises to level {level}")
    yield from [Change(field=raised, by=1)] * bool(raised)
    focus = list(learning.new_focus(sheet, ask, among, optional=True))
    yield from focus
    if passed := [*["an ability"] * bool(options and not raised), *["a focus"] * (not focus)]:
        ask.say(f"As it stands, they go without {' and '.join(passed)} that this level gives.")
    risen = {**sheet.record.values, "level": level}
    risen |= {raised: sheet[raised] + 1} if raised else {}
    blank = {"bonus": ""}
    risen["focuses"] = (
        *sheet["focuses"],
        *({**blank, **it.row} for it in focus if isinstance(it, Append)),
    )
    after = Sheet(sheet.reader, replace(sheet.record, values=risen))
    for list_id in _degrees_at(sheet, level):
        yield from learning.new_degree(after, list_id, ask)
    yield from powers.gained(sheet, level, ask)

    def gain(label: str, ability: str) -> int:
        score = sheet[ability] + (raised == ability)
        dice = abilities.dice(sheet, "1d6" if level <= LAST_ROLLED else "0", plus=score)
        return max(1, hero_points.roll(ask, sheet, ability, label, dice))

    health = gain("Health", "constitution")
    yield Change(field="health_max", by=health)
    yield Change(field="health", by=health)
    if sheet["class"] == "mage":
        yield from learning.more_magic(gain("Magic points", "willpower"))


def _abilities_at(sheet: Sheet, level: int) -> list[str]:
    """Return the abilities that a level improves: the class's own if it is even, else the rest."""
    primary = PRIMARY.get(sheet["class"])
    return [it for it in abilities.ABILITIES if not primary or (it in primary) == (level % 2 == 0)]


def _degrees_at(sheet: Sheet, level: int) -> list[str]:
    """Return the lists in which a level gives a degree."""
    talent, apart = (settings.value(sheet.reader, it) for it in ("talent_levels", "degree_levels"))
    specializing = [talents.SPECIALIZING + each * apart for each in range(talents.MASTER)]
    return ["talents"] * ((level - 1) % talent == 0) + ["specializations"] * (level in specializing)
