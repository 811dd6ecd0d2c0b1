"""The moves that are open to a record: offers that need no roll."""

from tablekeeper.engine.rules.effects import Change, Effect
from tablekeeper.engine.rules.fields import Number
from tablekeeper.engine.rules.gear import moves as gear
from tablekeeper.engine.rules.offers import Offer
from tablekeeper.engine.rules.sheet import Sheet


def open_to(sheet: Sheet) -> tuple[Offer, ...]:
    """The game's moves from data and from its rules, and those that all gear has."""
    system = sheet.table.system
    declared = (
        Offer(
            move.id,
            move.label,
            move.effects,
            move.group,
            move.hint,
            idle(sheet, move.effects),
            place=move.place,
        )
        for move in system.moves
        if all(getattr(effect, "field", "notes") in sheet.kind.fields for effect in move.effects)
    )
    return (*declared, *system.code.moves(sheet), *gear.open_to(sheet))


def in_place(sheet: Sheet, place: str) -> list[Offer]:
    return [move for move in open_to(sheet) if move.place == place]


def idle(sheet: Sheet, effects: tuple[Effect, ...]) -> str:
    """Why the effects would change nothing, or "" if they would change something."""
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
