"""Brings a deleted record back, whatever has happened since."""

from tablekeeper.engine.actions import consistency
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.gear import packs

_STAND_ALONE = (*packs.GEAR, "clock", "lore", "event", "map")


def empty(campaign: Campaign) -> None:
    """Delete for good all that is in the trash. Like any step, it can be undone."""
    with campaign.step("Empty the trash") as step:
        if not (gone := campaign.trashed()):
            raise Refusal("The trash is already empty.")
        campaign.store.trash.empty()
        step.label += f" of {counted(sum(1 + each.contents for each in gone), 'record')}"


def restore(campaign: Campaign, record_id: str) -> None:
    """Bring a record back with all that it held. The links to it and from it work again."""
    with campaign.step("Bring back a record") as step:
        gone = next((each for each in campaign.trashed() if each.id == record_id), None)
        if gone is None:
            raise Refusal("That record is no longer in the trash.")
        step.label = f"Bring back {gone.name}"
        homeless = bool(gone.parent) and campaign.find(gone.parent) is None
        if homeless and gone.kind not in _STAND_ALONE:
            raise Refusal(
                f"{gone.name} was in {gone.holder}, which is in the trash too. "
                "Bring that back first."
            )
        campaign.store.trash.restore(record_id)
        if homeless:
            campaign.store.records.place({record_id: (None, frozenset())})
            where = "in the party's stash" if gone.kind in packs.GEAR else "on its own"
            step.notices.append(f"{gone.holder} is in the trash, so it is {where}.")
        if gone.kind == "pack":  # a Pocket that an import replaced is one too many
            campaign.store.records.set_values(campaign.get(record_id), {"fixed": False})
        consistency.settle(campaign, record_id)
        campaign.store.mentions.adopt()
