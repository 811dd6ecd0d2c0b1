"""A list of traits as a sheet shows it: a line for each, which a click brings into the roll."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QEnterEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from tablekeeper.engine.model import markup
from tablekeeper.engine.model.fields import AnyField, Number, Rows, die_parts, stepped
from tablekeeper.engine.model.records import Value, Values
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.traits import Trait
from tablekeeper.gui.forms.editors.base import Editor, Save
from tablekeeper.gui.kit.controls import button, icon_button, label, set_tip
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.graphics import drawing
from tablekeeper.gui.kit.layouts import STRETCH, column, discard, put_in_order, row
from tablekeeper.gui.kit.menus import add_action, with_menu
from tablekeeper.gui.kit.painting import draw_line
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import colours, font, px
from tablekeeper.gui.session import Session

_STEPS = {"+": 1, "=": 1, "-": -1}

_MOST_IN_A_MENU = 40


class TraitLine(QAbstractButton):
    stepped = Signal(int)

    def __init__(self, trait: Trait, edit: Callable[[], None]) -> None:
        super().__init__()
        self.trait, self._tall, self._edit = trait, False, edit
        self.is_picked = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.more = icon_button("more", "Edit", edit)
        self.more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.more.setParent(self)

    def show_trait(self, trait: Trait, *, tall: bool) -> None:
        """Show a trait. With `tall`, its details take a second line."""
        if tall != self._tall:
            self.updateGeometry()
        self.trait, self._tall = trait, tall
        self._details = " · ".join(
            " ".join(markup.plain(each).split()) for each in trait.field.details(trait.row)
        )
        self._details = " · ".join(filter(None, (self._details, trait.where)))
        self.setAccessibleName(f"{trait.name or f'New {trait.field.noun}'} {trait.badge}".strip())
        self.setAccessibleDescription(self._details)
        self.more.setAccessibleName(f"Edit {trait.name}")
        how = "Click to roll with it. F2 edits it." if trait.field.roll else "Click to edit."
        set_tip(self, "\n".join(filter(None, (trait.name, self._details[:600], how))))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(44 if self._tall else 32))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.more.setGeometry(self.width() - px(26), (self.height() - px(24)) // 2, px(24), px(24))

    def enterEvent(self, event: QEnterEvent) -> None:
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._edit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        elif event.key() == Qt.Key.Key_F2:
            self._edit()
        elif event.text() in _STEPS:
            self.stepped.emit(_STEPS[event.text()])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, trait, rect = colours(), self.trait, QRectF(self.rect()).adjusted(1, 1, -1, -1)
        ink = palette.muted if trait.is_off else palette.text
        edge = palette.text if self.hasFocus() else palette.amber if self.is_picked else None
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            style = Qt.PenStyle.DashLine if trait.is_off else Qt.PenStyle.SolidLine
            plain = palette.edge if self.underMouse() or trait.is_off else palette.raised
            painter.setPen(QPen(QColor(edge or plain), 1, style))
            fill = QColor(palette.panel if trait.is_off else palette.raised)
            painter.setBrush(palette.tint("amber", 0.14) if self.is_picked else fill)
            painter.drawRoundedRect(rect, px(6), px(6))
            words = rect.adjusted(px(8) + self._draw_badge(painter, ink), 0, -px(24), 0)
            name = trait.name or f"New {trait.field.noun}"
            if self._tall and self._details:
                top = QRectF(words.left(), px(4), words.width(), px(19))
                draw_line(painter, top, name, font(bold=True), ink)
                draw_line(
                    painter, top.translated(0, px(17)), self._details, font(12), palette.muted
                )
            else:
                draw_line(painter, words, name, font(bold=self._tall), ink)

    def _draw_badge(self, painter: QPainter, ink: str) -> int:
        """Draw the trait's badge, and return the width that it takes."""
        badge = self.trait.badge
        if not badge:
            return 0
        place = QRectF(px(6), (self.height() - px(24)) / 2, px(24), px(24))
        sides, modifier = die_parts(badge) if badge.startswith("d") else (0, 0)
        if sides and not modifier:
            painter.fillPath(drawing.die_outline(sides, place), QColor(ink))
            painter.setPen(QColor(colours().panel))
            painter.setFont(font(12, bold=True))
            drawing.draw_die_number(painter, sides, place, str(sides))
            return px(28)
        painter.setFont(font(15, bold=True))
        place.setWidth(max(px(24), painter.fontMetrics().horizontalAdvance(badge) + px(2)))
        painter.setPen(QColor(ink))
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter, badge)
        return round(place.width()) + px(4)


class TraitsEditor(Editor):
    has_label = True
    edit_wanted = Signal(int, QWidget)
    """The place of a row to edit, and the widget to open its popover beside."""
    picked = Signal(str)
    """The id of the trait that was clicked."""
    item_wanted = Signal(object, QWidget)
    """An item to edit, and the widget to open it beside."""

    def __init__(self, session: Session, field: AnyField, save: Save) -> None:
        super().__init__(session, field, save)
        assert isinstance(field, Rows)
        self._field = field
        self.lines: list[TraitLine] = []
        self.item_lines: list[TraitLine] = []
        self._items: list[Trait] = []
        self._flow = Flow(gap=4)
        self._hint = label(field.hint, "muted", wrap=True)
        self.add = button(f"+ {field.noun[:1].upper()}{field.noun[1:]}", role="quiet")
        self.add.setAccessibleName(f"Add {field.noun}")
        self._presets = session.campaign.system.presets.get(field.id, [])
        self.taker: Callable[[], Sheet | None] = lambda: None
        """Whose list it is, so that the library can offer first what suits them."""
        if len(self._presets) > _MOST_IN_A_MENU:
            self.add.clicked.connect(lambda: self._browse())
        elif self._presets:
            with_menu(self.add, self._fill)
        else:
            self.add.clicked.connect(lambda: self._add_blank())
        title = field.title + " · GM only" * field.secret
        self.setLayout(
            column(row(label(title, "heading"), STRETCH, self.add), self._hint, self._flow, gap=3)
        )
        self.setFocusProxy(self.add)

    def refresh(self) -> None:
        traits = [Trait(self._field, place, each) for place, each in enumerate(self.reading.value)]
        while len(self.lines) > len(traits):
            self._flow.removeWidget(self.lines[-1])
            discard(self.lines.pop())
        for trait in traits[len(self.lines) :]:
            line = TraitLine(trait, partial(self.edit, trait.place))
            line.clicked.connect(partial(self._clicked, trait.place))
            line.stepped.connect(partial(self._step, trait.place))
            self.lines.append(line)
        while len(self.item_lines) > len(self._items):
            self._flow.removeWidget(self.item_lines[-1])
            discard(self.item_lines.pop())
        for number in range(len(self.item_lines), len(self._items)):
            self.item_lines.append(
                line := TraitLine(self._items[number], partial(self._edit_item, number))
            )
            line.clicked.connect(partial(self._item_clicked, number))
        traits, lines = self._items + traits, self.item_lines + self.lines
        put_in_order(self._flow, lines)
        tall = any(trait.where or self._field.details(trait.row) for trait in traits)
        for line, trait in zip(lines, traits, strict=True):
            line.show_trait(trait, tall=tall)
        longest = max(
            (self.fontMetrics().horizontalAdvance(trait.name) for trait in traits), default=0
        )
        self._flow.column = (
            px(280)
            if tall
            else min(px(340), max(px(120), longest + px(66 if self._field.badge else 38)))
        )
        set_shown(self._hint, bool(self._field.hint) and not traits)
        self._flow.invalidate()

    def show_items(self, items: list[Trait]) -> None:
        """Show the items that count as rows of the list, ahead of its own."""
        if items != self._items:
            self._items = items
            self.refresh()

    def _item_clicked(self, number: int, *_: object) -> None:
        if self._field.roll:
            self.picked.emit(self._items[number].id)
        else:
            self._edit_item(number)

    def _edit_item(self, number: int) -> None:
        self.item_wanted.emit(self._items[number].item, self.item_lines[number])

    def edit(self, place: int, anchor: QWidget | None = None) -> None:
        self.edit_wanted.emit(place, anchor or self.lines[place])

    def put(self, place: int, changes: Values) -> bool:
        """Change a row. The place after the last is that of a new row, which this adds."""
        self.session.flushing.emit()  # or the row would be written without what was just typed
        rows = list(self.reading.value)
        if place > len(rows):
            return False
        if place == len(rows):
            rows.append(self._field.started())
        rows[place] = {**rows[place], **changes}
        return self.save(rows)

    def _clicked(self, place: int, *_: object) -> None:
        if self._field.roll:
            self.picked.emit(self.lines[place].trait.id)
        else:
            self.edit(place)

    def _step(self, place: int, by: int) -> None:
        for part in self._field.columns:
            if part.id == self._field.badge:
                value: Value = stepped(part, self.reading.value[place][part.id], by)
                if not isinstance(part, Number) or part.min <= value <= part.max:
                    self.put(place, {part.id: value})

    def _fill(self, menu: QMenu) -> None:
        add_action(menu, f"New {self._field.noun}…", self._add_blank)
        add_action(menu, "Browse the library…", self._browse)
        menu.addSeparator()
        for preset in self._presets:
            add_action(menu, str(preset[self._field.columns[0].id]), partial(self._add, preset))

    def _browse(self) -> None:
        from tablekeeper.engine.rules.characters import catalogue
        from tablekeeper.gui.forms.library_browser import LibraryBrowser

        def write_one() -> None:
            browser.close()
            self._add_blank()

        browser = LibraryBrowser(
            self.session,
            self.add,
            catalogue.of_list(self.session.campaign.system, self._field, self.taker()),
            lambda entry: catalogue.about_row(self._field, entry.values),
            lambda entry: self._add(entry.values),
            button(f"New {self._field.noun}…", write_one),
        )

    def _add(self, values: Values) -> bool:
        self.session.flushing.emit()
        return self.save([*self.reading.value, values])

    def _add_blank(self) -> None:
        self.session.flushing.emit()
        self.edit(len(self.lines), self.add)
