"""The methods that settle who acts first.

In those that go round the table, the players sit as the seating says, and everyone whom the game
master runs shares the seat after the last of them. A tie goes to the higher bonus, and then to the
earlier seat. Whoever is out of the fight does not roll.
"""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import signed
from tablekeeper.engine.model.effects import Effect, Set
from tablekeeper.engine.model.fields import Choice, Option
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.combat import loot, turns
from tablekeeper.engine.rules.core import copies, rerolls
from tablekeeper.engine.rules.core.hooks import Score
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.story import persons, scenes

_ACTIONS = (
    Option(id="moving", label="Moves and acts", value=0),
    Option(id="melee", label="Melee, standing +2", value=2),
    Option(id="ranged", label="Shot or spell, standing +3", value=3),
)
_EFFORTS = {
    "simple": ("No effort d4−1", "1d4-1"),
    "basic": ("Basic d4", "1d4"),
    "weapon": ("Weapon d6", "1d6"),
    "magic": ("Magic or gun d8", "1d8"),
    "greater": ("Greater magic d10", "1d10"),
    "ultimate": ("Ultimate d12", "1d12"),
}
_AROUND = ("clockwise", "effort_clockwise")
_BY_SCORE = ("highest", "effort")
_TOGETHER = "alike_together"
_UNROLLED = Score(-999, "")


class Placed(NamedTuple):
    record: Record
    score: Score
    bonus: int = 0


def rolls_each_round(reader: CampaignReader, how: Values) -> bool:
    if how["method"] == "highest":
        return bool(reader.system.turns.each_round or how["by_action"])
    return bool(how["method"] != "target")


def setting_up(reader: CampaignReader, label: str, *, choosing: bool) -> Offer:
    """Return the offer that rolls for the order.

    With `choosing`, it asks for the method and any opponents.
    """
    return Offer("turns.roll", label, procedure=partial(_procedure, reader, choosing=choosing))


def _taking_part(reader: CampaignReader) -> list[Record]:
    """Return the people in the scene. Those with no stat block stand aside for any who have one."""
    people = [each for each in scenes.present(reader) if each.kind != "vehicle"]
    fighters = [each for each in people if not persons.lacks_stats(reader.system, each)]
    return people if all(map(turns.is_player, fighters)) else fighters


def _procedure(reader: CampaignReader, ask: Prompter, *, choosing: bool) -> Iterator[Effect]:
    record, kind = turns.find(reader), reader.system.kind(turns.KIND)
    how = dict(record.values) if record else {**kind.defaults, "method": reader.system.turns.method}
    people = turns.order(reader) or _taking_part(reader)
    band = partial(_band, reader)
    if choosing:
        names = ["method"]
        how["method"] = ask(replace(kind.field("method"), default=how["method"]))
        names += {"target": ["target"], "highest": ["by_action"], "clockwise": ["by_action"]}.get(
            how["method"], []
        )
        how |= {name: ask(replace(kind.field(name), default=how[name])) for name in names[1:]}
        people += _opponents(ask, reader) if all(map(turns.is_player, people)) else []
        if _may_band(reader, how["method"]) and len(set(map(band, people))) < len(people):
            how[_TOGETHER] = ask(replace(kind.field(_TOGETHER), default=how[_TOGETHER]))
            names.append(_TOGETHER)
        yield from (Set(field=name, to=how[name]) for name in names)
    if not people:
        raise Refusal("There is no one to take turns. Add a character, or put NPCs in the scene.")
    placed = _arranged(_scored(ask, reader, turns.seated(reader, people), how), how)
    able = (each for each in placed if not turns.out(reader, each.record))
    runs = groupby(able, lambda each: (band(each.record), each.score.shown))
    ask.say(
        ", ".join(
            loot.named([each.record for each in run]) + f" ({shown})" * bool(shown)
            for (_, shown), run in runs
        )
    )
    for each in placed:
        yield from _noted(ask, reader, each)
    yield Set(field="order", to=[each.record.id for each in placed])


def _opponents(ask: Prompter, reader: CampaignReader) -> list[Record]:
    """Ask whom they face, where no scene says."""
    others = [each for each in turns.bystanders(reader) if each.kind == "npc"]
    options = tuple(Option(id=each.id, label=each.name) for each in others)
    question = Choice(id="opponents", options=options, many=True, menu=len(others) > 6)
    chosen = ask(question) if others else ()
    return [each for each in others if each.id in chosen]


def joining(reader: CampaignReader, newcomer: Record) -> Offer:
    """Return the offer that adds a newcomer.

    They roll for a place if the order is by score, and else take their seat.
    """

    def procedure(ask: Prompter) -> Iterator[Effect]:
        record, others = turns.running(reader), turns.order(reader)
        assert record is not None
        ids = [each.id for each in others]
        placed = Placed(newcomer, Score(0, ""))
        if record["method"] in _BY_SCORE:
            alike = (it for it in others if _band(reader, it) == _band(reader, newcomer))
            like = next((it for it in alike if not turns.out(reader, it)), None)
            if like and _bands(reader, record.values):
                placed = Placed(newcomer, Score(like["turn_score"], like["turn_note"]))
            else:
                (placed,) = _scored(ask, reader, [newcomer], record.values)
            later = [each for each in others if each["turn_score"] < placed.score.value]
        else:
            side = [each for each in others if turns.is_player(each) == turns.is_player(newcomer)]
            later = others[ids.index(side[-1].id) + 1 :] if side else []
        ids.insert(ids.index(later[0].id) if later else len(ids), newcomer.id)
        yield from _noted(ask, reader, placed)
        yield Set(field="order", to=ids)

    return Offer("turns.join", f"Add {newcomer.name}", procedure=procedure)


def rolled(ask: Prompter, record: Record, dice: str, bonus: int = 0) -> int:
    return ask.roll(*_question(record, dice, bonus), tell=False)


def _rolled_by(ask: Prompter, sheet: Sheet, dice: str, bonus: int = 0) -> int:
    """Roll for someone's place, with any reroll that the game allows."""
    return rerolls.roll(ask, sheet, *_question(sheet.record, dice, bonus), tell=False)


def _question(record: Record, dice: str, bonus: int) -> tuple[str, str, str]:
    return f"dice.{record.id}", f"{record.name} rolls", dice + signed(bonus) * bool(bonus)


def action_bonus(ask: Prompter, sheet: Sheet) -> int:
    """Ask what they declare, while the order is modified by it, and return what that adds."""
    own = turns.find(sheet.reader)
    if not ask.answers.get("by_action", own and own["by_action"]):
        return 0
    action = _declared(ask, sheet.record, _ACTIONS, "moving")
    return next(each.value for each in _ACTIONS if each.id == action)


def _noted(ask: Prompter, reader: CampaignReader, placed: Placed) -> Iterator[Effect]:
    who = placed.record.id
    yield Set(record=who, field="turn_score", to=placed.score.value)
    yield Set(record=who, field="turn_note", to=placed.score.shown)
    if action := ask.answers.get(f"action.{who}"):
        yield Set(record=who, field="turn_action", to=action)
    yield from System.of(reader.system).hooks.placed(reader, placed.record, placed.score)


def _scored(
    ask: Prompter, reader: CampaignReader, people: list[Record], how: Values
) -> list[Placed]:
    """Return everyone's score.

    Going round the table, the game master rolls once, for the quickest of theirs.
    """
    spec, code = reader.system.turns, System.of(reader.system).hooks
    method, together, firsts = how["method"], _bands(reader, how), dict[str, Record]()
    rollers = {
        each.id: firsts.setdefault(_band(reader, each), each).id if together else each.id
        for each in people
        if not turns.out(reader, each)
    }
    bands: dict[str, list[Record]] = {}
    for each in (it for it in people if it.id in rollers):
        bands.setdefault(rollers[each.id], []).append(each)
    sheets = {  # the first of a band is asked for in the name of all
        key: Sheet(reader, replace(band[0], name=loot.named(band)) if band[1:] else band[0])
        for key, band in bands.items()
    }
    bonuses = {
        key: (each[spec.bonus] if spec.bonus in each.kind.fields else 0)
        + code.initiative_bonus(each)
        for key, each in sheets.items()
    }
    scores = dict(code.initiative(ask, list(sheets.values()), method))
    rolling = [each for key, each in sheets.items() if key not in scores]
    theirs = [each for each in rolling if not turns.is_player(each.record)]
    leader = max(theirs, key=lambda each: bonuses[each.record.id], default=None)
    for sheet in rolling:
        if sheet not in theirs or method in _BY_SCORE or (method in _AROUND and sheet is leader):
            scores[sheet.record.id] = _score(ask, sheet, method, bonuses[sheet.record.id])
    keys = ((it, rollers.get(it.id, "")) for it in people)
    return [Placed(it, scores.get(key, _UNROLLED), bonuses.get(key, 0)) for it, key in keys]


def _band(reader: CampaignReader, record: Record) -> str:
    """Return what NPCs who are alike have in common, and no one else does."""
    alone = record.kind != "npc" or System.of(reader.system).hooks.acts_alone(record)
    return record.id if alone else copies.stem_of(record.name)


def _may_band(reader: CampaignReader, method: str) -> bool:
    return "group_initiative" in reader.system.features and method in _BY_SCORE


def _bands(reader: CampaignReader, how: Values) -> bool:
    return _may_band(reader, how["method"]) and bool(how[_TOGETHER])


def _score(ask: Prompter, sheet: Sheet, method: str, bonus: int) -> Score:
    if method.startswith("effort"):
        options = tuple(Option(id=key, label=text) for key, (text, _) in _EFFORTS.items())
        action = _declared(ask, sheet.record, options, "weapon")
        total = _rolled_by(ask, sheet, _EFFORTS[action][1])
        return Score(-total, str(total))
    bonus += 0 if method == "target" else action_bonus(ask, sheet)
    dice = {"clockwise": "1d10", "target": "1d20"}.get(method, sheet.reader.system.turns.dice)
    total = _rolled_by(ask, sheet, dice, bonus)
    return Score(total, str(total))


def _declared(ask: Prompter, record: Record, options: tuple[Option, ...], usual: str) -> str:
    """Ask what someone declares, starting from what they declared last time."""
    last = next((each.id for each in options if each.id == record["turn_action"]), usual)
    key, label = f"action.{record.id}", f"{record.name} declares"
    return str(ask(Choice(id=key, label=label, options=options, default=last, menu=True)))


def _arranged(placed: list[Placed], how: Values) -> list[Placed]:
    """Return the turn order, given everyone's scores in seating order."""
    ranked = sorted(placed, key=lambda each: (-each.score.value, -each.bonus))
    theirs = [each for each in placed if not turns.is_player(each.record)]
    players = [each for each in placed if turns.is_player(each.record)]
    if how["method"] == "target":
        quick = [each for each in players if each.score.value >= how["target"]]
        return [*quick, *theirs, *(each for each in players if each not in quick)]
    if how["method"] in _AROUND:
        first = placed.index(ranked[0] if turns.is_player(ranked[0].record) else theirs[0])
        return placed[first:] + placed[:first]
    return ranked
