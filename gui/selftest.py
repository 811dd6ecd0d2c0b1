"""`tablekeeper self-test`: uses every part of an installed copy, in a temporary folder."""

import math
import os
import sys
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

import tablekeeper.engine as api
from tablekeeper.engine import systems
from tablekeeper.engine.actions import records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.cards import content
from tablekeeper.engine.cards.layout import Layout
from tablekeeper.engine.errors import Refusal
from tablekeeper.gui import fonts
from tablekeeper.gui.pages import PAGES
from tablekeeper.gui.preferences import Preferences
from tablekeeper.gui.printing.job import Job
from tablekeeper.gui.shell.window import Window

Check = tuple[str, bool]


def run() -> None:
    passed, failed = 0, []
    with TemporaryDirectory() as folder, patch.dict(os.environ, TABLEKEEPER_HOME=folder):
        for name, good in _checks(Path(folder)):
            print(f"{'ok' if good else 'FAILED':6} {name}")
            passed += good
            failed += [] if good else [name]
    print(f"{passed} passed, {len(failed)} failed")
    if failed:
        raise Refusal(f"The self-test failed: {', '.join(failed)}.")


def _checks(folder: Path) -> Iterator[Check]:
    yield "dice", api.roll("2d6+3", dice=[3, 5])["total"] == 11
    yield "odds", math.isclose(api.odds("2d6")["7"], 1 / 6)
    yield "typeface", fonts.FAMILY in QFontDatabase.families()
    yield "manual", (resources.files("tablekeeper.resources") / "manual" / "README.md").is_file()
    for system_id in systems.ids():
        path, copy = folder / f"{system_id}.tablekeeper", folder / f"{system_id}-copy.tablekeeper"
        api.new_campaign(path, system_id, sample=True)
        api.new_campaign(copy, system_id)
        api.import_records(copy, document := api.export_campaign(path))
        yield f"{system_id}: export and import", api.export_campaign(copy) == document
        yield f"{system_id}: undo after reopening", _undoes(path)
        yield f"{system_id}: cards", _prints(path)
        yield f"{system_id}: window", _shows(path)


def _undoes(path: Path) -> bool:
    with Campaign(path) as campaign:
        made = records.create(campaign, "character")
    with Campaign(path) as campaign:
        saved = campaign.find(made) is not None
        campaign.undo()
        return saved and campaign.find(made) is None


def _prints(path: Path) -> bool:
    with Campaign(path) as campaign:
        cards = [content.card(campaign, record) for record in content.choose(campaign, None)]
    Job(cards, Layout()).save_pdf(pdf := path.with_suffix(".pdf"), "Self-test")
    return pdf.read_bytes().startswith(b"%PDF") and b"FiraSans" in pdf.read_bytes()


def _shows(path: Path) -> bool:
    """Qt only prints an exception in a slot or a paint event, so they are collected here."""
    errors: list[BaseException] = []
    window = Window(Preferences())
    with patch.object(sys, "excepthook", lambda _, error, __: errors.append(error)):
        window.start(path)
        opened = window.workspace
        for page_id in PAGES if opened else ():
            if opened:
                opened.open(page_id)
            QApplication.processEvents()
            window.grab()
        window.close()
    for error in errors:
        print(f"       {error!r}")
    return opened is not None and not errors
