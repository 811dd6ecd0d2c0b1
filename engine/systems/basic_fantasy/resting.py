"""Natural healing: a hit point for each night's sleep, and two for a whole day in bed."""

from collections.abc import Iterator, Sequence

from tablekeeper.engine.base.text import counted
from tablekeeper.engine.model.effects import Change, Effect, Set, Tell
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core.offers import Offer
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.basic_fantasy import manoeuvres, tables

_CASTINGS = tuple(f"cast_{level}" for level in tables.SPELL_LEVELS)


def rested(sheet: Sheet, words: str, healed: int) -> Iterator[Effect]:
    """Yield the effects of a rest, which also brings back every casting."""
    record = sheet.record
    yield Tell(record=record.id, text=words)
    yield Change(record=record.id, field="hit_points", by=healed)
    yield from castings_regained(sheet)
    yield from (lasting.end(record, row) for row in lasting.on(record, manoeuvres.HELD))


def castings_regained(sheet: Sheet) -> Iterator[Effect]:
    record = sheet.record
    return (Set(record=record.id, field=it, to=0) for it in _CASTINGS if record.values.get(it))


def offers(party: Sequence[Sheet], nights: int) -> Iterator[Offer]:
    """Yield the rests that would do any of the party good. The fallen do not mend by themselves."""
    alive = [it for it in party if "hit_points" in it.kind.fields and not it["out_of_action"]]
    hurt = [each for each in alive if each["hit_points"] < each["hit_points_max"]]
    spent = [it for it in alive if it in hurt or any(map(it.record.values.get, _CASTINGS))]
    ways = (
        ("rest", f"Rest {counted(nights, 'night')}", f"rests for {counted(nights, 'night')}", 1),
        ("bed", "Bed rest", f"keeps to bed for {counted(nights, 'day')}", 2),
    )
    for key, label, words, rate in ways[: bool(spent) + bool(hurt)]:
        effects = tuple(it for each in spent for it in rested(each, words, nights * rate))
        hint = f"Each regains {counted(nights * rate, 'hit point')} and every casting"
        yield Offer(key, f"{label}: +{nights * rate} HP" if hurt else label, effects, hint=hint)
