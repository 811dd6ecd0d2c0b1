"""How a chase is likely to end, if no one buys a stunt."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tablekeeper.engine.rules.races.pool import opposed
from tablekeeper.engine.rules.races.race import Race
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.rules.table import Table
from tablekeeper.engine.text import counted, percent

Chances = tuple[float, float, float]
"""That the quarry wins a phase, that it is tied, and that the hunter wins it."""
_NEGLIGIBLE = 1e-14


class Standing(NamedTuple):
    quarry: int
    hunter: int
    goal: int

    def tied(self) -> "Standing":
        """A tie lowers the goal, unless that would decide it."""
        lower = self.goal - 1
        return self._replace(goal=lower) if lower > max(self.quarry, self.hunter) else self

    def following(self, chances: Chances) -> Iterator[tuple["Standing", float]]:
        ahead, behind = self._replace(quarry=self.quarry + 1), self._replace(hunter=self.hunter + 1)
        return zip((ahead, self.tied(), behind), chances, strict=True)


@dataclass(frozen=True, slots=True)
class Forecast:
    quarry: float
    """The chance that the quarry gets away."""
    hunter: float
    rolls: dict[int, float]
    """The chance of each number of further rolls, fewest first."""
    assumptions: str = ""

    @property
    def expected_rolls(self) -> float:
        return sum(count * chance for count, chance in self.rolls.items())

    @property
    def headline(self) -> str:
        rolls = counted(round(self.expected_rolls), "roll")
        return f"Quarry gets away {percent(self.quarry)}, in about {rolls}"


def run_out(start: Standing, chances: Chances, first: Chances | None = None) -> Forecast:
    """Every way that it can go from here. `first` serves for the next roll alone."""
    running, rolls = {start: 1.0}, defaultdict[int, float](float)
    quarry = hunter = 0.0
    count = 0
    while sum(running.values()) > _NEGLIGIBLE:
        after = defaultdict[Standing, float](float)
        for standing, chance in running.items():
            if max(standing.quarry, standing.hunter) >= standing.goal:
                rolls[count] += chance
                quarry += chance * (standing.quarry >= standing.goal)
                hunter += chance * (standing.quarry < standing.goal)
                continue
            for following, p in standing.following(first if first and not count else chances):
                after[following] += chance * p
        running, count = after, count + 1
    return Forecast(quarry, hunter, {count: p for count, p in rolls.items() if p})


def forecast(table: Table, chase: Record) -> Forecast:
    """From the chase's present state. Totals that await their Complications stand as rolled."""
    race = Race(table, chase)
    quarry, hunter = race.sides
    if race.ending:
        won = (float(race.winner == side.id) for side in race.sides)
        return Forecast(next(won), next(won), {0: 1.0}, f"It is over. {race.ending}.")
    start = Standing(quarry.milestones, hunter.milestones, race.goal)
    if race.buying_off:
        lead = quarry.successes - hunter.successes
        start = next(each for each, p in start.following((lead > 0, not lead, lead < 0)) if p)
    coming = race.coming()
    first = opposed(*coming.pools())
    for side in coming.sides:
        marks = (*side.marks, *side.carried)
        side.unmark(*(mark for mark in marks if mark["until"] in ("used", "rounds")))
    usual = coming.pools()
    found = run_out(start, opposed(*usual), first)
    assumptions = (
        f"The quarry rolls {usual[0]} and the hunter {usual[1]}, from {start.quarry} to "
        f"{start.hunter} with a goal of {start.goal}. Lasting modifiers count; stunts, "
        "Complications and the crew do not."
    )
    return Forecast(found.quarry, found.hunter, found.rolls, assumptions)


def headline(table: Table, record: Record) -> str:
    """A chase's forecast, or the chances in a dogfight's next roll."""
    race = Race(table, record)
    if race.ending:
        return race.ending
    if race.is_chase:
        return forecast(table, record).headline
    blue, tie, red = map(percent, opposed(*race.coming().pools()))
    return f"Next roll: Blue {blue}, tie {tie}, Red {red}"
