"""The moves that are open to a record: offers that need no roll."""

from functools import partial

from msgspec.structs import replace

from tablekeeper.engine.model.effects import Change, Effect
from tablekeeper.engine.model.fields import Number
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.model.schema import Move
from tablekeeper.engine.rules.combat import lasting, turns, written_moves
from tablekeeper.engine.rules.core.offers import Offer
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.gear import moves as gear
from tablekeeper.engine.rules.story import scenes


def open_to(sheet: Sheet, place: str | None = None) -> list[Offer]:
    """Return the game's moves from data and from its rules, and those that all gear has: in one
    place or, with None, in all."""
    system = System.of(sheet.reader.system)
    found = [
        written(sheet, move)
        for move in system.moves
        if place in (None, move.place) and written_moves.is_open(sheet, move)
    ]
    shared = {lasting.FIELD: lasting.moves} if lasting.FIELD in sheet.kind.fields else {}
    of_gear = gear.makers(
        sheet, partial(scenes.present, sheet.reader), partial(turns.out, sheet.reader)
    )
    for makers in (of_gear, shared, system.hooks.moves.get(sheet.kind.id, {})):
        found += [
            move for where, make in makers.items() if place in (None, where) for move in make(sheet)
        ]
    return found


def at_the_table(sheet: Sheet) -> list[Offer]:
    """Return the moves for someone's card: those of their menu, those under their tracks, and
    those in a section that has a move on someone else, such as healing."""
    aimed = {each.place for each in sheet.reader.system.moves if written_moves.is_aimed(each)}
    sections = (it for it in sheet.kind.sections if it.style == "tracks" or it.id in aimed)
    places = ("menu", *(it.id for it in sections if it.id not in aimed or sheet.holds(it.when)))
    return list({it.id: it for place in places for it in open_to(sheet, place)}.values())


def written(
    sheet: Sheet, move: Move, names: Values | None = None, foe: Sheet | None = None
) -> Offer:
    """Return the offer of a move that is data, which is closed while it would change nothing."""
    made = written_moves.offer(sheet, move, names, foe)
    own = all(each.record in ("", sheet.record.id) for each in made.effects)
    return replace(made, why_not=made.why_not or idle(sheet, made.effects)) if own else made


def has_place(kind: Kind, system: System, place: str) -> bool:
    """Return whether the game has any moves for this place on this kind's sheet."""
    return place in system.hooks.moves.get(kind.id, {}) or any(
        move.place == place for move in system.moves
    )


def idle(sheet: Sheet, effects: tuple[Effect, ...]) -> str:
    """Return why the effects would change nothing, or "" if they would change something."""
    reason = ""
    for effect in effects:
        field = sheet.kind.field(effect.field) if isinstance(effect, Change) else None
        if not isinstance(effect, Change) or not isinstance(field, Number):
            return ""
        low, high = sheet.bounds(field)
        if sheet[field.id] != (low if effect.by < 0 else high):
            return ""
        held = effect.by < 0 and low > field.min
        state = f"held by {sheet.cause(field.floor)}" if held else f"already {sheet[field.id]}"
        reason = reason or f"{field.title} is {state}."
    return reason
