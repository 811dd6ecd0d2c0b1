"""The check for wandering monsters, which passing time makes for the mission on the table."""

from typing import NamedTuple

from tablekeeper.engine.dice.sources import DiceSource, Die
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.story import scenes
from tablekeeper.engine.rules.story.dates import TURN
from tablekeeper.engine.rules.story.views import Wandering

_MOST_CHECKS = 1_000


class Checks(NamedTuple):
    table: Record
    chance: int
    faces: tuple[int, ...]
    at: int
    """The minute of the last."""

    @property
    def met(self) -> bool:
        return self.faces[-1] <= self.chance


def checks(reader: CampaignReader, start: int, end: int, dice: DiceSource) -> Checks | None:
    """Return the checks that fall between two times, up to the first that brings something."""
    scene = scenes.in_play(reader)
    if (mission := reader.find(scene.parent if scene else None)) is None:
        return None
    rule = Wandering.of(reader.system, mission)
    every, faces = rule.wandering_every * TURN, list[int]()
    times = range((start // every + 1) * every, end + 1, every)[:_MOST_CHECKS]
    if not times or (table := reader.find(next(iter(rule.wandering_table), None))) is None:
        return None
    while len(faces) < len(times) and not (faces and faces[-1] <= rule.wandering_chance):
        faces.append(dice.throw(Die(6)))
    return Checks(table, rule.wandering_chance, tuple(faces), times[len(faces) - 1])
