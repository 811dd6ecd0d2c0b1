"""What needs no check: damage, healing and plain effort."""

from collections.abc import Iterator
from functools import partial

from tablekeeper.engine.rules.effects import Effect
from tablekeeper.engine.rules.fields import Number
from tablekeeper.engine.rules.offers import Asking, Offer
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.systems.icrpg import effort, magic

_AMOUNT = Number(id="amount", min=1, max=999, default=1)


def condition(sheet: Sheet) -> Iterator[Offer]:
    yield Offer("harm", "Damage", procedure=lambda ask: effort.damage(ask, sheet, ask(_AMOUNT)))
    yield Offer("heal", "Heal", procedure=partial(_heal, sheet))
    hint = "For work that cannot fail, and only takes time"
    yield Offer("effort", "Effort alone", hint=hint, procedure=partial(_effort, sheet))
    yield from magic.recovery(sheet)


def _heal(sheet: Sheet, ask: Asking) -> Iterator[Effect]:
    amount, most = ask(_AMOUNT), sheet["hit_points_max"]
    yield from effort.heal(sheet, amount)
    ask.say(f"{sheet.record.name} has {min(most, sheet['hit_points'] + amount)} of {most}.")


def _effort(sheet: Sheet, ask: Asking) -> Iterator[Effect]:
    ways = {kind: f"{kind.capitalize()} d{sides}" for kind, sides in effort.sizes(sheet).items()}
    return effort.aim(sheet, effort.written(sheet, ask.one_of("kind", "Effort", ways)), "", ask)
