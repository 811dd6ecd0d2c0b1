"""Choose cards, see the pages, and save or print them."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent, Qt
from PySide6.QtWidgets import QCheckBox, QFileDialog, QFormLayout, QFrame

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.cards import content, layout
from tablekeeper.gui.models.printing import TickedModel
from tablekeeper.gui.pages.page import Page
from tablekeeper.gui.printing.job import Job
from tablekeeper.gui.printing.preview import Preview
from tablekeeper.gui.session import Session
from tablekeeper.gui.theme import px
from tablekeeper.gui.widgets.basics import STRETCH, ComboBox, button, label, panel, row
from tablekeeper.gui.widgets.editors.choices import chip
from tablekeeper.gui.widgets.flow import Flow
from tablekeeper.gui.widgets.progress import progress
from tablekeeper.gui.widgets.record_list import RecordList

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter


class PrintPage(Page):
    id = "print"
    title = "Print"
    has_dock = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        kinds = [kind.id for kind in session.campaign.system.kinds_on("cast")]
        self.model = TickedModel(session, kinds, self)
        self.list = RecordList(self.model, "What to print")
        self.list.clicked.connect(self.model.toggle)
        toggle = QShortcut(
            QKeySequence("Space"), self.list, context=Qt.ShortcutContext.WidgetShortcut
        )
        toggle.activated.connect(lambda: self.model.toggle(self.list.currentIndex()))
        picks = Flow(gap=4)
        for text, picked in (("Party", ["character"]), ("Everyone", kinds), ("None", [])):
            picks.addWidget(made := chip(text, checkable=False))
            made.clicked.connect(lambda _=False, picked=picked: self._tick_kinds(picked))
        side = panel(label("What to print", "heading"), picks, self.list)
        side.setFixedWidth(min(px(250), 290))
        self.preview = Preview()
        self.setLayout(row(side, (self.preview, 1), self._options(), gap=12))
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._lay_out)
        self.model.ticks_changed.connect(self._later.start)
        session.changed.connect(self._changed)
        self._tick_kinds(["character"])

    def _options(self) -> QFrame:
        self.size_box = ComboBox("Card", {key: size.label for key, size in layout.CARDS.items()})
        self.paper = ComboBox("Paper", {key: size.label for key, size in layout.PAPERS.items()})
        self.paper.choose(self.session.preferences.paper)
        self.paper.activated.connect(
            lambda: self.session.preferences.put("paper", self.paper.currentData())
        )
        self.backs = ComboBox("Backs", layout.BACKS)
        form = QFormLayout(horizontalSpacing=px(16), verticalSpacing=px(8))
        for box in (self.size_box, self.paper, self.backs):
            form.addRow(label(box.accessibleName(), "muted"), box)
            box.currentIndexChanged.connect(self._changed)
        self.marks = QCheckBox("Cut marks")
        self.marks.setChecked(True)
        self.marks.toggled.connect(self._changed)
        self.summary = label(role="muted", wrap=True)
        self.print_button = button("Print…", self._choose_printer, "primary")
        self.pdf_button = button("Save PDF…", self._choose_file)
        advice = label("Print at 100% or “actual size”.", "muted", wrap=True)
        buttons = row(self.print_button, self.pdf_button, STRETCH)
        made = panel(
            label("Layout", "heading"), form, self.marks, STRETCH, self.summary, advice, buttons
        )
        made.setFixedWidth(min(px(280), 370))
        return made

    def show_record(self, record_id: str) -> None:
        self.model.tick_only([record_id])
        self.list.select(record_id)

    def job(self) -> Job:
        campaign = self.session.campaign
        cards = (content.card(campaign, record) for record in campaign.several(self.model.ticked))
        size, paper, backs = (box.currentData() for box in (self.size_box, self.paper, self.backs))
        return Job(cards, layout.Layout(size, paper, backs, self.marks.isChecked()))

    def save_pdf(self, path: Path) -> None:
        def save(campaign: Campaign) -> None:
            with progress(self, "Saving the cards…") as report:
                self.job().save_pdf(path, campaign.name, report)
            self.session.hinted.emit(f"Saved {path}")

        self.session.run(save)

    def print_on(self, printer: "QPrinter") -> None:
        def send(campaign: Campaign) -> None:
            with progress(self, "Printing the cards…") as report:
                self.job().send(printer, report)
            self.session.hinted.emit("Sent the cards to the printer")

        printer.setFullPage(True)
        self.session.run(send)

    def showEvent(self, event: QShowEvent) -> None:
        self._later.start()

    def _tick_kinds(self, kinds: list[str]) -> None:
        campaign = self.session.campaign
        self.model.tick_only(listed.id for kind in kinds for listed in campaign.listing(kind))

    def _changed(self) -> None:
        if self.isVisible():
            self._later.start()

    def _lay_out(self) -> None:
        if self.session.closed:
            return
        self.preview.show_job(job := self.job())
        nobody = "Each character gets a card to cut out. Add one on the Cast page."
        self.summary.setText(job.summary() if self.model.rows else nobody)
        for each in (self.print_button, self.pdf_button):
            each.setEnabled(bool(job.pages))

    def _choose_file(self) -> None:
        start = self.session.campaign.path.with_name(f"{self.session.campaign.path.stem} cards.pdf")
        if path := QFileDialog.getSaveFileName(self, "Save the cards", str(start), "PDF (*.pdf)")[
            0
        ]:
            self.save_pdf(Path(path if Path(path).suffix else f"{path}.pdf"))

    def _choose_printer(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self.session.campaign.name)
        self.job().set_up(printer)
        duplex = {
            "long": QPrinter.DuplexMode.DuplexLongSide,
            "short": QPrinter.DuplexMode.DuplexShortSide,
        }
        printer.setDuplex(duplex.get(self.backs.currentData(), QPrinter.DuplexMode.DuplexNone))
        dialog = QPrintDialog(printer, self)
        dialog.setOption(dialog.PrintDialogOption.PrintPageRange, False)
        if dialog.exec():
            self.print_on(printer)
        dialog.deleteLater()
