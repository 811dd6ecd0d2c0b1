"""Drafting what joins a mission's scenes: routes, clues and revelations."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tablekeeper.engine.generator import plots, rolls
from tablekeeper.engine.generator.tables import Beat, Finding, Weakness
from tablekeeper.engine.generator.writer import Writer, written_from
from tablekeeper.engine.model.records import Record, Value

CLUES_EACH = 3
_OUTSIDE = ("lead", "trail", "visit", "road")
_TRIES = {
    "spot": (
        ("craft", "Search", "Go through {spot}"),
        ("plan", "Observation", "Examine {spot}"),
        ("craft", "Search", "Search {spot}"),
    ),
    "witness": (
        ("guile", "Small talk", "Sound out {witness}"),
        ("guile", "Interview", "Win the trust of {witness}"),
        ("nerve", "Threats", "Lean on {witness}"),
    ),
}


class Test(Enum):
    """What stands between the party and a clue."""

    NONE = auto()
    ROLL = auto()
    LUCK = auto()


class Clue(NamedTuple):
    name: str
    notes: str
    rolls: tuple[dict[str, Value], ...]
    """The roll that would find it, at each difficulty, with the one intended first."""


class Placing(NamedTuple):
    scene: int
    entry: str
    test: Test


def findings(writer: Writer, arc: Sequence[Beat]) -> Iterator[Finding]:
    """Yield the plot's revelation, the twist's and, if there is time to learn it, a way in."""
    yield plots.plot(writer)
    yield writer.tables.twists[writer.facts["twist"]]
    if sum(beat.stage in _OUTSIDE for beat in arc) >= CLUES_EACH and len(arc) > 5:
        yield writer.tables.weaknesses[writer.facts["weakness"]]


def placings(
    writer: Writer, finding: Finding, arc: Sequence[Beat], load: Sequence[int]
) -> list[Placing]:
    """Put a revelation's clues in different scenes, early enough to matter.

    `load` is how many clues each scene has already. Only the plot's revelation has a free one.
    """
    is_plot = finding is plots.plot(writer)
    later = () if isinstance(finding, Weakness) else ("door",) if is_plot else ("door", "crisis")
    scenes = [number for number, beat in enumerate(arc) if beat.stage in (*_OUTSIDE, *later)]
    writer.random.shuffle(scenes)
    chosen = sorted(sorted(scenes, key=load.__getitem__)[:CLUES_EACH])
    tests = [Test.ROLL, Test.ROLL, Test.NONE if is_plot else Test.ROLL]
    writer.random.shuffle(tests)
    # The tables give a revelation's clues from the faintest to the plainest.
    return [
        Placing(scene, entry, _lucky(writer, entry, test))
        for scene, entry, test in zip(chosen, finding.clues, tests, strict=False)
    ]


def clue(writer: Writer, beat: Beat, entry: str) -> Clue:
    """Draft a clue as it is found in one beat."""
    name, notes = entry.split(" | ")
    source = "spot" if "{spot}" in notes else "witness"
    where = writer.draw(beat.spots if source == "spot" else beat.witnesses)
    approach, skill, action = writer.random.choice(_TRIES[source])
    notes, action = (writer.say(it.replace(f"{{{source}}}", where)) for it in (notes, action))
    ladder = (*writer.random.sample(("fair", "hard"), 2), "easy", "dire")
    field = writer.system.kind("clue").field("roll")
    tries = (rolls.cells(writer, approach, skill, rung) | {"action": action} for rung in ladder)
    return Clue(writer.title([name]), notes, tuple(rolls.row(field, each) for each in tries))


def route_name(writer: Writer, target: Beat, *, back: bool = False) -> str:
    return writer.title(
        [f"Back to {{{target.at}}}"] if back else target.routes or [f"On to {{{target.at}}}"]
    )


def entry_of(writer: Writer, record: Record) -> str:
    """Return the entry that a clue was drafted from, or "" if its words have been changed."""
    known = writer.tables
    found: list[Finding] = [*known.plots.values(), *known.twists.values()]
    entries = [entry for each in (*found, *known.weaknesses.values()) for entry in each.clues]
    entries += (entry for beat in known.beats.values() for entry in beat.leads)
    named = (entry for entry in entries if entry.startswith(f"{record.name} | "))
    return next((entry for entry in named if written_from(entry, record["notes"])), "")


def _lucky(writer: Writer, entry: str, test: Test) -> Test:
    """Leave to luck, now and then, whether a witness is there to be asked."""
    by_luck = test is Test.ROLL and "{witness}" in entry and writer.random.random() < 0.2
    return Test.LUCK if by_luck else test
