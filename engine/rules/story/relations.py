"""Ties between people, factions and places, and the web that they make."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from tablekeeper.engine.base.text import fold
from tablekeeper.engine.model.points import Point
from tablekeeper.engine.model.records import Record, Visibility
from tablekeeper.engine.rules.core import copies
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.story import factions, places
from tablekeeper.engine.rules.story.views import Faction, Located, OnWeb

_ENDS = ("from", "to")
_APART, _ROW = 255, 120
"""The grid that an arranged web stands on."""
_MOST_SPRUNG = 400


class Group(StrEnum):
    PEOPLE = "People"
    FACTIONS = "Factions"
    PLACES = "Places"


class Tie(NamedTuple):
    id: str
    label: str
    source: Record
    target: Record
    hidden: bool = False
    stored: bool = True
    """Whether it is a record. A membership, or being at a place, is not."""

    def other(self, record_id: str) -> Record:
        return self.target if self.source.id == record_id else self.source

    def words(self, about: str) -> str:
        """Return the tie as one end's sheet has it: "owes Osric" on Aud's, and "Aud owes Osric"
        on his."""
        if self.source.id == about:
            return f"{self.label} {self.target.name}"
        return f"{self.source.name} {self.label} {self.own_name}"

    @property
    def own_name(self) -> str:
        """Return what the target is called on its own sheet. Goblin 2 is "this Goblin", so that
        copies with the same ties still share a card."""
        name, stem = self.target.name, copies.stem_of(self.target.name)
        return f"this {stem}" if self.target.kind == "npc" and stem != name else name


class Web(NamedTuple):
    members: tuple[Record, ...] = ()
    ties: tuple[Tie, ...] = ()


def available(game: GameData) -> bool:
    return OnWeb.feature in game.features


def group_of(game: GameData, record: Record) -> Group | None:
    if game.kind(record.kind).spec.page == "cast":
        return Group.PEOPLE
    if factions.is_faction(record):
        return Group.FACTIONS
    return Group.PLACES if places.is_place(record) else None


def read(reader: CampaignReader, record: Record) -> Tie | None:
    """Return the tie that a record stands for, unless one of its ends is gone."""
    source, target = (reader.find(next(iter(record.values.get(it, ())), None)) for it in _ENDS)
    if source is None or target is None:
        return None
    return Tie(record.id, record.name, source, target, record.visibility is not Visibility.PUBLIC)


def of(reader: CampaignReader, record_id: str) -> list[Tie]:
    """Return someone's ties: their own first, and then those that others have to them."""
    if not available(reader.system):
        return []
    linking = (each for end in _ENDS for each in reader.backlinks(record_id, end))
    records = {each.id: each for each in linking if each.kind == "relation"}
    return [tie for each in records.values() if (tie := read(reader, each))]


def with_factions(reader: CampaignReader, record: Record) -> list[Tie]:
    """Return someone's memberships as ties, and then their ties."""
    joined = factions.of_member(reader, record.id) if record.kind != "lore" else []
    members = (Tie(f"{record.id} {it.id}", "member of", record, it, stored=False) for it in joined)
    return [*members, *of(reader, record.id)]


def web(reader: CampaignReader) -> Web:
    """Return the factions and characters, and all who are tied, placed or put on the web."""
    game = reader.system
    candidates = reader.records([*game.kinds_named(["cast"]), "lore"])
    ties = [tie for each in reader.records(["relation"]) if (tie := read(reader, each))]

    def implied(label: str, source: Record | None, target: Record | None) -> None:
        if source and target:
            ties.append(Tie(f"{source.id} {target.id}", label, source, target, stored=False))

    for record in candidates:
        if factions.is_faction(record):
            for key in Faction.of(game, record).members:
                implied("member", reader.find(key), record)
        elif places.is_place(record):
            implied("in", record, reader.find(record.parent))
        elif record.kind != "lore" and Located.of(game, record).location:
            implied("at", record, places.of(reader, record))
    tied = {end.id for tie in ties for end in (tie.source, tie.target)}
    members = (
        each
        for each in candidates
        if each.id in tied
        or each.kind == "character"
        or factions.is_faction(each)
        or OnWeb(each).web_place
    )
    return Web(tuple(members), tuple(ties))


def belongs(whole: Web, record: Record) -> bool:
    """Return whether something is on the web without having been put there."""
    tied = any(record.id in (tie.source.id, tie.target.id) for tie in whole.ties)
    return tied or record.kind == "character" or factions.is_faction(record)


def narrowed(game: GameData, whole: Web, groups: Collection[Group], words: str) -> Web:
    """Return the part in some groups.

    Given folded `words`, it is those who have them in their name or tags, all who are tied to
    those, and the ends of the ties that have them in their label.
    """
    kept = {it.id for it in whole.members if (group_of(game, it) or Group.PLACES) in groups}
    ties = whole.ties
    if words:
        words = words.lstrip("#")
        named = {it.id for it in whole.members if words in fold(" ".join((it.name, *it.tags)))}
        ties = tuple(
            it for it in ties if words in fold(it.label) or {it.source.id, it.target.id} & named
        )
        kept &= named | {end.id for tie in ties for end in (tie.source, tie.target)}
    ties = tuple(tie for tie in ties if tie.source.id in kept and tie.target.id in kept)
    return Web(tuple(each for each in whole.members if each.id in kept), ties)


def places_on(whole: Web) -> dict[str, Point]:
    """Return where each stands: where they were put, or else in rows below."""
    written = ((each.id, Point.read(OnWeb(each).web_place)) for each in whole.members)
    found = {key: point for key, point in written if point}
    if not found:
        return arranged(whole)
    return found | _in_rows([each.id for each in whole.members if each.id not in found], found)


def arranged(whole: Web) -> dict[str, Point]:
    """Return places that keep the tied together, and nobody on top of anybody."""
    import networkx as nx

    # Numbers stand for the members, so that every run gives the same places.
    order = {each.id: number for number, each in enumerate(whole.members)}
    graph: nx.Graph[int] = nx.Graph()
    pairs = ((order.get(tie.source.id), order.get(tie.target.id)) for tie in whole.ties)
    graph.add_edges_from((a, b) for a, b in pairs if a is not None and b is not None and a != b)
    found: dict[str, Point] = {}
    left = top = bottom = 0
    wide = max(5, round(len(graph) ** 0.5 * 1.6))
    for group in sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True):
        if len(group) > _MOST_SPRUNG:
            continue
        part: nx.Graph[int] = nx.Graph()
        part.add_nodes_from(group)
        part.add_edges_from(sorted(graph.subgraph(group).edges))
        reach, taken = len(group) ** 0.5 * 0.62, set[tuple[int, int]]()
        sprung = nx.spring_layout(part, seed=1, iterations=200)
        cells = {n: _free_cell(x * reach, y * reach, taken) for n, (x, y) in sprung.items()}
        xs, ys = zip(*taken, strict=True)
        if left and left + max(xs) - min(xs) >= wide:
            left, top = 0, bottom
        for n, (x, y) in cells.items():
            found[whole.members[n].id] = Point(
                (left + x - min(xs)) * _APART, (top + y - min(ys)) * _ROW
            )
        left, bottom = left + max(xs) - min(xs) + 1, max(bottom, top + max(ys) - min(ys) + 1)
    return found | _in_rows([each.id for each in whole.members if each.id not in found], found)


def _free_cell(x: float, y: float, taken: set[tuple[int, int]]) -> tuple[int, int]:
    """Take the cell of the grid that is nearest to a point and still free."""
    reach = 0
    while True:
        reach += 1
        near = range(-reach, reach + 1)
        if free := {(round(x) + a, round(y) + b) for a in near for b in near} - taken:
            taken.add(cell := min(sorted(free), key=lambda it: (it[0] - x) ** 2 + (it[1] - y) ** 2))
            return cell


def _in_rows(ids: list[str], below: dict[str, Point]) -> dict[str, Point]:
    left = min((each.x for each in below.values()), default=0)
    top = max((each.y + _ROW for each in below.values()), default=0)
    wide = max(4, round(len(ids) ** 0.5))
    return {
        key: Point(left + number % wide * _APART, top + number // wide * _ROW)
        for number, key in enumerate(ids)
    }
