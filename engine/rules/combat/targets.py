"""Whom a roll or a move is aimed at."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.fields import AnyField, Choice, Option
from tablekeeper.engine.model.records import Record, Value, Values
from tablekeeper.engine.rules.combat import recent_rolls, turns
from tablekeeper.engine.rules.core.offers import Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import scenes

PEOPLE = ("character", "npc")


def near(sheet: Sheet, kinds: Collection[str] = PEOPLE) -> list[Record]:
    """Return the others in the scene or the turn order: the opposition first, and on each side
    those who are out last. While the scene has none of a kind, the campaign's first few stand in.
    """
    reader = sheet.reader
    found = {each.id: each for each in (*turns.order(reader), *scenes.present(reader))}
    for kind in kinds:
        if all(each.kind != kind for each in found.values()):
            found |= {each.id: each for each in turns.off_stage(reader, kind)}
    others = (each for each in found.values() if each.kind in kinds and each.id != sheet.record.id)
    return sorted(
        others, key=lambda it: (it.kind == sheet.record.kind, bool(turns.out(reader, it)))
    )


def likely(sheet: Sheet, *first: str, off_stage: bool = False) -> str:
    """Return the id of the opponent whom they would attack, of those still in the fight: one of
    `first`, else their last target, else the first in the turn order, the scene or, if `off_stage`,
    the campaign. Those who are asleep or dying come last."""
    reader, me = sheet.reader, sheet.record
    standing = [it.id for it in near(sheet) if it.kind != me.kind and not turns.out(reader, it)]
    here = (each.id for each in (*turns.order(reader), *scenes.present(reader)))
    usual = (recent_rolls.foe(sheet, standing), *here, *standing * off_stage)
    people = [it for it in map(reader.find, dict.fromkeys(usual)) if it and it.id in standing]
    threats = (it.id for it in people if not (turns.idle(reader, it) or turns.plight(reader, it)))
    wanted = chain(first, threats, (each.id for each in people))
    return next((each for each in wanted if each in standing), "")


def other(sheet: Sheet, record_id: str | None) -> Sheet | None:
    """Return someone else's sheet, unless they have gone or no one was chosen."""
    record = sheet.reader.find(record_id or None)
    return Sheet(sheet.reader, record) if record else None


def allies(sheet: Sheet) -> list[Record]:
    return near(sheet, [sheet.record.kind])


def maybe(
    ask: Prompter,
    sheet: Sheet,
    question_id: str = "foe",
    label: str = "Against",
    kinds: Collection[str] = PEOPLE,
    default: str = "",
) -> Sheet | None:
    """Ask who, with no one as a possible answer."""
    options = tuple(_option(sheet, each) for each in near(sheet, kinds))
    if not options:
        return None
    default = default if any(option.id == default for option in options) else ""
    question = Choice(
        id=question_id, label=label, options=options, optional=True, menu=True, default=default
    )
    return other(sheet, ask(question))


def someone(
    ask: Prompter,
    sheet: Sheet,
    question_id: str = "foe",
    label: str = "Against",
    kinds: Collection[str] = PEOPLE,
    default: str = "",
) -> Sheet:
    """Ask who, in a procedure that cannot go on without an answer."""
    if not (others := near(sheet, kinds)):
        raise Refusal("There is no one else in the scene.")
    default = default if any(each.id == default for each in others) else others[0].id
    if (chosen := maybe(ask, sheet, question_id, label, kinds, default)) is None:
        raise Refusal("Choose who.")
    return chosen


def _option(sheet: Sheet, record: Record) -> Option:
    out = turns.out(sheet.reader, record).lower()
    return Option(id=record.id, label=record.name + f" ({out})" * bool(out), alias=record.name)


def answering(asks: Iterable[AnyField], actor: Record, chosen: Sequence[Record]) -> Values:
    """Return answers that aim a move at the people who have been selected.

    A question about several is answered only with foes: one about friends may ask who is left out.
    """
    found: dict[str, Value] = {}
    ids, are_foes = [it.id for it in chosen], all(it.kind != actor.kind for it in chosen)
    for ask in (each for each in asks if ids and isinstance(each, Choice)):
        offered = tuple(filter(ask.option, ids))
        if ask.many and are_foes and offered:
            found[ask.id] = offered
        elif not ask.many and len(offered) == len(ids):
            found[ask.id] = ids[len(found) % len(ids)]
    return found
