"""Makes people, ties them to each other, and arranges the web of them."""

from collections.abc import Mapping

from tablekeeper.engine.actions import records
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.points import Point
from tablekeeper.engine.model.records import Visibility
from tablekeeper.engine.rules.story import relations
from tablekeeper.engine.rules.story.views import Faction, OnWeb, Person


def add_person(campaign: Campaign, name: str = "") -> str:
    """Add an NPC who has no stat block yet."""
    values = {"just_a_person": True} if Person.feature in campaign.system.features else {}
    return records.create(campaign, "npc", name, values)


def set_stat_block(campaign: Campaign, npc_id: str, wanted: bool) -> None:
    """Show an NPC's stat block, or put it away. Its numbers are kept either way."""
    name = campaign.get(npc_id).name
    with campaign.step(f"Give {name} a stat block" if wanted else f"Put away the stats of {name}"):
        records.write(campaign, npc_id, {"just_a_person": not wanted})


def tie(
    campaign: Campaign,
    source_id: str,
    label: str,
    target_id: str,
    *,
    known: bool = False,
    shown: Mapping[str, Point] | None = None,
) -> str:
    """Tie one to another. Unless the tie is `known`, it is hidden from the players.

    Those on the web keep the places where they are `shown`.
    """
    source, target, label = campaign.get(source_id), campaign.get(target_id), label.strip()
    with campaign.step(f"Tie {source.name} to {target.name}"):
        if source_id == target_id:
            raise Refusal("A tie needs two ends.")
        _store(campaign, shown or {})
        seen = Visibility.PUBLIC if known else Visibility.HIDDEN
        ends = {"from": source_id, "to": target_id}
        return records.create(campaign, "relation", label or "knows", ends, visibility=seen)


def reverse(campaign: Campaign, tie_id: str) -> None:
    old = campaign.get(tie_id)
    with campaign.step(f"Turn “{old.name}” round"):
        records.write(campaign, tie_id, {"from": old["to"], "to": old["from"]})


def set_member(campaign: Campaign, faction_id: str, member_id: str, member: bool = True) -> None:
    faction, name = campaign.get(faction_id), campaign.get(member_id).name
    with campaign.step(f"Have {name} {'join' if member else 'leave'} {faction.name}"):
        others = [it.id for it in campaign.several(Faction(faction).members) if it.id != member_id]
        records.write(campaign, faction_id, {"members": others + [member_id] * member})


def place(campaign: Campaign, places: Mapping[str, Point], shown: Mapping[str, Point]) -> None:
    """Move some on the web. The rest keep the places where they are `shown`."""
    one = campaign.get(next(iter(places))).name if len(places) == 1 else ""
    with campaign.step(f"Move {one or counted(len(places), 'record')}", " ".join(places) + ".web"):
        _store(campaign, {**shown, **places})


def arrange(campaign: Campaign) -> None:
    with campaign.step("Arrange the web"):
        _store(campaign, relations.arranged(relations.web(campaign)))


def take_off_web(campaign: Campaign, record_id: str) -> None:
    with campaign.step(f"Take {campaign.get(record_id).name} off the web"):
        records.write(campaign, record_id, {"web_place": ""})


def _store(campaign: Campaign, places: Mapping[str, Point]) -> None:
    for record in campaign.several(places):
        if OnWeb(record).web_place != (written := str(places[record.id])):
            campaign.store.records.set_values(record, {"web_place": written})
