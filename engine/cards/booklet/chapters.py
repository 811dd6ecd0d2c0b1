"""Puts a whole mission together as a booklet: its chapters, in their order."""

from collections.abc import Iterable, Iterator

from tablekeeper.engine.base.text import counted, fold
from tablekeeper.engine.cards import (
    content,
    map_sheets,
    mission_contents,
    page_links,
    prose,
    running_aids,
    story_blocks,
    table_pieces,
)
from tablekeeper.engine.cards.blocks import dotted, labelled
from tablekeeper.engine.cards.booklet import lore as booklet_lore
from tablekeeper.engine.cards.booklet import sections as booklet_sections
from tablekeeper.engine.cards.booklet.people import Cast
from tablekeeper.engine.cards.booklet.scenes import Scenes
from tablekeeper.engine.cards.booklet.sections import naming, under
from tablekeeper.engine.cards.booklet_blocks import Anchor, Booklet, Boxed, Chapter, Item, Title
from tablekeeper.engine.cards.field_blocks import PrintMode
from tablekeeper.engine.cards.mission_contents import Contents
from tablekeeper.engine.model.pictures import Crop
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.players.player_view import PlayerView
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import factions, scenes, timeline
from tablekeeper.engine.rules.story.views import Mission

_TOLD = (
    *("brief", "notes", "gm_notes", "who_and_where", "mission_factions", "clocks"),
    *("reward_items", "mission_revelations", "held_events", "wandering_check"),
)


def booklet(sheet: Sheet, mode: PrintMode, campaign_name: str) -> Booklet:
    """Return a mission's booklet. A chapter that has nothing in it is left out."""
    plain, mode = sheet.reader, mode._replace(full=True)
    reader, for_players = page_links.LinkingReader(plain), isinstance(plain, PlayerView)
    mission = reader.find(sheet.record.id) or sheet.record
    contents = mission_contents.with_people_around(reader, mission_contents.gather(reader, mission))
    story, cast = Scenes(reader, contents, mode), Cast(reader, contents, mode)
    lore = contents.of_kind("lore", "card")
    handouts = [each for each in lore if table_pieces.is_prop(each)]
    sides = [each for each in lore if factions.is_faction(each)]

    def entries(records: Iterable[Record]) -> Iterator[Item]:
        return (it for each in records for it in booklet_lore.lore(reader, each, mode))

    board, clue_list = list(story.board()), list(story.clue_list())
    leads = "The board and the clues" if board and clue_list else "The board" if board else "Clues"
    if brief := list(_brief(Sheet(reader, mission), contents, mode, handouts)):
        goals = scenes.of(reader, mission.id, "objective")
        brief.insert(0, Anchor((mission.id, *(each.id for each in goals))))
    chapters: dict[str, Iterable[Item]] = {
        "The brief": brief,
        "Timeline": _timeline(Sheet(reader, mission)),
        leads: [*board, *clue_list],
        "Maps": _maps(plain, contents),
        "Scenes": story.in_full(cast),
        "People": cast.people(),
        "Other stat blocks": cast.others(),
        "Factions": entries(sides),
        "Places and lore": entries(it for it in lore if it not in (*handouts, *sides)),
        "Treasure": booklet_lore.treasure(reader, contents),
        "Tables": (
            it
            for each in contents.of_kind("table")
            for it in booklet_lore.table(reader, each, mission, None if for_players else cast)
        ),
        "Clocks": (
            it for each in contents.wider_clocks for it in booklet_lore.clock(reader, each, mode)
        ),
        "Handouts": _handouts(plain, handouts),
    }
    made = [Chapter(title, tuple(items), title == "Handouts") for title, items in chapters.items()]
    return Booklet(
        mission.id,
        mission.name,
        "" if fold(campaign_name) == fold(mission.name) else campaign_name,
        dotted(
            plain.system.name,
            counted(len(contents.scenes), "scene") if contents.scenes else "",
            counted(len(handouts), "handout") if handouts else "",
        ),
        "For the players" if for_players else "For the game master",
        tuple(each for each in made if each.items),
        content.emblem(sheet)[0],
        plain.picture(mission.picture) if mission.picture else None,
        Crop.of(mission),
    )


def _brief(
    sheet: Sheet, contents: Contents, mode: PrintMode, handouts: list[Record]
) -> Iterator[Item]:
    reader, mission = sheet.reader, sheet.record
    if not mission.values:
        return
    view = Mission(mission)
    if brief := prose.blocks(mission.values.get("brief", "")):
        yield Boxed(tuple(brief))
    yield from naming(sheet.kind.field("patron").title, map(reader.find, view.patron))
    yield from running_aids.notes(mission)
    yield from booklet_sections.rest(sheet, mode, _TOLD)
    glance = [
        *naming("Cast", map(reader.find, view.cast)),
        *naming("Places", map(reader.find, view.locations)),
        *naming("Factions", factions.of_mission(reader, mission)),
        *naming("Clocks", contents.wider_clocks),
        *naming("Rewards", scenes.of(reader, mission.id, "item")),
        *naming("Handouts", handouts),
    ]
    if check := running_aids.wandering_check(reader, mission):
        for table in filter(None, map(reader.find, mission["wandering_table"])):
            glance.append(labelled("Random encounters", f"{check}: {page_links.named(table)}"))
    yield from under("At a glance", glance)
    kept = (  # a handout's own page is given away
        it
        for each in handouts
        for it in prose.blocks(each.values.get("gm_notes", ""), page_links.named(each))
    )
    yield from under("About the handouts", kept)


def _timeline(sheet: Sheet) -> Iterator[Item]:
    beats = timeline.beats(sheet.reader, sheet.record) if sheet.record.values else []
    for beat in beats:
        if not beat.tick:
            yield Anchor((beat.record.id,))
        source = page_links.named(beat.record) if beat.tick else ""
        if beat.tick and fold(beat.record.name) in fold(beat.words):  # or it is named twice
            source = page_links.to(beat.record.id, prose.line(beat.words))
            beat = beat._replace(words="")
        secret = "" if beat.tick else prose.line(beat.record.values.get("gm_notes", ""))
        yield story_blocks.beat_line(sheet.reader, beat, source, secret and f"GM: {secret}")


def _maps(plain: CampaignReader, contents: Contents) -> Iterator[Item]:
    """Yield each map over its key. The pixels come from the reader that knows what is revealed."""
    reader = page_links.LinkingReader(plain)
    for record in contents.maps:
        if (seen := plain.find(record.id)) and (sheet := map_sheets.sheet(plain, seen)):
            yield from (Title(record.id, record.name), sheet)
            for pin in sheet.pins:
                yield labelled("", page_links.to(pin.anchor, pin.name), f"{pin.number}.")
            yield from running_aids.notes(reader.find(record.id) or record)


def _handouts(plain: CampaignReader, handouts: list[Record]) -> Iterator[Item]:
    """Yield the handouts as players get them, and so with no page numbers in their text."""
    for record in filter(None, (plain.find(each.id) for each in handouts)):
        yield from (Title(record.id, record.name), table_pieces.prop(Sheet(plain, record)))
