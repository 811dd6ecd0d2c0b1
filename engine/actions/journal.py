"""Writing in the journal."""

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules.fields import Text
from tablekeeper.engine.rules.journal import Entry
from tablekeeper.engine.rules.records import Values


def note(campaign: Campaign, text: str) -> None:
    """Add a free line."""
    if not (text := Text(id="line").parse(text).strip()):
        raise Refusal("A journal line cannot be empty.")
    with campaign.step("Write in the journal"):
        write(campaign, "note", {"text": text})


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
        data = {**data, "name": campaign.get(record).name}
    entry = Entry(kind, data, record, other, cause, campaign.setting("night"))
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
