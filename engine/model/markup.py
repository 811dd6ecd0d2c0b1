"""Notes: Markdown with [[links]].

A link is `[[Name]]`, `[[Name|label]]` or `[[Name#Heading]]`. Where records share a name,
`[[Name^2]]` is the second of them. Once written, a link is bound to its record (`Record.mentions`),
so it survives a rename and the arrival of a namesake.
"""

import html as entities
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from tablekeeper.engine.base.text import fold
from tablekeeper.engine.model.records import Value

LINK = re.compile(
    r"\[\[ *+(?P<name>[^\[\]|#\s][^\[\]|#\n]*+)(?P<heading>#[^\[\]|\n]*+)?"
    r"(?:\|(?P<label>[^\[\]\n]*))?\]\]"
)
Link = re.Match[str]
Resolve = Callable[[str], str | None]
"""Gives the id of the record that a link's key means."""
_LISTS = (list, tuple)
_HOLDERS = (dict, list, tuple, Mapping)  # the test for the last is slow


def key(link: Link) -> str:
    return fold(link["name"])


def split(written: str) -> tuple[str, int]:
    """Return the name in a link, and which of the records with that name it means."""
    name, mark, which = written.strip().rpartition("^")
    numbered = mark and re.fullmatch(r"[1-9]\d{0,5}", which)
    return (name.rstrip(), int(which)) if numbered else (written.strip(), 1)


def writable(name: str, which: int = 1) -> str:
    """Return a record's name as it can stand in a link."""
    safe = " ".join(re.sub(r"[\[\]|#^]", " ", name).split()) or "link"
    return f"{safe}^{which}" if which > 1 else safe


def shown(link: Link) -> str:
    return (link["label"] or "").strip() or split(link["name"])[0]


def plain(text: str) -> str:
    """Return the text with each link reduced to the words that it shows."""
    return LINK.sub(shown, text) if "[[" in text else text


def strings(value: Value) -> Iterator[str]:
    """Yield every piece of text in a value, however deep."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, _HOLDERS):
        for part in value if isinstance(value, _LISTS) else value.values():
            if isinstance(part, str):
                yield part
            elif part and not isinstance(part, int):
                yield from strings(part)


def links(value: Value) -> Iterator[Link]:
    return (link for text in strings(value) if "[[" in text for link in LINK.finditer(text))


def rewritten(value: Value, rewrite: Callable[[Link], str]) -> Value:
    """Return the value with every link in it replaced."""
    if isinstance(value, str):
        return LINK.sub(rewrite, value) if "[[" in value else value
    if isinstance(value, Mapping):
        return {name: rewritten(part, rewrite) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return tuple(rewritten(part, rewrite) for part in value)
    return value


_PLAIN = re.compile(r"[^\W\d_](?:[^\W_]|[ ,.;:'’?!()-])*+(?<! )")
_LAZY_LINES = 30
_TICK_BOX = re.compile(r"\[([ xX])\](?:[ \t]+|$|(?=\n))")
TICKED, UNTICKED = "checked", "unchecked"
"""The classes of a list item that has a tick box. Qt draws the box for these names."""


def html(text: str, resolve: Resolve | None = None, *, breaks: bool = True) -> str:
    """Return markdown as HTML that can load nothing: tags stay text, and pictures become their
    links.

    A link leads to `record:ID`, or to `missing:NAME` with the class "missing". Without `resolve`
    it is only its words. With `breaks`, as in notes, the end of a line is kept.
    """
    if _PLAIN.fullmatch(LINK.sub("a", text)):  # most fields, which then need not load the parser
        return f"<p>{LINK.sub(lambda link: _anchor(link, resolve), text)}</p>\n"
    return str(_markdown(breaks).render(text, {"resolve": resolve}))


def unmarked(text: str) -> str:
    """Return the words that a note shows, with a line for each of its lines, items and cells."""
    text = plain(text)
    if _PLAIN.fullmatch(text):
        return text
    parts = []
    for block in _markdown().parse(text):
        for token in [block] if block.children is None else block.children:
            parts.append("\n" if token.type.endswith("break") else token.content)
        parts.append("\n")
    lines = (" ".join(line.split()) for line in "".join(parts).split("\n"))
    return "\n".join(filter(None, lines))


def tick_lines(text: str) -> list[int]:
    """Return the number of the line on which each tick box stands, from 0."""
    return [each.meta["tick"] for each in _markdown().parse(text) if "tick" in each.meta]


def _read_tick_boxes(state: Any) -> None:
    """Turn the `[ ]` or `[x]` that begins a list item into the item's class."""
    tokens = state.tokens
    for item, paragraph, words in zip(tokens, tokens[1:], tokens[2:], strict=False):
        begins_item = (item.type, paragraph.type) == ("list_item_open", "paragraph_open")
        if begins_item and (box := _TICK_BOX.match(words.content)):
            item.attrSet("class", UNTICKED if box[1] == " " else TICKED)
            item.meta["tick"] = words.map[0]
            words.content = words.content[box.end() :].lstrip() or "&nbsp;"  # Qt drops an empty one


def _read_link(state: Any, silent: bool) -> bool:
    if (link := LINK.match(state.src, state.pos, state.posMax)) is None:
        return False
    if not silent:
        state.push("wiki_link", "", 0).meta = {"link": link}
    state.pos = link.end()
    return True


def _ends_long_quotation(state: Any, line: int, end: int, silent: bool) -> bool:
    """End a long quotation at a line that has no `>`.

    The parser may otherwise read to the end of the text again for each quotation in it.
    """
    return silent and line - int(state.line) > _LAZY_LINES


def _write_link(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    return _anchor(tokens[index].meta["link"], env["resolve"])


def _anchor(link: Link, resolve: Resolve | None) -> str:
    words = entities.escape(shown(link))
    if resolve is None:
        return words
    if target := resolve(key(link)):
        return f'<a href="record:{target}">{words}</a>'
    return (
        f'<a class="missing" href="missing:{entities.escape(split(link["name"])[0])}">{words}</a>'
    )


@cache
def _markdown(breaks: bool = True) -> Any:
    from markdown_it import MarkdownIt

    options = {"html": False, "breaks": breaks}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).disable("image")
    parser.inline.ruler.before("link", "wiki_link", _read_link)
    parser.block.ruler.push("long_quotation", _ends_long_quotation, {"alt": ["blockquote"]})
    parser.core.ruler.after("block", "tick_boxes", _read_tick_boxes)
    parser.add_render_rule("wiki_link", _write_link)
    return parser
