"""Rolling, and taking the offers that rolls and moves make."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec

from tablekeeper.engine.actions import clocks, journal, records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.dice import notation
from tablekeeper.engine.dice.sources import RandomDice, throw_with
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import moves, random_tables
from tablekeeper.engine.rules.effects import (
    Amend,
    Append,
    Change,
    Effect,
    Offer,
    Reroll,
    Set,
    Tick,
    answered,
)
from tablekeeper.engine.rules.journal import Entry
from tablekeeper.engine.rules.records import Values
from tablekeeper.engine.rules.rolls import Played, Result, Roll
from tablekeeper.engine.text import quoted

OPEN_ROLL = "open_roll"
"""The setting that names the journal entry of the roll in progress."""


def roll(
    campaign: Campaign,
    record_id: str,
    roll_id: str,
    answers: Values,
    faces: Sequence[int] | None = None,
    seed: int | None = None,
    about: Values | None = None,
) -> Entry:
    """Make one of the game's rolls for a record. It stays open until the next, for its offers."""
    with campaign.step("Roll") as step:
        rules, sheet = _rules(campaign, roll_id), campaign.sheet(record_id)
        plan = rules.plan(sheet, answers)
        result = throw_with(lambda dice: rules.resolve(plan.inputs, dice), faces, seed)
        entry = _open(
            campaign,
            Played(roll_id, plan.title, plan.inputs, result, plan.reasons, about=about or {}),
            record_id,
        )
        apply(campaign, record_id, plan.effects, entry.id)
        step.label = f"Roll {plan.title} for {sheet.record.name}"
    return entry


def roll_dice(
    campaign: Campaign, written: str, faces: Sequence[int] | None = None, seed: int | None = None
) -> Entry:
    """Roll dice notation, for no one in particular."""
    parsed = notation.parse(written)
    total, thrown = throw_with(parsed.roll, faces, seed)
    result = Result(str(total), thrown, {"total": total}, parsed.text)
    with campaign.step(f"Roll {parsed.text}"):
        return _open(campaign, Played("", parsed.text, {}, result), None)


def roll_table(campaign: Campaign, table_id: str, seed: int | None = None) -> Entry:
    record = campaign.get(table_id)
    with campaign.step(f"Roll on {record.name}"):
        drawn = random_tables.draw(campaign, record, RandomDice(seed))
        return journal.write(campaign, "drawn", msgspec.to_builtins(drawn), table_id)


def open_roll(campaign: Campaign) -> Entry | None:
    return campaign.entry(campaign.setting(OPEN_ROLL))


def offers(campaign: Campaign, entry: Entry, answers: Values | None = None) -> tuple[Offer, ...]:
    played, record = entry.played, campaign.find(entry.record)
    if record is None or played.roll not in campaign.system.rolls:
        return ()
    return _rules(campaign, played.roll).offers(campaign.sheet(record.id), played, answers or {})


def take(
    campaign: Campaign,
    offer_id: str,
    answers: Values | None = None,
    faces: Sequence[int] | None = None,
    seed: int | None = None,
) -> None:
    """Take one of the open roll's offers. `faces` or `seed` serve a reroll."""
    with campaign.step("Take an offer") as step:
        entry = open_roll(campaign)
        if entry is None or entry.record is None:
            raise Refusal("No roll is open.")
        given = answered(_available(offers(campaign, entry), offer_id).asks, answers or {})
        offer = _available(offers(campaign, entry, given), offer_id)
        played = replace(entry.played, taken=(*entry.played.taken, offer.id))
        for effect in offer.effects:
            played = _amended(_rules(campaign, played.roll), played, effect, faces, seed)
        data = {**entry.data, **msgspec.to_builtins(played)}
        campaign.store.journal.update(replace(entry, data=data))
        apply(campaign, entry.record, offer.effects, entry.id)
        step.label = f"{offer.label} for {campaign.get(entry.record).name}"


def make_move(campaign: Campaign, record_id: str, move_id: str) -> None:
    with campaign.step("Move") as step:
        sheet = campaign.sheet(record_id)
        move = _available(moves.open_to(sheet), move_id)
        apply(campaign, record_id, move.effects)
        step.label = f"{move.label} for {sheet.record.name}"


def apply(
    campaign: Campaign, actor: str, effects: Iterable[Effect], cause: str | None = None
) -> None:
    """Carry out effects on records, inside a step."""
    for effect in effects:
        target = effect.record or actor
        match effect:
            case Change():
                records.change(campaign, target, effect.field, effect.by, cause)
            case Set():
                records.set_field(campaign, target, effect.field, effect.to, cause)
            case Append():
                rows = campaign.get(target)[effect.field]
                records.set_field(campaign, target, effect.field, (*rows, effect.row))
                data = {"field": effect.field, "row": effect.row}
                journal.write(campaign, "added", data, target, cause=cause)
            case Tick():
                clocks.tick(campaign, target, effect.by, cause)


def _open(campaign: Campaign, played: Played, record_id: str | None) -> Entry:
    entry = journal.write(campaign, "roll", msgspec.to_builtins(played), record_id)
    campaign.store.settings.put(OPEN_ROLL, entry.id)
    return entry


def _amended(
    rules: Roll, played: Played, effect: Effect, faces: Sequence[int] | None, seed: int | None
) -> Played:
    inputs = played.inputs
    if isinstance(effect, Amend):
        inputs, faces = {**inputs, **effect.inputs}, [die.face for die in played.result.dice]
    elif not isinstance(effect, Reroll):
        return played
    result = throw_with(lambda dice: rules.resolve(inputs, dice), faces, seed)
    if isinstance(effect, Amend):
        return replace(played, inputs=inputs, result=result)
    kept = rules.better(played.result, result) if effect.keep_better else result
    aside = result if kept is played.result else played.result
    return replace(played, result=kept, set_aside=(*played.set_aside, aside))


def _rules(campaign: Campaign, roll_id: str) -> Roll:
    if roll_id not in campaign.system.rolls:
        raise Refusal(f"{campaign.system.name} has no roll {quoted(roll_id)}.")
    return campaign.system.rolls[roll_id]


def _available(open_offers: Iterable[Offer], offer_id: str) -> Offer:
    for offer in open_offers:
        if offer.id == offer_id:
            if offer.why_not:
                raise Refusal(offer.why_not)
            return offer
    raise Refusal("That choice is no longer open.")
