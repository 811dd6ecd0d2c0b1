"""The chance that the party reaches each of a mission's scenes, and learns each revelation.

An outcome says which of the uncertain leads are found. Each scene gets a whole number with one bit
for each outcome, set if the scene is reached in it, so one pass over the graph serves them all.
Up to `MOST_EXACT` leads the outcomes are all that there are, and past that a seeded sample. A clue
that opens no doubtful scene needs no bit: in any one outcome it is simply found or not.
"""

from collections.abc import Sequence
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from tablekeeper.engine.dice import cancellation
from tablekeeper.engine.rules.story.graph import Graph, Way

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_EXACT = 20
SAMPLES = 2**16
MARGIN = 1.96 * sqrt(0.25 / SAMPLES)
"""How far a sampled chance may be out, 19 times in 20."""
_PLACES = 12


class Forecast(NamedTuple):
    chances: dict[str, float]
    """Of each scene and revelation, by its id."""
    exact: bool = True

    @property
    def method(self) -> str:
        if self.exact:
            return "Exact, if they follow every lead and their best tries each clue once."
        return (
            f"Sampled from {SAMPLES:,} playings, to within {MARGIN * 100:.1f} points: "
            f"more than {MOST_EXACT} leads are uncertain."
        )


def of(graph: Graph, seed: int = 0) -> Forecast:
    possible, sure = graph.reach(), graph.reach(surely=True)
    chances = {key: float(key in sure) for key in graph.names}
    doubtful = [key for key in possible if key not in sure]
    if not doubtful:
        return Forecast(chances)
    live = [way for way in graph.ways if way.scene in possible and way.chance > 0]
    leads = [way for way in live if way.leads_to in possible and way.leads_to not in sure]
    leads = [way for way in leads if way.leads_to != way.scene]
    uncertain = [way for way in leads if way.chance < 1]
    outcomes = _Outcomes(uncertain, seed)
    reached = _spread(graph, leads, outcomes, dict.fromkeys(sure, outcomes.all))
    for key in doubtful:
        cancellation.pause()
        if key in graph.leaving:
            chance = outcomes.chance(reached.get(key, 0))
        else:
            chance = outcomes.chance_of_any([it for it in live if it.reveals == key], reached)
        chances[key] = round(min(1.0, max(0.0, chance)), _PLACES)
    return Forecast(chances, outcomes.exact)


def _spread(
    graph: Graph, leads: Sequence[Way], outcomes: "_Outcomes", reached: dict[str, int]
) -> dict[str, int]:
    """Follow the leads until no scene is reached in any further outcome."""
    wanted = {way.id for way in leads}
    waiting = dict.fromkeys(reached)
    while waiting:
        cancellation.pause()
        del waiting[scene := next(iter(waiting))]
        for way in (each for each in graph.leaving.get(scene, ()) if each.id in wanted):
            before = reached.get(way.leads_to, 0)
            after = before | reached[scene] & outcomes.finding.get(way.id, outcomes.all)
            if after != before:
                reached[way.leads_to], waiting[way.leads_to] = after, None
    return reached


class _Outcomes:
    def __init__(self, uncertain: Sequence[Way], seed: int) -> None:
        import numpy as np

        self.exact = len(uncertain) <= MOST_EXACT
        self._count = 2 ** len(uncertain) if self.exact else SAMPLES
        self.all = (1 << self._count) - 1
        self.finding: dict[str, int] = {}
        """For each uncertain lead, the outcomes in which it is found."""
        self._weights = np.ones(1) if self.exact else np.full(SAMPLES, 1 / SAMPLES)
        self._known: dict[int, float] = {}
        numbers, dice = np.arange(self._count, dtype=np.uint32), np.random.default_rng(abs(seed))
        for place, way in enumerate(uncertain):
            cancellation.pause()
            if self.exact:
                found = (numbers >> place & 1).astype(bool)
                self._weights = np.outer((1 - way.chance, way.chance), self._weights).ravel()
            else:
                found = dice.random(SAMPLES) < way.chance
            packed = np.packbits(found, bitorder="little").tobytes()
            self.finding[way.id] = int.from_bytes(packed, "little")

    def chance(self, bits: int) -> float:
        if bits not in self._known:
            self._known[bits] = float((self._weights * self._flags(bits)).sum())
        return self._known[bits]

    def chance_of_any(self, ways: Sequence[Way], reached: dict[str, int]) -> float:
        """Return the chance that at least one of some clues is come to and found."""
        missed = self._weights.copy()
        for way in ways:
            tried = reached.get(way.scene, 0) & self.finding.get(way.id, self.all)
            missed *= 1 - self._flags(tried) * (1.0 if way.id in self.finding else way.chance)
        return 1 - float(missed.sum())

    def _flags(self, bits: int) -> "NDArray[np.uint8]":
        import numpy as np

        packed = np.frombuffer(bits.to_bytes(-(-self._count // 8), "little"), np.uint8)
        return np.unpackbits(packed, count=self._count, bitorder="little")
