"""The blocks of a random table and of a clock, as a game master runs them from paper."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablekeeper.engine.base.text import counted
from tablekeeper.engine.cards import diagrams, prose
from tablekeeper.engine.cards.blocks import Block, Columns, dotted, labelled
from tablekeeper.engine.cards.field_blocks import PrintMode
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core import clocks
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import timeline

RESULT = "Result"


def table(reader: CampaignReader, record: Record) -> Iterator[Block]:
    """Yield a table's results under the dice to throw, and its notes."""
    if not record.values:
        return
    for block in diagrams.results(Sheet(reader, record)):
        assert isinstance(block, Columns)
        top = block.rows[-1][0].rpartition("–")[2]
        dice = prose.line(record["dice"]) or (f"d{top}" if top.isdecimal() else "Roll")
        yield replace(block, head=(dice, RESULT))
    yield from notes(record)


def clock(reader: CampaignReader, record: Record, mode: PrintMode, label: str) -> Iterator[Block]:
    """Yield a clock's dial beside a label, and then what happens at each tick."""
    if not record.values:
        yield labelled(label, "")
        return
    system, state = reader.system, clocks.read(record)
    yield from diagrams.clock(record, mode, dotted(label, timeline.period_words(system, record)))
    yield from _ticks(reader, record)
    yield from prose.blocks(state.when_full, "When it fills")
    yield from notes(record)


def pace(reader: CampaignReader, record: Record) -> Iterator[Block]:
    """Yield how often a clock ticks by itself, and what happens at each tick."""
    if period := timeline.period_words(reader.system, record):
        yield labelled("", period[:1].upper() + period[1:])
    yield from _ticks(reader, record)


def _ticks(reader: CampaignReader, record: Record) -> Iterator[Block]:
    for tick in range(1, clocks.read(record).length + 1):
        if words := prose.line(timeline.at_tick(reader.system, record, tick)):
            yield labelled("", words, f"{tick}.")


def encounters(reader: CampaignReader, mission: Record) -> Iterator[Block]:
    """Yield a line for a mission's table of wandering monsters, with when to roll on it."""
    if check := wandering_check(reader, mission):
        for found in filter(None, map(reader.find, mission["wandering_table"])):
            yield labelled("Random encounters", f"{check}: {found.name}")


def wandering_check(reader: CampaignReader, mission: Record) -> str:
    """Return when a mission's wandering monsters come, such as "1 in 6, every 3 turns"."""
    values = mission.values
    if "wandering" not in reader.system.features or not values.get("wandering_table"):
        return ""
    every = values["wandering_every"]
    return f"{values['wandering_chance']} in 6, every {counted(every, 'turn').removeprefix('1 ')}"


def notes(record: Record) -> Iterator[Block]:
    """Yield a record's notes. Where public ones come first, the secret ones are marked."""
    yield from (public := prose.blocks(record.values.get("notes", "")))
    yield from prose.blocks(record.values.get("gm_notes", ""), "GM" if public else "")
