"""An attack against armour class, and the Defense roll that turns it round."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import signed
from tablekeeper.engine.dice.sources import DiceSource
from tablekeeper.engine.model.effects import Effect
from tablekeeper.engine.model.fields import Choice, Flag, Option
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.combat import lasting, recent_rolls, targets
from tablekeeper.engine.rules.core.hooks import RollLine
from tablekeeper.engine.rules.core.modifiers import Modifier, summed
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.roll_results import MadeRoll, Result
from tablekeeper.engine.rules.core.rolls import Plan, Spread
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.traits import Trait
from tablekeeper.engine.rules.gear import weapons
from tablekeeper.engine.systems.basic_fantasy import (
    blows,
    conditions,
    d20,
    damage,
    defences,
    gear,
    manoeuvres,
    marks,
    prerolled,
    riders,
    weapon_effects,
)
from tablekeeper.engine.systems.basic_fantasy.derived import caster_level, is_a, is_monster
from tablekeeper.engine.systems.basic_fantasy.magic import spell_table, spells
from tablekeeper.engine.systems.basic_fantasy.marks import ARMOR, ATTACK, ATTACKED

_SNEAK = Flag(id="sneak", label="Sneak attack", hint="+4, and double damage")
_THROWN = Flag(id="thrown", label="Thrown")
_BEHIND = Flag(id="behind", label="From behind +2")
_UNSHIELDED = Flag(id="behind", label="From behind: no Shield")
_RANGES = (
    Option(id="engaged", label="Engaged −5", value=-5),
    Option(id="short", label="Short +1", value=1),
    Option(id="medium"),
    Option(id="long", label="Long −2", value=-2),
)
_RANGE = Choice(id="range", options=_RANGES, default="medium", menu=True)
_HAMMER = Flag(id="hammer", label="With the Spiritual Hammer", default=True)
_FIST: Values = {"damage": "1d3", "reach": "", "bonus": 0}
_NO_DAMAGE = prerolled.Next(0, "no damage")
_RESISTED = {"half": "it takes half from this", "one": "it takes only 1 from a missile"}


def _weapon(ask: Prompter, sheet: Sheet) -> Trait | None:
    label = "Attack" if is_monster(sheet) else "Weapon"
    return recent_rolls.weapon(ask, sheet, "weapon", label)


class _Blow(d20.D20):
    """A roll that decides a hit, unless the input `sure` says why the victim cannot be missed."""

    on_a_hit: str
    """The outcome that means a hit."""

    def resolve(self, inputs: Values, dice: DiceSource) -> Result:
        result = super().resolve(inputs, dice)
        if not (state := inputs.get("sure")):
            return result
        return replace(result, outcome=self.on_a_hit, detail=f"{state} and cannot be missed")

    def spreads(self, inputs: Values) -> list[Spread]:
        found = super().spreads(inputs)
        return [each._replace(goal=None) for each in found] if inputs.get("sure") else found


def _sure(victim: Sheet | None) -> dict[str, str]:
    state = conditions.sure_hit(victim.record) if victim else ""
    return {"sure": state} if state else {}


def _formula(sure: dict[str, str], usual: str) -> str:
    return f"A sure hit: {sure['sure']}" if sure else usual


class Attack(_Blow):
    on_a_hit = "success"

    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        ask = Prompter(answers)
        likely = targets.likely(sheet, answers.get("foe", ""))
        weapon, foe = _weapon(ask, sheet), targets.maybe(ask, sheet, default=likely)
        row, title = (weapon.row, weapon.name) if weapon else (_FIST, "Attack")
        if hammer := bool(lasting.on(sheet.record, marks.HAMMER) and ask(_HAMMER)):
            row = {**_FIST, "damage": spell_table.hammer(caster_level(sheet))}
            weapon, title = None, "Spiritual Hammer"
        if weapon and weapon.item and weapon.item["can_be_thrown"] and not row["reach"]:
            row = {**row, "reach": "thrown" * ask(_THROWN)}
        ready = weapons.readying(ask, sheet, weapon)
        if ready.ammunition:
            row = {**row, "bonus": row["bonus"] + ready.ammunition["bonus"]}
        target = gear.to_be_hit(foe) if foe else ask(self.field("target"))
        move, melee = manoeuvres.declared(ask, sheet, foe), not row["reach"]
        vital = move.id == "vital_strike"
        sneak = melee and is_a(sheet, "thief") and (vital or ask(_SNEAK))
        modifiers, strength = _own(sheet, row)
        if hammer:
            modifiers, strength = modifiers[:1], 0
        modifiers.append(bane := weapon_effects.bane(ask, foe, weapon, ready.ammunition))
        plus, rider = row["bonus"] + bane.amount, riders.of(weapon)
        named = f"{title if weapon or hammer else 'fist'} {_name(ready.ammunition)}".lower()
        magic = bool(hammer or plus)
        needs = weapon_effects.immunity(ask, foe, named, magic=magic)
        ward = weapon_effects.ward(foe, named, melee=melee, magic=magic)
        resisted = weapon_effects.resistance(foe, named, row)
        if not melee:
            reach = ask(_RANGE)
            modifiers += [Modifier("Range", each.value) for each in _RANGES if each.id == reach]
        guards = defences.armor(ask, foe, sheet, melee=melee) if foe else []
        shown = len(ask.fields)
        behind = sneak or ask(_BEHIND)
        guards += defences.shield(foe, melee=melee) if foe and not behind else []
        target += summed(guards)
        if sneak:
            modifiers.append(Modifier("Sneak attack", 0 if vital else 4))
        else:
            modifiers.append(Modifier("From behind", 2 * behind))
        modifiers += [*_passing(sheet, foe), d20.other(ask)]
        openings = manoeuvres.openings(sheet, foe)
        dice = damage.stepped(row["damage"], move.steps + len(openings))
        dice, bonus = damage.with_bonus(dice, strength + plus), summed(modifiers)
        if dice and lasting.on(sheet.record, marks.STRIKING):
            dice, needs = ("1d6", "") if "magic" in needs else (f"{dice}+1d6", needs)
        if ward.reason:
            dice, rider = "", riders.NONE
        doubled = sneak or bool(lasting.on(sheet.record, marks.DOUBLED))
        spent = [*_spent(sheet, foe), *(lasting.end(foe.record, it) for it in openings if foe)]
        why_not = move.why_not or ready.why_not
        if vital and not melee:
            why_not = "A vital strike is a sneak attack, which needs a melee weapon."
        elif prerolled.applies(sheet) and not (foe and is_monster(foe)):
            why_not = "Players roll all the dice: use “Attack someone”, or their Defense roll."
        elif weapon and riders.of(weapon).unaimed and is_monster(sheet):
            why_not = f"It needs no roll to hit: use the button “{weapon.name}” on its sheet."
        elif foe and needs:
            why_not = why_not or f"It takes {needs} to harm {foe.record.name}."
        steps = [f"{each['name']}: a step up" for each in openings]
        steps += [f"{move.title}: a step {'up' if vital else 'down'}"] * bool(move.id)
        sure = _sure(foe)
        return Plan(
            title=title + f", {move.title.lower()}" * bool(move.id),
            dice="d20",
            inputs={"bonus": bonus, "target": target, **sure},
            prompts=tuple(ask.fields[:shown]),
            more_prompts=tuple(ask.fields[shown:]),
            answers=ask.answers,
            reasons=d20.causes(
                sheet,
                modifiers,
                *(f"{each} AC" for each in guards),
                *steps,
                *ready.reasons,
                dice and f"damage {dice}{', doubled' * doubled}",
                f"a hit brings {rider.words}" * bool(rider.words and not rider.unaimed),
                ward.reason or _RESISTED.get(resisted, ""),
            ),
            formula=_formula(sure, d20.formula(bonus, f"AC {target}")),
            effects=(*spent, *move.effects, *ready.effects, *ward.effects),
            about={
                "foe": foe.record.id if foe else "",
                "damage": dice,
                "doubled": doubled,
                **({"rider": row["text"]} if rider.words else {}),
                **({"resisted": resisted, "magic": plus} if resisted else {}),
                **weapons.about(sheet, weapon),
            },
            why_not=why_not,
            secret=d20.behind_the_screen(sheet),
        )

    def own_offers(self, sheet: Sheet, played: MadeRoll) -> Iterator[Offer]:
        dealt = any(each.startswith("deal") for each in played.taken)
        if played.result.outcome != "success" or dealt:
            return
        dice, brings = played.about["damage"], _rider(played).words
        if not (dice or brings):
            return
        deal = partial(_deal, sheet, played)
        label = _label("Deal", dice and dice + " × 2" * played.about["doubled"], brings)
        yield Offer("deal", label, (), "Damage", procedure=partial(deal, ""))
        if dice and manoeuvres.open_to(sheet, "cleric"):
            hint = "A smaller die, for +1 to the party's attacks until this cleric's next turn"
            inspiring, smiting = partial(deal, "inspire"), partial(deal, "smite")
            yield Offer("deal.inspire", "Inspiring strike", (), "Damage", hint, "", inspiring)
            hint = "Give up a casting, for a step up for each of its levels"
            yield Offer("deal.smite", "Smite", (), "Damage", hint, spells.exhausted(sheet), smiting)


def _name(item: Record | None) -> str:
    return item.name if item else ""


def _rider(played: MadeRoll) -> riders.Rider:
    return riders.read(played.about.get("attack_name", ""), played.about.get("rider", ""))


def _label(verb: str, amount: str, brings: str) -> str:
    """Return words for an offer, such as "Deal 1d4 and poison", or "Energy drain" alone."""
    if not amount:
        return brings[0].upper() + brings[1:]
    return f"{verb} {amount}" + f" and {brings}" * bool(brings)


def _own(sheet: Sheet, row: Values) -> tuple[list[Modifier], int]:
    """Return what the attacker brings to the roll, and the Strength that they bring to its
    damage."""
    found = [Modifier("Attack bonus", sheet["attack_bonus"]), Modifier("Weapon", row["bonus"])]
    if is_monster(sheet):
        return found, 0
    melee = not row["reach"]
    ability = "strength" if melee else "dexterity"
    found.append(Modifier(ability.capitalize(), sheet[f"{ability}_bonus"]))
    found.append(Modifier("Halfling", int(not melee and sheet["race"] == "halfling")))
    return found, 0 if row["reach"] == "missile" else sheet["strength_bonus"]


def roll_line(sheet: Sheet, trait: Trait) -> RollLine | None:
    """Return an attack's bonus to hit and its damage as `Attack` has them, or a spell's dice."""
    if trait.field.id == "spells":
        return spells.roll_line(sheet, trait)
    if trait.field.id != "attacks":
        return None
    row = trait.row
    modifiers, strength = _own(sheet, row)
    to_hit = signed(summed(modifiers))
    if prerolled.applies(sheet):
        to_hit = f"Attack {sheet['attack'] + row['bonus']}"
    if is_monster(sheet) and riders.of(trait).unaimed:
        to_hit = ""
    dice = damage.with_bonus(row["damage"], strength + row["bonus"])
    ahead = f"rolled ahead: {row['rolled']}" if row["rolled"] and prerolled.applies(sheet) else ""
    return RollLine(
        f"{to_hit}  {dice}".strip(), detail="; ".join(filter(None, (row["text"], ahead)))
    )


def _passing(attacker: Sheet, foe: Sheet | None) -> list[Modifier]:
    against = lasting.modifiers(foe.record, ATTACKED) if foe else []
    return [*lasting.modifiers(attacker.record, ATTACK), *against]


def _spent(attacker: Sheet, foe: Sheet | None) -> list[Effect]:
    against = lasting.used(foe.record, ATTACKED, ARMOR) if foe else []
    return [*lasting.used(attacker.record, ATTACK), *against, *spells.revealed(attacker)]


def _deal(sheet: Sheet, played: MadeRoll, way: str, ask: Prompter) -> Iterator[Effect]:
    foe = targets.other(sheet, played.about["foe"]) or targets.maybe(ask, sheet, label="Upon")
    dice = played.about["damage"]
    if way == "inspire":
        dice = damage.stepped(dice, -1)
        yield from manoeuvres.inspire(sheet)
    elif way == "smite":
        level = spells.sacrificed(ask, sheet)
        dice = damage.stepped(dice, level, past_d12=True)
        yield spells.spend(level)
    resisted = played.about.get("resisted")
    if not dice:
        amount = 0
    elif resisted == "one":
        amount = max(1, 1 + played.about["magic"])
    elif prerolled.applies(sheet):
        amount = damage.average(dice)
    else:
        amount = max(1, damage.rolled(ask, sheet, "Smite" if way == "smite" else "Damage", dice))
    if played.about["doubled"]:
        ask.say(f"It is doubled to {(amount := amount * 2)}.")
    if resisted == "half" and amount:
        ask.say(f"This weapon does it half: {(amount := max(1, amount // 2))}.")
    yield from damage.described(ask, sheet, "hits {other}" if foe else "hits", foe)
    if foe and "rider" in played.about:
        yield from blows.land(ask, sheet, foe, amount, _rider(played), played.about["attack_name"])
    elif foe:
        yield from damage.HIT_POINTS.hurt(ask, foe, amount)


class Defense(_Blow):
    on_a_hit = "fail"

    def goal(self, inputs: Values) -> int:
        """Return one more than the Attack stat.

        Having to beat it gives just the odds of the monster's own roll.
        """
        return int(inputs["target"]) + 1

    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        ask = Prompter(answers)
        foe = targets.maybe(ask, sheet, kinds=["npc"])
        weapon, threats = _weapon(ask, foe) if foe else None, []
        if foe:
            threats = [Modifier("Weapon", weapon.row["bonus"] if weapon else 0)]
            threats += _passing(foe, sheet)
        target = (foe["attack"] if foe else ask(self.field("target"))) + summed(threats)
        melee = not (weapon and weapon.row["reach"])
        modifiers = [Modifier("Defense", sheet["defense"])]
        modifiers += defences.armor(ask, sheet, foe, melee=melee)
        shown = len(ask.fields)
        if (shield := defences.shield(sheet, melee=melee)) and not ask(_UNSHIELDED):
            modifiers += shield
        modifiers.append(d20.other(ask))
        bonus, magic = summed(modifiers), bool(weapon and weapon.row["bonus"])
        named = weapon.name.lower() if weapon else ""
        ward = weapon_effects.ward(sheet, named, melee=melee, magic=magic)
        spent = _spent(foe, sheet) if foe else lasting.used(sheet.record, ARMOR)
        against = (f"{it} Attack" for it in threats if it.amount)
        sure = _sure(sheet)
        return Plan(
            title="Defense",
            dice="d20",
            inputs={"bonus": bonus, "target": target, **sure},
            prompts=tuple(ask.fields[:shown]),
            more_prompts=tuple(ask.fields[shown:]),
            answers=ask.answers,
            reasons=d20.causes(sheet, modifiers, *against, ward.reason),
            formula=_formula(sure, d20.formula(bonus, f"Attack {target}", "to beat")),
            effects=(*spent, *ward.effects),
            about={
                "foe": foe.record.id if foe else "",
                **weapons.about(foe or sheet, weapon),
                **({"warded": True} if ward.reason else {}),
            },
            secret=d20.behind_the_screen(sheet),
        )

    def own_offers(self, sheet: Sheet, played: MadeRoll) -> Iterator[Offer]:
        if played.result.outcome == "success" or {"deal", "hurt"} & set(played.taken):
            return
        if "warded" in played.about:
            return
        foe = targets.other(sheet, played.about["foe"])
        weapon = weapons.used(weapons.of(foe), played.about) if foe else None
        rider = riders.of(weapon)
        if foe is None or weapon is None or not (weapon.row["damage"] or rider.words):
            yield next(damage.HIT_POINTS.moves(sheet))
            return
        try:
            written = damage.with_bonus(weapon.row["damage"], weapon.row["bonus"])
            fixed = prerolled.fixed_damage(foe, weapon, written) if written else _NO_DAMAGE
        except Refusal as refusal:
            yield Offer("deal", "Take damage", (), "Damage", why_not=str(refusal))
            return

        def take(ask: Prompter) -> Iterator[Effect]:
            yield from damage.described(ask, sheet, "is hit by {other}", foe)
            yield from blows.land(ask, foe, sheet, fixed.number, rider, weapon.name)

        hint = f"{weapon.name}, {fixed.words}"
        label = _label("Take", str(fixed.number) * bool(written), rider.words)
        yield Offer("deal", label, fixed.effects, "Damage", hint, "", take)
