"""The backs that hold no text: a card's own, with its name, and the one of the whole deck."""

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from tablekeeper.engine.cards.blocks import Card
from tablekeeper.gui.paper import art
from tablekeeper.gui.paper.ink import MILLIMETRE, POINT, Inks, inks, mixed
from tablekeeper.gui.paper.stock import Stock
from tablekeeper.gui.paper.text import SMALLEST, cut_short, fitted


def draw(painter: QPainter, stock: Stock, card: Card, part: str, bleed: QMarginsF) -> None:
    if stock.reverse == "blank":
        return
    own, style = stock.reverse == "content", stock.style
    ink = inks(style, card.tone if own else None, saving=stock.saving, kind=card.kind)
    panel = _draw_ground(painter, stock, ink, bleed, own=own)
    radius, pad = min(panel.width(), panel.height()) * 0.27, stock.pad
    centre, plain = panel.center(), style.frame == "plain"
    if own:
        width, height = panel.width() - 1.5 * pad, panel.height() - 2 * radius - 2 * pad
        text, face = f"{card.title} {part}".strip(), style.title_typeface
        name = fitted(text, (16, 13, 10, SMALLEST), width, height, centred=True, face=face)
        name = name or cut_short(text, width, height, centred=True, face=face)
        centre -= QPointF(0, (name.height + 0.8 * pad) / 2)
        painter.setPen(ink.title)
        name.draw(painter, centre.x() - width / 2, centre.y() + radius + 0.8 * pad)
    line = ink.bright if plain and own else ink.trim
    if not plain:
        painter.setBrush(ink.band)
        for size, weight in ((radius, 1.2), (radius - 2.5 * POINT, 0.5)):
            painter.setPen(QPen(line, weight * POINT))
            painter.drawEllipse(centre, size, size)
    side = radius * 1.2
    place = QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)
    if icon := card.icon if own else style.emblem:
        art.draw_large_icon(painter, icon, place, line, ink)


def _draw_ground(
    painter: QPainter, stock: Stock, ink: Inks, bleed: QMarginsF, *, own: bool
) -> QRectF:
    """Draw the colour, the border and the pattern, and return the panel inside the border.

    In the plain frame without bleed nothing reaches the edge, so a printer's drift does not show.
    """
    whole, plain = QRectF(0, 0, stock.width, stock.height), stock.style.frame == "plain"
    inset = stock.pad * (1.3 if plain else 1)
    panel = whole.adjusted(inset, inset, -inset, -inset)
    if not ink.saving and not (plain and bleed.isNull()):
        painter.fillRect(whole.marginsAdded(bleed), ink.band)
    weight = 1.6 if plain and not ink.saving else 0.7
    painter.setPen(QPen(ink.bright if plain and own else ink.trim, weight * POINT))
    painter.setBrush(ink.band)
    painter.drawRoundedRect(panel, 0.5 * stock.pad, 0.5 * stock.pad)
    if stock.style.pattern != "none" and not ink.saving:
        painter.save()
        painter.setClipRect(panel.adjusted(12, 12, -12, -12), Qt.ClipOperation.IntersectClip)
        draw_pattern(painter, stock.style.pattern, panel, ink)
        painter.restore()
    return panel


def draw_pattern(painter: QPainter, pattern: str, panel: QRectF, ink: Inks) -> None:
    if pattern == "rays":
        art.draw_rays(painter, panel, mixed(ink.band, ink.trim, 0.13))
        return
    centre, reach = panel.center(), round((panel.width() + panel.height()) / 2)
    step = round(max(4.5 * MILLIMETRE, reach / 24))
    painter.translate(centre)
    painter.rotate(0 if pattern == "grid" else 45)
    places = range(-(reach // step) * step, reach, step)
    lines = [QLineF(each, -reach, each, reach) for each in places]
    if pattern == "stripes":
        painter.setPen(QPen(mixed(ink.band, ink.trim, 0.08), step / 2))
    else:
        painter.setPen(QPen(mixed(ink.band, ink.trim, 0.26), 0.4 * POINT))
        lines += [QLineF(-reach, each, reach, each) for each in places]
    painter.drawLines(lines)
