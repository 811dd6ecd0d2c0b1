"""Type for paper. Lengths are in units of a tenth of a point, whatever the device."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout, QTextOption

from tablekeeper.gui import fonts

POINT = 10
MILLIMETRE = POINT * 72 / 25.4
INK = QColor("#16191f")
FAINT = QColor("#59606c")
HAIRLINE = QColor("#b4b8c0")


@cache
def face(points: float, *, bold: bool = False) -> QFont:
    font = fonts.sans(round(points * POINT), bold=bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)  # a ligature would not be found by searching the PDF
    return font


def wrapped(runs: Sequence[tuple[str, bool]], points: float, width: float) -> QTextLayout:
    """Runs of plain or bold text in lines. A word that is too long for a line is broken."""
    layout = QTextLayout("".join(text for text, _ in runs), face(points))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    formats, start = [], 0
    for text, bold in runs:
        length = len(text.encode("utf-16-le")) // 2
        if bold:
            look = QTextCharFormat()
            look.setFontWeight(QFont.Weight.DemiBold)
            formats.append(run := QTextLayout.FormatRange())
            run.start, run.length, run.format = start, length, look
        start += length
    layout.setFormats(formats)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height()
    layout.endLayout()
    return layout
