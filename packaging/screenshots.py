"""Remake the README's picture: `.venv/bin/python packaging/screenshots.py`. It needs no display."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from tablekeeper.engine import new_campaign
from tablekeeper.gui import commands
from tablekeeper.gui.preferences import Preferences
from tablekeeper.gui.shell.window import Window

PICTURE = Path(__file__).resolve().parents[1] / "resources" / "manual" / "cast.png"
SETTLE_MILLISECONDS = 300


def show_roll(window: Window, character: str, stat: str) -> None:
    """Open a character's sheet and click one of its stats."""
    assert window.session is not None
    assert window.workspace is not None
    window.workspace.show_record(window.session.campaign.named(character)[0].id)
    QTest.qWait(SETTLE_MILLISECONDS)
    tile = next(
        each
        for each in window.workspace.page.findChildren(QAbstractButton)
        if each.isVisible() and each.accessibleName().startswith(f"{stat} ")
    )
    QTest.mouseClick(tile, Qt.MouseButton.LeftButton)
    QTest.qWait(SETTLE_MILLISECONDS)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TABLEKEEPER_HOME=home, QT_QPA_PLATFORM="offscreen")
        commands.application(display=False)
        sample = Path(home) / "sample.tablekeeper"
        new_campaign(sample, "operative", sample=True)
        preferences = Preferences()
        preferences.put("theme", "dark")
        window = Window(preferences)
        try:
            window.resize(1366, 768)
            window.start(sample)
            window.show()
            show_roll(window, "Inês Calder", "Cover")
            if not window.grab().save(str(PICTURE)):
                raise SystemExit(f"Cannot write {PICTURE}.")
        finally:
            window.close()
    print(f"Saved {PICTURE}")


if __name__ == "__main__":
    main()
