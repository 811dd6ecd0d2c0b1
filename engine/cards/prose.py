"""Turns notes into blocks: what their Markdown means, without its marks."""

import re
from html.parser import HTMLParser

from msgspec.structs import replace

from tablekeeper.engine.cards.blocks import (
    DONE,
    TO_DO,
    Block,
    Columns,
    Heading,
    Paragraph,
    Rule,
    Span,
)
from tablekeeper.engine.model import markup

_SPACES = re.compile(r"[^\S\u00a0]+")
_MARKED = re.compile(r"[*_`\[<&\\|~]|^[^\S\n]*+(?:[-+>#=]|\d+[.)])", re.MULTILINE)
_BOXES = {markup.UNTICKED: TO_DO, markup.TICKED: DONE}
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_DEEPEST = 3


def blocks(text: str, label: str = "") -> list[Block]:
    """Return Markdown as blocks.

    The label runs into the first paragraph if that is a plain one, or else stands above it.
    """
    found: list[Block]
    if _MARKED.search(text):
        reader = _Reader()
        reader.feed(markup.html(text))
        reader.close()
        found = reader.found
    else:
        lines = (_SPACES.sub(" ", line).strip() for line in text.split("\n"))
        found = [Paragraph((Span(line),)) for line in lines if line]
    if not found and text.strip():  # such as a link definition, which Markdown shows as nothing
        found = [Paragraph((Span(" ".join(text.split())),))]
    if not label or not found:
        return found
    if isinstance(first := found[0], Paragraph) and not first.depth and not first.quoted:
        return [Paragraph((Span(f"{label} ", bold=True), *first.spans)), *found[1:]]
    return [Heading(label), *found]


def line(text: str) -> str:
    """Return the words alone, for a place that holds one line."""
    return " ".join(markup.plain(text).split())


def quotation(text: str) -> list[Block]:
    return [
        replace(block, quoted=True) if isinstance(block, Paragraph) else block
        for block in blocks(text)
    ]


class _Reader(HTMLParser):
    """Reads the HTML that the screen shows, so that paper and screen cannot disagree."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Block] = []
        self._open: list[str] = []
        self._spans: list[Span] = []
        self._counters: list[int | None] = []
        self._marker = ""
        self._address, self._link_start = "", 0
        self._rows: list[list[str]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("br", "hr", "ul", "ol", "blockquote"):
            self._flush()
        if tag == "hr":
            self.found.append(Rule())
        elif tag in ("ul", "ol"):
            self._counters.append(int(dict(attrs).get("start") or 1) if tag == "ol" else None)
        elif tag == "li":
            number = self._counters[-1]
            box = _BOXES.get(dict(attrs).get("class") or "")
            self._marker = box or ("•" if number is None else f"{number}.")
            self._counters[-1] = None if number is None else number + 1
        elif tag == "a":
            self._address = dict(attrs).get("href") or ""
            self._link_start = len(self._spans)
        elif tag == "tr":
            self._rows.append([])
        self._open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == "a" and self._address and self._address not in self._words(self._link_start):
            self.handle_data(f" ({self._address})")
        elif tag in ("td", "th"):
            self._rows[-1].append(self._words())
            self._spans = []
        elif tag == "table":
            head, *rows = map(tuple, self._rows)
            self.found.append(Columns(head if any(head) or not rows else (), tuple(rows)))
            self._rows = []
        elif tag in _HEADINGS:
            self.found.append(Heading(self._words()))
            self._spans = []
        elif tag in ("p", "li", "pre"):
            self._flush()
        elif tag in ("ul", "ol"):
            self._counters.pop()
        self._open.pop()

    def handle_data(self, data: str) -> None:
        looks = ("strong" in self._open, "em" in self._open, "s" in self._open)
        for number, part in enumerate(data.split("\n")):
            if number and "pre" in self._open:
                self._flush()
            if part:
                self._spans.append(Span(part.replace("\t", " "), *looks))

    def _words(self, start: int = 0) -> str:
        return "".join(span.text for span in self._spans[start:]).strip()

    def _flush(self) -> None:
        if self._words() or (self._spans and self._marker in (TO_DO, DONE)):
            depth = min(_DEEPEST, len(self._counters))
            self.found.append(
                Paragraph(tuple(self._spans), self._marker, depth, "blockquote" in self._open)
            )
            self._marker = ""
        self._spans = []
