"""Adds bookmarks and links to a finished PDF, since Qt's writer makes neither."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRectF

from tablekeeper.gui.paper.ink import POINT

if TYPE_CHECKING:
    from pypdf.generic import IndirectObject


class Spot(NamedTuple):
    """A place on one of the PDF's pages, which are counted from 0."""

    page: int
    x: float
    y: float


class Link(NamedTuple):
    page: int
    area: QRectF
    target: Spot


class Bookmark(NamedTuple):
    title: str
    depth: int
    target: Spot


def added(pdf: bytes, bookmarks: Sequence[Bookmark], links: Sequence[Link]) -> bytes:
    """Return a PDF that opens with its bookmarks in sight, and whose links can be clicked."""
    from pypdf import PdfWriter, generic
    from pypdf.annotations import Link as Annotation

    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    heights = [float(page.mediabox.height) for page in writer.pages]

    def view(spot: Spot) -> generic.Fit:
        return generic.Fit.xyz(spot.x / POINT, heights[spot.page] - spot.y / POINT)

    parents: list[IndirectObject] = []
    for title, depth, spot in bookmarks:
        del parents[depth:]
        parent = parents[-1] if parents else None
        parents.append(
            writer.add_outline_item(
                title=title, page_number=spot.page, parent=parent, fit=view(spot)
            )
        )
    for page, area, spot in links:
        top, bottom = (heights[page] - y / POINT for y in (area.top(), area.bottom()))
        rect = area.left() / POINT, bottom, area.right() / POINT, top
        made = writer.add_annotation(
            page_number=page,
            annotation=Annotation(rect=rect, target_page_index=spot.page, fit=view(spot)),
        )
        # pypdf leaves the page's number there, which is only right for a link to another file.
        target = made["/Dest"]
        assert isinstance(target, list)
        target[0] = writer.pages[spot.page].indirect_reference
    writer.page_mode = "/UseOutlines"
    writer.write(file := io.BytesIO())
    return file.getvalue()
