"""Builds a record from a foreign file, without losing a value that does not fit."""

import re
from collections.abc import Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal, concerning
from tablekeeper.engine.base.text import counted, listed, quoted, slug
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.exchange.common import (
    cells,
    defaults,
    field_matching,
    html_text,
    long_names,
)
from tablekeeper.engine.exchange.common.bundle import OUTSIDE_ID, Bundle, PendingLink
from tablekeeper.engine.exchange.common.secrets import labels, passages
from tablekeeper.engine.exchange.common.secrets.passages import Passage, Split
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.fields import AnyField, Derived, Link, Number, Resource, Text
from tablekeeper.engine.model.record_header import VISIBILITY, parse_name, parse_tags
from tablekeeper.engine.model.records import Cell, Record, Value, Visibility, new_id
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear.packs import GEAR

PARENT = "parent"
BY_HAND = "set_by_hand"
_LONGEST_KEY = 60
_NOTHING: tuple[object, ...] = (None, "", [], {})
_UNCLOSED = "A comment or secret is not clearly closed, so all that follows is in its GM notes."


class RecordBuilder:
    """Builds one record. What no field takes is kept in its notes, with a warning.

    Secrets in any value go to the game master's notes. An `exported` record was written by
    Tablekeeper, so only its long texts are searched, and the rest is taken as it stands.
    """

    def __init__(
        self, campaign: Campaign, kind: str, name: str, place: str, *, exported: bool = False
    ) -> None:
        self._campaign = campaign
        self.kind = campaign.system.kind(kind)
        self.place = place
        self.exported = exported
        self.verbatim = False
        """Whether an exported record's long texts are taken as they stand too."""
        self.id = new_id()
        self.given: dict[str, Value] = {}
        self.tags: list[str] = []
        self.visibility: Visibility | None = None
        self.cells: frozenset[Cell] = frozenset()
        self.kept: list[str] = []
        """Lines for the notes that need no warning of their own."""
        self.unread: list[str] = []
        self.misfits: dict[str, str] = {}
        """Why a value was refused, by the key that it came under."""
        self.remarks: list[str] = []
        self.by_hand: list[str] = []
        """The derived values that stay as given, even where the rules give the same."""
        self.excerpt = ""
        """The source's own text for this record. With none, the preview lists what was `put`."""
        self.guesses: dict[str, str] = {}
        """See `Bundle.guesses`."""
        self.outside_id = ""
        """What the other tool knows it by, if importing it again should update it."""
        self._offered: list[tuple[str, object]] = []
        self._pending: dict[str, tuple[str, ...]] = {}
        self._secret: list[str] = []
        self._passages: list[str] = []
        self._why_hidden = self._label = ""
        name = name if exported else self.public(passages.split_marks(name))
        self.name = long_names.shortened(name := long_names.whole(name))
        if self.name != name:
            self.kept.append(name)
            self.remarks.append(long_names.WARNING)

    def put(self, key: str, raw: object) -> None:
        """Give a value to the field that `key` names, or else to the notes."""
        field = field_matching.field_for(self.kind, key)
        if field and (field.id not in self.given or (isinstance(field, Text) and field.long)):
            self.set(field, raw, key)
            if slug(key) not in (field.id, slug(field.title), *field.aliases):
                self.guesses[field.id] = f"from {quoted(key)}"
        elif raw not in _NOTHING:
            self.keep_unread(key, raw)

    def keep_unread(self, key: str, raw: object) -> None:
        """Keep a property in the notes or, if one nested in it is secret, in the GM's notes."""
        self._offered.append((key, raw))
        _, *nested = labels.properties(key, raw)
        for pair in nested:
            self.check_flag(*pair)
        secret = any(labels.is_label(name) for name, _ in nested)
        shown = cells.written(self._without_secrets(raw))
        public = self.kept if labels.hides(key, raw) else self.unread  # such a flag is understood
        (self._secret if secret else public).append(f"{key}: {shown}")

    def public(self, split: Split) -> str:
        """Return the public part of a text, and keep the rest for the game master."""
        self.keep_secret(split.secrets)
        return split.public

    def keep_secret(self, secrets: Iterable[Passage]) -> None:
        """Add passages to the game master's notes."""
        for passage in secrets:
            self._passages.append(passage.text if self.exported else html_text.tidied(passage.text))
            key, _, value = passage.text.partition(":")
            if labels.is_yes_or_no(value := value.strip(":* ")):
                self.check_flag(key, value)
            if passage.unclosed and _UNCLOSED not in self.remarks:
                self.remarks.append(_UNCLOSED)

    def hide(self, why: str) -> None:
        """Hide the record whatever its visibility says. `why` starts the warning's sentence."""
        self._why_hidden = self._why_hidden or why

    def check_flag(self, key: str, raw: object) -> None:
        """Hide the record if the property says so, as `gm_only: true` does."""
        if labels.hides(key, raw):
            self.hide(f"It has {quoted(f'{key}: {raw}')}")

    def check_labels(self, names: Iterable[str]) -> None:
        """Hide the record if a name, such as its folder's, says so and no visibility is given."""
        if label := next(filter(labels.is_label, names), None):
            self._label = self._label or label

    def set(self, field: AnyField, raw: object, key: str = "") -> None:
        if raw is None or (isinstance(field, Derived) and not field.formula):
            return
        self._offered.append((key or field.title, raw))
        if (
            field.secret
            and isinstance(field, Text)
            and not (self.exported and slug(key) == field.id)
        ):
            self.check_flag(key, raw)
            if labels.is_yes_or_no(raw) and labels.is_label(key):
                return
        if not field.secret:
            raw = self._public_value(field, raw)
        if isinstance(field, Link):
            self.tie(field.id, raw, many=field.many)
            return
        try:
            self._set(field, raw)
        except Refusal as refusal:
            if raw != "":
                self._misfit(key or field.title, raw, str(refusal), secret=field.secret)

    def tie(self, field_id: str, raw: object, *, many: bool = False) -> None:
        """Name the parent, or the records that a link leads to."""
        names = [cells.written(part) for part in raw] if isinstance(raw, list) else [str(raw)]
        if many and isinstance(raw, str):
            names = [link[0] for link in markup.links(raw)] or re.split(r"[;\n]", raw)
        self._pending[field_id] = tuple(filter(None, map(str.strip, names)))

    def tag(self, raw: object) -> None:
        try:
            self.tags += parse_tags(raw)
        except Refusal as refusal:
            self._misfit("tags", raw, str(refusal))

    def see(self, raw: object) -> None:
        """Set the visibility. A word that is not understood hides the record, to keep a secret."""
        try:
            given = Visibility(cells.parse(VISIBILITY, raw)) if raw not in _NOTHING else None
        except Refusal as refusal:
            given = Visibility.HIDDEN
            self._misfit("visibility", raw, f"{refusal} The record is hidden.")
        said = (given, self.visibility)
        self.visibility = next((each for each in reversed(Visibility) if each in said), None)

    def lie(self, raw: object) -> None:
        """Set an item's cells, from the text that `show_cells` writes."""
        pairs = re.findall(r"(\d{1,2})/(\d{1,2})", str(raw) if self.kind.id in GEAR else "")
        self.cells = frozenset(Cell(int(column), int(row)) for column, row in pairs)

    def finish(self, bundle: Bundle, *, misfits: bool = True, **parts: Value) -> Record:
        """Add the record to a bundle. `parts` are its other attributes, such as its parent."""
        with concerning(self.place):
            self.kept, self.unread = self._public_lines(self.kept), self._public_lines(self.unread)
            self._settle_visibility()
            name, tags = parse_name(self.name or "Unnamed"), parse_tags(self.tags)
            seen = self.visibility or Visibility.PUBLIC
            record = Record(self.kind.id, name, self.id, None, seen, {}, tags, self.cells)
            record = replace(record, values=self._values(record), **parts)
        if misfits:
            self.remarks += [f"{why} It is kept in its notes." for why in self.misfits.values()]
        if self.unread:
            more = len(self.unread) - 3
            shown = [*map(quoted, self.unread[:3]), *([f"{more:,} more"] if more > 0 else [])]
            self.remarks.append(f"{listed(shown)} not understood; kept in its notes.")
        bundle.warnings += [f"{self.place}: {remark}" for remark in self.remarks]
        bundle.records.append(record)
        bundle.excerpts[record.id] = self.excerpt or partial(_listed, self.name, self._offered)
        if self.guesses:
            bundle.guesses[record.id] = self.guesses
        if self.outside_id:
            changed = (key for key in ("notes", "gm_notes") if record[key])
            bundle.given[record.id] = {*self.given, *changed, *self._pending}
        bundle.ties += [
            PendingLink(record.id, key, names, self.place, self.exported)
            for key, names in self._pending.items()
            if names
        ]
        derived = (key for key in self.given if isinstance(self.kind.fields[key], Derived))
        if shown := [key for key in derived if key not in self.by_hand]:
            bundle.computed[record.id] = shown
        if self.visibility:
            bundle.visibility_given.add(record.id)
        if record.kind == "pack" and not {"columns", "rows"} & self.given.keys():
            bundle.unsized.add(record.id)
        if record.kind == "item" and not self.exported:
            bundle.unplaced.add(record.id)
        return record

    def _public_value(self, field: AnyField, raw: object) -> object:
        if not (isinstance(field, Text) and field.long):
            return self._without_secrets(raw)
        if self.exported and self.verbatim:
            return raw
        return self.public(passages.split(cells.written(raw)))

    def _without_secrets(self, raw: object) -> object:
        if self.exported:
            return raw
        if isinstance(raw, Mapping):
            return {key: self._without_secrets(part) for key, part in raw.items()}
        if isinstance(raw, list | tuple):
            return list(map(self._without_secrets, raw))
        return self.public(passages.split_value(raw)) if isinstance(raw, str) else raw

    def _public_lines(self, lines: list[str]) -> list[str]:
        """Return the lines for the notes, and keep those that are secret for the game master."""
        found = []
        for line in lines:
            key, colon, value = line.partition(": ")
            if colon and key not in self.misfits:
                self.check_flag(key, value)
            if colon and len(key) <= _LONGEST_KEY and labels.is_heading(key):
                self._secret.append(line)
            else:
                key, colon, value = self.public(passages.split_marks(line)).partition(": ")
                found.append(colon.join(self.public(passages.split_value(x)) for x in (key, value)))
        return list(filter(None, found))

    def _settle_visibility(self) -> None:
        if not self.exported:
            self.check_labels([self.name, *self.tags])
        if self._label and self.visibility is None:
            self.hide(f"It is marked {quoted(self._label)}")
        if self._why_hidden:
            self.visibility = Visibility.HIDDEN
            self.remarks.append(f"{self._why_hidden}, so it is hidden from the players.")

    def _set(self, field: AnyField, raw: object) -> None:
        if raw == "" and not (self.exported and field.initial()):
            return
        if isinstance(field, Resource) and (pair := re.fullmatch(r"(\d+) */ *(\d+)", str(raw))):
            if most := self.kind.fields.get(field.ceiling):
                self.given[most.id], raw = most.parse(pair[2]), pair[1]
        elif isinstance(field, Text) and field.long and not self.exported:
            text = html_text.tidied(cells.written(raw)).strip()
            raw = "\n\n".join(filter(None, [self.given.get(field.id), text]))
        self.given[field.id] = cells.parse(field, raw)

    def _misfit(self, key: str, raw: object, why: str, *, secret: bool = False) -> None:
        (self._secret if secret else self.kept).append(f"{key}: {cells.written(raw)}")
        self.misfits[key] = why

    def _values(self, record: Record) -> dict[str, Value]:
        usual = defaults.starts_from(self._campaign.system, self.kind, record.name)
        values = {**usual, **self.given}
        if self.outside_id and OUTSIDE_ID in self._campaign.system.features:
            values[OUTSIDE_ID] = self.outside_id
        for key in usual.keys() - self.given.keys() if usual is not self.kind.defaults else ():
            if usual[key] != self.kind.defaults[key]:
                self.guesses[key] = "from the library"
        defaults.fill_pools(self._campaign.system, self.kind, values, set(self.given))
        sheet = Sheet(self._campaign, replace(record, values=values))
        for field in map(self.kind.fields.__getitem__, self.given):
            if not isinstance(field, Number) or not field.ceiling:
                continue
            if values[field.id] > max(field.min, sheet[field.ceiling]):
                why = f"{field.title} cannot go above {sheet.cause(field.ceiling)}."
                self._misfit(field.title, values[field.id], why, secret=field.secret)
                values[field.id] = usual[field.id]
        if any(self._passages):
            texts = filter(None, [values["gm_notes"], *self._passages])
            values["gm_notes"] = self.kind.field("gm_notes").parse("\n\n".join(texts))
        for notes, lines in (("notes", self.kept + self.unread), ("gm_notes", self._secret)):
            if lines:
                values[notes] = self.kind.field(notes).parse(with_lines(values[notes], lines))
        return values


def _listed(name: str, offered: list[tuple[str, object]]) -> str:
    return "\n".join((name, *(f"{key}: {cells.written(raw)}" for key, raw in offered if raw != "")))


def with_lines(notes: str, lines: Iterable[str]) -> str:
    listing = "\n".join("- " + line.replace("\n", "\n  ") for line in lines)
    return "\n\n".join(filter(None, [notes, listing]))


def by_hand(sheet: Sheet) -> list[str]:
    fields = sheet.kind.fields.values()
    stored = sheet.record.values.get
    return [each.id for each in fields if isinstance(each, Derived) and stored(each.id) is not None]


def show_cells(record: Record) -> str:
    return " ".join(f"({column}/{row})" for column, row in sorted(record.cells))


def places(numbers: list[int]) -> str:
    """Return line numbers in words, such as "Lines 2, 3, 4 and 9 others"."""
    more = [counted(len(numbers) - 3, "other")] if len(numbers) > 4 else []
    shown = numbers[:3] if more else numbers
    return f"Line{'s' * (len(numbers) > 1)} {listed([*map(str, shown), *more])}"
