"""Notes: Markdown with [[links]]."""

import re

LINK = re.compile(
    r"\[\[(?P<name>[^\[\]|#\n]+)(?P<heading>#[^\[\]|\n]*)?(?:\|(?P<label>[^\[\]\n]*))?\]\]"
)


def plain(text: str) -> str:
    """Text with each link reduced to the words that it shows."""
    return LINK.sub(lambda link: (link["label"] or link["name"]).strip(), text)
