"""Reading PDFs with PDFium, which shares no code with the painter."""

import ctypes
from contextlib import closing
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

MM = 25.4 / 72


def page_texts(path):
    with closing(pypdfium2.PdfDocument(path)) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def page_sizes(path):
    with closing(pypdfium2.PdfDocument(path)) as document:
        return [tuple(side * MM for side in page.get_size()) for page in document]


def drawn_boxes(path, number=0):
    """The left, top, width and height of everything drawn on a page, in millimetres."""
    with closing(pypdfium2.PdfDocument(path)) as document:
        page = document[number]
        bounds = [each.get_bounds() for each in page.get_objects(max_depth=1)]
        return [
            (left * MM, (page.get_height() - top) * MM, (right - left) * MM, (top - bottom) * MM)
            for left, bottom, right, top in bounds
        ]


class Letter(NamedTuple):
    text: str
    box: tuple[float, float, float, float]
    """Left, top, width and height, in millimetres."""
    points: float
    upside_down: bool


def letters(path, number=0):
    """Every visible character on a page, in the order in which it was drawn."""
    with closing(pypdfium2.PdfDocument(path)) as document:
        page = document[number]
        text, height, found = page.get_textpage(), page.get_height(), []
        for index in range(text.count_chars()):
            if (character := chr(raw.FPDFText_GetUnicode(text, index))).isspace():
                continue
            left, bottom, right, top = text.get_charbox(index)
            raw.FPDFText_GetMatrix(text, index, matrix := raw.FS_MATRIX())
            points = raw.FPDFText_GetFontSize(text, index) * abs(matrix.a)
            box = (left * MM, (height - top) * MM, (right - left) * MM, (top - bottom) * MM)
            found.append(Letter(character, box, points, matrix.a < 0))
        return found


def boxes_of_size(path, size, number=0):
    """What is drawn on a page with this width and height, to 0.2 mm."""
    return [
        box
        for box in drawn_boxes(path, number)
        if abs(box[2] - size[0]) <= 0.2 and abs(box[3] - size[1]) <= 0.2
    ]


def inside(inner, outer):
    return all(
        outer[axis] <= inner[axis]
        and inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2]
        for axis in (0, 1)
    )


def text_in(found, box):
    """Those of the letters that lie wholly inside a box, with no spaces."""
    return "".join(letter.text for letter in found if inside(letter.box, box))


def pixels(path, number=0, scale=1.0):
    """A page as rendered: three bytes for each pixel."""
    with closing(pypdfium2.PdfDocument(path)) as document:
        bitmap = document[number].render(scale, force_bitmap_format=raw.FPDFBitmap_BGR)
        data, row = bytes(bitmap.buffer), bitmap.width * 3
        return b"".join(data[n : n + row] for n in range(0, len(data), bitmap.stride))


def image_count(path, number=0):
    with closing(pypdfium2.PdfDocument(path)) as document:
        return len(list(document[number].get_objects([raw.FPDF_PAGEOBJ_IMAGE])))


def images(path, number=None):
    """The pictures embedded in a page or, with None, in all of them."""
    with closing(pypdfium2.PdfDocument(path)) as document:
        pages = document if number is None else [document[number]]
        found = (each for page in pages for each in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        return [each.get_bitmap().to_pil().convert("RGB") for each in found]


def rendered(path, number=0, scale=1.0):
    with closing(pypdfium2.PdfDocument(path)) as document:
        return document[number].render(scale).to_pil().convert("RGB")


def bookmarks(path):
    """The page of each bookmark, counted from 0, by its title."""
    with closing(pypdfium2.PdfDocument(path)) as document:
        return {each.get_title(): each.get_dest().get_index() for each in document.get_toc()}


def links(path, number):
    """The words under each link on a page, and the page that it leads to, counted from 0."""
    with closing(pypdfium2.PdfDocument(path)) as document:
        page, found = document[number], []
        text, at, link = page.get_textpage(), ctypes.c_int(), raw.FPDF_LINK()
        while raw.FPDFLink_Enumerate(page, at, link):
            raw.FPDFLink_GetAnnotRect(link, box := raw.FS_RECTF())
            target = raw.FPDFDest_GetDestPageIndex(document, raw.FPDFLink_GetDest(document, link))
            middle = (box.top + box.bottom) / 2
            words = text.get_text_bounded(box.left + 0.5, middle - 2, box.right - 0.5, middle + 1)
            found.append((" ".join(words.split()), target))
        return found
