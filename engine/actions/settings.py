"""Changing a campaign's settings and house rules."""

from tablekeeper.engine.actions import journal, upkeep
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import settings
from tablekeeper.engine.rules.records import Value
from tablekeeper.engine.text import quoted


def put(campaign: Campaign, key: str, raw: object) -> None:
    if (field := settings.find(campaign.system, key)) is None:
        raise Refusal(f"There is no setting {quoted(key)}.")
    value: Value = field.parse(raw)
    pool = field in campaign.system.pools
    label = f"Set {field.title} to {field.show(value) or 'nothing'}"
    with campaign.step(
        label if pool else f"Change the setting “{field.title}”", None if pool else f"setting.{key}"
    ):
        if pool and (before := settings.value(campaign, key)) != value:
            change = (
                f"{field.title} {field.show(before) or 'empty'} → {field.show(value) or 'empty'}"
            )
            journal.write(
                campaign, "note", {"text": change, **({"secret": True} if field.secret else {})}
            )
        campaign.store.settings.put(key, value)
        if key == "shapes":
            for pack in campaign.records(["pack"]):
                upkeep.settle(campaign, pack.id)
