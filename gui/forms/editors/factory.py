"""Chooses the editor for each type of field."""

from msgspec.structs import replace

from tablekeeper.engine.model.fields import (
    AnyField,
    Choice,
    Dice,
    DieStep,
    Flag,
    Link,
    Rows,
    Text,
    Track,
)
from tablekeeper.gui.forms.editors.base import Editor, Save
from tablekeeper.gui.forms.editors.choices import (
    Chips,
    DiceEditor,
    FlagEditor,
    LinkEditor,
    MenuChoice,
)
from tablekeeper.gui.forms.editors.numbers import Stepper
from tablekeeper.gui.forms.editors.stat_tiles import TileEditor
from tablekeeper.gui.forms.editors.texts import LineEditor, NoteEditor
from tablekeeper.gui.forms.editors.tracks import DieTrackEditor, TrackEditor
from tablekeeper.gui.forms.editors.traits import TraitsEditor
from tablekeeper.gui.session import Session

MOST_CHIPS = 11


def editor_for(session: Session, field: AnyField, save: Save, style: str = "form") -> Editor:
    """Return a new editor for a field.

    `style` is the section's, or else where the editor stands: "boxed" in a record's popover,
    "asked" among an offer's questions, "cell" in a list of traits, "grid" in the party's grid,
    "played" in the text at the table, "person" among the lines that say who someone is, or "small"
    in a summary.
    """
    as_track, style = style in ("tracks", "small", "brief", "grid"), style.replace("grid", "cell")
    tight = style in ("header", "cell")
    match field:
        case Track():
            return TrackEditor(session, field, save, style)
        case DieStep(default="", modifier=False) if as_track:
            return DieTrackEditor(session, field, save, style)
        case Choice() if tight or in_a_menu(field):
            return MenuChoice(session, field, save, named=style != "asked")
        case Choice():
            return Chips(session, field, save)
        case Flag():
            return FlagEditor(session, field, save)
        case Text() if style == "header" or (style == "asked" and not field.long) or field.short:
            return LineEditor(session, field, save, "flat" if style == "header" else "")
        case Text() if style == "asked":
            return NoteEditor(session, replace(field, long=False), save, "")
        case Text() if style == "aloud":
            editor = NoteEditor(session, replace(field, long=False), save, "aloud")
            editor.box.rolls = True
            return editor
        case Text() if style == "played":
            editor = NoteEditor(session, field, save, least_lines=1)
            editor.box.rolls = True
            return editor
        case Text() if style == "person":
            return NoteEditor(session, field, save, least_lines=1)
        case Text():
            return NoteEditor(session, field, save, "" if style in ("boxed", "cell") else "flat")
        case Dice():
            return DiceEditor(session, field, save)
        case Link():
            return LinkEditor(session, field, save, named=style == "header")
        case Rows() if style == "traits":
            return TraitsEditor(session, field, save)
        case Rows():
            from tablekeeper.gui.forms.editors.rows import RowsEditor

            return RowsEditor(session, field, save, cell_editor)
        case _ if style in ("tiles", "minor_tiles"):
            return TileEditor(session, field, save, minor=style == "minor_tiles")
        case _:
            return Stepper(session, field, save, bare=tight, small=style in ("brief", "asked"))


def in_a_menu(field: Choice) -> bool:
    return field.menu or (len(field.options) > MOST_CHIPS and not field.many)


def cell_editor(session: Session, field: AnyField, save: Save) -> Editor:
    return editor_for(session, field, save, "cell")
