"""Finds or makes the places of a drafted mission."""

from collections.abc import Iterable

from tablekeeper.engine.actions import records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.generator import places, premise, sources
from tablekeeper.engine.generator.tables import Setting
from tablekeeper.engine.generator.writer import Writer
from tablekeeper.engine.rules.story.views import Located

_IN_TOWN: tuple[Setting, ...] = ("haunt", "site", "home")
_REUSED = 0.35


def settle(campaign: Campaign, writer: Writer, settings: Iterable[Setting]) -> list[str]:
    """Give each setting a place, note it among the facts, and return the places' ids.

    A haunt or a route may be one that the campaign has. New places in town go inside one of its
    regions.
    """
    regions = sources.regions(campaign, writer) if Located.feature in writer.system.features else []
    region, found = writer.random.choice(regions).id if regions else None, []
    for setting in settings:
        known = sources.settings(campaign, writer, setting) if setting in ("haunt", "route") else []
        if known and writer.random.random() < _REUSED:
            place = writer.random.choice(known).id
        else:
            name, parent = places.new_name(writer, setting), region if setting in _IN_TOWN else None
            values = places.values(writer, name)
            place = records.create(campaign, "lore", name, values, parent=parent, until_met=True)
        writer.facts[setting] = premise.link(campaign, campaign.get(place))
        found.append(place)
    return found
