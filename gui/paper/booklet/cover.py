"""Draws a booklet's cover: the mission's picture or emblem, over its name."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from tablekeeper.engine.cards.booklet_blocks import Booklet
from tablekeeper.gui.paper import art, backs
from tablekeeper.gui.paper.booklet.ornament import ORNAMENTS
from tablekeeper.gui.paper.ink import POINT, Inks
from tablekeeper.gui.paper.stock import Stock
from tablekeeper.gui.paper.text import Words, cut_short, fitted


def draw(painter: QPainter, booklet: Booklet, stock: Stock, ink: Inks) -> None:
    style, ornament = stock.style, ORNAMENTS[stock.style.frame]
    margin, scale = stock.width * 0.085, stock.width / (595 * POINT)
    width = stock.width - 2 * margin
    window = QRectF(margin, margin, width, stock.height * 0.56)
    _draw_window(painter, booklet, stock, window, ink)

    def set_in(text: str, sizes: tuple[int, ...], share: float, face: str) -> Words:
        room = width, stock.height * share
        points = [max(7, round(each * scale)) for each in sizes]
        made = fitted(text, points, *room, centred=ornament.centred, face=face)
        return made or cut_short(text, *room, centred=ornament.centred, face=face)

    name = booklet.title.upper() if ornament.capitals else booklet.title
    title = set_in(name, (48, 40, 32, 24, 16), 0.15, style.title_typeface)
    campaign = set_in(booklet.subtitle, (18, 14, 11), 0.04, style.label_typeface)
    facts = set_in(booklet.facts, (12, 10), 0.04, style.body_typeface)
    audience = set_in(booklet.audience.upper(), (10,), 0.03, style.label_typeface)
    y = window.bottom() + 0.8 * margin
    painter.setPen(ink.accent if style.tinted else ink.text)
    title.draw(painter, margin, y)
    y += title.height + 0.25 * margin
    left = margin + width * 0.4 * ornament.centred
    painter.fillRect(
        QRectF(left, y, width * 0.2, 2 * POINT), ink.trim if style.tinted else ink.accent
    )
    painter.setPen(ink.text)
    campaign.draw(painter, margin, y + 0.35 * margin)
    y = stock.height - margin - audience.height
    painter.setPen(ink.accent)
    audience.draw(painter, margin, y)
    painter.setPen(ink.faint)
    facts.draw(painter, margin, y - facts.height - 3 * POINT)


def _draw_window(
    painter: QPainter, booklet: Booklet, stock: Stock, window: QRectF, ink: Inks
) -> None:
    picture = booklet.picture
    if picture and art.draw_picture(painter, picture, booklet.crop, window, saving=ink.saving):
        return
    painter.fillRect(window, ink.band)
    panel = window.adjusted(*(way * window.width() * 0.025 for way in (1, 1, -1, -1)))
    if stock.style.pattern != "none" and not ink.saving:
        painter.save()
        painter.setClipRect(panel, Qt.ClipOperation.IntersectClip)
        backs.draw_pattern(painter, stock.style.pattern, panel, ink)
        painter.restore()
    painter.setPen(QPen(ink.trim, 0.8 * POINT))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(panel)
    radius = min(panel.width(), panel.height()) * 0.27
    painter.setBrush(ink.band)
    for size, weight in ((radius, 2), (radius * 0.94, 0.7)):
        painter.setPen(QPen(ink.trim, weight * POINT))
        painter.drawEllipse(panel.center(), size, size)
    place = QRectF(0, 0, radius * 1.15, radius * 1.15)
    place.moveCenter(panel.center())
    art.draw_large_icon(painter, booklet.icon, place, ink.trim, ink)
