"""The moves that are open to a record: offers that need no roll."""

from tablekeeper.engine.rules.effects import Change, Effect, Offer
from tablekeeper.engine.rules.fields import Number
from tablekeeper.engine.rules.sheet import Sheet


def open_to(sheet: Sheet) -> tuple[Offer, ...]:
    return tuple(
        Offer(move.id, move.label, move.effects, move.group, move.hint, _idle(sheet, move.effects))
        for move in sheet.table.system.moves
        if all(getattr(effect, "field", "notes") in sheet.kind.fields for effect in move.effects)
    )


def _idle(sheet: Sheet, effects: tuple[Effect, ...]) -> str:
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
