"""The advanced assets that a handler's Trust authorises. It warns, and forbids nothing."""

from collections.abc import Iterable, Iterator

from tablekeeper.engine.base.text import listed
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.sheet import Sheet

LIMITED_FROM, OPEN_FROM = 4, 6


def cautions(sheet: Sheet, assets: Iterable[Record]) -> Iterator[str]:
    """Yield what an operative's Trust says of the advanced ones among some items and vehicles."""
    names = dict.fromkeys(each.name for each in assets if each.values.get("quality") == "advanced")
    if names and sheet.kind.id == "character" and (trust := sheet["trust"]) < OPEN_FROM:
        access = "limited" if trust >= LIMITED_FROM else "not authorised"
        yield f"Advanced assets are {access} at Trust {trust}: {listed(names)}"


def of_vehicle(sheet: Sheet) -> Iterator[str]:
    """Yield the caution on a vehicle for the most trusted operative."""
    if operatives := sheet.reader.records(["character"]):
        best = Sheet(sheet.reader, max(operatives, key=lambda each: each["trust"]))
        for words in cautions(best, [sheet.record]):
            yield f"{words}. No operative has more Trust."
