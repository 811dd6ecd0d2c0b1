"""What known spells and freeform magic share: paying, aiming and the spell stunts."""

from collections.abc import Iterator
from functools import partial

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted
from tablekeeper.engine.model.effects import Amend, Change, Effect, SetUp
from tablekeeper.engine.model.fields import Choice, Option
from tablekeeper.engine.rules.combat import lasting, targets, turns
from tablekeeper.engine.rules.core import settings
from tablekeeper.engine.rules.core.modifiers import Modifier
from tablekeeper.engine.rules.core.offers import Offer, Procedure, Prompter
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.age import (
    abilities,
    combat,
    gear,
    hero_points,
    stunts,
    talents,
    three_dice,
)
from tablekeeper.engine.systems.age.talents import ADEPT, JOURNEYMAN, WARLOCK

DEVICE = 1
STRIKE = "Strike"
_ADEPTS = ("powerful_casting", "skillful_casting", "mighty_spell")


def strain(sheet: Sheet) -> int:
    armor = gear.armor(sheet)
    eased = talents.degree(sheet, WARLOCK) >= JOURNEYMAN and not armor.metal_armor
    return max(0, armor.strain - eased)


def device_bonus(sheet: Sheet) -> list[Modifier]:
    """Return what an arcane device adds to casting and to damage, under that house rule."""
    held = gear.device(sheet)
    counts = held and settings.value(sheet.reader, "arcane_devices") == "bonus"
    return [Modifier(held, DEVICE)] if counts else []


def prepare(roll: three_dice.Setting, cost: int | None) -> None:
    """Add the modifiers of every casting roll and, unless `cost` is None, its magic points."""
    sheet = roll.sheet
    device = device_bonus(sheet)
    roll.modifiers += device
    roll.count_lasting("spell", "attack or spell")
    roll.count_luck("intelligence", "spell")
    paid = 0 if cost is None else cost + strain(sheet)
    roll.about |= {"paid": paid, "device": bool(device)}
    if cost is not None:
        strained = f", with strain {strain(sheet)}" * bool(strain(sheet))
        roll.notes.append(counted(paid, "magic point") + strained)
        roll.costs += [Change(field="magic_points", by=-paid)] * bool(paid)
    if paid > (had := sheet["magic_points"]):
        roll.why_not = (
            f"It takes {counted(paid, 'magic point')}, and {sheet.record.name} has {had}."
        )


def take_aim(roll: three_dice.Setting) -> None:
    """Ask whom a harmful spell is meant for. On the caster's turn that starts as the likely foe."""
    sheet = roll.sheet
    likely = three_dice.likely_foe(sheet) if turns.acting(sheet.reader) == sheet.record else ""
    if foe := targets.maybe(roll.ask, sheet, default=likely):
        roll.about["foe"] = foe.record.id


def spellpower(played: MadeRoll) -> int:
    return int(played.about["spellpower"]) + stunts.bought(played).count("powerful_casting")


def _struck(played: MadeRoll) -> list[str]:
    return list(played.inputs.get("struck", ()))


def struck(played: MadeRoll, victim: Sheet) -> Amend:
    return Amend(inputs={"struck": [*_struck(played), victim.record.id]})


def aimed(played: MadeRoll, label: str, procedure: Procedure, *, area: bool) -> Iterator[Offer]:
    """Yield the offer to aim the spell.

    It is open for one target, for two if the spell is split, and for any number in an area.
    """
    done = len(_struck(played))
    if area or done < 1 + ("split_spell" in stunts.bought(played)):
        label = f"{label} {'another' if done else 'a target'}"
        yield Offer("aim", label, hint="Buy any stunts first", procedure=procedure)


def whom(ask: Prompter, sheet: Sheet, played: MadeRoll, *, helping: bool) -> Sheet:
    """Ask for the spell's target.

    Help goes first to the worst hurt on the caster's side, and harm to the likely foe.
    """
    people = [
        each for each in (*targets.near(sheet), sheet.record) if each.id not in _struck(played)
    ]
    if not people:
        raise Refusal("It has reached everyone in the scene.")
    likely = played.about.get("foe") or three_dice.likely_foe(sheet)
    if helping:
        people.sort(key=lambda e: (e.kind != sheet.record.kind, e["health"] - e["health_max"]))
    else:
        people.sort(key=lambda each: each.id != likely)
    options = tuple(Option(id=each.id, label=each.name) for each in people)
    chosen = ask(Choice(id="foe", label="Target", options=options, menu=True))
    return Sheet(sheet.reader, next(each for each in people if each.id == chosen))


def damage(sheet: Sheet, played: MadeRoll, written: str) -> str:
    """Return a spell's damage as notation. The stunts' dice go to the first target alone."""
    more_dice = 0 if _struck(played) else stunts.damage_dice(played)
    spell = played.about.get("spell", {})
    plus = DEVICE * played.about["device"] + spell.get("plus", 0)
    return abilities.dice(sheet, written, more_dice + spell.get("more_dice", 0), plus)


def rolled_damage(ask: Prompter, sheet: Sheet, victim: Sheet, dice: str, tag: str) -> int:
    """Throw a spell's damage. With a `tag`, for one of several, the dice say whose they are."""
    label = f"{victim.record.name}'s damage" if tag else "Damage"
    return max(0, hero_points.roll(ask, sheet, f"dice{tag}", label, dice))


def linger(ask: Prompter, sheet: Sheet, played: MadeRoll, victim: Sheet) -> Iterator[Effect]:
    if "lasting_spell" in stunts.bought(played) and not _struck(played):
        amount = hero_points.roll(ask, sheet, "lasting", "Lasting Spell", "1d6")
        yield lasting.add(victim.record, "Lasting Spell", "wound", amount, until="removed")


def open_stunts(
    sheet: Sheet, played: MadeRoll, *, wounds: bool, area: bool, resisted: bool = False
) -> dict[str, stunts.Does]:
    """Return the spell stunts that would change something.

    An Arcane Adept has none as a novice, and then three.
    """
    fresh, me, power = not _struck(played), sheet.record, spellpower(played)
    found: dict[str, stunts.Does] = dict.fromkeys(stunts.SPELL)
    found |= {
        "skillful_casting": lambda _: [Change(field="magic_points", by=1)],
        "magic_shield": partial(combat.guard, sheet, "Magic Shield"),
        "fast_casting": lambda _: [SetUp(roll=played.roll, answers={"second": True})],
        "imposing_spell": lambda _: [
            *(lasting.end(me, row) for row in lasting.on(me, "imposing")),
            lasting.add(me, "Imposing Spell", "imposing", power, until="turn_start"),
        ],
    }
    useful = dict.fromkeys(("mighty_spell", "lethal_spell", "lasting_spell"), wounds and fresh)
    useful |= {"powerful_casting": resisted and fresh, "skillful_casting": played.about["paid"] > 0}
    useful["split_spell"] = not area
    allowed: tuple[str, ...] = tuple(found)
    if sheet["class"] != "mage" and (adept := talents.degree(sheet, ADEPT)):
        allowed = _ADEPTS if adept >= JOURNEYMAN else ()
    return {name: found[name] for name in allowed if useful.get(name, True)}


def has_stunts(sheet: Sheet) -> bool:
    return sheet["class"] == "mage" or talents.degree(sheet, ADEPT) != talents.NOVICE
