"""Spending a hero point on a roll that is made inside an offer, such as damage or resisting."""

from tablekeeper.engine.model.effects import Change, Tell
from tablekeeper.engine.model.fields import Flag
from tablekeeper.engine.rules.core import rerolls as shared
from tablekeeper.engine.rules.core import settings
from tablekeeper.engine.rules.core.offers import Prompter
from tablekeeper.engine.rules.core.sheet import Sheet


def is_hero(sheet: Sheet) -> bool:
    return sheet.kind.id == "character" and bool(settings.value(sheet.reader, "hero_points_rule"))


def left(ask: Prompter, sheet: Sheet) -> int:
    """Return their hero points, less those that the answers so far spend."""
    if not is_hero(sheet):
        return 0
    spending = tuple(f"{use}.{sheet.record.id}" for use in ("reroll", "halve", "heroic"))
    spent = sum(bool(yes) for key, yes in ask.answers.items() if key.startswith(spending))
    return max(0, int(sheet["hero_points"]) - spent)


def rerolls(ask: Prompter, sheet: Sheet, question_id: str) -> bool:
    """Ask whether a hero rerolls the dice that were just thrown, and if so spend the point."""
    who = sheet.record
    label, hint = f"{who.name} spends a hero point to reroll", "The second roll stands"
    question = Flag(id=f"reroll.{who.id}.{question_id}", label=label, hint=hint)
    if not (left(ask, sheet) and ask(question)):
        return False
    ask.told.append(Change(record=who.id, field="hero_points", by=-1))
    ask.told.append(Tell(record=who.id, text="spends a hero point to reroll"))
    return True


def roll(ask: Prompter, sheet: Sheet, question_id: str, label: str, written: str) -> int:
    """Throw dice notation for someone, and return the total or that of their reroll."""
    return shared.roll(ask, sheet, question_id, label, written)
