"""Turns the parts and texts of an arrangement into blocks and words."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from tablekeeper.engine.cards import blocks as paper
from tablekeeper.engine.cards import described_lists, field_blocks, prose, trait_lists
from tablekeeper.engine.cards.blocks import Block, Heading, Tile, Tiles, dotted
from tablekeeper.engine.cards.field_blocks import PrintMode
from tablekeeper.engine.model.card_layouts import PLACE, Part
from tablekeeper.engine.model.fields import (
    Choice,
    DieStep,
    Flag,
    Number,
    Resource,
    Rows,
    Text,
    Track,
    die_parts,
)
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.sheet import FieldView, Sheet
from tablekeeper.engine.rules.gear import shapes
from tablekeeper.engine.rules.gear.views import Item

_LONGEST_TILE = 12


def filled(pieces: Sequence[str], value: Callable[[str, str], str]) -> str:
    """Return the pieces with their fields filled in, without those that have an empty one."""
    found = []
    for piece in pieces:
        words, *rest = _parted(piece)
        for name, form, after in rest:
            if not (given := value(name, form)):
                break
            words += given + after
        else:
            found.append(words)
    return dotted(*found)


@lru_cache(maxsize=1024)
def _parted(piece: str) -> tuple[str, *tuple[tuple[str, str, str], ...]]:
    """Return the words before a piece's first field, and each field with its form and the words
    that follow it."""
    first, *rest = PLACE.split(piece)
    forms = (each or "" for each in rest[1::3])
    return first, *zip(rest[::3], forms, rest[2::3], strict=True)


def text(sheet: Sheet, pieces: Sequence[str], *, secrets: bool = True) -> str:
    """Return one of an arrangement's texts for a record."""

    def value(name: str, form: str) -> str:
        if name.startswith("_"):
            return _about(sheet, name)
        if (view := _view(sheet, name)) is None or (view.field.secret and not secrets):
            return ""
        if form == "level" and isinstance(view.field, Track):
            level = sheet.level(view.field)
            return level.name if level and level.alert else ""
        if isinstance(view.field, Flag):
            return view.field.title * bool(view.value)
        if form == "unusual" and view.value == view.field.initial():
            return ""
        words = prose.line(view.text) if view.value or form == "always" else ""
        return words.lower() if form == "lower" else words

    return filled(pieces, value)


def tiles(sheet: Sheet, names: Sequence[str], *, zeros: bool = True) -> tuple[Tile, ...]:
    views = _views(sheet, names, zeros=zeros)
    return tuple(field_blocks.tile(view, label) for view, label in views if view.text)


def blocks(sheet: Sheet, part: Part, mode: PrintMode) -> list[Block]:
    """Return a part's blocks under its heading, or none if it has nothing to say."""
    if not sheet.holds(part.when):
        return []
    found = list(_blocks(sheet, part, mode))
    headed = found and part.title and part.show != "run"  # which has its title beside it
    return [Heading(part.title), *found] if headed else found


def _blocks(sheet: Sheet, part: Part, mode: PrintMode) -> Iterator[Block]:
    if part.show == "targets":
        yield _targets(sheet.reader.system, part.fields[0])
    elif part.show == "tiles":
        made = tiles(sheet, part.fields, zeros=part.zeros)
        if short := tuple(it for it in made if len(it.value) <= _LONGEST_TILE):
            yield Tiles(short)
        yield from (paper.labelled(it.label, it.value) for it in made if it not in short)
    elif part.show == "line":
        views = _views(sheet, part.fields, zeros=part.zeros)
        if pairs := [_pair(view, label) for view, label in views if view.text]:
            yield field_blocks.in_a_line(pairs)
    elif part.show == "run":
        views = _views(sheet, part.fields, zeros=part.zeros)
        tracks = (each for each in views if isinstance(each[0].field, Track | Resource))
        if run := [field_blocks.boxes(*it, blank=mode.blank) for it in tracks if it[0].high]:
            yield field_blocks.box_run(part.title, run)
    else:
        for view, label in _views(sheet, part.fields, zeros=part.zeros):
            yield from _of_field(sheet, part, view, label, mode)


def _of_field(
    sheet: Sheet, part: Part, view: FieldView, label: str, mode: PrintMode
) -> Iterator[Block]:
    field = view.field
    if part.show == "tracks" and isinstance(field, Number):
        if field.beside and not isinstance(field, Track | Resource):
            yield field_blocks.boxes_up_to(view, sheet[field.beside], label, blank=mode.blank)
        elif view.high:
            yield field_blocks.boxes(view, label, blank=mode.blank)
    elif part.show == "tracks" and isinstance(field, DieStep):
        now = 0 if mode.blank else die_parts(view.value)[0]
        steps = tuple(paper.PoolDie(n, "red" if n == now else None, str(n)) for n in field.steps)
        yield paper.Entries((paper.Entry(label, dice=steps),))
    elif isinstance(field, Rows) and part.show == "names":
        yield from trait_lists.names(sheet, field, "" if part.title else label)
    elif isinstance(field, Rows) and part.show == "described":
        yield from described_lists.blocks(sheet, field)
    elif isinstance(field, Rows):
        yield from trait_lists.blocks(sheet, field, "", plain=part.show == "text")
    elif isinstance(field, Text):
        yield from prose.blocks(view.text, label)
    else:
        yield from field_blocks.of_field(sheet, view, label, mode)


def _pair(view: FieldView, label: str) -> tuple[str, str]:
    return label, "" if isinstance(view.field, Flag) else prose.line(view.text)


def _view(sheet: Sheet, name: str) -> FieldView | None:
    """Return a field's view if it is to be seen. An arrangement may name one that has no editor."""
    if (field := sheet.kind.fields.get(name)) is None:
        return None
    view = sheet.read(name)
    given = name in sheet.record.values or name not in sheet.kind.defaults
    return view if view.shown or (field.unseen and given and sheet.holds(field.when)) else None


def _views(sheet: Sheet, names: Sequence[str], *, zeros: bool) -> Iterator[tuple[FieldView, str]]:
    for each in names:
        name, relabelled, label = each.partition(":")
        if (view := _view(sheet, name)) is None:
            continue
        if view.value or isinstance(view.field, Rows) or (zeros and view.value is not False):
            yield view, label if relabelled else view.field.title


@lru_cache(maxsize=32)
def _targets(system: GameData, named: str) -> Tiles:
    roll, _, prompt = named.partition(".")
    spec = system.roll_specs[roll]
    choice = next(each for each in spec.inputs + spec.prompts if each.id == prompt)
    assert isinstance(choice, Choice)
    return Tiles(tuple(Tile(each.title, str(each.value)) for each in choice.options))


def _about(sheet: Sheet, name: str) -> str:
    if name == "_holder":
        holder = sheet.reader.find(sheet.record.parent)
        return holder.name if holder else ""
    if name == "_slots":
        count = len(next(iter(shapes.TURNS[Item(sheet.record).shape]), ()))
        return f"{count} slots" * (count > 1)
    return sheet.kind.label
