"""Ticks clocks."""

from tablekeeper.engine.actions import journal
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model import markup
from tablekeeper.engine.rules.core import clocks
from tablekeeper.engine.rules.story import timeline


def tick(campaign: Campaign, clock_id: str, by: int = 1, cause: str | None = None) -> None:
    """Advance a clock, or with a negative `by` turn it back, stopping at its ends."""
    name = campaign.get(clock_id).name
    with campaign.step(f"{'Tick' if by > 0 else 'Turn back'} {name}") as step:
        record = campaign.get(clock_id)
        if record.kind != "clock":
            raise Refusal(f"{name} is not a clock.")
        clock = clocks.read(record)
        ticks = max(0, min(clock.length, clock.ticks + by))
        if by and ticks == clock.ticks:
            raise Refusal(f"{name} is already {'full' if by > 0 else 'empty'}.")
        campaign.store.records.set_values(record, {clock.field: ticks})
        journal.changed(campaign, clock_id, clock.field, clock.ticks, cause=cause)
        for number in range(clock.ticks + 1, ticks + 1):
            if happens := timeline.at_tick(campaign.system, record, number):
                said = {"text": f"moves on: {happens}", "secret": True}
                journal.write(campaign, "event", said, clock_id, cause=cause)
                step.notices.append(markup.plain(happens).rstrip(".") + ".")
        if by and ticks == clock.length:
            if then := clock.when_full:
                said = {"text": f"fills: {then}", "secret": True}
                journal.write(campaign, "event", said, clock_id, cause=cause)
            step.notices.append(f"{name} is full{f': {then}' if then else '.'}")
