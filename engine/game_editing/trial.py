"""A throwaway campaign of the game being edited, with a character and a foe to try it on."""

from contextlib import suppress
from pathlib import Path

from tablekeeper.engine.actions import gear, records
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Values, Visibility
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.systems.own_games import rehearsal

NAMES = {"character": "Sample character", "npc": "Sample foe", "item": "Sample item"}


def names(system: System) -> dict[str, str]:
    """Return the samples' names, in the game's own words for their kinds."""
    own = (system.kinds[key] for key in NAMES)
    return NAMES | {it.id: f"Sample {it.noun}" for it in own if it.label.lower() != it.id}


def create(path: Path, system: System, before: Campaign | None) -> Campaign:
    """Return the campaign. What was typed in the one before stays, where it still fits."""
    campaign = Campaign.create(path, system)
    with campaign.step("Samples"):
        for kind_id, name in names(system).items():
            kind, typed = system.kinds[kind_id], _typed(before, kind_id)
            if kind_id == "item":
                made = gear.add(campaign, kind_id, name, {}, None)
            else:
                made = records.create(campaign, kind_id, name, visibility=Visibility.PUBLIC)
            values = {
                key: it
                for key, it in rehearsal.sample(system, kind).items()
                if it != kind.defaults[key]
            }
            for field in kind.fields.values():
                if (
                    value := typed.get(field.id, values.get(field.id))
                ) is not None and not field.unseen:
                    with suppress(Refusal):
                        records.write(
                            campaign, made, {field.id: campaign.sheet(made).checked(field, value)}
                        )
        scene = records.create(
            campaign, "scene", "Trial", parent=records.create(campaign, "mission", "Trial")
        )
        records.write(campaign, scene, {"cast": [sample_id(campaign, "npc")]})
    campaign.remember("scene", scene, later=True)
    return campaign


def sample_id(campaign: Campaign, kind_id: str) -> str | None:
    return next((each.id for each in campaign.records([kind_id])), None)


def _typed(campaign: Campaign | None, kind_id: str) -> Values:
    if campaign is None or not (found := campaign.records([kind_id])):
        return {}
    usual = rehearsal.sample(campaign.system, campaign.system.kinds[kind_id])
    return {key: it for key, it in found[0].values.items() if it != usual.get(key)}
