"""Edits to a note's Markdown: emphasis, the next item of a list, and a tick."""

import re
from typing import NamedTuple

from tablekeeper.engine.model import markup

BOLD, ITALIC = "**", "*"
_ITEM = re.compile(
    r"(?P<lead>[ \t>]*+)(?:(?P<bullet>[-+*])|(?P<number>[0-9]{1,9})(?P<stop>[.)]))"
    r"(?P<gap>[ \t]+)(?P<box>\[[ xX]\](?: +|$))?"
)
_LEAD = re.compile(rf"{_ITEM.pattern}|[ \t>]*+(?:#{{1,6}} +)?")
_RULE = re.compile(r" *([-*])(?: *\1){2,} *")
_FENCE = re.compile(r"^ *(?:```|~~~)", re.MULTILINE)
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_BOX = re.compile(r"\[([ xX])\]")


class Edit(NamedTuple):
    """What replaces a stretch of the text, and what is selected afterwards."""

    start: int
    end: int
    text: str
    selection: tuple[int, int]


def toggle_emphasis(text: str, start: int, end: int, mark: str) -> Edit:
    """Put `BOLD` or `ITALIC` around the selection or the word at the caret, or take it away.

    A link is taken whole. Several lines are marked one by one, after their bullets. Just before
    a closing mark, the caret only steps over it, so that typing goes on plain.
    """
    if start == end:
        return _step_out(text, start, mark) or _at_caret(text, start, mark)
    spans = _line_spans(text, *_widened(text, start, end))
    return _toggled(text, spans, mark) if spans else Edit(end, end, "", (start, end))


def continue_list(text: str, caret: int) -> Edit | None:
    """Return what Enter does in a list: start the next item, or end the list on an empty one."""
    start, end = _line(text, caret)
    item = _ITEM.match(text, start, end)
    if not item or caret < item.end() or _RULE.fullmatch(text, start, end):
        return None
    if len(_FENCE.findall(text, 0, start)) % 2:
        return None
    if not text[item.end() : end].strip():
        # Without an empty line, Markdown would join what comes next to the last item.
        gap = "\n" * bool(start and text[_line(text, start - 1)[0] : start].strip())
        return Edit(start, end, gap, (start + len(gap),) * 2)
    marker = item["bullet"] or f"{int(item['number']) + 1}{item['stop']}"
    made = f"\n{item['lead']}{marker}{item['gap']}" + "[ ] " * bool(item["box"])
    spaces = len(text[caret:end]) - len(text[caret:end].lstrip())
    return Edit(caret, caret + spaces, made, (caret + len(made),) * 2)


def toggle_tick(text: str, number: int) -> str:
    """Return the text with one of its tick boxes, counted from 0, ticked or cleared."""
    lines = text.split("\n")
    for at in markup.tick_lines(text)[number : number + 1]:
        lines[at] = _BOX.sub(lambda box: "[x]" if box[1] == " " else "[ ]", lines[at], count=1)
    return "\n".join(lines)


def _line(text: str, at: int) -> tuple[int, int]:
    end = text.find("\n", at)
    return text.rfind("\n", 0, at) + 1, len(text) if end < 0 else end


def _widened(text: str, start: int, end: int) -> tuple[int, int]:
    """Return the selection with any link that it cuts, or the link or word at a caret."""
    bounds = _line(text, start)[0], _line(text, end)[1]
    if start == end:
        found = (*markup.LINK.finditer(text, *bounds), *_WORD.finditer(text, *bounds))
        return next((it.span() for it in found if it.start() <= start <= it.end()), (start, end))
    for link in markup.LINK.finditer(text, *bounds):
        if link.start() < end and start < link.end():
            start, end = min(start, link.start()), max(end, link.end())
    return start, end


def _line_spans(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Return the words of each line of a stretch, without the bullet, spaces and stars around."""
    spans = []
    while start < end:
        line = _line(text, start)
        lead = _LEAD.match(text, *line)
        left, right = max(start, lead.end() if lead else start), min(end, line[1])
        part = text[left:right]
        inner = part.strip("* \t")
        if "*" in inner and not _is_one_run(part.strip(), inner):
            inner = part.strip()
        if inner:
            left += part.index(inner)
            spans.append((left, left + len(inner)))
        start = line[1] + 1
    return spans


def _is_one_run(part: str, inner: str) -> bool:
    """Return whether the stars at the two ends of `part` belong together."""
    before, _, after = part.partition(inner)
    return before == after and before not in re.findall(r"\*+", inner)


def _stars(text: str, start: int, end: int) -> int:
    """Return how many stars stand on both sides of a stretch."""
    before, after = text[max(0, start - 3) : start], text[end : end + 3]
    return min(len(before) - len(before.rstrip("*")), len(after) - len(after.lstrip("*")))


def _has(text: str, start: int, end: int, mark: str) -> bool:
    return _stars(text, start, end) in (len(mark), 3)


def _run_around(text: str, start: int, end: int, mark: str) -> tuple[int, int] | None:
    """Return the emphasised phrase of which a word is a part."""
    stars = re.escape(mark)
    pattern = re.compile(rf"(?<!\*){stars}(?![\s*])(.{{1,2000}}?)(?<![\s*]){stars}(?!\*)")
    runs = (run.span(1) for run in pattern.finditer(text, *_line(text, start)))
    return next((run for run in runs if run[0] <= start and end <= run[1]), None)


def _toggled(text: str, spans: list[tuple[int, int]], mark: str) -> Edit:
    """Mark every span or, if all are marked already, none."""
    size, marked = len(mark), [_has(text, *span, mark) for span in spans]
    first, last = spans[0][0] - size * marked[0], spans[-1][1] + size * marked[-1]
    made, reached, new = "", first, "" if all(marked) else mark
    for (left, right), has in zip(spans, marked, strict=True):
        made += text[reached : left - size * has] + new + text[left:right] + new
        reached = right + size * has
    return Edit(first, last, made, (first + len(new), first + len(made) - len(new)))


def _step_out(text: str, caret: int, mark: str) -> Edit | None:
    """Move past the mark that closes what is being typed. Markdown allows no space before it."""
    before = text[_line(text, caret)[0] : caret]
    words = before.rstrip(" ")
    opened = len(re.findall(rf"(?<!\*)(?:{re.escape(mark)}|\*\*\*)(?!\*)", words)) % 2
    if not opened or words.endswith("*") or not text.startswith(mark, caret):
        return None
    spaces, after = before[len(words) :], caret + len(mark)
    return Edit(caret - len(spaces), after, mark + spaces, (after, after))


def _at_caret(text: str, caret: int, mark: str) -> Edit:
    """Toggle the word or phrase at the caret. With none, open or take away a pair of marks."""
    size = len(mark)
    if _has(text, caret, caret, mark):
        return Edit(caret - size, caret + size, "", (caret - size,) * 2)
    closing = re.search(r"(?<=[^\s*])\*{1,3}\Z", text[max(0, caret - 4) : caret])
    inside = caret - len(closing[0]) if closing else caret
    span = _widened(text, inside, inside)
    if not _has(text, *span, mark):
        span = _run_around(text, *span, mark) or span
    if span[0] == span[1]:
        return Edit(caret, caret, mark * 2, (caret + size,) * 2)
    edit = _toggled(text, [span], mark)
    growth = len(edit.text) - (edit.end - edit.start)
    caret += growth if caret >= span[1] else growth // 2
    return edit._replace(selection=(caret, caret))
