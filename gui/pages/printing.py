"""The Print page: choose what to print, see the pages, and save or print them."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QKeySequence, QPageLayout, QShortcut, QShowEvent
from PySide6.QtWidgets import QFileDialog, QFrame

from tablekeeper.engine.actions import gear
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.files import replacing, unused_path, with_suffix
from tablekeeper.engine.base.progress import Progress
from tablekeeper.engine.base.text import counted
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.cards import table_pieces
from tablekeeper.engine.cards.requests import VERSIONS, PrintRun, Status, kinds_for, present_mission
from tablekeeper.engine.rules.gear import trade
from tablekeeper.engine.rules.gear.views import Role
from tablekeeper.gui.features.printing.chooser import Chooser
from tablekeeper.gui.features.printing.empty_preview import EmptyPreview
from tablekeeper.gui.features.printing.look_menu import fill_looks
from tablekeeper.gui.features.printing.options import Options
from tablekeeper.gui.features.printing.preview import Preview
from tablekeeper.gui.kit.controls import button, label, restyle, set_tip
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import column, panel, row, scrolling
from tablekeeper.gui.kit.menus import with_menu
from tablekeeper.gui.kit.progress import Slices, progress
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.pages.page import Page
from tablekeeper.gui.paper.calibration import calibration
from tablekeeper.gui.paper.job import Job
from tablekeeper.gui.session import Session

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter


class PrintPage(Page):
    id = "print"
    title = "Print"
    has_dock = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chooser = Chooser(session)
        self.chooser.setFixedWidth(min(px(272), 350))
        self.preview = Preview()
        self.invitation = EmptyPreview(session, self.chooser)
        self.invitation.hide()
        self.options = Options(session)
        middle = (self.preview, 1), (self.invitation, 1)
        self.setLayout(row(self.chooser, *middle, self._side(), gap=12))
        self._laying = Slices(self)
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._refresh)
        self._working = False
        self._followed: object = None
        for signal in (self.chooser.changed, self.options.changed, self.options.calibrate.toggled):
            signal.connect(lambda: self._later.start())
        session.on_any_change(self, self._stale)
        self.chooser.changed.connect(self._follow_ticks)
        self._follow_ticks()
        with_menu(
            self.options.looks, lambda menu: fill_looks(menu, session, self.chooser.model.ticked)
        )
        self.options.designer_wanted.connect(self.design)
        self.preview.cell_clicked.connect(self._start_at)
        for keys, target in zip(("Ctrl+Return", "Ctrl+S"), self._buttons, strict=False):
            QShortcut(shortcut := QKeySequence(keys), self, target.click)
            set_tip(target, shortcut.toString(QKeySequence.SequenceFormat.NativeText))

    @property
    def busy(self) -> bool:
        """Return whether the preview is still catching up."""
        return self._later.isActive() or self._laying.busy or self.chooser.busy

    def design(self) -> None:
        """Open the designer on the style that is chosen, which then follows the designer's."""
        from tablekeeper.gui.features.card_designer.dialog import DesignerDialog

        chosen, first = self.options.card_style, next(iter(self.chooser.model.ticked), "")
        dialog = DesignerDialog(self.window(), self.session, chosen.currentData(), first)
        dialog.style_chosen.connect(chosen.choose)
        dialog.open()

    def show_record(self, record_id: str) -> None:
        if self.options.card_style.findData(record_id) >= 0:
            self.options.card_style.choose(record_id)
            return
        system, record = self.session.campaign.system, self.session.campaign.find(record_id)
        if record and record.kind in kinds_for(system, "map"):
            self.show_form("map", record_id)
        elif record and table_pieces.is_prop(record):
            self.show_form("props", record_id)
        else:
            shop = trade.role(system, record) is Role.SHOP
            self.show_form("sheets" if shop else "cards", record_id)

    def show_form(self, form: str, record_id: str = "") -> None:
        """Choose a form and, given a record, tick only that."""
        self.options.calibrate.setChecked(False)
        self.options.form.choose(form)
        self.chooser.follow(self.options.order())
        if record_id:
            self.chooser.show_only(record_id)

    def show_tiles(self) -> None:
        self.show_form("tiles")
        self.chooser.tick(each.id for each in gear.party(self.session.campaign))

    def commands(self) -> dict[str, Callable[[], object]]:
        return {
            "run sheet": partial(self._show_mission, "run-sheet"),
            "booklet": partial(self._show_mission, "booklet"),
            "print": self._buttons[0].click,
        }

    def save_pdf(self, path: Path) -> None:
        def save(job: Job, report: Progress) -> str:
            job.save_pdf(path, self.session.campaign.name, report)
            return f"Saved {path}"

        self._deliver("Saving the PDF…", save)

    def save_pngs(self, folder: Path) -> None:
        def save(job: Job, report: Progress) -> str:
            return f"Saved {counted(len(job.save_pngs(folder, report)), 'picture')} in {folder}"

        self._deliver("Saving the pictures…", save, marking=False)

    def print_on(self, printer: "QPrinter") -> None:
        def send(job: Job, report: Progress) -> str:
            job.set_up(printer)
            printer.setFullPage(True)
            has, wants = printer.pageLayout().fullRect(QPageLayout.Unit.Millimeter), job.grid.paper
            if max(abs(has.width() - wants.width), abs(has.height() - wants.height)) > 2:
                raise Refusal(
                    f"The printer has no paper of {wants.width:g} × {wants.height:g} mm. "
                    "Choose another paper, or save a PDF."
                )
            if not (name := printer.outputFileName()):
                job.send(printer, report, printer.abort)
                return "Sent to the printer"
            with replacing(Path(name)) as draft:  # the dialog's "Print to file"
                printer.setOutputFileName(str(draft))
                try:
                    job.send(printer, report)
                finally:
                    printer.setOutputFileName(name)
            return f"Saved {name}"

        self.options.use_printer(printer.printerName())
        self._deliver("Printing…", send, undone="Nothing was printed.")

    def showEvent(self, event: QShowEvent) -> None:
        self._stale()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause()

    def _side(self) -> QFrame:
        self.summary = label(role="muted", wrap=True)
        self.summary.setAccessibleName("What will be printed")
        self._buttons = (
            button("Print…", self._choose_printer, "primary"),
            button("Save PDF…", self._choose_file),
            button("PNG…", self._choose_folder),
        )
        self._buttons[2].setAccessibleName("Save PNG pictures…")
        self._buttons[1].setProperty("leads", True)
        settings = scrolling(column(self.options))
        self.options.setContentsMargins(0, 0, px(2), 0)  # clear of the scroll bar
        buttons = Flow(*self._buttons, gap=4)
        made = panel(label("Layout", "heading"), (settings, 1), self.summary, buttons)
        made.setFixedWidth(min(px(292), 420))
        return made

    def _follow_ticks(self) -> None:
        model = self.chooser.model
        if not self.chooser.due.isChecked():  # what is due depends on whom it is for
            ticked, party = set(model.ticked), set(model.of_kind("character"))
            self.options.follow_ticks(only_party=bool(ticked) and ticked <= party)

    def _show_mission(self, form: str) -> None:
        mission = present_mission(self.session.campaign)
        self.show_form(form, mission.id if mission else "")

    def _start_at(self, cell: int) -> None:
        if self.options.start.isVisible() and not self._calibrating:
            self.options.start.choose(str(cell))

    @property
    def _calibrating(self) -> bool:
        return self.options.calibrate.isChecked() and not self.options.calibrate.isHidden()

    def _begin(self) -> tuple[PrintRun, Job, list[str]]:
        """Return a print run, an empty job with the page's settings, and the keys to fill it."""
        order = self.options.order(changed=self.chooser.due.isChecked())
        run, layout = PrintRun(self.session.campaign, order), self.options.sheet_layout()
        if self._calibrating:
            return run, calibration(layout), []
        saving = self.options.saving.isChecked()
        job = Job(
            (),
            layout,
            copies=self.options.copy_count(),
            saving=saving,
            style=run.style,
            imprint=self.session.campaign.name,
        )
        return run, job, self.chooser.model.ticked

    def _deliver(
        self,
        doing: str,
        output: Callable[[Job, Progress], str],
        *,
        marking: bool = True,
        undone: str = "Nothing was saved.",
    ) -> None:
        def deliver(campaign: Campaign) -> None:
            self.chooser.follow(self.options.order())
            self._pause()
            with progress(self, doing, undone) as report:
                for _ in self.chooser.catch_up():
                    report(0, 1000)
                run, job, keys = self._begin()
                for number, card in enumerate(run.printables(keys)):
                    report(min(number, len(keys)) * 500 // len(keys), 1000)
                    job.add(card)
                if keys and not job.faces:
                    raise Refusal(run.why_empty())
                said = output(job, lambda done, total: report(500 + done * 500 // total, 1000))
            warning = run.mark_printed() if marking and keys else ""
            self.session.hinted.emit(f"{said}. {warning}" if warning else said)

        self._working = True
        try:
            self.session.run(deliver)
        finally:
            self._working = False
            self._stale()

    def _pause(self) -> None:
        self._laying.stop()
        self.chooser.pause()

    def _stale(self) -> None:
        """Schedule a new preview, because the campaign or its print marks have changed."""
        self._pause()
        self._followed = None
        self._later.start()

    def _refresh(self) -> None:
        if self.session.closed or self._working or not self.isVisible():
            return
        if (order := self.options.order()) != self._followed:
            self._followed = order
            self.chooser.follow(order)
        self._laying.start(self._laid_out())

    def _laid_out(self) -> Iterator[None]:
        try:
            if self.session.closed:
                return
            run, job, keys = self._begin()
            for number, card in enumerate(run.printables(keys), 1):
                job.add(card)
                if number % 100 == 0:
                    self._say(f"Laying out… {number:,} so far.")
                yield
                if self.session.closed:
                    return
            why_empty = run.why_empty() if keys else ""
            if keys and not job.faces and run.status(keys[0]) is Status.HIDDEN:
                why_empty += f" For your own copy, set For to “{VERSIONS['gm']}”."
            self._show(job, why_empty, run.caution(keys))
        except Refusal as refusal:
            self.preview.show_job(None)
            self.preview.show()
            self.invitation.hide()
            self._say(str(refusal), "red", ready=False)

    def _show(self, job: Job, why_empty: str, caution: str = "") -> None:
        self.preview.show_job(job)
        if self._calibrating:
            self._say("The calibration page. Print it on both sides of one sheet.")
        elif job.pages:
            warning = " ".join(filter(None, (caution, job.warning())))
            advice = warning or "Print at 100% or “actual size”."
            self._say(f"{job.summary()} {advice}", "amber" if warning or job.continued else None)
        else:
            self._say(self.invitation.explain(self.options.order().form, why_empty), ready=False)
        self.preview.setVisible(bool(job.pages))
        self.invitation.setHidden(bool(job.pages))

    def _say(self, text: str, tone: str | None = None, *, ready: bool = True) -> None:
        self.summary.setText(text)
        self.summary.setAccessibleDescription(text)
        restyle(self.summary, "tone", tone)
        for each in self._buttons:
            each.setEnabled(ready)

    def _choose_file(self) -> None:
        path = self.session.campaign.path
        order = self.options.order()
        what = order.form.replace("-", " ") + " for players" * (order.version != "gm")
        name = f"{path.stem[:36]} {'calibration' if self._calibrating else what}"
        start = str(unused_path(path.parent, name, ".pdf"))
        if chosen := QFileDialog.getSaveFileName(self, "Save a PDF", start, "PDF (*.pdf)")[0]:
            self.save_pdf(with_suffix(chosen, ".pdf"))

    def _choose_folder(self) -> None:
        start = str(self.session.campaign.path.parent)
        if chosen := QFileDialog.getExistingDirectory(self, "A folder for the pictures", start):
            self.save_pngs(Path(chosen))

    def _choose_printer(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        if (job := self.session.run(lambda _: self._begin()[1])) is None:
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        if name := self.options.printer.currentData():
            printer.setPrinterName(name)
        printer.setDocName(self.session.campaign.name)
        (self.preview.job or job).set_up(printer)  # a map has turned the preview's paper
        mode = QPrinter.DuplexMode
        duplex = {"long": mode.DuplexLongSide, "short": mode.DuplexShortSide}
        printer.setDuplex(
            duplex.get("short" if job.layout.folded else job.layout.backs, mode.DuplexNone)
        )
        dialog = QPrintDialog(printer, self)
        dialog.setOption(dialog.PrintDialogOption.PrintPageRange, False)
        if dialog.exec():
            self.print_on(printer)
        dialog.deleteLater()
