"""Turning the undead: which sort a cleric faces, and who flees."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import cast

from msgspec.structs import replace

from tablekeeper.engine.model.effects import Effect, Tell
from tablekeeper.engine.model.fields import Choice, Option
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.combat import conditions, lasting, loot, recent_rolls, turns
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.reuse import reused
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.rolls import Plan
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import scenes
from tablekeeper.engine.systems.basic_fantasy import d20, damage, tables
from tablekeeper.engine.systems.basic_fantasy.derived import hit_dice, is_of_sort

_TURNED_AS = {"skeletaire": 2, "ghast": 3, "zombraire": 4}
_TURNED_AS |= {name: rank for rank, name in enumerate(tables.UNDEAD, 1)}


class Turn(d20.D20):
    naturals = False

    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        ask, here = Prompter(answers), _undead(sheet)
        question = cast(Choice, self.field("undead"))
        if "undead" not in answers:
            question = replace(question, default=_usual(sheet, here, ask.aimed))
        undead = cast(Option, question.option(ask(question)))
        harms = not tables.turning(sheet["level"], undead.value)
        need = 0 if harms and sheet[undead.id] <= 1 else max(1, sheet[undead.id])
        note = {0: "they are harmed as well", 1: "it cannot fail", 21: "it cannot succeed"}
        absent = bool(here) and undead.value not in map(turned_as, here)
        return Plan(
            title=f"Turn {undead.id}",
            dice="d20",
            inputs={"bonus": 0, "target": max(1, need)},
            prompts=tuple(ask.fields),
            answers=ask.answers,
            reasons=d20.causes(
                sheet,
                (),
                f"Cleric {sheet['level']}",
                note.get(need, ""),
                f"no {undead.id} is here" * absent,
            ),
            formula=f"d20 against {max(1, need)}",
            about={"harms": need == 0, "hit_dice": undead.value},
            secret=d20.behind_the_screen(sheet),
        )

    def own_offers(self, sheet: Sheet, played: MadeRoll) -> Iterator[Offer]:
        if played.result.outcome != "success" or "count" in played.taken:
            return
        here, rank = _undead(sheet), played.about.get("hit_dice", 0)
        faced = _overcome(sheet, here, rank, played.result.figures["total"])

        def how_many(ask: Prompter) -> Iterator[Effect]:
            left, blast = ask.roll("count", "Hit dice turned", "2d6"), 0
            if played.about["harms"]:
                blast = damage.rolled(ask, sheet, "Damage to each", f"{sheet['level']}d8")
            turned = []
            for number, each in enumerate(faced):
                left -= max(1, hit_dice(each))
                if number and left < 0:
                    break
                turned.append(each.record)
                harm = 0 if tables.turning(sheet["level"], turned_as(each)) else blast
                yield from damage.HIT_POINTS.hurt(ask, each, harm) if harm else ()
                if harm < each["hit_points"]:
                    ask.say(f"{each.record.name} flees.")
                    yield from lasting.condition(each.record, conditions.FLED)
            if turned:
                yield Tell(text=f"turns {loot.named(turned, as_prose=True)}", key="turned")

        if not faced:
            yield Offer("nobody", "", hint=_nobody(here, rank))
        if faced or not here:  # with none in the scene, they may be on the real table
            yield Offer("count", "Roll how many", procedure=how_many)


def owed(offers: Sequence[Offer]) -> str:
    return "Roll how many are turned first." * any(each.id == "count" for each in offers)


def _overcome(cleric: Sheet, here: list[Sheet], rank: int, total: int) -> list[Sheet]:
    """Return the undead of a sort that has been turned, and then those of each stronger sort that
    the same roll would turn."""
    faced = [each for each in here if turned_as(each) == rank]
    stronger = sorted((each for each in here if turned_as(each) > rank), key=turned_as)
    beaten = takewhile(lambda each: total >= cleric[tables.UNDEAD[turned_as(each) - 1]], stronger)
    return faced and [*faced, *beaten]


@reused
def turned_as(sheet: Sheet) -> int:
    """Return a monster's column in the table of turning, by name or hit dice. 0 if not undead."""
    if not is_of_sort(sheet, "undead"):
        return 0
    name = f"{sheet.record.name} {sheet.record.origin}".lower()
    named = next((rank for key, rank in _TURNED_AS.items() if key in name), hit_dice(sheet))
    return max(1, min(len(tables.UNDEAD), named))


def turnable(cleric: Sheet, foe: Sheet) -> int:
    """Return a foe's column in the table of turning, or 0 if this cleric cannot turn it."""
    rank = turned_as(foe)
    return rank if rank and cleric[tables.UNDEAD[rank - 1]] <= 20 else 0


def _undead(cleric: Sheet) -> list[Sheet]:
    """Return the undead in the scene who are still in the fight."""
    reader = cleric.reader
    people = {it.id: it for it in (*turns.order(reader), *scenes.present(reader))}.values()
    sheets = (Sheet(reader, each) for each in people if not turns.out(reader, each))
    return [each for each in sheets if turned_as(each)]


def _usual(cleric: Sheet, here: list[Sheet], aimed: str) -> str:
    """Return the sort to start on: that of the one who is aimed at, else of the cleric's last foe
    if it can be turned, else the weakest."""
    ranks = {each.record.id: turned_as(each) for each in here}
    last = recent_rolls.foe(cleric, [each.record.id for each in here if turnable(cleric, each)])
    weakest = min(here, key=lambda it: (not turnable(cleric, it), turned_as(it)), default=None)
    rank = ranks.get(aimed) or ranks.get(last) or (turned_as(weakest) if weakest else 1)
    return tables.UNDEAD[rank - 1]


def _nobody(here: list[Sheet], rank: int) -> str:
    """Return why a turning that succeeded moves no one."""
    if not here:
        return "No one flees: no one in the scene has Undead in their role and is still fighting."
    sorts = " or ".join(tables.UNDEAD[each - 1] for each in sorted({*map(turned_as, here)}))
    return f"No one flees: no {tables.UNDEAD[rank - 1]} is here. Roll to turn a {sorts}."
