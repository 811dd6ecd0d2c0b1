"""Whom a roll or a move is aimed at."""

from collections.abc import Collection

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import scenes, turns
from tablekeeper.engine.rules.fields import Choice, Option
from tablekeeper.engine.rules.offers import Asking
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.table import Live

PEOPLE = ("character", "npc")
_MOST_OFF_STAGE = 30


def near(sheet: Sheet, kinds: Collection[str] = PEOPLE) -> list[Record]:
    """The others in the scene or the turn order, the opposition first. While the scene has none
    of a kind, the campaign's first few stand in."""
    table = sheet.table
    found = {each.id: each for each in (*turns.order(table), *scenes.present(table))}
    for kind in kinds:
        if isinstance(table, Live) and all(each.kind != kind for each in found.values()):
            for listed in table.listing(kind)[:_MOST_OFF_STAGE]:
                found.update({each.id: each for each in filter(None, [table.find(listed.id)])})
    others = (each for each in found.values() if each.kind in kinds and each.id != sheet.record.id)
    return sorted(others, key=lambda each: each.kind == sheet.record.kind)


def allies(sheet: Sheet) -> list[Record]:
    return near(sheet, [sheet.record.kind])


def maybe(
    ask: Asking,
    sheet: Sheet,
    question_id: str = "foe",
    label: str = "Against",
    kinds: Collection[str] = PEOPLE,
    default: str = "",
) -> Sheet | None:
    """Ask who, with no one as a possible answer."""
    options = tuple(Option(id=each.id, label=each.name) for each in near(sheet, kinds))
    if not options:
        return None
    default = default if any(option.id == default for option in options) else ""
    question = Choice(
        id=question_id, label=label, options=options, optional=True, menu=True, default=default
    )
    record = sheet.table.find(ask(question) or None)
    return Sheet(sheet.table, record) if record else None


def someone(
    ask: Asking,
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
