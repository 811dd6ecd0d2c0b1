"""Freeform magic: a target worked out from the effect described, and three ways to pay."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.effects import Effect, Tell
from tablekeeper.engine.model.fields import Choice, Option, Text
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core import settings
from tablekeeper.engine.rules.core.modifiers import Modifier, summed
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.rolls import Plan
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.age import abilities, harm, hero_points, magic, stunts, three_dice

BASE, ELEMENT, DRAIN_STEP = 10, 2, 5
EFFECTS = {
    "control": ("Under 5 lb", "Up to 20 lb", "Up to 100 lb", "Up to 200 lb", "Up to 600 lb"),
    "alter": ("Looks only", "A property, +1", "Its nature, +2", "Invasive, +3", "Profound, +4"),
    "create": (
        "Raw material",
        "A small, simple thing",
        "A tool or a weapon",
        "Complex, or a beast",
        "Large, or a thinking foe",
    ),
    "damage": tuple(f"1d6+{number}" for number in range(1, 7)),
    "heal": tuple(f"1d6+{number}" for number in range(1, 7)),
}
FOCUSES = {
    "control": ("Control",),
    "alter": ("Alter/Enchant", "Alter", "Enchant"),
    "create": ("Create/Conjure", "Create", "Conjure"),
    "damage": ("Damage/Heal", "Damage"),
    "heal": ("Damage/Heal", "Heal"),
}
_CIRCUMSTANCES = ("range", "area", "familiarity", "time")
_ALTERED = {
    "test": "All tests",
    "attack": "Attacks",
    "damage": "Damage",
    "defense": "Defense",
    "armor": "Armor",
}
_UNTIL: dict[str, lasting.Until] = {
    "instant": "turn_end",
    "round": "rounds",
    "scene": "scene",
    "hour": "removed",
}
_DRAIN = {
    "margin": "a failure drains what it misses by",
    "dice": "a failure drains 1d6 for each 5 short",
}


class Freeform(three_dice.ThreeDice):
    def parts(self, inputs: Values) -> list[Modifier]:
        """Return what the target adds to 10.

        Penetrating doubles the effect, and an element then adds 2.
        """
        found = [Modifier("effect", inputs["effect"])]
        if inputs["kind"] == "damage":
            found += [Modifier("penetrating", inputs["effect"])] * inputs["penetrating"]
            found += [Modifier("element", ELEMENT)] * inputs["element"]
        for name in _CIRCUMSTANCES:
            option = cast(Option, cast(Choice, self.field(name)).option(inputs[name]))
            found += [Modifier(name, option.value)] * bool(option.value)
        return found

    def target(self, inputs: Values) -> int:
        return BASE + summed(self.parts(inputs))

    def read_inputs(self, given: Values) -> Values:
        inputs = super().read_inputs(given)
        if inputs["effect"] > (most := len(EFFECTS[inputs["kind"]])):
            raise Refusal(f"An effect of the kind {inputs['kind']} is from 1 to {most}.")
        if inputs["kind"] != "damage" and (inputs["penetrating"] or inputs["element"]):
            raise Refusal("Only kind=damage can be penetrating or have an element.")
        return inputs

    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        aimed = {"kind": "damage"} if answers.get("foe") else {}
        roll = three_dice.Setting(sheet, ask := Prompter({**aimed, **answers}))
        kind = ask(self.field("kind"))
        options = (Option(id=str(n), label=f"{n}: {e}") for n, e in enumerate(EFFECTS[kind], 1))
        effect = int(ask(Choice(id="effect", options=tuple(options), menu=True)))
        roll.inputs = {"kind": kind, "effect": effect}
        for name in ("penetrating", "element"):
            roll.inputs[name] = kind == "damage" and ask(self.field(name))
        roll.inputs |= {name: ask(self.field(name)) for name in _CIRCUMSTANCES}
        roll.modifiers = abilities.modifiers(sheet, "intelligence", *FOCUSES[kind])
        target, payment = self.target(roll.inputs), settings.value(sheet.reader, "freeform_cost")
        roll.notes.append(f"target {BASE}, {', '.join(map(str, self.parts(roll.inputs)))}")
        roll.notes += [_DRAIN[payment]] if payment in _DRAIN else []
        roll.about = {"payment": payment, "spellpower": sheet["spellpower"]}
        if kind == "damage":
            magic.take_aim(roll)
        magic.prepare(roll, None if payment in _DRAIN else max(0, target - BASE))
        return roll.plan(f"Freeform {kind}", target)

    def offers(self, sheet: Sheet, played: MadeRoll) -> Iterator[Offer]:
        kind = played.inputs["kind"]
        if played.result.outcome == "fail":
            if (drain := _drain(played)) and "drain" not in played.taken:
                suffer = partial(_suffer, sheet, drain)
                yield Offer("drain", f"Take {drain} drain", procedure=suffer)
        elif kind in ("damage", "heal", "alter"):
            work = partial(_alter if kind == "alter" else _strike, sheet, played)
            label = magic.STRIKE if kind == "damage" else kind.capitalize()
            yield from magic.aimed(played, label, work, area=played.inputs["area"] != "single")
        elif "work" not in played.taken:
            label = "Move it" if kind == "control" else "Conjure it"
            yield Offer("work", label, procedure=partial(_work, sheet, played))
        yield from three_dice.luck_offers(sheet, played)
        open_now = magic.open_stunts(
            sheet, played, wounds=kind == "damage", area=played.inputs["area"] != "single"
        )
        yield from stunts.offers(sheet, played, open_now, FOCUSES[kind])


def backlash(ask: Prompter, sheet: Sheet, played: MadeRoll) -> Iterator[Effect]:
    """Yield the drain of a failed casting, where magic is paid for in that way."""
    if drain := _drain(played):
        yield from _suffer(sheet, drain, ask)


def _drain(played: MadeRoll) -> str:
    payment, figures = played.about["payment"], played.result.figures
    missed_by = figures["target"] - figures["total"]
    if payment == "margin":
        return str(missed_by)
    count = missed_by // DRAIN_STEP
    return f"{count}d6" if payment == "dice" and count else ""


def _suffer(sheet: Sheet, drain: str, ask: Prompter) -> Iterator[Effect]:
    yield from harm.HEALTH.hurt(ask, sheet, hero_points.roll(ask, sheet, "dice", "Drain", drain))


def _lasts(
    played: MadeRoll, caster: Sheet, bearer: Record, name: str, to: str = "", amount: int = 0
) -> Effect:
    time = played.inputs["time"]
    name += " (an hour)" * (time == "hour")
    rounds = int(time != "instant")  # an instant ends with this very turn
    return lasting.add(
        bearer, name, to, amount, until=_UNTIL[time], whose=caster.record, rounds=rounds
    )


def _strike(sheet: Sheet, played: MadeRoll, ask: Prompter) -> Iterator[Effect]:
    victim = magic.whom(ask, sheet, played, helping=played.inputs["kind"] == "heal")
    yield magic.struck(played, victim)
    yield from work_on(ask, sheet, played, victim)


def work_on(
    ask: Prompter, sheet: Sheet, played: MadeRoll, victim: Sheet, tag: str = ""
) -> Iterator[Effect]:
    """Yield one target's damage or healing. `tag` ends the id of the dice, for one of several."""
    inputs, dice = played.inputs, f"1d6+{played.inputs['effect']}"
    if inputs["kind"] == "heal":
        yield from harm.HEALTH.heal(
            ask, victim, hero_points.roll(ask, sheet, f"dice{tag}", "Healing", dice)
        )
        return
    damage = magic.rolled_damage(ask, sheet, victim, magic.damage(sheet, played, dice), tag)
    yield from harm.HEALTH.hurt(
        ask, victim, damage, harm.armor(victim, penetrating=inputs["penetrating"])
    )
    yield from magic.linger(ask, sheet, played, victim)


def _alter(sheet: Sheet, played: MadeRoll, ask: Prompter) -> Iterator[Effect]:
    bearer, amount = magic.whom(ask, sheet, played, helping=True), played.inputs["effect"] - 1
    name = " ".join(ask(Text(id="name", label="The change", hint="Altered")).split()) or "Altered"
    to = ask.one_of("to", f"It is worth {amount} to", _ALTERED) if amount else ""
    if amount and ask.one_of("way", "As", {"help": "A help", "harm": "A hindrance"}) == "harm":
        amount = -amount
    yield magic.struck(played, bearer)
    yield _lasts(played, sheet, bearer.record, name, to, amount)


def _work(sheet: Sheet, played: MadeRoll, ask: Prompter) -> Iterator[Effect]:
    kind = played.inputs["kind"]
    usual = EFFECTS[kind][played.inputs["effect"] - 1].lower()
    usual = f"something {usual}" if kind == "control" else usual
    what = " ".join(ask(Text(id="name", label="What", hint=usual)).split()) or usual
    yield Tell(text=f"{'moves' if kind == 'control' else 'conjures'} {what}")
    if played.inputs["time"] != "instant":
        name = f"{'Controls' if kind == 'control' else 'Conjured'} {what}"
        yield _lasts(played, sheet, sheet.record, name)
