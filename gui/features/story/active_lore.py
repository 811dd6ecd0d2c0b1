"""The lore entries that a scene's text activates."""

from PySide6.QtWidgets import QPushButton, QTextBrowser, QWidget

from tablekeeper.engine.base.text import listed, quoted
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.story import lore
from tablekeeper.engine.rules.story.lore import Active
from tablekeeper.gui.forms.notes import note_style
from tablekeeper.gui.kit.controls import button, label, literal, set_tip, shortened, styled
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import STRETCH, column, panel, row
from tablekeeper.gui.kit.popover import Popover
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.rows_model import RowsModel
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.kit.wrapping import AutoWrap
from tablekeeper.gui.session import Session

MOST = 40


class _Entries(RowsModel[Active]):
    def key(self, row: Active) -> str:
        return row.record.id

    def text(self, row: Active) -> str:
        return row.record.name


class _Entry(QPushButton):
    """A lore entry's line, which shows its text without leaving the table."""

    def __init__(self, session: Session, active: Active) -> None:
        super().__init__()
        self._session, self._active = session, active
        self.setAutoDefault(True)
        styled(self, "chip").clicked.connect(self._open)

    def show_row(self, active: Active) -> None:
        self._active = active
        self.setText(literal(shortened(active.record.name)))
        self.setAccessibleName(f"Read {active.record.name}")
        self.setAccessibleDescription(_cause(active))
        set_tip(self, _cause(active))

    def _open(self) -> None:
        record, popover = self._active.record, Popover(self, 480)

        def go(record_id: str) -> None:
            popover.close()
            self._session.record_wanted.emit(record_id)

        text = QTextBrowser(openLinks=False)
        AutoWrap(text)
        text.setAccessibleName(f"The text of {record.name}")
        text.document().setDefaultStyleSheet(note_style())
        text.document().setDocumentMargin(px(8))
        text.setHtml(markup.html(_words(record), record.mentions.get))
        text.anchorClicked.connect(lambda url: go(url.path()) if url.scheme() == "record" else None)
        text.document().setTextWidth(px(440))
        text.setFixedHeight(min(px(340), round(text.document().size().height()) + px(8)))
        cause = label(_cause(self._active), "muted", wrap=True)
        foot = row((cause, 1), button("Open in World", lambda: go(record.id)))
        popover.open(label(record.name, "headline", wrap=True), text, foot, focus=text)


def _cause(active: Active) -> str:
    return f"The scene has {quoted(active.key)}" if active.key else "Always listed"


def _words(record: Record) -> str:
    secret = record["gm_notes"].strip() and f"\n\n### GM only\n\n{record['gm_notes']}"
    return str(record["notes"] + secret).strip() or "*It has no text yet.*"


class ActiveLore(QWidget):
    """The list of active lore entries, hidden while there are none."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._scene_id: str | None = None
        self.model = _Entries(self)
        self.entries = Repeater(self.model, lambda active: _Entry(session, active), Flow(gap=4))
        self._remark = label(role="muted", wrap=True)
        heading = row(label("Lore in this scene", "heading"), STRETCH)
        self.setLayout(column(panel(heading, self.entries, self._remark, gap=6, margin=10)))
        self.setAccessibleName("Lore in this scene")
        self.hide()
        self._watch = session.watch(self, self._fill)

    def show_scene(self, scene_id: str | None) -> None:
        if scene_id != self._scene_id:
            self._scene_id = scene_id
            self._watch.run()

    def _fill(self) -> None:
        entries, untried = lore.in_scene(self._session.campaign, self._scene_id)
        self.model.replace_rows(entries[:MOST])
        remarks = [f"And {len(entries) - MOST:,} more."] if len(entries) > MOST else []
        if untried:
            names = listed(list(dict.fromkeys(each.record.name for each in untried))[:3])
            remarks.append(f"A pattern among the keys of {names} is broken or too slow to try.")
        self._remark.setText(" ".join(remarks))
        set_shown(self._remark, bool(remarks))
        set_shown(self, bool(entries or untried))
