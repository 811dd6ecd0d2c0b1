"""Where a mission's scenes stand on its board."""

from collections import defaultdict
from itertools import count
from statistics import fmean

from tablekeeper.engine.model.points import Point
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.story.graph import Graph
from tablekeeper.engine.rules.story.views import OnBoard

ACROSS, DOWN = 290, 130
"""From the middle of one scene to that of the next."""
_IN_A_ROW = 3
_SWEEPS = 4


def places(game: GameData, graph: Graph) -> dict[str, Point]:
    """Return the middle of each scene: where it was put, or else a free place."""
    written = ((it.id, Point.read(OnBoard.of(game, it).board_place)) for it in graph.scenes)
    found = {key: point for key, point in written if point}
    if not found:
        return arranged(graph)
    left, low = min(it.x for it in found.values()), max(it.y for it in found.values())
    for number, scene in enumerate(it for it in graph.scenes if it.id not in found):
        down, across = divmod(number, _IN_A_ROW)
        found[scene.id] = Point(left + across * ACROSS, low + (down + 1) * DOWN)
    return found


def arranged(graph: Graph) -> dict[str, Point]:
    """Return places in columns from the start to the end, with few ways crossing.

    A plain list, and the scenes that nothing joins, stand in rows.
    """
    joins = [(it.scene, it.leads_to) for it in graph.ways if it.leads_to not in ("", it.scene)]
    joins = [] if graph.is_list else joins
    columns = _columns(graph, joins)
    near = defaultdict[str, list[str]](list)
    for one, other in joins:
        near[one].append(other)
        near[other].append(one)
    rows = {key: n - (len(it) - 1) / 2 for it in columns for n, key in enumerate(it)}
    for sweep in range(_SWEEPS):
        for column in columns[:: -1 if sweep % 2 else 1]:
            column.sort(key=lambda key: fmean(rows[each] for each in near[key]))
            rows |= {key: n - (len(column) - 1) / 2 for n, key in enumerate(column)}
    found = {
        key: Point(across * ACROSS, rows[key] * DOWN)
        for across, column in enumerate(columns)
        for key in column
    }
    loose = [scene.id for scene in graph.scenes if scene.id not in found]
    top = max((each.y + DOWN for each in found.values()), default=0)
    wide = max(_IN_A_ROW, len(columns), round((len(loose) * 0.7) ** 0.5))
    for number, key in enumerate(loose):
        down, across = divmod(number, wide)
        across = wide - 1 - across if down % 2 else across  # so that the next is always beside it
        found[key] = Point(across * ACROSS, top + down * DOWN)
    return found


def _columns(graph: Graph, joins: list[tuple[str, str]]) -> list[list[str]]:
    """Return the joined scenes by how many steps they are from a start. The endings come last."""
    onward = defaultdict[str, list[str]](list)
    for one, other in joins:
        onward[one].append(other)
    joined = {key for pair in joins for key in pair}
    steps: dict[str, int] = {}
    for roots in (graph.starts, *([scene.id] for scene in graph.scenes)):
        front = [key for key in roots if key in joined and key not in steps]
        for step in count():
            if not front:
                break
            steps |= dict.fromkeys(front, step)
            front = list(
                dict.fromkeys(it for key in front for it in onward[key] if it not in steps)
            )
    for one, other in joins:
        if not onward[other]:
            steps[other] = max(steps[other], steps[one] + 1)
    return [[key for key in steps if steps[key] == step] for step in sorted(set(steps.values()))]
