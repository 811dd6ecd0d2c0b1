"""Notes: Markdown with [[links]]."""

import re
from functools import cache
from typing import Any

LINK = re.compile(
    r"\[\[(?P<name>[^\[\]|#\n]+)(?P<heading>#[^\[\]|\n]*)?(?:\|(?P<label>[^\[\]\n]*))?\]\]"
)


def plain(text: str) -> str:
    """Text with each link reduced to the words that it shows."""
    return LINK.sub(lambda link: (link["label"] or link["name"]).strip(), text)


def html(text: str) -> str:
    """Markdown as HTML that can load nothing: tags stay text, and pictures become their links."""
    return str(_markdown().render(text))


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    options = {"html": False, "breaks": True}
    return MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).disable("image")
