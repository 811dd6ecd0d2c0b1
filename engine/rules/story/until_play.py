"""Which records stay hidden only until they are run or met, and what brings each into play."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tablekeeper.engine.model import markup
from tablekeeper.engine.model.records import Record, Visibility
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.reader import CampaignReader, ancestors
from tablekeeper.engine.rules.story import maps, places
from tablekeeper.engine.rules.story.views import Lore, LoreCategory, Mission, Scene

FEATURE = FIELD = "hidden_until_play"
KINDS = ("mission", "scene", "npc")
"""The kinds that start so."""


def hidden(game: GameData, record: Record) -> Record:
    """Return a new record as hidden until play or, in a game without that, simply hidden."""
    flag = {FIELD: True} if FEATURE in game.features else {}
    return replace(record, visibility=Visibility.HIDDEN, values={**record.values, **flag})


def unplayed(game: GameData, copy: Record) -> Record:
    """Return a copy as it starts: that of a public mission or scene is hidden until it is run."""
    played = copy.kind in ("mission", "scene") and copy.visibility is Visibility.PUBLIC
    return hidden(game, copy) if played else copy


def can_wait(game: GameData, record: Record) -> bool:
    return FEATURE in game.features and FIELD in game.kind(record.kind).fields


def waits(game: GameData, record: Record) -> bool:
    """Return whether coming into play will reveal a record."""
    flagged = can_wait(game, record) and bool(record.values.get(FIELD))
    return flagged and record.visibility is not Visibility.PUBLIC


def label(game: GameData, record: Record) -> str:
    """Return the words that follow a waiting record's visibility, or ""."""
    when = "run" if record.kind in ("mission", "scene") else "met"
    return f" until {when}" if waits(game, record) else ""


def revealed_with(reader: CampaignReader, record: Record) -> Iterator[tuple[Record, Visibility]]:
    """Yield what players learn of when a record comes into play, and how much of each.

    They see a scene's place, and meet its cast and a mission's patron. Of anyone else whom its text
    links to, they learn the name. Nothing is learned from a record that stays hidden.
    """
    chain = [*ancestors(reader, record)[::-1], record]
    if any(it.visibility is not Visibility.PUBLIC and not waits(reader.system, it) for it in chain):
        return
    for each in chain:
        patron = Mission(each).patron if each.kind == "mission" else ()
        met = _in_sight(reader, each) if each.kind == "scene" else patron
        if each.kind == "scene" and (place := places.of(reader, each)):
            yield from ((it, Visibility.PUBLIC) for it in (*ancestors(reader, place)[::-1], place))
        for shown in (each, *filter(None, map(reader.find, met))):
            yield shown, Visibility.PUBLIC
            yield from ((named, Visibility.NAME_ONLY) for named in _named_by(reader, shown))


def _in_sight(reader: CampaignReader, scene: Record) -> Sequence[str]:
    """Return a scene's cast or, on a map where the party stands, those of it who have tokens."""
    for chart in (maps.read(reader, each) for each in maps.pinning(reader, scene.id)):
        if any(each.of_party for each in chart.tokens):
            placed = {each.target.id for each in chart.tokens if each.target}
            return [each for each in Scene(scene).cast if each in placed]
    return Scene(scene).cast


def _named_by(reader: CampaignReader, record: Record) -> Iterator[Record]:
    """Yield the people and places that the text which is read out or shown links to."""
    is_handout = record.kind == "lore" and Lore(record).category is LoreCategory.HANDOUT
    if is_handout or record.kind in ("mission", "scene", "clue"):
        shown = ("brief", "read_aloud") if record.kind in ("mission", "scene") else ("notes",)
        for link in markup.links([record.values.get(key) for key in shown]):
            named = reader.find(record.mentions.get(markup.key(link)))
            if named and named.kind in ("npc", "lore"):
                yield named
