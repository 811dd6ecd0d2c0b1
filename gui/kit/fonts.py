"""The typeface, on screen and on paper."""

from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase

FAMILY = "Fira Sans"
_STYLES = ("Regular", "Italic", "SemiBold", "Bold", "BoldItalic")


def files() -> list[Path]:
    import fontpkg_fira_sans

    return [Path(fontpkg_fira_sans.ROOT, "files", f"FiraSans-{style}.ttf") for style in _STYLES]


def load() -> None:
    """Load the typeface. Call this once the application exists: before that, Qt aborts."""
    for path in files():
        QFontDatabase.addApplicationFont(str(path))


def sans(pixels: int, *, bold: bool = False) -> QFont:
    font = QFont(FAMILY)
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font
