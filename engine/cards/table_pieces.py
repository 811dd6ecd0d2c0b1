"""What is held up or handed over: face cards, tents and props."""

from msgspec.structs import replace

from tablekeeper.engine.cards import arrangements, content, prose
from tablekeeper.engine.cards.blocks import Card, Prop
from tablekeeper.engine.cards.field_blocks import PrintMode
from tablekeeper.engine.model.pictures import Crop
from tablekeeper.engine.model.records import Record, Visibility
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import persons
from tablekeeper.engine.rules.story.views import Lore, LoreCategory


def face(sheet: Sheet, seen: Sheet | None, mode: PrintMode) -> Card:
    """Return a face card: the portrait for the players, and how to play them on the back.

    The front's words come from `seen`, which is the record as players will know it.
    """
    card = _front(sheet, seen)
    if not sheet.record.values:
        return card
    if content.is_stranger(sheet, mode):
        known = content.side(seen, ["ties"], mode) if seen and seen.record.values else ()
        return replace(card, back=(*prose.blocks(sheet.record["notes"]), *known))
    if persons.lacks_stats(sheet.reader.system, sheet.record):
        return replace(card, back=content.as_a_person(sheet, mode), ruled=True)
    play = arrangements.plan(sheet.reader.system, sheet.kind).play
    return replace(card, back=content.side(sheet, play, mode), ruled=True)


def tent(sheet: Sheet, seen: Sheet | None, whole: Card) -> Card:
    """Return a tent: the portrait faces the table, and the front of the card faces its owner."""
    return replace(_front(sheet, seen), back=whole.blocks, badges=whole.badges)


def is_prop(record: Record) -> bool:
    return (
        record.kind == "lore"
        and bool(record.values)
        and Lore(record).category is LoreCategory.HANDOUT
    )


def prop(sheet: Sheet) -> Prop:
    """Return a handout's own words and picture. Nothing else on its sheet is for the players."""
    record, values = sheet.record, sheet.record.values
    return Prop(
        record.id,
        record.name,
        str(values.get("prop_look", "")) if "props" in sheet.reader.system.features else "",
        tuple(prose.blocks(values.get("notes", ""))),
        sheet.reader.picture(record.picture),
        Crop.of(record),
    )


def _front(sheet: Sheet, seen: Sheet | None) -> Card:
    told = seen is not None and sheet.record.visibility is not Visibility.NAME_ONLY
    role = content.role(seen) if seen and told and seen.record.values else ""
    icon = content.emblem(seen)[0] if seen and told else "mdi:account"
    return replace(content.heading(sheet), subtitle=role, icon=icon, art="face")
