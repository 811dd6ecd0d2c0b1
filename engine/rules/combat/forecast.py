"""Estimates how a fight will go, from seeded trials."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tablekeeper.engine.base.text import counted, percent
from tablekeeper.engine.rules.combat.lineup import Lineup
from tablekeeper.engine.rules.combat.sandbox import Sandbox
from tablekeeper.engine.rules.combat.trial import Trial

ROUGH, CLOSE = 0.05, 0.025
"""The margins at which a forecast is good enough for a comparison, and is finished."""
_FEWEST = {ROUGH: 100, CLOSE: 500}
_FIRST = 12
"""The trials of a first estimate."""
_Z = 1.96
_COMMON = (
    "The party, as it stands now, fights every NPC in the scene who has statistics and does not "
    "travel with it. Everyone is in reach, picks a target at random, and keeps it until it is out."
)


class Estimate(NamedTuple):
    trials: int = 0
    wins: int = 0
    falls: int = 0
    all_rounds: int = 0

    @property
    def party_wins(self) -> float:
        return self.wins / self.trials

    @property
    def someone_falls(self) -> float:
        return self.falls / self.trials

    @property
    def rounds(self) -> float:
        return self.all_rounds / self.trials

    @property
    def margin(self) -> float:
        """Return how far either chance may be out, 19 times in 20, by Wilson's interval."""
        return max(_wilson(count, self.trials) for count in (self.wins, self.falls))

    def is_within(self, margin: float) -> bool:
        return self.trials >= _FEWEST[margin] and not self.trials % 20 and self.margin <= margin

    @property
    def words(self) -> str:
        return (
            f"Party wins {percent(self.party_wins)} · someone falls {percent(self.someone_falls)}"
            f" · {self.rounds:.1f} rounds"
        )

    @property
    def certainty(self) -> str:
        return (
            f"Within {counted(math.ceil(self.margin * 100), 'point')}, from {self.trials:,} trials"
        )


def _wilson(count: int, trials: int) -> float:
    share, spread = count / trials, _Z**2 / trials
    middle = (share + spread / 2) / (1 + spread)
    half = _Z * math.sqrt(share * (1 - share) / trials + spread / trials / 4) / (1 + spread)
    return abs(middle - share) + half


class Forecast:
    """A forecast that is refined a turn at a time, so that the window need never wait for it."""

    def __init__(self, lineup: Lineup, seed: int | None = None) -> None:
        self.lineup, self._seed = lineup, seed or 0
        self.restart()

    def restart(self) -> None:
        self.estimate = Estimate()
        self.reached: set[float] = set()
        """The margins that it has come within."""
        self._turns = self._play(self._seed)

    def step(self) -> None:
        next(self._turns)

    def finish(self, margin: float = CLOSE) -> Estimate:
        while margin not in self.reached:
            self.step()
        return self.estimate

    @property
    def has_figures(self) -> bool:
        return self.estimate.trials >= _FIRST

    def _play(self, seed: int) -> Iterator[None]:
        box = Sandbox(self.lineup)
        while True:
            trials, wins, falls, rounds = self.estimate
            end = yield from Trial(box, f"{seed}/{trials}").play()
            self.estimate = Estimate(
                trials + 1, wins + end.won, falls + end.someone_fell, rounds + end.rounds
            )
            self.reached.update(filter(self.estimate.is_within, _FEWEST))
            yield


def tactics(lineup: Lineup) -> str:
    """Return what a forecast supposes: of every fight in the game, and then of this one."""
    hooks, box = lineup.system.hooks.fight, Sandbox(lineup)
    party, foes = ([box.sheets[it.id] for it in side] for side in (lineup.party, lineup.foes))
    return f"{_COMMON} {hooks.tactics}\n{hooks.assumed(party, foes)}".rstrip()
