"""Finds the clocks that matter now: in the scene on the table, or anywhere in play."""

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.clocks import read as read_clock
from tablekeeper.engine.rules.core.reader import CampaignReader, ancestors
from tablekeeper.engine.rules.story import factions
from tablekeeper.engine.rules.story.scenes import in_play
from tablekeeper.engine.rules.story.views import Mission, MissionStatus


def clocks_in_play(reader: CampaignReader, scene: Record | None) -> list[Record]:
    """Return the scene's clocks, then its mission's and their factions', then the campaign's."""
    holders = [each.id for each in (scene, *ancestors(reader, scene))] if scene else []
    if mission := reader.find(scene.parent if scene else None):
        holders += [each.id for each in factions.of_mission(reader, mission)]
    clocks = reader.records(["clock"])
    return [clock for holder in (*holders, None) for clock in clocks if clock.parent == holder]


def clocks_to_tick(reader: CampaignReader) -> list[Record]:
    """Return the clocks in play that are not full."""
    return [each for each in clocks_in_play(reader, in_play(reader)) if not read_clock(each).full]


def live_clocks(reader: CampaignReader) -> list[Record]:
    """Return every clock but those of finished missions and their scenes."""
    return [
        clock
        for clock in reader.records(["clock"])
        if not any(
            each.kind == "mission" and Mission(each).status is MissionStatus.FINISHED
            for each in ancestors(reader, clock)
        )
    ]


def running_clocks(reader: CampaignReader) -> list[Record]:
    """Return the live clocks that have started, and are not yet full."""
    clocks = ((record, read_clock(record)) for record in live_clocks(reader))
    return [record for record, clock in clocks if clock.ticks and not clock.full]
