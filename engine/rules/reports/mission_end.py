"""What finishing a mission will pay, and what it will leave undone."""

from collections.abc import Iterator
from typing import NamedTuple

from tablekeeper.engine.base.text import counted, listed
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.journal import SCENE_BEGUN
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.gear import items, money
from tablekeeper.engine.rules.story import graph, scenes, timeline
from tablekeeper.engine.rules.story.views import Mission, Objective, Scene

_MOST_NAMED = 8


class Share(NamedTuple):
    member: Record
    experience: int
    money: int


def shares(reader: CampaignReader, mission: Record) -> list[Share]:
    """Return what each of the party gets. Any odd coins go to the first of them."""
    party, rewards = scenes.party(reader, mission), Mission(mission)
    each, odd = divmod(rewards.money, len(party) or 1)
    return [
        Share(
            it,
            rewards.experience * ("experience" in it.values),
            (each + (n < odd)) * ("purse" in it.values),
        )
        for n, it in enumerate(party)
    ]


def payment(reader: CampaignReader, mission: Record) -> list[str]:
    """Return a line for each who is paid, and one for the stash."""
    if Mission(mission).paid:
        return ["Its rewards have been paid already."]
    lines = []
    for member, experience, coins in shares(reader, mission):
        parts = (
            f"{experience:,} experience" * bool(experience),
            money.worded(reader.system, coins * 100) * bool(coins),
        )
        lines += [f"{member.name} gets {listed(filter(None, parts))}."] if any(parts) else []
    if things := scenes.of(reader, mission.id, "item"):
        lines.append(f"The stash gets {listed(map(items.counted_name, things))}.")
    return lines or ["It has no rewards."]


def under_way(reader: CampaignReader, mission: Record) -> list[Record]:
    """Return the scenes that were begun and not ended, which finishing counts as played."""
    open_ = (each for each in scenes.of(reader, mission.id) if not Scene(each).played)
    return [it for it in open_ if any(e.tells(SCENE_BEGUN) for e in reader.journal(record=it.id))]


def left_undone(reader: CampaignReader, mission: Record) -> Iterator[str]:
    web = graph.read(reader, mission, chances=False)
    aims, begun = scenes.of(reader, mission.id, "objective"), under_way(reader, mission)
    events = scenes.of(reader, mission.id, "event") if timeline.available(reader.system) else ()
    for title, records in (
        ("Unplayed", [it for it in web.scenes if not Scene(it).played and it not in begun]),
        ("Not achieved", [each for each in aims if not Objective(each).done]),
        ("Not learned", [each for each in web.revelations if each.id not in web.given]),
        ("Will not now happen", [each for each in events if not timeline.beat_of(each).state]),
    ):
        names = [each.name for each in records[:_MOST_NAMED]]
        more = [counted(len(records) - _MOST_NAMED, "other")] * (len(records) > _MOST_NAMED)
        if names:
            yield f"{title}: {'; '.join(names + more)}."
