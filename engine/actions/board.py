"""Builds a mission's board of scenes, routes and clues, and plays it."""

from collections.abc import Iterable, Mapping

from tablekeeper.engine.actions import effects, journal, nights, play, records
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.dice.sources import Die, RandomDice
from tablekeeper.engine.model.points import Point
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.reports import prep
from tablekeeper.engine.rules.story import board_layout, clues, graph
from tablekeeper.engine.rules.story.clues import UNNAMED_ROUTE
from tablekeeper.engine.rules.story.graph import Sort
from tablekeeper.engine.rules.story.views import Clue, OnBoard


def add_scene(campaign: Campaign, mission_id: str, at: Point | None = None, name: str = "") -> str:
    with campaign.step("Add a scene") as step:
        _hold_places(campaign, mission_id)
        values = {"board_place": str(at)} if at else {}
        made = records.create(campaign, "scene", name, values, parent=mission_id)
        step.label = f"Add {campaign.get(made).name}"
    return made


def place(campaign: Campaign, mission_id: str, places: Mapping[str, Point]) -> None:
    """Move some scenes on the board."""
    one = campaign.get(next(iter(places))).name if len(places) == 1 else ""
    with campaign.step(f"Move {one or counted(len(places), 'scene')}", " ".join(places) + ".place"):
        _hold_places(campaign, mission_id)
        _store(campaign, places)


def arrange(campaign: Campaign, mission_id: str) -> None:
    with campaign.step("Arrange the board"):
        web = graph.read(campaign, campaign.get(mission_id), chances=False)
        _store(campaign, board_layout.arranged(web))


def link(campaign: Campaign, sort: Sort, source_id: str, target_id: str, name: str = "") -> str:
    """Lead from one scene to another by a route or a free clue, and return its id."""
    source, target = campaign.get(source_id), campaign.get(target_id)
    with campaign.step(f"Lead from {source.name} to {target.name}") as step:
        if source_id == target_id:
            raise Refusal("A scene cannot lead to itself.")
        web = graph.read(campaign, campaign.find(source.parent), chances=False)
        if web.is_list and len(web.scenes) > 2:
            step.notices.append("The scenes now follow only their routes and clues.")
        _hold_places(campaign, source.parent)
        if sort is Sort.CLUE:
            return records.create(campaign, "clue", name, {"leads_to": target_id}, parent=source_id)
        values = {"to": target_id}
        return records.create(campaign, "route", name or UNNAMED_ROUTE, values, parent=source_id)


def route_in_order(campaign: Campaign, mission_id: str) -> None:
    """Give each scene a route to the next, unless something leads there from it already."""
    with campaign.step("Join the scenes in order"):
        web = graph.read(campaign, campaign.get(mission_id), chances=False)
        joined = {(it.scene, it.leads_to) for it in web.ways if it.sort is not Sort.NEXT}
        pairs = zip(web.scenes, web.scenes[1:], strict=False)
        if not (wanted := [(a.id, b.id) for a, b in pairs if (a.id, b.id) not in joined]):
            raise Refusal("Each scene leads to the next already.")
        _hold_places(campaign, mission_id)
        for source, target in wanted:
            records.create(campaign, "route", UNNAMED_ROUTE, {"to": target}, parent=source)


def convert(campaign: Campaign, way_id: str) -> str:
    """Turn a route into a clue, or a clue into a route, and return the new record's id."""
    old = campaign.get(way_id)
    kind, was, now = (
        ("clue", "to", "leads_to") if old.kind == "route" else ("route", "leads_to", "to")
    )
    with campaign.step(f"Make {old.name} a {kind}"):
        if kind == "route" and (Clue(old).reveals or not Clue(old).leads_to):
            raise Refusal("A route only leads to a scene. It reveals nothing.")
        values = {now: old[was], "notes": old["notes"], "gm_notes": old["gm_notes"]}
        name = clues.route_label(old)
        records.delete(campaign, [way_id])
        return records.create(campaign, kind, name, values, parent=old.parent)


def set_start(campaign: Campaign, scene_id: str, *, also: bool = False) -> None:
    """Make a scene the start or, with `also`, one more start."""
    scene = campaign.get(scene_id)
    with campaign.step(f"Start at {scene.name}"):
        web = graph.read(campaign, campaign.find(scene.parent), chances=False)
        for each in web.scenes:
            wanted = each.id == scene_id or (also and each.id in web.starts)
            if OnBoard(each).start != wanted:
                records.write(campaign, each.id, {"start": wanted})


def set_test(campaign: Campaign, clue_id: str, roll: Iterable[Values], chance: int = 100) -> None:
    """Put a clue behind a roll or a flat chance or, with neither, make it free."""
    with campaign.step(f"Change how {campaign.get(clue_id).name} is found"):
        records.write(campaign, clue_id, {"roll": list(roll), "chance": chance})


def reveal_new(campaign: Campaign, clue_id: str, mission_id: str, name: str) -> None:
    """Add a revelation, and have a clue reveal it."""
    with campaign.step(f"Have {campaign.get(clue_id).name} reveal “{name}”"):
        made = records.create(campaign, "revelation", name, parent=mission_id)
        records.write(campaign, clue_id, {"reveals": made})


def cure(campaign: Campaign, mission_id: str, problem: str, cure_id: str, answers: Values) -> None:
    """Take one of the cures that the prep check offers for the problem with this key."""
    with campaign.step("Mend the mission") as step:
        found = prep.everything(campaign, campaign.get(mission_id))
        cures = (offer for each in found if each.key == problem for offer in each.cures)
        offer, proposed = play.chosen(cures, cure_id, answers)
        _hold_places(campaign, mission_id)
        effects.apply(campaign, mission_id, proposed)
        step.label = offer.label


def find(campaign: Campaign, clue_id: str) -> None:
    """Have the party find a clue. The players may know of it from now on."""
    clue = campaign.get(clue_id)
    with campaign.step(f"Find {clue.name}") as step:
        if Clue(clue).found:
            raise Refusal(f"{clue.name} has been found already.")
        nights.note_scene(campaign)
        records.write(campaign, clue_id, {"found": True})
        if gains := clues.gain_words(campaign, clue):
            step.notices.insert(0, f"It {gains.replace(' · ', ' and ')}.")


def try_chance(campaign: Campaign, clue_id: str, seed: int | None = None) -> bool:
    """Roll d100 behind the screen for a clue with a flat chance, and return whether it is found."""
    clue = campaign.get(clue_id)
    with campaign.step(f"Roll for {clue.name}") as step:
        total = RandomDice(seed).throw(Die(100))
        words = f"d100 comes to {total}, against {Clue(clue).chance}"
        journal.write(campaign, "event", {"text": words, "secret": True, "dice": True}, clue_id)
        if found := total <= Clue(clue).chance:
            find(campaign, clue_id)
        step.notices.insert(0, f"{words}: {'found' if found else 'missed'}.")
    return found


def _hold_places(campaign: Campaign, mission_id: str | None) -> None:
    """Store the places that scenes were only given for now, so that a change moves none."""
    web = graph.read(campaign, campaign.find(mission_id), chances=False)
    _store(campaign, board_layout.places(campaign.system, web))


def _store(campaign: Campaign, places: Mapping[str, Point]) -> None:
    for scene in campaign.several(places):
        if OnBoard(scene).board_place != (written := str(places[scene.id])):
            campaign.store.records.set_values(scene, {"board_place": written})
