"""A booklet's entries for places, factions, treasure, tables and clocks."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablekeeper.engine.base.text import counted, listed
from tablekeeper.engine.cards import content, page_links, running_aids
from tablekeeper.engine.cards.blocks import Block, Columns, Paragraph, Span, dotted, labelled
from tablekeeper.engine.cards.booklet import sections as booklet_sections
from tablekeeper.engine.cards.booklet.people import Cast
from tablekeeper.engine.cards.booklet.sections import aside, naming
from tablekeeper.engine.cards.booklet_blocks import Anchor, Item, Title
from tablekeeper.engine.cards.field_blocks import PrintMode
from tablekeeper.engine.cards.mission_contents import Contents
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core import clocks, copies
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import appearance, items, money, packs, stock_lists, trade
from tablekeeper.engine.rules.gear.views import Role
from tablekeeper.engine.rules.story import places, scenes

_TOLD = ("text", "picture", "notes", "gm_notes", "faction_clocks", "at_this_place")
_UNNAMED = ("Treasure", "New stash")
"""What a new pile is called, before any number."""


def lore(reader: CampaignReader, record: Record, mode: PrintMode) -> Iterator[Item]:
    sheet = Sheet(reader, record)
    piles = (replace(it, name=_pile_title(reader, it)) for it in trade.at(reader, record.id))
    told: list[Item] = [
        *booklet_sections.picture(sheet),
        *running_aids.notes(record),
        *booklet_sections.rest(sheet, mode, (*_TOLD, "stashes_at_place")),
        *naming("Inside", [reader.find(record.parent)]),
        *naming("Here", places.here(reader, record.id)),
        *naming("Treasure and shops", piles),
        *naming("Clocks", scenes.of(reader, record.id, "clock")),
    ]
    yield Title(record.id, record.name)
    yield from told or [_plainly(content.subtitle(sheet) or sheet.kind.label)]


def treasure(reader: CampaignReader, contents: Contents) -> Iterator[Item]:
    """Yield each pile and shop with all that it holds, and then the gear that is in none."""
    stashes = contents.of_kind("stash")
    for stash in stashes:
        yield Title(stash.id, _pile_title(reader, stash))
        place = _place(reader, stash)
        yield from aside(page_links.named(place) if place else "")
        yield from list(_stock(reader, stash)) or [_plainly("Nothing")]
    piles = {each.id for each in stashes}
    loose = [each for each in contents.of_kind(*packs.GEAR) if each.parent not in piles]
    rewards = [each for each in loose if each.parent == contents.mission.id]
    for title, gear in (("Rewards", rewards), ("Things", [g for g in loose if g not in rewards])):
        if gear:
            yield Title(f"treasure {title}", title)
            yield from _gear(reader, gear)


def pile_in_brief(reader: CampaignReader, stash: Record) -> Block:
    """Return a room's line for a pile, with all that it holds and what each thing is worth."""
    system, held = reader.system, ""
    if stash.values and trade.role(system, stash) is Role.SHOP:
        return labelled(page_links.named(stash), stock_lists.in_brief(reader, stash), "•")
    if stash.values:
        gear = [line.gear for line in stock_lists.lines(reader, stash)]
        facts = (_facts(reader, each) for each in gear)
        things = [
            items.counted_name(each) + f" ({told})" * bool(told)
            for each, told in zip(gear, facts, strict=True)
        ]
        coins = money.held(system, stash)
        held = listed([*things, *[money.worded(system, coins)] * bool(coins)]) or "Nothing"
    if held and _is_unnamed(stash):
        return labelled("", held + page_links.to(stash.id, ""), "•")
    return labelled(page_links.to(stash.id, _pile_title(reader, stash)), held, "•")


def table(
    reader: CampaignReader, record: Record, mission: Record, cast: Cast | None
) -> Iterator[Item]:
    """Yield a table. With a cast, the monsters in its results lead to their stat blocks."""
    yield Title(record.id, record.name)
    if wandering := record.id in mission.values.get("wandering_table", ()):
        yield from aside(running_aids.wandering_check(reader, mission))
    blocks = list(running_aids.table(reader, record)) or [_plainly("No results")]
    yield from cast.with_monsters(blocks, wandering=wandering) if cast else blocks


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
    elif stash.values.get("sells"):
        wares = Sheet(reader, stash).read("sells")
        yield labelled(wares.field.title, wares.text)
    if footing := stock_lists.footing(reader, stash):
        yield labelled("", footing)


def _is_unnamed(stash: Record) -> bool:
    return copies.stem_of(stash.name) in _UNNAMED


def _place(reader: CampaignReader, stash: Record) -> Record | None:
    return reader.find(next(iter(stash.values.get("place", ())), None))


def _pile_title(reader: CampaignReader, stash: Record) -> str:
    """Return a pile's name or, if nobody has named it, one that says where it lies."""
    if not (_is_unnamed(stash) and (place := _place(reader, stash))):
        return stash.name
    piles = [each.id for each in trade.at(reader, place.id) if _is_unnamed(each)]
    number = f" ({piles.index(stash.id) + 1})" if stash.id in piles[1:] else ""
    return f"Treasure: {place.name}{number}"


def _facts(reader: CampaignReader, gear: Record) -> str:
    if not gear.values:
        return ""
    system = reader.system
    price = trade.price(system, gear)
    worth = f"worth {money.worded(system, price)}" if price else ""
    held = ", ".join(map(items.counted_name, reader.children(gear.id)))
    return dotted(appearance.summary(system, gear), worth, held and f"holds {held}")


def _gear(reader: CampaignReader, gear: Iterable[Record]) -> Iterator[Item]:
    for each in gear:
        yield Anchor((each.id,))
        yield labelled(items.counted_name(each), _facts(reader, each), "•")
        for block in running_aids.notes(each):
            plain = isinstance(block, Paragraph) and not block.marker
            yield (
                Paragraph(block.spans, depth=1) if isinstance(block, Paragraph) and plain else block
            )


def _plainly(text: str) -> Paragraph:
    return Paragraph((Span(text, italic=True),))
