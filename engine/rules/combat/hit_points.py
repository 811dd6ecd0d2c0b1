"""Damage and healing, for every game that counts hit points."""

from collections.abc import Generator, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from tablekeeper.engine.model.effects import Change, Effect
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet


class HitPointChange(NamedTuple):
    sheet: Sheet
    amount: int
    before: int
    after: int
    most: int
    cause: str = ""
    """How the amount came about: "14 less armor 3"."""

    @property
    def falls(self) -> bool:
        return self.before > 0 and not self.after


class HitPoints:
    """The steps that the games share. A game's subclass asks for the amount and words the result.

    Damage is reduced by `absorb`, told by `report_damage`, taken off the pool, and followed by
    `after_damage`. Healing stops at the maximum, and is told by `report_healing`.
    """

    field = "hit_points"
    """The pool. Its maximum is the field of that name with `_max`."""

    def moves(self, sheet: Sheet) -> Iterator[Offer]:
        """Yield the Damage and Heal buttons of a sheet."""
        yield Offer("health.damage", "Damage", procedure=partial(self._damage_by_hand, sheet))
        yield Offer("health.heal", "Heal", procedure=partial(self._heal_by_hand, sheet))

    def hurt(
        self, ask: Prompter, victim: Sheet, damage: int, armor: int = 0
    ) -> Generator[Effect, None, int]:
        """Yield the effects of some damage, and return how much of it got through."""
        cause = f"{damage} less armor {armor}" if armor else ""
        taken, cause, costs = self.absorb(ask, victim, max(0, damage - armor), cause)
        change = self._change(victim, -taken, cause)
        yield from costs
        yield from self.report_damage(ask, change)
        if taken:
            yield Change(record=victim.record.id, field=self.field, by=-taken)
            yield from lasting.woken(victim.record)
        yield from self.after_damage(ask, change)
        return taken

    def heal(self, ask: Prompter, patient: Sheet, amount: int) -> Iterator[Effect]:
        change = self._change(patient, max(0, amount))
        yield Change(record=patient.record.id, field=self.field, by=change.after - change.before)
        yield from self.report_healing(ask, change)

    def harm(self, ask: Prompter, sheet: Sheet, amount: int) -> Iterator[Effect]:
        """Yield the effects of damage that no armor stops or, for less than none, of healing."""
        return self.hurt(ask, sheet, amount) if amount > 0 else self.heal(ask, sheet, -amount)

    def ask_damage(self, ask: Prompter, victim: Sheet) -> tuple[int, int]:
        """Ask for damage that is dealt by hand, and return it with the armor that counts."""
        raise NotImplementedError

    def ask_healing(self, ask: Prompter, patient: Sheet) -> int:
        raise NotImplementedError

    def absorb(
        self, ask: Prompter, victim: Sheet, damage: int, cause: str
    ) -> tuple[int, str, list[Effect]]:
        """Return the damage and its cause after any last defence, with what that costs."""
        return damage, cause, []

    def report_damage(self, ask: Prompter, change: HitPointChange) -> Iterable[Effect]:
        raise NotImplementedError

    def after_damage(self, ask: Prompter, change: HitPointChange) -> Iterable[Effect]:
        return ()

    def report_healing(self, ask: Prompter, change: HitPointChange) -> Iterable[Effect]:
        raise NotImplementedError

    def _change(self, sheet: Sheet, by: int, cause: str = "") -> HitPointChange:
        before, most = sheet[self.field], sheet[f"{self.field}_max"]
        after = max(0, min(max(before, most), before + by))
        return HitPointChange(sheet, abs(by), before, after, most, cause)

    def _damage_by_hand(self, sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
        return self.hurt(ask, sheet, *self.ask_damage(ask, sheet))

    def _heal_by_hand(self, sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
        return self.heal(ask, sheet, self.ask_healing(ask, sheet))
