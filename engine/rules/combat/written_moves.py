"""Turns a move that a game's file writes into an offer, working out its formulas and its dice."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import signed
from tablekeeper.engine.model import formulas
from tablekeeper.engine.model.effects import Append, Change, Effect, Pool, Set, Tell, Tick
from tablekeeper.engine.model.fields import AnyField, Number, Resource, Track
from tablekeeper.engine.model.records import Record, Value, Values
from tablekeeper.engine.model.schema import Move, MoveEffect
from tablekeeper.engine.rules.combat import conditions, lasting, targets, turns
from tablekeeper.engine.rules.core import clocks, settings
from tablekeeper.engine.rules.core.offers import Offer, Prompter, work_out
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import scene_clocks, scenes

TARGET, ROLLED = "target_", "rolled"
BLANK = re.compile(r"\{([^{}]*)\}")


def filled(dice: str, look_up: Callable[[str], Value]) -> str:
    """Return dice notation with the formulas in its braces worked out."""

    def fill(blank: re.Match[str]) -> str:
        value = formulas.evaluate(blank[1], look_up)
        return value if isinstance(value, str) else str(formulas.whole(value))

    written = re.sub(r"\+\s*-", "-", BLANK.sub(fill, dice))
    return re.sub(r"-\s*-|\+\s*\+", "+", written)


def knows(sheet: Sheet, name: str) -> bool:
    return bool(sheet.kind.find_field(name) or settings.find(sheet.reader.system, name))


def is_formula(field: AnyField | None, value: Value) -> bool:
    """Return whether an effect's value must be worked out. Only a number's can be."""
    plain = not isinstance(value, str) or not re.search(r"[a-z(*/]|\d\s*[+-]", value)
    if plain or not isinstance(field, Number):
        return False
    try:
        field.parse(value)
    except Refusal:
        return True
    return False


def suits(sheet: Sheet, move: Move) -> bool:
    """Return whether a sheet has every field of its own that a move changes."""
    own = (each.field for each in move.effects if each.field and each.on == "self")
    return all(it in sheet.kind.fields for it in own)


def is_open(sheet: Sheet, move: Move) -> bool:
    return settings.holds(sheet.reader, move.when) and suits(sheet, move)


def offer(sheet: Sheet, move: Move, names: Values | None = None, foe: Sheet | None = None) -> Offer:
    """Return a move's offer. After a roll, `names` are the roll's, and `foe` is its target."""
    procedure = partial(_effects, sheet, move, names or {}, foe)
    made = Offer(move.id, move.label, (), move.group, move.hint, procedure=procedure)
    if move.dice or (foe is None and is_aimed(move)):
        return made
    worked = work_out(made, {})
    if any(each.do == "tick" for each in move.effects):
        return replace(made, why_not=worked.why_not)
    hint = move.hint or " ".join(worked.said)
    return Offer(move.id, move.label, worked.effects, move.group, hint, worked.why_not)


def changes(
    ask: Prompter, sheet: Sheet, field_id: str, by: int, overflow: str = ""
) -> Iterator[Effect]:
    """Yield a change to a number. What would pass its end goes on to the `overflow`, if any."""
    field, me = sheet.kind.field(field_id), sheet.record
    if not isinstance(field, Number):
        raise Refusal(f"{me.name}'s {field.title} is not a number.")
    (low, high), now = sheet.bounds(field), sheet[field.id]
    taken = max(low, min(high, now + by)) - now
    spills = taken != by and overflow in sheet.kind.fields
    if taken:
        ask.say(f"{me.name}: {field.title} {signed(taken)}, to {now + taken}.")
    if taken or not spills:
        yield Change(record=me.id, field=field.id, by=taken if spills else by)
    if taken < 0 and field.lost:
        yield Set(record=me.id, field=field.lost, to=sheet.lost(field) - taken)
    if (
        taken
        and not isinstance(field, Track | Resource)
        and field not in sheet.kind.tracks
        and field.id != "purse"
    ):
        yield Tell(
            record=me.id,
            text=f"has {field.title} {now} → {now + taken}",
            secret=me.kind != "character" or field.secret,
        )
    if spills:
        alike = isinstance(field, Track) == isinstance(sheet.kind.field(overflow), Track)
        yield from changes(ask, sheet, overflow, by - taken if alike else taken - by)


def damage(
    ask: Prompter, sheet: Sheet, field_id: str, amount: int, overflow: str
) -> Iterator[Effect]:
    """Yield damage, which fills a track and empties any other number. Less than none heals."""
    by = amount if isinstance(sheet.kind.field(field_id), Track) else -amount
    made = list(changes(ask, sheet, field_id, by, overflow * (amount > 0)))
    yield from made
    if not amount:
        ask.say(f"{sheet.record.name} takes no damage.")
    elif amount > 0:
        yield from lasting.woken(sheet.record)
        now = {it.field: sheet[it.field] + it.by for it in made if isinstance(it, Change)}
        now = {
            key: max(sheet.bounds(cast(Number, sheet.kind.field(key)))[0], it)
            for key, it in now.items()
        }
        hurt = replace(sheet.record, values={**sheet.record.values, **now})
        if (state := turns.work_out_state(sheet.reader, hurt)) and not turns.work_out_state(
            sheet.reader, sheet.record
        ):
            ask.say(f"{sheet.record.name} is {state.lower()}.")
            yield Tell(record=sheet.record.id, text=f"is {state.lower()}")


def is_aimed(move: Move) -> bool:
    return any(each.on == "target" for each in move.effects)


def _most_in_need(sheet: Sheet, move: Move) -> str:
    """Return the id of the ally who lacks most of what a move restores, or "" if it harms."""
    aimed = [each for each in move.effects if each.on == "target"]
    if not all(_restores(sheet, each) for each in aimed):
        return ""

    def lack(ally: Record) -> float:
        theirs = Sheet(sheet.reader, ally)
        field = theirs.kind.fields.get(aimed[0].field)
        if not isinstance(field, Number):
            return 0
        share = float(theirs[field.id] / max(1, theirs.bounds(field)[1]))
        return share if isinstance(field, Track) else 1 - share

    return ally.id if (ally := max(targets.allies(sheet), key=lack, default=None)) else ""


def _restores(sheet: Sheet, effect: MoveEffect) -> bool:
    """Return whether an effect fills a pool or clears a track, as far as its sign tells."""
    field, lowers = sheet.kind.fields.get(effect.field), str(effect.by).strip().startswith("-")
    return effect.do == "change" and isinstance(field, Track if lowers else Resource)


def _effects(
    sheet: Sheet, move: Move, names: Values, foe: Sheet | None, ask: Prompter
) -> Iterator[Effect]:
    if foe is None and is_aimed(move):
        usual = _most_in_need(sheet, move) or targets.likely(sheet)
        foe = targets.someone(ask, sheet, label="On", default=usual)
    names = dict(names)

    def look_up(name: str) -> Value:
        if name in names or knows(sheet, name):
            return names[name] if name in names else sheet.named(name)
        theirs = name.removeprefix(TARGET)
        return foe[theirs] if foe and theirs != name and foe.kind.find_field(theirs) else 0

    if move.dice:
        names[ROLLED] = ask.roll(ROLLED, move.label, filled(move.dice, look_up))
    ticked: list[str] = []
    for place, effect in enumerate(move.effects):
        if effect.do != "tick":
            whose = foe if foe and effect.on == "target" else sheet
            yield from _worked_out(ask, whose, effect, look_up)
        elif by := _number(effect.by, look_up):
            free = [each for each in _movable(sheet, by) if each.id not in ticked]
            if clock := _which_clock(ask, move, place, free, by):
                ticked.append(clock.id)
                yield Tick(record=clock.id, by=by)
        else:
            ask.say("No clock moves.")
    hurt = any(
        it.on == "target" and it.do == "change" and it.field == sheet.reader.system.fight.health
        for it in move.effects
    )
    yield from lasting.woken(foe.record) if foe and hurt else ()


def _number(formula: int | str, look_up: Callable[[str], Value]) -> int:
    if isinstance(formula, int):
        return formula
    return formulas.whole(formulas.evaluate(formula, look_up))


def _movable(sheet: Sheet, by: int) -> list[Record]:
    """Return the clocks in play that are not yet at the end which `by` moves them towards."""
    if by > 0:
        return scene_clocks.clocks_to_tick(sheet.reader)
    in_play = scene_clocks.clocks_in_play(sheet.reader, scenes.in_play(sheet.reader))
    return [each for each in in_play if clocks.read(each).ticks]


def _which_clock(
    ask: Prompter, move: Move, place: int, among: list[Record], by: int
) -> Record | None:
    """Ask which clock one of a move's effects ticks. A move that does more can go without."""
    alone = len(move.effects) == 1
    if not among:
        lack = f"No clock in play can be {'ticked' if by > 0 else 'turned back'}."
        if alone:
            raise Refusal(lack)
        ask.say(lack)
        return None
    options = {each.id: each.name for each in among} | ({} if alone else {"none": "No clock"})
    earlier = sum(each.do == "tick" for each in move.effects[:place])
    question = f"clock_{earlier + 1}" if earlier else "clock"
    chosen = ask.one_of(question, move.effects[place].text or "Clock", options)
    if record := next((each for each in among if each.id == chosen), None):
        clock = clocks.read(record)
        after = replace(clock, ticks=max(0, min(clock.length, clock.ticks + by)))
        ask.say(f"{record.name}: {signed(after.ticks - clock.ticks)}, to {after.state}.")
    return record


def _worked_out(
    ask: Prompter, sheet: Sheet, effect: MoveEffect, look_up: Callable[[str], Value]
) -> Iterator[Effect]:
    game, record = sheet.reader.system, sheet.record.id

    def value(field: AnyField | None) -> Value:
        if not isinstance(field, Number) or not is_formula(field, effect.to):
            return effect.to
        low, high = (field.min, field.max) if effect.do == "pool" else sheet.bounds(field)
        return max(low, min(high, _number(effect.to, look_up)))

    match effect.do:
        case "change":
            by = _number(effect.by, look_up)
            yield from changes(ask, sheet, effect.field, by, effect.overflow)
        case "damage":
            amount = _number(effect.by, look_up) - _number(effect.less, look_up)
            yield from damage(ask, sheet, effect.field, max(0, amount), effect.overflow)
        case "set":
            yield Set(record=record, field=effect.field, to=value(sheet.kind.field(effect.field)))
        case "append":
            yield Append(record=record, field=sheet.kind.field(effect.field).id, row=effect.row)
        case "pool":
            yield Pool(pool=effect.pool, to=value(settings.find(game, effect.pool)))
        case "tell":
            yield Tell(
                record=record,
                text=effect.text,
                secret=effect.secret,
                dice=effect.dice,
                key=effect.key,
            )
        case "condition":
            for each in (it for it in conditions.of(game) if it.name == effect.name):
                ask.say(f"{sheet.record.name} is {each.name.lower()}.")
                yield from lasting.condition(sheet.record, each)
