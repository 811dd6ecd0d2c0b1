"""What the app remembers outside any campaign. A value that makes no sense reads as the default."""

import os
from pathlib import Path

from PySide6.QtCore import QByteArray, QLocale, QSettings, QStandardPaths

from tablekeeper.engine.base.data_folder import home

THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
TEXT_SIZES = ("100", "115", "130", "150")
_RECENT = 8


class Preferences:
    def __init__(self) -> None:
        self._file = QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        value = self._file.value(key)
        return value if isinstance(value, str) else default

    def data(self, key: str) -> QByteArray:
        value = self._file.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def put(self, key: str, value: str | QByteArray) -> None:
        self._file.setValue(key, value)
        self._file.sync()

    @property
    def theme(self) -> str:
        return chosen if (chosen := self.text("theme")) in THEMES else "system"

    @property
    def text_size(self) -> int:
        return int(chosen) if (chosen := self.text("text_size")) in TEXT_SIZES else 100

    @property
    def paper(self) -> str:
        imperial = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        return self.text("paper", "letter" if imperial else "a4")

    @property
    def recent(self) -> list[Path]:
        lines = self.text("recent").splitlines()[:_RECENT]
        return [Path(line) for line in lines if line and "\0" not in line]

    def note_opened(self, path: Path) -> None:
        paths = [path.resolve(), *(other for other in self.recent if other != path.resolve())]
        if paths != self.recent:
            self.put("recent", "\n".join(map(str, paths[:_RECENT])))

    @property
    def folder(self) -> Path:
        """Return where new campaigns are offered a place."""
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        return next(
            (
                path
                for path in (Path(self.text("folder") or documents), Path(documents))
                if os.path.isdir(path)  # noqa: PTH112 (pathlib fails on a name that is too long)
            ),
            Path.home(),
        )
