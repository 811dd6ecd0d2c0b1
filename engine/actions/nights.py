"""Starts and ends a game night."""

from datetime import date

from msgspec.structs import replace

from tablekeeper.engine.actions import effects, journal, records, revealing
from tablekeeper.engine.base import limits
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.journal import NIGHTLY, SCENE_BEGUN
from tablekeeper.engine.rules.core.players import recap_lines
from tablekeeper.engine.rules.core.players.player_view import PlayerView
from tablekeeper.engine.rules.reports.recap import recap, sourced_recap
from tablekeeper.engine.rules.story import scenes
from tablekeeper.engine.rules.story.views import Mission, MissionStatus, Scene


def start(campaign: Campaign) -> int:
    with campaign.step("Start a game night") as step:
        if running := campaign.setting("night"):
            raise Refusal(f"Game night {running} is still running.")
        night = max(campaign.nights(), default=0) + 1
        campaign.store.settings.put("night", night)
        journal.write(campaign, "night", {"text": f"Game night {night} began"})
        with journal.explaining(campaign, step):
            effects.apply(campaign, "", list(campaign.system.hooks.night_begins(campaign)))
        for entry in (each for each in campaign.journal(night=night) if each.kind == "change"):
            campaign.store.journal.update(replace(entry, data={**entry.data, "key": NIGHTLY.key}))
        step.label = f"Start game night {night}"
    return night


def note_scene(campaign: Campaign) -> None:
    """Note, inside a step of play, that the scene on the table and its mission have begun.

    Putting a scene there is not enough, as the game master also looks ahead.
    """
    if scene := scenes.in_play(campaign):
        begin_scene(campaign, scene)


def begin_scene(campaign: Campaign, scene: Record) -> None:
    night = campaign.setting("night")
    if not night or Scene(scene).played:
        return
    revealing.bring_into_play(campaign, [scene.id])
    if not campaign.journal(1, night=night, record=scene.id):
        journal.event(campaign, scene.id, SCENE_BEGUN.text)
    if (mission := campaign.find(scene.parent)) and Mission(
        mission
    ).status is MissionStatus.PLANNED:
        records.write(campaign, mission.id, {"status": MissionStatus.RUNNING})


def end(campaign: Campaign) -> str:
    """End the night, and return the id of its recap."""
    with campaign.step("End the game night") as step:
        if not (night := campaign.setting("night")):
            raise Refusal("No game night is running.")
        journal.write(campaign, "night", {"text": f"Game night {night} ended"})
        campaign.store.settings.put("night", None)
        step.label, today = f"End game night {night}", date.today()
        lines = sourced_recap(PlayerView(campaign), night)
        sources = recap_lines.COMPLETE + recap_lines.encoded(lines)
        return records.create(
            campaign,
            "recap",
            f"Game night {night}, {today.day} {today:%B %Y}",
            {
                "night": night,
                "for_game_master": recap(campaign, night),
                "for_players": "\n".join(line.text for line in lines),
                "sources": sources if len(sources) <= limits.TEXT_LENGTH else "",
            },
        )
