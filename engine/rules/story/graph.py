"""A mission as a graph: its scenes, and the routes and clues that join them."""

from collections.abc import Iterable, Iterator, Sequence, Set
from enum import Enum, auto
from functools import cached_property
from itertools import combinations, pairwise

from msgspec import Struct

from tablekeeper.engine.model import fog
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.story import clues, maps, scenes
from tablekeeper.engine.rules.story.views import Clue, OnBoard, Revelation, Route, Scene


class Sort(Enum):
    CLUE = auto()
    ROUTE = auto()
    NEXT = auto()
    """The step from one scene to the next in a plain list, or in a map's key. It is no record."""


class Way(Struct, frozen=True):
    """Something in a scene that leads to another, reveals something, or does both."""

    id: str
    sort: Sort
    name: str
    scene: str
    leads_to: str = ""
    reveals: str = ""
    chance: float = 1.0
    """Of finding it, once in its scene."""
    found: bool = False


class Graph(Struct, frozen=True, dict=True):
    """It holds no campaign, so another thread may read it."""

    scenes: tuple[Record, ...] = ()
    revelations: tuple[Record, ...] = ()
    ways: tuple[Way, ...] = ()
    starts: tuple[str, ...] = ()

    @cached_property
    def is_list(self) -> bool:
        return not any(way.leads_to and way.sort is not Sort.NEXT for way in self.ways)

    @cached_property
    def names(self) -> dict[str, str]:
        return {each.id: each.name for each in self.scenes + self.revelations}

    @cached_property
    def leaving(self) -> dict[str, list[Way]]:
        """Return the ways in each scene."""
        found: dict[str, list[Way]] = {scene.id: [] for scene in self.scenes}
        for way in self.ways:
            found[way.scene].append(way)
        return found

    @cached_property
    def given(self) -> tuple[str, ...]:
        """Return the scenes and revelations that are certain before any way is followed."""
        played = (each.id for each in self.scenes if Scene(each).played)
        learned = (each.id for each in self.revelations if Revelation(each).learned)
        found = (key for way in self.ways if way.found for key in (way.leads_to, way.reveals))
        return tuple(dict.fromkeys(filter(None, (*self.starts, *played, *learned, *found))))

    def clues_for(self, revelation: str) -> list[Way]:
        return [way for way in self.ways if way.reveals == revelation]

    def reach(self, *, surely: bool = False, without: str = "") -> dict[str, Way | None]:
        """Return each scene and revelation that the party can come to, with a way to it.

        `surely` takes only the ways that cannot be missed, and `without` leaves one out.
        """
        reached: dict[str, Way | None] = dict.fromkeys(self.given)
        queue = list(reached)
        for scene in queue:
            for way in self.leaving.get(scene, ()):
                if way.id != without and (way.chance == 1 if surely else way.chance > 0):
                    for gain in (way.leads_to, way.reveals):
                        if gain and gain not in reached:
                            reached[gain] = way
                            queue.append(gain)
        return reached

    def single_rolls(self) -> Iterator[tuple[Way, list[str]]]:
        """Yield each clue that may be missed and has no way round it, with all that hangs on it."""
        reached, sure = self.reach(), self.reach(surely=True)
        # A clue that the search above did not need cannot be the only way to anything.
        needed = (way for gain, way in reached.items() if way and gain not in sure)
        for way in dict.fromkeys(each for each in needed if each.chance < 1):
            left = self.reach(without=way.id)
            if lost := [gain for gain in reached if gain not in left]:
                yield way, lost

    def exits(self, here: str) -> list[tuple[Record, Way | None]]:
        """Return where the party may go: `open_from`, and the played scenes that adjoin this."""
        by_id, doors = {each.id: each for each in self.scenes}, self.open_from(here)
        near = {scene.id: way for scene, way in doors if way and way.scene == here}
        for way in (it for it in self.ways if it.sort is Sort.ROUTE or it.found):
            if way.scene == here and way.leads_to not in ("", here):
                near.setdefault(way.leads_to, way)
            elif way.leads_to == here and way.sort is Sort.ROUTE and Scene(by_id[way.scene]).played:
                near.setdefault(way.scene, way)
        if not near:  # a clue led here, and nothing leads on
            back = (it for it in self.ways if it.found and it.leads_to == here != it.scene)
            near = {it.scene: it for it in back if Scene(by_id[it.scene]).played}
        further = [(scene, way) for scene, way in doors if scene.id not in near]
        return [*((by_id[key], way) for key, way in near.items()), *further]

    def open_from(self, here: str | None) -> list[tuple[Record, Way | None]]:
        """Return the unplayed scenes that the party may go to now, those from `here` first."""
        been = {each.id for each in self.scenes if Scene(each).played or each.id == here}
        known = [
            way
            for way in self.ways
            if way.found or (way.sort is not Sort.CLUE and way.scene in been)
        ]
        doors: dict[str, Way | None] = {}
        for way in sorted(known, key=lambda each: each.scene != here):
            doors.setdefault(way.leads_to, way)
        doors |= {key: None for key in self.starts if key not in doors}
        by_id = {each.id: each for each in self.scenes if each.id not in been}
        return [(by_id[key], way) for key, way in doors.items() if key in by_id]


def read(reader: CampaignReader, mission: Record | None, *, chances: bool = True) -> Graph:
    """Return a mission's graph. Without `chances`, every clue is taken to be free."""
    if mission is None:
        return Graph()
    order = scenes.of(reader, mission.id)
    revelations = clues.of(reader, mission.id, "revelation")
    ours = {each.id for each in (*order, *revelations)}

    def target(ids: Iterable[str]) -> str:
        return next((key for key in ids if key in ours), "")

    ways, party = [], None
    for scene in order:
        for route in clues.of(reader, scene.id, "route"):
            ways.append(
                Way(
                    route.id,
                    Sort.ROUTE,
                    clues.route_label(route),
                    scene.id,
                    target(Route(route).to),
                )
            )
        for record in clues.of(reader, scene.id):
            clue, chance = Clue(record), 1.0
            if chances and not clue.found:
                party = party or (clues.searchers(reader, mission) if clue.roll else None)
                chance = clues.attempt(reader, record, party or ()).chance
            gains = target(clue.leads_to), target(clue.reveals)
            ways.append(
                Way(record.id, Sort.CLUE, record.name, scene.id, *gains, chance, clue.found)
            )
    led_to = {way.leads_to for way in ways if way.leads_to}
    steps = _walks(reader, order, led_to) if led_to else pairwise(order)
    ways += [Way(f"before {b.id}", Sort.NEXT, "", a.id, b.id) for a, b in steps]
    marked = [each for each in order if OnBoard.of(reader.system, each).start]
    starts = tuple(each.id for each in marked or order[:1])
    return Graph(tuple(order), tuple(revelations), tuple(ways), starts)


def _walks(
    reader: CampaignReader, order: Sequence[Record], led_to: Set[str]
) -> Iterator[tuple[Record, Record]]:
    """Yield each room of a map that nothing leads to, after the room that one walks to it from.

    That is one whose outline it adjoins or, with none, the last open one before it.
    """
    on_maps: dict[str, tuple[Record, list[Record]]] = {}
    for scene in order:
        for chart in maps.pinning(reader, scene.id)[:1]:
            on_maps.setdefault(chart.id, (chart, []))[1].append(scene)
    for chart, rooms in on_maps.values():
        reached, waiting = rooms[:1], [it for it in rooms[1:] if it.id not in led_to]
        near = _neighbours(maps.read(reader, chart), rooms) if waiting else {}
        locked = [it for it in rooms[1:] if it.id in led_to]
        while waiting:
            pairs = ((a, b) for a in (*reached, *locked) for b in waiting if b.id in near[a.id])
            source, room = next(pairs, (reached[-1], waiting[0]))
            waiting.remove(room)
            reached.append(room)
            yield source, room


def _neighbours(chart: maps.Chart, rooms: Sequence[Record]) -> dict[str, set[str]]:
    """Return, for each room, those whose outlines touch its own."""
    pins = filter(None, (chart.pin_of(each.id) for each in rooms))
    regions = ((it.target, chart.region_at(it.at, rooms_only=True)) for it in pins)
    drawn = {room.id: region.outline for room, region in regions if room and region}
    found: dict[str, set[str]] = {each.id: set() for each in rooms}
    for one, other in combinations(drawn, 2):
        if fog.adjoin(drawn[one], drawn[other]):
            found[one].add(other)
            found[other].add(one)
    return found


def next_to_play(reader: CampaignReader, mission: Record) -> Record | None:
    """Return the scene to take a mission up at: an open one, an unplayed one, or the last."""
    web = read(reader, mission, chances=False)
    unplayed = [each for each in web.scenes if not Scene(each).played]
    begun = len(unplayed) < len(web.scenes)
    doors = [] if web.is_list and begun else [scene for scene, _ in web.open_from(None)]
    return next(iter(doors + unplayed), web.scenes[-1] if web.scenes else None)
