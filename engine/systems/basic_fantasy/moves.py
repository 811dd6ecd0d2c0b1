"""What needs no roll of its own: rest, levels, experience, and the control sheet's buttons."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import quoted
from tablekeeper.engine.dice import notation
from tablekeeper.engine.dice.sources import DiceSource
from tablekeeper.engine.model.effects import Change, Effect, Set, SetUp, Tell
from tablekeeper.engine.model.fields import Choice, Flag
from tablekeeper.engine.model.records import Record, Value
from tablekeeper.engine.rules.combat import targets
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.gear import weapons
from tablekeeper.engine.rules.story import scenes
from tablekeeper.engine.systems.basic_fantasy import (
    damage,
    monsters,
    prerolled,
    resting,
    riders,
    tables,
)
from tablekeeper.engine.systems.basic_fantasy.magic import new_spells, specials, spell_figures


def character(sheet: Sheet) -> Iterator[Offer]:
    yield from spell_figures.confusion(sheet)
    yield from damage.HIT_POINTS.moves(sheet)
    rested = tuple(resting.rested(sheet, "rests for the night", 1))
    yield Offer("night", "Rest a night", rested, hint="Regain 1 hit point and every casting")
    if sheet["experience"] >= sheet["next_level"]:
        yield from growth(sheet)


def growth(sheet: Sheet) -> Iterator[Offer]:
    if (level := sheet["level"] + 1) <= tables.TOP_LEVEL:
        short = sheet["next_level"] - sheet["experience"]
        why_not = f"Level {level} takes {short:,} more XP." * (short > 0)
        yield Offer(
            "level",
            f"Gain level {level}",
            why_not=why_not,
            procedure=partial(_level, sheet),
            grows=True,
        )


def _hit_die(ask: Prompter, sheet: Sheet, bonus: int) -> int:
    die = f"1d{tables.hit_die(sheet['class'], sheet['race'])}"
    return max(1, damage.rolled(ask, sheet, "Hit points", damage.with_bonus(die, bonus)))


def _fresh(hit_points: int) -> Iterator[Effect]:
    return (Set(field=name, to=hit_points) for name in ("hit_points_max", "hit_points"))


def _level(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    level = sheet["level"] + 1
    if level <= 9:
        gain = _hit_die(ask, sheet, sheet["constitution_bonus"])
    else:
        gain = min(tables.CALLINGS[it].later_hit_points for it in tables.callings(sheet["class"]))
    yield Set(field="level", to=level)
    yield Tell(text=f"reaches level {level}")
    yield from (Change(field=name, by=gain) for name in ("hit_points_max", "hit_points"))
    yield from new_spells.gained(ask, sheet, level)


def monster(sheet: Sheet) -> Iterator[Offer]:
    if prerolled.applies(sheet):
        hint = "Sets up their Defense roll"
        yield Offer("threaten", "Attack someone", hint=hint, procedure=partial(_threaten, sheet))
    yield from specials.moves(sheet)
    if regained := tuple(resting.castings_regained(sheet)):
        yield Offer("castings", "Regain its castings", regained, hint="For a new day")
    yield from spell_figures.confusion(sheet)
    yield from damage.HIT_POINTS.moves(sheet)
    yield Offer("hit_points", "Roll hit points", procedure=partial(_hit_points, sheet))
    yield from prerolled.rolling(sheet)
    if not sheet["awarded"]:
        hint = "Share its XP among the party. Humans get a tenth more"
        yield Offer("award", "Award its XP", hint=hint, procedure=partial(_award, sheet))


def _threaten(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    attacks = [each for each in weapons.of(sheet) if not riders.of(each).unaimed]
    answers = {"foe": sheet.record.id}
    if not (party := targets.near(sheet, ["character"])):
        raise Refusal("There is no character to attack.")
    victim = ask.record("victim", "Who defends", party)
    if attacks:
        answers["weapon"] = ask.one_of("weapon", "With", {it.id: it.option.label for it in attacks})
    yield SetUp(record=victim.id, roll="defense", answers=answers)


def _hit_points(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    if not (found := monsters.hit_dice(sheet["hit_dice"])):
        raise Refusal(f"Cannot read the hit dice {quoted(sheet['hit_dice'])}. Try 2, 1-1 or 1/2.")
    total = max(1, ask.roll("dice", "Hit points", found.dice, tell=False))
    ask.say(f"{sheet.record.name} has {total} hit points.")
    yield from _fresh(total)


def own_hit_points(sheet: Sheet, dice: DiceSource) -> dict[str, int]:
    """Return a new monster's hit points, rolled on its hit dice."""
    if not (found := monsters.hit_dice(sheet["hit_dice"])):
        return {}
    total = max(1, notation.parse(found.dice).roll(dice)[0])
    return {"hit_points_max": total, "hit_points": total}


def following(sheet: Sheet, field_id: str, value: Value) -> dict[str, int]:
    """Return the average hit points of newly typed hit dice, less the damage already taken.

    Hit points that the old dice could not have given were typed on purpose, and stay.
    """
    if field_id != "hit_dice" or not (new := monsters.hit_dice(value)):
        return {}
    old, most = monsters.hit_dice(sheet["hit_dice"]), sheet["hit_points_max"]
    if (old.dice == new.dice or not _can_give(old, most)) if old else _can_give(new, most):
        return {}
    average, left = min(9999, damage.average(new.dice)), sheet["hit_points"]
    return {"hit_points_max": average, "hit_points": left and max(1, average - most + left)}


def _can_give(hit_dice: monsters.HitDice, total: int) -> bool:
    dice = re.fullmatch(r"(\d+)(?:d(\d+))?([+-]\d+)?", hit_dice.dice)
    count, sides, plus = (int(it or 0) for it in dice.groups()) if dice else (0, 0, 0)
    return count + plus <= total <= max(1, count * (sides or 1) + plus)


def _award(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    party = [each for each in scenes.present(sheet.reader) if each.kind == "character"]
    if not party:
        raise Refusal("There is no character to award it to.")
    yield Set(field="awarded", to=True)
    for each, gain in _shares(party, sheet["xp"]):
        yield Change(record=each.id, field="experience", by=gain)
        yield Tell(record=each.id, text=f"earns {gain:,} XP for {{other}}", other=sheet.record.id)


def award(ask: Prompter, party: Sequence[Sheet], foes: Sequence[Sheet]) -> Iterator[Effect]:
    """Offer the experience of all the beaten foes, shared once among the party."""
    unpaid = [each for each in foes if not each["awarded"]]
    total = sum(max(0, each["xp"]) for each in unpaid)
    if not total or not ask(Flag(id="experience", label=f"Share out {total:,} XP", default=True)):
        return
    yield from (Set(record=each.record.id, field="awarded", to=True) for each in unpaid)
    for each, gain in _shares([it.record for it in party], total):
        ask.say(f"{each.name} earns {gain:,} XP.")
        yield Change(record=each.id, field="experience", by=gain)
        yield Tell(record=each.id, text=f"earns {gain:,} XP")


def _shares(party: Sequence[Record], total: int) -> list[tuple[Record, int]]:
    share = max(0, total) // len(party)
    return [(each, share + share // 10 * (each["race"] == "human")) for each in party]


def control(sheet: Sheet) -> Iterator[Offer]:
    """Yield the game master's rolls for this character, and one save for the whole party."""
    for name in sheet.rolls:
        label = sheet.reader.system.roll_specs[name].label
        yield Offer(f"control.{name}", label, (SetUp(roll=name, answers={}),), hint="Set it up")
    yield from damage.HIT_POINTS.moves(sheet)
    hint = "Rolls for everyone at once"
    yield Offer("control.all", "Party save", hint=hint, procedure=partial(_all_save, sheet))


def _all_save(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    save = System.of(sheet.reader.system).rolls["save"]
    against = ask(cast(Choice, save.field("against")))
    for each in (sheet.record, *targets.allies(sheet)):
        plan = save.plan(Sheet(sheet.reader, each), {"against": against})
        result = ask.throw(f"dice.{each.id}", each.name, partial(save.resolve, plan.inputs))
        words = f"{result.summary}: {save.outcome(result.outcome).label.lower()}"
        ask.say(f"{each.name} {words}.")
        yield Tell(record=each.id, text=f"{plan.title}, {words}", secret=True)
        yield from plan.effects
