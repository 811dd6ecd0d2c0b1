"""Reading PDFs with PDFium, which shares no code with the painter."""

from contextlib import closing

import pypdfium2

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
        bounds = [each.get_bounds() for each in page.get_objects()]
        return [
            (left * MM, (page.get_height() - top) * MM, (right - left) * MM, (top - bottom) * MM)
            for left, bottom, right, top in bounds
        ]
