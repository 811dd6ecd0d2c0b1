"""Opens the undo step in which something is drafted."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.generator import premise
from tablekeeper.engine.generator.writer import Writer
from tablekeeper.engine.model.records import Record


@contextmanager
def drafting(
    campaign: Campaign, label: str, seed: int | None, *, fresh: bool = True
) -> Iterator[Writer]:
    """Open a step that tells its seed. A `fresh` writer avoids what was written lately."""
    with campaign.step(label) as step:
        if seed is None:
            seed = random.SystemRandom().randrange(10_000, 100_000)
        step.notices.append(f"Seed {seed}.")
        writer = Writer(campaign.system, seed, campaign.named)
        if fresh:
            writer.recent, writer.used = premise.recent(campaign), premise.used(campaign)
        yield writer


def of_kind(campaign: Campaign, record_id: str, kind: str) -> Record:
    if (record := campaign.get(record_id)).kind != kind:
        raise Refusal(f"{record.name} is not a {kind}.")
    return record
