"""Writes in the journal."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.campaign import Campaign, Step
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.fields import Text
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.core.journal import DEED, Entry, Milestone, check
from tablekeeper.engine.rules.core.journal_text import words
from tablekeeper.engine.rules.gear import packs
from tablekeeper.engine.rules.story import timeline


def note(campaign: Campaign, text: str, *, secret: bool = False) -> None:
    """Add a free line. A secret one is never shown to players."""
    if not (text := Text(id="line").parse(text).strip()):
        raise Refusal("A journal line cannot be empty.")
    with campaign.step("Write in the journal"):
        write(campaign, "note", {"text": text, **({"secret": True} if secret else {})})


def narrate(campaign: Campaign, entry_id: str, text: str) -> None:
    """Give a roll a line of narration, or with no text take it away."""
    with campaign.step("Narrate a roll", f"{entry_id}.narration"):
        if (entry := campaign.entry(entry_id)) is None or entry.kind != "roll":
            raise Refusal("That roll is no longer in the journal.")
        data = {
            key: value for key, value in entry.data.items() if key not in ("narration", "mentions")
        }
        if text := Text(id="narration").parse(text).strip():
            data["narration"] = text
        campaign.store.journal.update(replace(entry, data=_bound(campaign, data)))


def set_secret(campaign: Campaign, entry_id: str, secret: bool) -> None:
    with campaign.step(
        "Hide a journal line from players" if secret else "Stop hiding a journal line"
    ):
        if entry := campaign.entry(entry_id):
            campaign.store.journal.update(replace(entry, data={**entry.data, "secret": secret}))


def event(
    campaign: Campaign, record: str, text: str, other: str | None = None, cause: str | None = None
) -> None:
    """Record what happened to a record, inside a step. "{other}" stands for the other's name."""
    write(campaign, "event", {"text": text}, record, other=other, cause=cause)


def milestone(campaign: Campaign, record: str, what: Milestone, text: str = "") -> None:
    """Record, inside a step, an event that rules look for later."""
    write(campaign, "event", {"text": text or what.text, "key": what.key}, record)


def in_play(campaign: Campaign, record: str, text: str) -> None:
    """Record an event during a game night. In prep it is only editing, and is not recorded."""
    if campaign.setting("night"):
        event(campaign, record, text)


@contextmanager
def explaining(campaign: Campaign, step: Step) -> Iterator[None]:
    """Tell the user, when the step is done, the lines that it wrote."""
    last = [entry.id for entry in campaign.journal(1)]
    yield
    new = list(takewhile(lambda entry: entry.id not in last, campaign.journal(12)))
    told = []
    for entry in (each for each in reversed(new) if not each.tells(DEED)):
        line, name = words(campaign, entry).rstrip("."), entry.data.get("name", "")
        if name and step.label.endswith(f" for {name}"):  # the label has said who it was
            line = line.removeprefix(name).lstrip(" ·")
            line = line[:1].upper() + line[1:]
        if not step.label.startswith(line):
            told.append(f"{line}.")
    step.notices[:0] = told


def _bound(campaign: Campaign, data: Values) -> Values:
    targets = {key: campaign.linked(None, key) for key in map(markup.key, markup.links(data))}
    mentions = {key: target and target.id for key, target in targets.items()} | data.get(
        "mentions", {}
    )
    return {**data, "mentions": mentions} if mentions else data


def write(
    campaign: Campaign,
    kind: str,
    data: Values,
    record: str | None = None,
    *,
    other: str | None = None,
    cause: str | None = None,
) -> Entry:
    """Add an entry to the step that is being made."""
    if record:
        subject = campaign.get(record)
        owner = packs.carrier_of(campaign, subject) if subject.kind in packs.GEAR else None
        whose = {"whose": owner.id} if owner and owner.id != other else {}
        data = {**data, "name": subject.name, **whose}
    if timeline.is_kept(campaign):
        data = {"when": timeline.now(campaign), **data}
    entry = Entry(kind, _bound(campaign, data), record, other, cause, campaign.setting("night"))
    check(entry)
    campaign.store.journal.add([entry])
    return entry


def changed(
    campaign: Campaign,
    record: str,
    field: str,
    before: int,
    *,
    reason: str = "",
    cause: str | None = None,
) -> None:
    """Record that a number has moved, if it has."""
    if (after := campaign.get(record)[field]) != before:
        data = {"field": field, "before": before, "after": after}
        write(
            campaign, "change", data | ({"reason": reason} if reason else {}), record, cause=cause
        )
