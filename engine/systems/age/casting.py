"""Casting a known spell: its cost, its spellpower, and what it does."""

from collections.abc import Iterator
from functools import partial

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import listed
from tablekeeper.engine.model.effects import Effect, Tell
from tablekeeper.engine.model.fields import Choice, Flag, Number, Option
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core import settings, traits
from tablekeeper.engine.rules.core.modifiers import Modifier, summed
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.rolls import Plan
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.age import (
    abilities,
    charms,
    derived,
    gear,
    harm,
    hero_points,
    magic,
    powers,
    stunts,
    talents,
    tattoos,
    three_dice,
)

FEEDS = 2
_FORCE = Choice(
    id="force",
    label=powers.OVERCHARGE,
    optional=True,
    menu=True,
    options=(
        Option(id="1", label="+1d6 for 2 MP", value=2),
        Option(id="2", label="+2d6 for 5 MP", value=5),
    ),
)


class Cast(three_dice.ThreeDice):
    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        roll = three_dice.Setting(sheet, Prompter(answers))
        known, usual = traits.of(sheet, "spells"), attack_spell(sheet) if answers.get("foe") else ""
        spell = traits.one(roll.ask, "spell", "Spell", known, optional=False, default=usual)
        if spell is None:
            roll.why_not = f"{sheet.record.name} knows no spells."
            return roll.plan("Spell", 10)
        row, tattooed = spell.row, tattoos.shows(sheet, spell.name)
        if row.get("times", 1) > 1 and row["healing"]:
            row = _multiplied(roll.ask, sheet, row)
        if row["damage"] and talents.has_quality(sheet, powers.OVERCHARGE):
            row = _forced(roll, row)
        if pluses := to_damage(sheet, row):
            row = {**row, "plus": summed(pluses)}
            roll.notes += [f"damage: {each}" for each in pluses]
        roll.modifiers = to_cast(sheet, row)
        power = to_spellpower(sheet, row)
        spellpower = sheet["spellpower"] + summed(power)
        if row["test"]:
            causes = f" ({listed(map(str, power))})" if power else ""
            roll.notes.append(f"spellpower {spellpower}{causes}")
        roll.about = {"spell": dict(row), "spellpower": spellpower}
        if row["damage"] or row["test"]:
            magic.take_aim(roll)
        magic.prepare(roll, row["cost"])
        needs_device = (
            row["device"] and settings.value(sheet.reader, "arcane_devices") == "required"
        )
        if needs_device and not (tattooed or gear.device(sheet)):
            roll.why_not = f"{spell.name} needs an arcane device. Hold one, or tick it under Armor."
        return roll.plan(spell.name, row["target"])

    def offers(self, sheet: Sheet, played: MadeRoll) -> Iterator[Offer]:
        spell = played.about["spell"]
        area = spell["does"] == "area"
        if played.result.outcome != "fail":
            if spell["damage"] or spell["test"] or spell["healing"]:
                label = "Heal" if spell["healing"] and not spell["damage"] else magic.STRIKE
                strike = partial(_strike, sheet, played)
                yield from magic.aimed(played, label, strike, area=area)
            yield from charms.offers(sheet, played)
            if spell["does"] == "ghostly" and "ghostly" not in played.taken:
                yield Offer("ghostly", "Turn ghostly", procedure=partial(_ghostly, sheet, spell))
        yield from three_dice.luck_offers(sheet, played)
        open_now = magic.open_stunts(
            sheet, played, wounds=bool(spell["damage"]), area=area, resisted=bool(spell["test"])
        )
        if spell["does"] == "glimpse" and magic.has_stunts(sheet):
            open_now["glimpse"] = None
        yield from stunts.offers(sheet, played, open_now, [spell["name"], *_names(spell)])


def _multiplied(ask: Prompter, sheet: Sheet, spell: Values) -> Values:
    """Ask how many times a healing spell is paid for, and return it at that strength."""
    spare = (sheet["magic_points"] - magic.strain(sheet)) // max(1, spell["cost"])
    most, label = spell["times"], f"Times {spell['healing']}"
    times = ask(Number(id="times", label=label, min=1, max=most, default=max(1, min(most, spare))))
    return {**spell, "cost": spell["cost"] * times, "healing": "+".join([spell["healing"]] * times)}


def _forced(roll: three_dice.Setting, spell: Values) -> Values:
    """Ask how much more is paid for damage, and return the spell at that strength."""
    if not (force := _FORCE.option(roll.ask(_FORCE))):
        return spell
    roll.notes.append(f"{powers.OVERCHARGE} {force.label}")
    return {**spell, "cost": spell["cost"] + force.value, "more_dice": int(force.id)}


def to_damage(sheet: Sheet, spell: Values) -> list[Modifier]:
    """Return the arcana's focus, if Damage Bonus adds it to this spell's damage."""
    single = spell["damage"] and spell["does"] != "area"
    if not (single and talents.has_quality(sheet, powers.DAMAGE)):
        return []
    return [Modifier(powers.DAMAGE, each.amount) for each in to_cast(sheet, spell)[1:]]


def attack_spell(sheet: Sheet) -> str:
    """Return the id of the first harmful spell that they can pay for, or ""."""
    harmful = (it for it in traits.of(sheet, "spells") if it.row["damage"] or it.row["test"])
    paid = (it for it in harmful if it.row["cost"] + magic.strain(sheet) <= sheet["magic_points"])
    return next((each.id for each in paid), "")


def to_cast(sheet: Sheet, spell: Values) -> list[Modifier]:
    """Return the modifiers of Intelligence and of the arcana's focus."""
    return abilities.modifiers(sheet, "intelligence", *_names(spell))


def to_spellpower(sheet: Sheet, spell: Values) -> list[Modifier]:
    """Return what the focus and a tattoo add to spellpower. A printed one includes the focus."""
    focus = [] if derived.is_printed(sheet, "spellpower") else to_cast(sheet, spell)[1:]
    return focus + [Modifier("Tattoo", tattoos.SPELLPOWER)] * tattoos.shows(sheet, spell["name"])


def _names(spell: Values) -> list[str]:
    """Return the names that the focus of a spell's arcana may have."""
    arcana = spell["arcana"].strip().lower().removesuffix(" arcana")
    bare = [] if arcana == "healing" else [arcana]  # Intelligence (Healing) is first aid
    return [f"{arcana} arcana", *bare] if arcana else []


def _resists(ask: Prompter, played: MadeRoll, victim: Sheet, tag: str) -> bool:
    test = played.about["spell"]["test"]
    ability, focus = abilities.read(test.lower().partition(" vs")[0])
    if not ability:
        raise Refusal(f"The spell's test must name an ability, as in Willpower (Faith): {test}.")
    bonus, power = abilities.bonus(victim, ability, focus), magic.spellpower(played)
    wards = lasting.modifiers(victim.record, "resisting", f"omen of {ability}")
    bonus += summed(wards)
    if wards:
        ask.say(f"{victim.record.name} has {listed(map(str, wards))}.")
    what = abilities.written(ability, focus.title())
    resisted = three_dice.rolled(ask, f"test{tag}", victim, what, bonus)[0] >= power
    ask.say(f"That {'resists' if resisted else 'fails against'} spellpower {power}.")
    return resisted


def _strike(sheet: Sheet, played: MadeRoll, ask: Prompter) -> Iterator[Effect]:
    spell = played.about["spell"]
    victim = magic.whom(ask, sheet, played, helping=not (spell["damage"] or spell["test"]))
    yield magic.struck(played, victim)
    yield from work_on(ask, sheet, played, victim)


def work_on(
    ask: Prompter, sheet: Sheet, played: MadeRoll, victim: Sheet, tag: str = ""
) -> Iterator[Effect]:
    """Yield what a spell does to one target. `tag` ends the ids of the dice, for one of several."""
    spell = played.about["spell"]
    resisted = bool(spell["test"]) and _resists(ask, played, victim, tag)
    taken = 0
    if written := spell["resisted" if resisted else "damage"]:
        dice = magic.damage(sheet, played, written)
        stopped = harm.armor(victim, penetrating=spell["penetrating"])
        taken = yield from harm.HEALTH.hurt(
            ask, victim, magic.rolled_damage(ask, sheet, victim, dice, tag), stopped
        )
        yield from magic.linger(ask, sheet, played, victim)
    elif spell["test"]:
        verb = "resists" if resisted else "falls to"
        yield Tell(record=victim.record.id, text=f"{verb} {spell['name']}")
    if spell["healing"] and not resisted:
        healed = hero_points.roll(
            ask, sheet, f"healing{tag}", "Healing", abilities.dice(sheet, spell["healing"])
        )
        yield from harm.HEALTH.heal(ask, victim, healed + charms.more_healing(spell, victim))
    yield from charms.hexes(ask, sheet, played, victim, tag, resisted=resisted)
    if spell["does"] == "slows" and not resisted:
        earlier = lasting.on(victim.record, "speed")
        slowed = earlier[0]["name"] if earlier else f"Slowed to Speed {victim['speed'] // 2}"
        yield from (lasting.end(victim.record, row) for row in earlier)
        ask.say(f"{slowed}, through their next turn.")
        yield lasting.add(victim.record, slowed, "speed", until="turn_end")
    if spell["does"] == "feeds":
        yield from harm.HEALTH.heal(ask, sheet, taken // 2 + FEEDS)


def _ghostly(sheet: Sheet, spell: Values, ask: Prompter) -> Iterator[Effect]:
    yield lasting.add(sheet.record, spell["name"], "ghostly", until="turn_end")
    if ask(Flag(id="holy", label="On holy ground: 1d6 penetrating damage")):
        damage = hero_points.roll(ask, sheet, "dice", "Holy ground", "1d6")
        yield from harm.HEALTH.hurt(ask, sheet, damage, harm.armor(sheet, penetrating=True))
