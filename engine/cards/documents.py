"""Pages about many records: the game master's summary, and a mission's run sheet."""

from collections.abc import Iterator, Sequence

from tablekeeper.engine.base.text import counted
from tablekeeper.engine.cards import blocks as paper
from tablekeeper.engine.cards import (
    content,
    field_blocks,
    mission_contents,
    prose,
    running_aids,
    sections,
    story_blocks,
    trait_lists,
)
from tablekeeper.engine.cards.blocks import Block, Card, Columns, Heading, dotted
from tablekeeper.engine.cards.booklet.sections import filled_in
from tablekeeper.engine.cards.field_blocks import MOST_BOXES, PrintMode
from tablekeeper.engine.cards.mission_contents import Contents
from tablekeeper.engine.cards.run_in_lists import tightened
from tablekeeper.engine.model.fields import (
    Choice,
    Derived,
    Dice,
    DieStep,
    Number,
    Resource,
    Rows,
    Text,
    Track,
)
from tablekeeper.engine.model.records import Record, Visibility
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.sheet import FieldView, Sheet
from tablekeeper.engine.rules.story import persons, places, scenes
from tablekeeper.engine.rules.story.views import Scene

_FIGURES_ACROSS, _WORDS_ACROSS = 16, 5
_FEW = 10
"""The most characters whose words a summary gives. Past that, only numbers fit on one page."""


def summary(title: str, sheets: Sequence[Sheet], mode: PrintMode) -> Card:
    """Return the summary page: a table for each kind, with a row for each character."""
    blocks: list[Block] = []
    for kind in dict.fromkeys(sheet.kind for sheet in sheets):
        group = [sheet for sheet in sheets if sheet.kind is kind]
        figures, words = zip(*(_cells(sheet, mode) for sheet in group), strict=True)
        blocks += [Heading(kind.plural), *_tables(group, figures, _FIGURES_ACROSS)]
        if len(sheets) <= _FEW and any(words):
            wordy = [sheet for sheet, said in zip(group, words, strict=True) if said]
            blocks += _tables(wordy, list(filter(None, words)), _WORDS_ACROSS)
    subtitle = dotted("Summary", counted(len(sheets), "character"))
    return Card(
        "summary",
        title,
        subtitle,
        "amber",
        "mdi:account-group",
        tuple(blocks),
        corners=("Summary", ""),
    )


def run_sheet(mission: Sheet, mode: PrintMode) -> Card:
    """Return the run sheet: the mission, its scenes in order, and everyone who appears in them."""
    reader, record = mission.reader, mission.record
    mode = mode._replace(full=True)
    contents = mission_contents.gather(reader, record)
    blocks = filled_in(sections.of_page(mission, mode, ("clocks", "wandering_check")))
    blocks += running_aids.encounters(reader, record)
    if sides := list(story_blocks.faction_lines(reader, record)):
        blocks += [Heading("Factions"), *sides]
    cast = list(record.values.get("cast", ()))
    blocks += _aids(reader, contents, mode)
    for keyed in contents.scenes:
        scene, place = keyed.record, places.of(reader, keyed.record)
        sheet = Sheet(reader, scene)
        blocks.append(Heading(keyed.title, major=True))
        if hint := dotted(place.name if place else "", scenes.suggestion(reader.system, scene)):
            blocks.append(paper.Paragraph((paper.Span(hint, italic=True),), leads=True))
        blocks += filled_in(sections.of_page(sheet, mode, ("clocks",)))
        blocks += _clocks(reader, scenes.of(reader, scene.id, "clock"), mode)
        cast += Scene(scene).cast
    cast += (each.id for each in contents.of_kind("npc"))
    others = (reader.find(each) for each in dict.fromkeys(cast))
    if met := [Sheet(reader, each) for each in others if each and each.kind != "character"]:
        blocks.append(Heading("Who they meet", major=True))
        blocks += _who_they_meet(met, mode)
    subtitle = dotted("Run sheet", content.subtitle(mission))
    return Card(
        record.id,
        record.name,
        subtitle,
        mission.kind.spec.tone,
        "mdi:flag-variant",
        tuple(blocks),
        corners=("Run sheet", "Eyes only" * mode.stats),
    )


def _aids(reader: CampaignReader, contents: Contents, mode: PrintMode) -> Iterator[Block]:
    """Yield the clocks that are no scene's, and the tables."""
    yield from _clocks(reader, contents.wider_clocks, mode)
    for table in contents.of_kind("table"):
        if made := list(running_aids.table(reader, table)):
            yield from (Heading(table.name), *made)


def _clocks(reader: CampaignReader, clocks: Sequence[Record], mode: PrintMode) -> Iterator[Block]:
    if clocks:
        yield Heading("Clocks")
    for clock in clocks:
        holder = reader.find(clock.parent)
        name = clock.name + " (hidden)" * (clock.visibility is Visibility.HIDDEN)
        whose = holder.name if holder and holder.kind == "lore" else ""
        yield from running_aids.clock(reader, clock, mode, dotted(name, whose))


def _who_they_meet(met: Sequence[Sheet], mode: PrintMode) -> Iterator[Block]:
    """Yield an entry for each NPC. Copies share one, which gives each one's pools in turn."""
    alike: dict[tuple[str, tuple[Block, ...]], list[tuple[str, Cells]]] = {}
    for sheet in met:
        said: tuple[str, tuple[Block, ...]] = content.role(sheet), ()
        pools: Cells = {}
        if persons.lacks_stats(sheet.reader.system, sheet.record) and mode.stats:
            said = content.role(sheet), tuple(map(_indented, content.as_a_person(sheet, mode)))
        elif not content.is_stranger(sheet, mode):
            figures = {key: cell for key, cell in _cells(sheet, mode)[0].items() if key and cell[1]}
            pools = {
                k: it for k, it in figures.items() if isinstance(sheet.kind.field(k), Resource)
            }
            facts = (f"{it[0]}\u00a0{it[1]}" for key, it in figures.items() if key not in pools)
            said = dotted(content.subtitle(sheet), ", ".join(facts)), tuple(_particulars(sheet))
        alike.setdefault(said, []).append((sheet.record.name, pools))
    for (numbers, particulars), copies in alike.items():
        by_title: dict[str, list[str]] = {}
        for title, text in (cell for _, pools in copies for cell in pools.values()):
            by_title.setdefault(title, []).append(text)
        each = (f"{title}\u00a0{', '.join(texts)}" for title, texts in by_title.items())
        yield paper.labelled(", ".join(name for name, _ in copies), dotted(numbers, *each))
        yield from particulars


def _particulars(sheet: Sheet) -> Iterator[Block]:
    """Yield what it takes to play someone: a line for each list, short facts, and the secrets."""
    found: list[Block] = []
    short = []
    for section in sheet.kind.sections:
        for view in sections.shown(sheet, section) if section.style != "header" else ():
            field = view.field
            if isinstance(field, Rows):
                found += tightened(trait_lists.blocks(sheet, field, field.title))
            elif isinstance(field, Choice | Dice) or (isinstance(field, Text) and not field.long):
                short.append((field.title, prose.line(view.text)))
    if short := [(title, text) for title, text in short if text]:
        found.append(field_blocks.in_a_line(short))
    found += story_blocks.ties(sheet)
    return map(_indented, (*found, *running_aids.notes(sheet.record)))


def _indented(block: Block) -> Block:
    return paper.Paragraph(block.spans, depth=1) if isinstance(block, paper.Paragraph) else block


Cells = dict[str, tuple[str, str]]
"""A title and a text, by field."""


def _cells(sheet: Sheet, mode: PrintMode) -> tuple[Cells, Cells]:
    """Return a character's numbers, and their short texts."""
    figures: Cells = {}
    words: Cells = {}
    if content.is_stranger(sheet, mode):
        return {"": ("Now", role)} if (role := content.role(sheet)) else {}, words
    for section in sheet.kind.sections:
        for view in sections.shown(sheet, section) if section.style != "header" else ():
            field = view.field
            if section.tab and type(field) is Number and not view.value and sheet.kind.id == "npc":
                continue
            if isinstance(field, Number | Derived | DieStep):
                figures[field.id] = field.title, _figure(view, mode)
            elif isinstance(field, Text) and not field.long and view.text.strip():
                words[field.id] = field.title, prose.line(view.text)
    if sheet.record.values and not mode.blank and (caption := sheet.caption()):
        figures[""] = "Now", prose.line(caption)
    return figures, words


def _figure(view: FieldView, mode: PrintMode) -> str:
    if not isinstance(view.field, Track | Resource):
        return view.text
    endless = isinstance(view.field, Track) and view.high > MOST_BOXES
    return ("__" if mode.blank else str(view.value)) + ("" if endless else f"/{view.high}")


def _tables(sheets: Sequence[Sheet], rows: Sequence[Cells], across: int) -> Iterator[Columns]:
    titles = {name: title for row in rows for name, (title, _) in row.items()}
    names = [name for name in (*sheets[0].kind.fields, "") if name in titles]
    for start in range(0, max(1, len(names)), across):
        part = names[start : start + across]
        yield Columns(
            ("Name", *(titles[name] for name in part)),
            tuple(
                (sheet.record.name, *(row[name][1] if name in row else "" for name in part))
                for sheet, row in zip(sheets, rows, strict=True)
            ),
        )
