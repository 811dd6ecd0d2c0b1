"""What it takes to find a clue, and the party's chance of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import percent
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.effects import Set
from tablekeeper.engine.model.fields import Choice, Rows
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.offers import Offer
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.story import scene_options, scenes
from tablekeeper.engine.rules.story.views import Clue

FEATURE = "clues"
UNNAMED_ROUTE = "Route"


class Attempt(NamedTuple):
    """The party's best try at a clue."""

    chance: float
    who: Record | None = None
    answers: Values | None = None
    """What sets the roll panel up, for a clue that is behind a roll."""


def available(game: GameData) -> bool:
    return FEATURE in game.features


def of(reader: CampaignReader, holder: str | None, kind: str = "clue") -> list[Record]:
    """Return a scene's clues or routes, or a mission's revelations."""
    return scenes.of(reader, holder, kind) if available(reader.system) else []


def searchers(reader: CampaignReader, mission: Record | None) -> list[Sheet]:
    """Return the sheets of the party or, until there is one, that of a blank character."""
    kind = reader.system.kind("character")
    party = scenes.party(reader, mission) or [Record(kind.id, "", values=kind.defaults)]
    return [Sheet(reader, member) for member in party]


def attempt(reader: CampaignReader, clue: Record, party: Sequence[Sheet]) -> Attempt:
    """Return the best of the party's tries, whether or not the clue has been found."""
    system, scene = System.of(reader.system), reader.find(clue.parent)
    roll = system.rolls.get(system.scenes.roll)
    if not (Clue(clue).roll and roll and scene):
        return Attempt(Clue(clue).chance / 100)
    tries = []
    for row in Clue(clue).roll:
        answers = scene_options.answers_of(reader, scene, row)
        for sheet in party:
            with suppress(Refusal):  # too many dice to count
                if not (plan := roll.plan(sheet, answers)).why_not:
                    who = sheet.record if sheet.record.name else None
                    tries.append(Attempt(min(1.0, roll.success(plan.inputs)), who, answers))
    return max(tries, key=lambda each: each.chance, default=Attempt(0.0))


def best_attempt(reader: CampaignReader, clue: Record) -> Attempt:
    """Return the best try at a clue by the party of the mission that it is in."""
    scene = reader.find(clue.parent)
    mission = reader.find(scene.parent if scene else None)
    return attempt(reader, clue, searchers(reader, mission) if Clue(clue).roll else ())


def offers(reader: CampaignReader, played: MadeRoll) -> Iterator[Offer]:
    """Yield the finding of the clue that a roll was made for, if it succeeded."""
    clue = reader.find(played.about.get("slot")) if available(reader.system) else None
    if (
        clue
        and clue.kind == "clue"
        and not Clue(clue).found
        and reader.system.outcome(played).success
    ):
        yield Offer(
            "clue.find", f"Find {clue.name}", (Set(record=clue.id, field="found", to=True),)
        )


def route_label(route: Record) -> str:
    """Return a route's name, unless it has not been given one."""
    return "" if route.name == UNNAMED_ROUTE else route.name


def roll_words(game: GameData, clue: Record) -> str:
    """Return the rolls that a clue is behind, such as "Tech, Risky", or "" with none."""
    field = game.kind("clue").field("roll")
    assert isinstance(field, Rows)
    rolls = (
        ", ".join(filter(None, (column.show(row[column.id]) for column in field.columns)))
        for row in Clue(clue).roll
    )
    return markup.plain(" or ".join(each or "A roll" for each in rolls))


def test_words(game: GameData, clue: Record, tried: Attempt) -> str:
    """Return what stands in the way of a clue: "Free", "40% chance" or "Tech, Risky: Dov 72%"."""
    if not Clue(clue).roll:
        return "Free" if tried.chance == 1 else f"{percent(tried.chance)} chance"
    who = f"{tried.who.name.split()[0]} " if tried.who else ""
    return f"{roll_words(game, clue)}: {who}{percent(tried.chance)}"


def odds_words(clue: Record, tried: Attempt) -> str:
    """Return a sentence that says where a clue's chance comes from."""
    if not Clue(clue).roll:
        free = "Whoever comes to the scene finds it."
        return free if tried.chance == 1 else f"They find it {percent(tried.chance)} of the time."
    if tried.answers is None:
        return "No one in the party can make that roll."
    who = f"{tried.who.name} has the best chance" if tried.who else "A blank character's chance"
    return f"{who}: {percent(tried.chance)}."


def gain_words(reader: CampaignReader, clue: Record) -> str:
    """Return what a clue gives, such as "leads to The crypt · reveals Osric rows them over"."""
    gains = (("leads to", Clue(clue).leads_to), ("reveals", Clue(clue).reveals))
    return " · ".join(
        f"{verb} {target.name}"
        for verb, ids in gains
        for key in ids
        if (target := reader.find(key))
    )


def named_choices(reader: CampaignReader, clue: Record, column: str) -> list[str]:
    """Return the names that the party's sheets have for a column of a roll, such as a skill."""
    system, scene = System.of(reader.system), reader.find(clue.parent)
    roll, prompt = system.rolls.get(system.scenes.roll), system.scenes.answers.get(column)
    if roll is None or scene is None:
        return []
    plans = (roll.plan(sheet, {}) for sheet in searchers(reader, reader.find(scene.parent)))
    asked = (each for plan in plans for each in plan.prompts + plan.more_prompts)
    choices = (each for each in asked if each.id == prompt and isinstance(each, Choice))
    return list(dict.fromkeys(it.alias or it.title for each in choices for it in each.options))
