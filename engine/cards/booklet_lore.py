"""A booklet's entries for places, factions, treasure, tables and clocks."""

from collections.abc import Iterable, Iterator

from tablekeeper.engine.base.text import counted
from tablekeeper.engine.cards import booklet_sections, content, page_links, running_aids
from tablekeeper.engine.cards.blocks import Columns, Paragraph, Span, dotted, labelled
from tablekeeper.engine.cards.booklet_blocks import Anchor, Item, Title
from tablekeeper.engine.cards.booklet_sections import aside, naming
from tablekeeper.engine.cards.field_blocks import PrintMode
from tablekeeper.engine.cards.mission_contents import Contents
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core import clocks
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import appearance, items, money, packs, stock_lists, trade
from tablekeeper.engine.rules.gear.views import Role
from tablekeeper.engine.rules.story import places, scenes

_TOLD = ("text", "picture", "notes", "gm_notes", "faction_clocks", "at_this_place")


def lore(reader: CampaignReader, record: Record, mode: PrintMode) -> Iterator[Item]:
    sheet = Sheet(reader, record)
    told: list[Item] = [
        *booklet_sections.picture(sheet),
        *running_aids.notes(record),
        *booklet_sections.rest(sheet, mode, (*_TOLD, "stashes_at_place")),
        *naming("Inside", [reader.find(record.parent)]),
        *naming("Here", places.here(reader, record.id)),
        *naming("Treasure and shops", trade.at(reader, record.id)),
        *naming("Clocks", scenes.of(reader, record.id, "clock")),
    ]
    yield Title(record.id, record.name)
    yield from told or [_plainly(content.subtitle(sheet) or sheet.kind.label)]


def treasure(reader: CampaignReader, contents: Contents) -> Iterator[Item]:
    """Yield each pile and shop with all that it holds, and then the gear that is in none."""
    stashes = contents.of_kind("stash")
    for stash in stashes:
        yield Title(stash.id, stash.name)
        place = reader.find(next(iter(stash.values.get("place", ())), None))
        yield from aside(page_links.named(place) if place else "")
        yield from list(_stock(reader, stash)) or [_plainly("Nothing")]
    listed = {each.id for each in stashes}
    loose = [each for each in contents.of_kind(*packs.GEAR) if each.parent not in listed]
    rewards = [each for each in loose if each.parent == contents.mission.id]
    for title, gear in (("Rewards", rewards), ("Things", [g for g in loose if g not in rewards])):
        if gear:
            yield Title(f"treasure {title}", title)
            yield from _gear(reader, gear)


def table(reader: CampaignReader, record: Record, mission: Record) -> Iterator[Item]:
    yield Title(record.id, record.name)
    if record.id in mission.values.get("wandering_table", ()):
        yield from aside(running_aids.wandering_check(reader, mission))
    yield from list(running_aids.table(reader, record)) or [_plainly("No results")]


def clock(reader: CampaignReader, record: Record, mode: PrintMode) -> Iterator[Item]:
    yield Title(record.id, record.name)
    holder = reader.find(record.parent)
    yield from aside(page_links.named(holder) if holder and holder.kind != "mission" else "")
    length = counted(clocks.read(record).length, "tick") if record.values else "Clock"
    yield from running_aids.clock(reader, record, mode, length)


def _stock(reader: CampaignReader, stash: Record) -> Iterator[Item]:
    if not stash.values:
        return
    yield from running_aids.notes(stash)
    gear = [line.gear for line in stock_lists.lines(reader, stash)]
    if trade.role(reader.system, stash) is not Role.SHOP:
        yield from _gear(reader, gear)
    elif gear:
        head, *rows = stock_lists.table(reader, stash)
        yield from (Anchor(tuple(each.id for each in gear)), Columns(head, tuple(rows)))
    if footing := stock_lists.footing(reader, stash):
        yield labelled("", footing)


def _gear(reader: CampaignReader, gear: Iterable[Record]) -> Iterator[Item]:
    system = reader.system
    for each in gear:
        facts = ""
        if each.values:
            price = trade.price(system, each)
            worth = f"worth {money.worded(system, price)}" if price else ""
            held = ", ".join(map(items.counted_name, reader.children(each.id)))
            facts = dotted(appearance.summary(system, each), worth, held and f"holds {held}")
        yield Anchor((each.id,))
        yield labelled(items.counted_name(each), facts, "•")
        for block in running_aids.notes(each):
            plain = isinstance(block, Paragraph) and not block.marker
            yield (
                Paragraph(block.spans, depth=1) if isinstance(block, Paragraph) and plain else block
            )


def _plainly(text: str) -> Paragraph:
    return Paragraph((Span(text, italic=True),))
