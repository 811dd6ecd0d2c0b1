"""Which of the records that were put on the player screen it has room for."""

from collections.abc import Sequence

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.players.player_view import PlayerView
from tablekeeper.engine.rules.races import race


def is_blank(record: Record) -> bool:
    """Return whether a record is a scene with neither words to read aloud nor a picture."""
    words = record.values.get("read_aloud", "")
    return record.kind == "scene" and not (words.strip() or record.picture)


def in_view(view: PlayerView, things: Sequence[str]) -> list[Record]:
    """Return the pages that are shown, in their order, and then the clocks."""
    put = [record for thing in things if (record := view.find(thing)) and not is_blank(record)]
    clocks = [each for each in put if each.kind == "clock"]
    pages = [each for each in put if each.kind != "clock"]
    if pages and pages[-1].kind in race.KINDS:  # a race needs the whole width
        return [pages[-1], *clocks]
    charts = [each for each in pages if each.kind == "map"][-1:]  # it stays until it is taken off
    texts = [each for each in pages if each.kind not in ("map", *race.KINDS)][-2:]
    if charts and all(each.kind != "scene" for each in texts):  # a scene's text needs no column
        texts = texts[-1:]
    return [*charts, *texts, *clocks]
