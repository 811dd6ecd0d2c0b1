"""Drafts a scene, and finds it a place among a mission's others."""

from tablekeeper.engine.actions import records
from tablekeeper.engine.actions.drafts import holdings, locations, steps, ways
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.generator import beats, premise, webs
from tablekeeper.engine.generator.tables import Beat
from tablekeeper.engine.generator.writer import Writer
from tablekeeper.engine.model.records import Record, Value
from tablekeeper.engine.rules.story import graph, places
from tablekeeper.engine.rules.story.graph import Graph
from tablekeeper.engine.rules.story.views import Located, Mission, Scene


def scene(campaign: Campaign, mission_id: str, seed: int | None = None) -> str:
    """Draft one more scene for any mission: at the end of a list, or as a side path of a web."""
    with steps.drafting(campaign, "Draft a scene", seed) as writer:
        host = steps.of_kind(campaign, mission_id, "mission")
        writer.facts, web = premise.read(campaign, host), graph.read(campaign, host)
        beat = beats.another(writer, web.scenes, beats.CLOSING if web.is_list else beats.ASIDE)
        if "plot" in writer.facts and beat.at not in writer.facts:
            _add_setting(campaign, writer, host, beat)
        made = add(campaign, writer, host, beat)
        if not web.is_list:
            _join(campaign, writer, web, made, beat)
    return made


def add(campaign: Campaign, writer: Writer, host: Record, beat: Beat) -> str:
    values = beats.values(writer, beat) | location(campaign, writer, beat)
    values["cast"] = premise.cast(campaign, writer.facts, beat)
    made = records.create(campaign, "scene", writer.title(beat.name), values, parent=host.id)
    holdings.set_clock(campaign, campaign.get(made), *beats.clock(writer, beat))
    return made


def location(campaign: Campaign, writer: Writer, beat: Beat) -> dict[str, Value]:
    """Return the value that puts a scene at its beat's place, if it can have one."""
    place = premise.record_of(campaign, writer.facts, beat.at)
    if place is None or Located.feature not in campaign.system.features:
        return {}
    return {"location": place.id} if places.is_place(place) else {}


def _add_setting(campaign: Campaign, writer: Writer, host: Record, beat: Beat) -> None:
    kept = [each.id for each in campaign.several(Mission(host).locations)]
    added = locations.settle(campaign, writer, [beat.at])
    rows = [dict(row) for row in host["premise"] if row["name"] != beat.at]
    rows += premise.rows({beat.at: writer.facts[beat.at]})
    records.write(
        campaign, host.id, {"locations": list(dict.fromkeys(kept + added)), "premise": rows}
    )


def _join(campaign: Campaign, writer: Writer, web: Graph, scene_id: str, beat: Beat) -> None:
    """Lead to a new scene from where the party has got to, and from it back into the web."""
    played = [each.id for each in web.scenes if Scene(each).played]
    source = (played or web.starts[:1])[-1]
    ways.add_route(campaign, source, scene_id, webs.route_name(writer, beat))
    ahead = ((it, beats.recognised(writer, it)) for it in web.scenes if it.id not in played)
    for target, known in ahead:
        if known and known.stage == "door" and target.id != source:
            ways.add_route(campaign, scene_id, target.id, webs.route_name(writer, known))
            return
    ways.add_route(campaign, scene_id, source, "Back the same way")
