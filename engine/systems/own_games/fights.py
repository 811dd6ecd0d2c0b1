"""The hooks that a user's `[fight]` table stands for: conditions, damage, tactics and rewards."""

from collections.abc import Iterator, Sequence
from functools import partial

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model import formulas
from tablekeeper.engine.model.effects import Change, Effect, Tell
from tablekeeper.engine.model.fields import Flag, Number, Resource
from tablekeeper.engine.model.records import Record, Value
from tablekeeper.engine.model.schema import ConditionSpec, SystemFile
from tablekeeper.engine.rules.combat import lasting, turns, written_moves
from tablekeeper.engine.rules.core import implied_fields
from tablekeeper.engine.rules.core.fights import Bout, Condition, FightHooks
from tablekeeper.engine.rules.core.hooks import GameHooks, GearHooks
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import equipment
from tablekeeper.engine.systems.own_games.rolls import AGAINST, EVERY_ROLL, DataRoll, roll_line

_EXPERIENCE, _MOST_AWARD = "experience", 1_000_000
_TACTICS = (
    "Each makes one {} roll a round, with the weapon in hand or their first, and takes the first "
    "move that follows it. No one heals or flees."
)
_PLAYERS_ONLY = " Only the characters roll: foes do harm through those moves alone."


def hooks(own: SystemFile, worn: Sequence[str]) -> GameHooks:
    fight, attack = own.fight, own.rolls.get(own.fight.attack)
    after = frozenset(
        it.id for it in own.moves if it.place.partition(".")[0] == fight.attack and "." in it.place
    )
    foes_roll = "npc" in own.kinds and fight.attack in _rolls_of(own, "npc")
    words = _TACTICS.format(attack.label) + _PLAYERS_ONLY * (not foes_roll) if attack else ""
    return GameHooks(
        rolls=dict.fromkeys(own.rolls, DataRoll),
        derived={name: partial(_worn, name.removeprefix(implied_fields.WORN)) for name in worn},
        gear=GearHooks(
            heal=(lambda ask, sheet, total: _harm(ask, sheet, -total)) if fight.health else None,
            summary=partial(_summary, own),
        ),
        fight=FightHooks(
            turn=partial(_turn, fight.attack, after) if attack else None,
            foes_roll=foes_roll,
            tactics=words,
            settle=partial(_settle, after),
            blow=lambda offers: next((it.label for it in _usable(offers, after)), ""),
            conditions=tuple(map(_condition, fight.conditions)),
            harm=_harm if fight.health else None,
            award=_award if _has_experience(own) else None,
        ),
        following=_following,
        roll_line=roll_line,
        turn_begins=lambda it: (
            turns.opens_on(fight.attack) if fight.attack in it.kind.rolls else ()
        ),
    )


def _rolls_of(own: SystemFile, kind_id: str) -> set[str]:
    """Return the rolls that a kind lists, and those that its fields set up."""
    kind = own.kinds[kind_id]
    sections = (own.sections[name] for name in kind.sections if name in own.sections)
    return {*kind.rolls, *(it.roll.partition(".")[0] for each in sections for it in each.fields)}


def _condition(spec: ConditionSpec) -> Condition:
    does = dict.fromkeys(spec.rolls or [EVERY_ROLL], spec.adds) if spec.adds else {}
    does |= {AGAINST: spec.against} if spec.against else {}
    does |= {
        key: 0 for key, has in ((lasting.NO_TURN, spec.loses_turn), (lasting.OUT, spec.out)) if has
    }
    return Condition(spec.name, spec.hint, does, spec.until)


def _worn(field_id: str, sheet: Sheet) -> tuple[int, str]:
    items = [each for each in equipment.working(sheet) if each[field_id]]
    return int(sum(it[field_id] for it in items)), ", ".join(
        f"{it.name} {it[field_id]}" for it in items
    )


def _summary(own: SystemFile, item: Record) -> str:
    """Return the values that an item has for the game's own fields, as a shop lists them."""
    names = own.kinds["item"].sections if "item" in own.kinds else ()
    fields = (it for name in names if name in own.sections for it in own.sections[name].fields)
    return ", ".join(
        it.title if isinstance(it, Flag) else f"{it.title} {it.show(item[it.id])}"
        for it in fields
        if item.values.get(it.id) and not it.secret and not it.unseen
    )[:60]


def _harm(ask: Prompter, sheet: Sheet, amount: int) -> Iterator[Effect]:
    fight = sheet.reader.system.fight
    return written_moves.damage(ask, sheet, fight.health, amount, fight.overflow)


def _usable(offers: Sequence[Offer], after: frozenset[str]) -> Iterator[Offer]:
    return (each for each in offers if each.id in after and not each.why_not)


def _settle(after: frozenset[str], bout: Bout) -> bool:
    return any(bout.take(each.id) for each in _usable(bout.offers(), after))


def _turn(roll_id: str, after: frozenset[str], bout: Bout, fighter: str) -> None:
    if roll_id not in bout.sheet(fighter).kind.rolls:
        return
    if (foe := bout.foe(fighter)) and bout.roll(fighter, roll_id, {"foe": foe}):
        _settle(after, bout)


def _following(sheet: Sheet, field_id: str, value: Value) -> dict[str, Value]:
    """Keep a score's maximum when it is changed by hand on someone who is hurt."""
    field = sheet.kind.field(field_id)
    if not isinstance(field, Number) or not field.lost:
        return {}
    pool = sheet.kind.fields.get(sheet.reader.system.fight.health)
    spent = isinstance(pool, Resource) and sheet[pool.id] == 0 < sheet.bounds(pool)[1]
    lost = sheet.lost(field)
    return {field.lost: max(0, lost + sheet[field_id] - value)} if lost or spent else {}


def _has_experience(own: SystemFile) -> bool:
    """Return whether characters have the app's section of experience, or such a field."""
    names = own.kinds["character"].sections if "character" in own.kinds else ()
    fields = (it for name in names if name in own.sections for it in own.sections[name].fields)
    return _EXPERIENCE in (*names, *(each.id for each in fields))


def _award(ask: Prompter, party: Sequence[Sheet], foes: Sequence[Sheet]) -> Iterator[Effect]:
    """Ask how much experience each of the party gains, starting from what the foes are worth."""
    earners = [it for it in party if isinstance(it.kind.fields.get(_EXPERIENCE), Number)]
    if not earners:
        return
    field = earners[0].kind.field(_EXPERIENCE)
    due = min(_MOST_AWARD, sum(map(_worth, foes)))
    if gain := ask(
        Number(id=field.id, label=f"{field.title} for each", default=due, max=_MOST_AWARD)
    ):
        for each in (it.record for it in earners):
            ask.say(f"{each.name} earns {gain:,} {field.title}.")
            yield Change(record=each.id, field=field.id, by=gain)
            yield Tell(record=each.id, text=f"earns {gain:,} {field.title}")


def _worth(foe: Sheet) -> int:
    try:
        return max(
            0, formulas.whole(formulas.evaluate(foe.reader.system.fight.reward or "0", foe.named))
        )
    except Refusal:  # such as a division by a value that is 0, which must not stop the fight's end
        return 0
