"""Remake the manual's pictures: `.venv/bin/python packaging/screenshots.py`."""

import os
import tempfile
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from tablekeeper.engine import new_campaign
from tablekeeper.gui import commands
from tablekeeper.gui.kit.preferences import Preferences
from tablekeeper.gui.pages.printing import PrintPage
from tablekeeper.gui.shell.window import Window

MANUAL = Path(__file__).resolve().parents[1] / "resources" / "manual"
SETTLE_MILLISECONDS = 300
DRAWING_MILLISECONDS = 6000
"""Long enough for a deck to be laid out, and for the forecasts on a board to settle."""


class Shot(NamedTuple):
    page: str
    record: str = ""
    """The name of the record to show first."""
    clicks: tuple[str, ...] = ()
    """The start of the name of each button to click."""


SHOTS = {
    "operative": {
        "cast": Shot("cast", "Inês Calder", ("Cover ",)),
        "table": Shot("table"),
        "board": Shot("missions", clicks=("Board",)),
        "odds": Shot("odds", clicks=("+ Compare", "Tactics", "Critical")),
    },
    "basic_fantasy": {
        "gear": Shot("gear"),
        "cards": Shot("print"),
    },
}
"""The pictures of each game's sample, by the names of their files."""


def shoot(window: Window, shot: Shot, path: Path) -> None:
    assert window.session is not None
    assert window.workspace is not None
    if shot.record:
        window.workspace.show_record(window.session.campaign.named(shot.record)[0].id)
    page = window.workspace.open(shot.page)
    if isinstance(page, PrintPage):
        party = window.session.campaign.records(["character"])
        page.chooser.model.tick_only([each.id for each in party if len(each["spells"]) < 3])
        page.options.version.choose("own")
        page.options.changed.emit()
    for name in shot.clicks:
        QTest.qWait(SETTLE_MILLISECONDS)
        buttons = (each for each in page.findChildren(QAbstractButton) if each.isVisible())
        wanted = next(each for each in buttons if each.accessibleName().startswith(name))
        QTest.mouseClick(wanted, Qt.MouseButton.LeftButton)
    QTest.qWait(DRAWING_MILLISECONDS)
    if not window.grab().save(str(path)):
        raise SystemExit(f"Cannot write {path}.")
    print(f"Saved {path}")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TABLEKEEPER_HOME=home, QT_QPA_PLATFORM="offscreen")
        commands.application(display=False)
        preferences = Preferences()
        preferences.put("theme", "dark")
        for game, shots in SHOTS.items():
            new_campaign(sample := Path(home) / f"{game}.tablekeeper", game, sample=True)
            window = Window(preferences)
            try:
                window.resize(1366, 768)
                window.start(sample)
                window.show()
                for name, shot in shots.items():
                    shoot(window, shot, MANUAL / f"{name}.png")
            finally:
                window.close()


if __name__ == "__main__":
    main()
