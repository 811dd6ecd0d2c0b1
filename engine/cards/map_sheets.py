"""Reads a map for paper: keyed or bare, and for players only what is revealed."""

from functools import partial

from tablekeeper.engine.cards.booklet_blocks import MapSheet, Pin, Pixels
from tablekeeper.engine.model import pictures
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.player_view import PlayerView
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.story import maps


def sheet(reader: CampaignReader, record: Record, *, pins: bool = True) -> MapSheet | None:
    """Return a map as its reader knows it, or None if there is nothing of it to see."""
    chart = maps.read(reader, record)
    fogged = isinstance(reader, PlayerView) and chart.fog.on
    if (fogged and not chart.fog.revealed) or (pixels := _pixels(reader, record)) is None:
        return None
    key = (Pin(it.number, it.name, it.at, it.target.id if it.target else "") for it in chart.pins)
    return MapSheet(
        record.id,
        record.name,
        pixels,
        tuple(key) if pins else (),
        chart.grid.sort,
        chart.grid.across,
        chart.grid.origin,
        chart.grid.words,
        chart.fog.revealed if fogged else (),
    )


def _pixels(reader: CampaignReader, record: Record) -> Pixels | None:
    if not record.picture:
        return None
    if isinstance(reader, PlayerView):
        seen = reader.map_pixels(record)
        return Pixels(record.picture, seen[1]) if seen else None
    data = reader.picture(record.picture)
    return Pixels(record.picture, partial(pictures.decoded, data, record.name)) if data else None
