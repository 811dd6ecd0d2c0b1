"""The blocks for clues, revelations, events, ties and places."""

from collections.abc import Callable, Iterator

from tablekeeper.engine.base.text import counted
from tablekeeper.engine.cards import blocks as paper
from tablekeeper.engine.cards import prose
from tablekeeper.engine.cards.blocks import Block, dotted, labelled
from tablekeeper.engine.model.records import Record, Visibility
from tablekeeper.engine.rules.core.reader import CampaignReader, ancestors
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import clues, factions, graph, places, relations, timeline
from tablekeeper.engine.rules.story.views import Clue, Route


def clue_line(reader: CampaignReader, clue: Record) -> Block:
    """Return a clue with a box to tick: how it is found, what is found, and what that gives."""
    test = ""
    if "roll" in clue.values:  # the players' view does not say how
        test = clues.test_words(reader.system, clue, clues.best_attempt(reader, clue))
    said, meant = (prose.line(clue.values.get(key, "")) for key in ("notes", "gm_notes"))
    text = dotted(test, said, clues.gain_words(reader, clue), meant and f"GM: {meant}")
    return labelled(clue.name, text, paper.DONE if Clue(clue).found else paper.TO_DO)


def leads(sheet: Sheet) -> Iterator[Block]:
    reader = sheet.reader
    yield from (clue_line(reader, clue) for clue in clues.of(reader, sheet.record.id))
    for route in clues.of(reader, sheet.record.id, "route"):
        if target := reader.find(next(iter(Route(route).to), None)):
            told = clues.route_label(route), prose.line(route.values.get("gm_notes", ""))
            yield labelled(f"To {target.name}", dotted(*told), "→")


def revelations(sheet: Sheet) -> Iterator[Block]:
    web = graph.read(sheet.reader, sheet.record, chances=False)
    for each in web.revelations:
        found = web.clues_for(each.id)
        where = "; ".join(f"{way.name} ({web.names[way.scene]})" for way in found)
        text = f"{counted(len(found), 'clue')}: {where}" if found else ""
        yield labelled(each.name, text, paper.DONE if each.id in web.given else paper.TO_DO)


def events(sheet: Sheet) -> Iterator[Block]:
    return (beat_line(sheet.reader, beat) for beat in timeline.beats(sheet.reader, sheet.record))


def beat_line(reader: CampaignReader, beat: timeline.Beat, *more: str) -> Block:
    """Return an event or a clock's tick after its time, with a box to tick."""
    told = "" if beat.tick else beat.record.values.get("notes", "")
    text = dotted(prose.line(beat.words), beat.state, prose.line(told), *more)
    when = timeline.when_words(reader, beat.minutes, near=False)
    return labelled(when, text, paper.DONE if beat.state else paper.TO_DO)


def ties(sheet: Sheet) -> Iterator[Block]:
    """Yield a line for each tie. A character's card is its player's, so it has no secret one."""
    me = sheet.record
    for tie in relations.with_factions(sheet.reader, me):
        other = tie.other(me.id)
        secret = tie.hidden or not tie.stored or other.visibility is not Visibility.PUBLIC
        if not (secret and me.kind == "character"):
            words = tie.words(me.id)
            yield labelled("", words[:1].upper() + words[1:], "•")


def place(sheet: Sheet) -> Iterator[Block]:
    reader, me = sheet.reader, sheet.record
    groups = {
        "Inside": ancestors(reader, me),
        "Within it": places.within(reader, me.id),
        "People": [each for each in places.here(reader, me.id) if each.kind != "scene"],
    }
    for title, found in groups.items():
        if found:
            yield labelled(title, ", ".join(each.name for each in found))


def faction_lines(reader: CampaignReader, mission: Record) -> Iterator[Block]:
    for faction in factions.of_mission(reader, mission):
        yield labelled(faction.name, prose.line(factions.summary(reader, faction)), "•")


BY_STYLE: dict[str, Callable[[Sheet], Iterator[Block]]] = {
    "leads": leads,
    "revelations": revelations,
    "events": events,
    "ties": ties,
    "place": place,
}
