"""Makes ready characters of a higher level, by the game's own move for gaining one."""

from random import Random

from tablekeeper.engine.actions import characters, effects, play, records
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.dice.sources import RandomDice
from tablekeeper.engine.model.fields import Choice, Number
from tablekeeper.engine.model.records import Value, Values
from tablekeeper.engine.rules import moves
from tablekeeper.engine.rules.core.offers import SEED, Offer, work_out
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.creation import history
from tablekeeper.engine.rules.creation.build import KIND

_LEVEL = "level"
"""The id of the field, and of the move that raises it."""
_TRIES = 20


def top_level(campaign: Campaign) -> int:
    """Return the highest level that characters can be made at, which is 1 in a game with none."""
    field = campaign.system.kind(KIND).fields.get(_LEVEL)
    return field.max if campaign.system.hooks.level_choice and isinstance(field, Number) else 1


def make(
    campaign: Campaign, kind: str = KIND, count: int = 1, seed: int | None = None, level: int = 1
) -> list[str]:
    """Add legal characters of a level, with its XP and gear. Each level can be taken back."""
    if level == 1:
        return characters.make(campaign, kind, count, seed)
    spec, top = campaign.system.kind(kind), top_level(campaign)
    if top == 1:
        raise Refusal(f"{campaign.system.name} has no levels to start at.")
    if spec.id != KIND:
        raise Refusal("Only a character can start at a higher level.")
    if not 1 <= level <= top:
        raise Refusal(f"The level must be from 1 to {top}, not {level:,}.")
    random = Random(seed)
    with campaign.step(f"Make {counted(count, spec.noun)} of level {level}") as step:
        made = characters.make(campaign, kind, count, seed)
        told = list(step.notices)
        for each in made:
            for _ in range(1, level):
                _rise(campaign, each, random)
        dice = RandomDice(random.getrandbits(60))
        for each in made:
            gained = campaign.system.hooks.level_gear(campaign.sheet(each), dice)
            effects.apply(campaign, each, gained)
        step.notices[:] = told  # each level is in the journal, and they are too many to say
    return made


def _rise(campaign: Campaign, record_id: str, random: Random) -> None:
    records.write(campaign, record_id, {"experience": campaign.sheet(record_id)["next_level"]})
    sheet = campaign.sheet(record_id)
    move = next(each for each in moves.open_to(sheet, history.PLACE) if each.id == _LEVEL)
    for _ in range(_TRIES):
        answers = _answers(campaign, sheet, move, random)
        if not work_out(move, answers).why_not:
            break
    play.make_move(campaign, record_id, move.id, answers)


def _answers(campaign: Campaign, sheet: Sheet, move: Offer, random: Random) -> Values:
    """Answer a move's choices in turn, as each may lead to others."""
    choose = campaign.system.hooks.level_choice
    answers: dict[str, Value] = {SEED: random.getrandbits(60)}
    while choose:
        asks = (it for it in work_out(move, answers).asks if isinstance(it, Choice))
        if (question := next((it for it in asks if it.id not in answers), None)) is None:
            break
        answers[question.id] = choose(sheet, question, random) if question.options else ""
    return answers
