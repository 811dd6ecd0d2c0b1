"""The journal: structured entries, and the sentences made from them when they are shown."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import clocks, markup
from tablekeeper.engine.rules.fields import Rows
from tablekeeper.engine.rules.records import Values, new_id
from tablekeeper.engine.rules.rolls import Played
from tablekeeper.engine.rules.table import Table
from tablekeeper.engine.text import listed, quoted

_MOST_COLUMNS = 4  # of a longer row, a line tells only the name


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


@dataclass(frozen=True, slots=True)
class Entry:
    """One line. `data` depends on `kind`:

    roll    a `Played`
    change  `field`, `before`, `after`, and the `reason` if there is one
    added   `field` and the `row` that was added to it
    note    `text`, a free line
    event   `text`, what happened to `record`; "{other}" in it stands for that record's name
    drawn   `text` from the random table `record`, the `total`, and the ids of all `tables` used
    night   `text`, that the game night began or ended

    `data` also keeps the `name` that `record` had, for when the record is gone, and the
    `mentions` that bind any links, and `whose` a pack was at the time. A roll may have a
    `narration`. A `secret` line is never shown to players.
    """

    kind: str
    data: Values
    record: str | None = None
    other: str | None = None
    """A second record that the entry is about."""
    cause: str | None = None
    """The entry of the roll that led to this one."""
    night: int | None = None
    at: datetime = field(default_factory=now)
    id: str = field(default_factory=new_id)

    @property
    def played(self) -> Played:
        return msgspec.convert(self.data, Played)


_SHAPES: dict[str, type] = {
    "roll": Played,
    "change": msgspec.defstruct("Change", [("field", str), ("before", int), ("after", int)]),
    "added": msgspec.defstruct("Added", [("field", str), ("row", dict)]),
    **dict.fromkeys(
        ("note", "event", "drawn", "night"), msgspec.defstruct("Words", [("text", str)])
    ),
}


class _Common(msgspec.Struct):
    name: str = ""
    whose: str = ""
    narration: str = ""
    mentions: dict[str, str | None] = msgspec.field(default_factory=dict)


def check(entry: Entry) -> None:
    """Refuse an entry from outside whose data does not suit its kind."""
    if entry.kind not in _SHAPES:
        raise Refusal(f"Its kind must be {listed(_SHAPES, 'or')}, not {quoted(entry.kind)}.")
    if not 0 <= (entry.night or 0) < 10**6:
        raise Refusal("Its night must be a small whole number.")
    try:
        msgspec.convert(entry.data, _Common)
        msgspec.convert(entry.data, _SHAPES[entry.kind])
    except msgspec.ValidationError as error:
        raise Refusal(f"Its data is wrong: {error}.") from None


class Span(NamedTuple):
    """A run of a sentence. With a `record`, it is that record's name."""

    text: str
    record: str | None = None


def sentence(table: Table, entry: Entry) -> tuple[Span, ...]:
    record = table.find(entry.record)
    name = Span(record.name, record.id) if record else Span(entry.data.get("name", ""))
    text = _WORDING.get(entry.kind, _note)(table, entry)
    if narration := entry.data.get("narration"):
        text += f". {narration}"
    spans = [name, Span(" ")] if name.text else []
    if entry.kind == "event":
        other = table.find(entry.other)
        before, joint, text = text.rpartition("{other}")
        spans += [Span(before), Span(other.name, other.id) if other else Span("something")] * bool(
            joint
        )
    start = 0
    for link in markup.LINK.finditer(text):
        target = table.find(entry.data.get("mentions", {}).get(markup.key(link)))
        shown = target.name if target and not link["label"] else markup.shown(link)
        spans += [Span(text[start : link.start()]), Span(shown, target.id if target else None)]
        start = link.end()
    return (*spans, Span(text[start:]))


def words(table: Table, entry: Entry) -> str:
    return "".join(span.text for span in sentence(table, entry))


def _roll(table: Table, entry: Entry) -> str:
    played = entry.played
    result = played.result
    faces = " ".join(die.shows if die.kept else f"({die.shows})" for die in result.dice[:20])
    faces += " …" if len(result.dice) > 20 else ""
    roll = table.system.rolls.get(played.roll)
    if roll is None:
        return f"{played.title} [{faces}]: {result.outcome}"
    outcome = roll.outcome(result.outcome).label.lower()
    again = ", after a reroll" if played.set_aside else ""
    thrown = "" if any(die.symbols is not None for die in result.dice) else f" [{faces}]"
    return f"{played.title}{thrown}, {result.detail.partition(':')[0]}: {outcome}{again}"


def _change(table: Table, entry: Entry) -> str:
    data, record = entry.data, table.find(entry.record)
    before, after = data["before"], data["after"]
    reason = f" ({data['reason']})" if data.get("reason") else ""
    if record and record.kind == "clock":
        clock = clocks.read(record)
        was, became = replace(clock, ticks=before), replace(clock, ticks=after)
        words = f"{was.state if clock.dice else before} → {became.state}"
        return words + (", full" if after == clock.length else "") + reason
    known = table.system.kind(record.kind).find_field(data["field"]) if record else None
    title = known.title if known else data["field"].replace("_", " ").capitalize()
    return f"{title} {before} → {after}{reason}"


def _added(table: Table, entry: Entry) -> str:
    record = table.find(entry.record)
    known = table.system.kind(record.kind).fields.get(entry.data["field"]) if record else None
    if isinstance(known, Rows) and known.badge:
        row = known.blank() | entry.data["row"]
        badge = next(each for each in known.columns if each.id == known.badge)
        return f"takes {row[known.columns[0].id]} {badge.show(row[badge.id])}".rstrip()
    if isinstance(known, Rows) and len(known.columns) > _MOST_COLUMNS:
        return f"takes {entry.data['row'].get(known.columns[0].id, '')}".rstrip()
    return "takes " + ", ".join(
        str(value) for value in entry.data["row"].values() if value and value is not True
    )


def _note(table: Table, entry: Entry) -> str:
    return str(entry.data.get("text", ""))


_WORDING: dict[str, Callable[[Table, Entry], str]] = {
    "roll": _roll,
    "change": _change,
    "added": _added,
    "drawn": lambda _, entry: f"[{entry.data.get('total', '')}]: {entry.data['text']}",
}
