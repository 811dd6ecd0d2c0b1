"""Changing a campaign's settings and house rules."""

from tablekeeper.engine.actions import upkeep
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import settings
from tablekeeper.engine.text import quoted


def put(campaign: Campaign, key: str, raw: object) -> None:
    if (field := settings.find(campaign.system, key)) is None:
        raise Refusal(f"There is no setting {quoted(key)}.")
    with campaign.step(f"Change the setting “{field.title}”", f"setting.{key}"):
        campaign.store.settings.put(key, field.parse(raw))
        if key == "shapes":
            for pack in campaign.records(["pack"]):
                upkeep.settle(campaign, pack.id)
