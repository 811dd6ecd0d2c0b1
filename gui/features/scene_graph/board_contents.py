"""Words a mission's scenes, routes and clues as the board's boxes and arrows."""

from collections.abc import Iterator, Mapping

from tablekeeper.engine.base.text import counted, percent
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import loot
from tablekeeper.engine.rules.combat.forecast import Forecast
from tablekeeper.engine.rules.core.journal import SCENE_PLAYED
from tablekeeper.engine.rules.story import board_layout, places, scenes
from tablekeeper.engine.rules.story.graph import Sort
from tablekeeper.engine.rules.story.views import Scene
from tablekeeper.gui.features.combat import fight_odds
from tablekeeper.gui.kit.graph.shapes import Edge, Node
from tablekeeper.gui.models.board import MissionGraph

LONG_SHOT = 1 / 3
"""A chance below this is marked."""
_ICONS = {
    "infiltration": "mdi:incognito",
    "negotiation": "mdi:forum",
    "pursuit": "mdi:run-fast",
    "extraction": "mdi:exit-run",
    "containment": "mdi:shield-alert",
    "defense": "mdi:sword-cross",
    "investigation": "mdi:magnify",
    "survival": "mdi:campfire",
}


def nodes(model: MissionGraph, fights: Mapping[str, Forecast]) -> Iterator[Node]:
    campaign, here = model.session.campaign, model.session.scene
    points = board_layout.places(campaign.system, model.graph)
    for scene in model.graph.scenes:
        chance, played = model.forecast.chances.get(scene.id), Scene(scene).played
        tone, icon = None, _ICONS.get(Scene(scene).type, "mdi:drama-masks")
        if played:
            state, icon = _when_played(model, scene), "mdi:check"
        elif here and here.id == scene.id:
            state, tone = "On the table now", "amber"
        elif chance is None:
            state = "Working it out…"
        else:
            state = f"Reached {model.chance_words(scene.id)}" if chance else "Cannot be reached"
            tone = "red" if chance < LONG_SHOT else None
        facts: tuple[str, str | None] = _facts(model, scene), "grey"
        if fight := fights.get(scene.id):
            words = f"{fight_odds.headline(fight)} · {loot.named(fight.lineup.foes)}"
            facts = words, fight_odds.tone(fight)
        lines = tuple(it for it in (facts, (state, tone)) if it[0])
        yield Node(scene.id, *points[scene.id], scene.name, icon, lines, tone, faded=played)


def edges(model: MissionGraph) -> Iterator[Edge]:
    here = model.session.scene
    been = {it.id for it in model.graph.scenes if Scene(it).played or it == here}
    for way in (each for each in model.graph.ways if each.leads_to):
        ends = way.id, way.scene, way.leads_to
        if way.sort is Sort.NEXT:
            yield Edge(*ends, faint=True)
        elif way.sort is Sort.ROUTE:
            taken = {way.scene, way.leads_to} <= been
            yield Edge(*ends, f"{'✓ ' * taken}{way.name}".strip(), tone="green" if taken else None)
        elif way.found:
            yield Edge(*ends, f"✓ {way.name}", tone="green")
        else:
            figure = percent(way.chance) if way.chance < 1 else ""
            yield Edge(*ends, way.name, figure, "red" if way.chance < LONG_SHOT else None, True)


def _facts(model: MissionGraph, scene: Record) -> str:
    campaign, ways = model.session.campaign, model.graph.leaving[scene.id]
    place, kind = places.of(campaign, scene), scenes.type_of(campaign.system, scene)
    cast = [each.name for each in campaign.several(Scene(scene).cast)]
    count = sum(way.sort is Sort.CLUE for way in ways)
    parts = (
        "Start" * (scene.id in model.graph.starts),
        counted(count, "clue") * bool(count),
        ", ".join(cast) or (place.name if place else kind.title if kind else ""),
    )
    return " · ".join(filter(None, parts))


def _when_played(model: MissionGraph, scene: Record) -> str:
    entries = model.session.campaign.journal(3, record=scene.id)
    night = next((each.night for each in entries if each.tells(SCENE_PLAYED)), None)
    return f"Played on night {night}" if night else "Played"
