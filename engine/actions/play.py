"""Rolls, and takes the offers that rolls and moves make."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext

import msgspec
from msgspec.structs import replace

from tablekeeper.engine.actions import characters, consistency, journal, nights, revealing
from tablekeeper.engine.actions.effects import apply
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import quoted
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.dice import notation
from tablekeeper.engine.dice.sources import RandomDice, throw_with
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.effects import Effect
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules import moves
from tablekeeper.engine.rules.combat import turns
from tablekeeper.engine.rules.core.journal import Entry
from tablekeeper.engine.rules.core.offers import Offer, work_out
from tablekeeper.engine.rules.core.roll_results import MadeRoll, Result
from tablekeeper.engine.rules.core.rolls import Roll
from tablekeeper.engine.rules.gear import identifying, money, packs
from tablekeeper.engine.rules.story import clues, random_tables
from tablekeeper.engine.rules.story.views import Scene

Faces = Sequence[int] | str | None
"""Real dice, as numbers or as they were typed."""
TURN = "in_round"
"""In the `about` of an attack that is made on the roller's own turn: the round."""
_AT_THE_FALLEN = "foe_was_out"
"""In the `about` of a roll against someone who was already out of the fight."""
_CLOSED = "closed"
"""In the data of a roll whose offers have lapsed."""
OPEN_ROLL = "open_roll"
"""The setting that names the journal entry of the roll in progress."""
_LINES_A_BLOW = 8


def roll(
    campaign: Campaign,
    record_id: str,
    roll_id: str,
    answers: Values,
    faces: Faces = None,
    seed: int | None = None,
    about: Values | None = None,
) -> Entry:
    """Make one of the game's rolls for a record. It stays open until the next, for its offers."""
    with campaign.step("Roll") as step:
        rules, sheet = _rules(campaign, roll_id), campaign.sheet(record_id)
        plan = rules.plan(sheet, answers)
        if plan.why_not:
            raise Refusal(plan.why_not)
        if isinstance(faces, str):
            faces = rules.read_faces(faces, plan.inputs)
        faces = plan.faces if faces is None else faces
        result = throw_with(lambda dice: rules.resolve(plan.inputs, dice), faces, seed)
        about = {**(about or {}), **_option(campaign, about or {}), **plan.about}
        if about.get("foe") and (own := turns.running(campaign)) and record_id in own["acting"]:
            about[TURN] = own["round"]
        if (foe := campaign.find(about.get("foe"))) and turns.out(campaign, foe):
            about[_AT_THE_FALLEN] = True
        nights.note_scene(campaign)
        entry = _open(
            campaign,
            MadeRoll(roll_id, plan.title, plan.inputs, result, plan.reasons, about=about),
            record_id,
            secret=plan.secret,
        )
        apply(campaign, record_id, plan.effects, entry.id)
        step.label = f"Roll {plan.title} for {sheet.record.name}"
    return entry


def is_fresh(campaign: Campaign) -> bool:
    """Return whether the open roll is still news: its night, its scene and its fight go on."""
    if (entry := open_roll(campaign)) is None or entry.night != campaign.setting("night"):
        return False
    about, scene = entry.played.about, campaign.remembered("scene")
    fought = TURN in about and turns.running(campaign) is None
    own = campaign.find(about.get("scene")) if _CLOSED in entry.data else None
    return not (fought or (own and Scene(own).played)) and about.get("scene", scene) == scene


def at_hand(campaign: Campaign) -> Entry | None:
    """Return the open roll while it is fresh. In a fight, reading another scene does not matter."""
    entry = open_roll(campaign)
    reading_ahead = entry and _CLOSED not in entry.data and turns.running(campaign)
    return entry if reading_ahead or is_fresh(campaign) else None


def close_roll(campaign: Campaign) -> None:
    """Let the open roll's offers lapse, inside the step that ends its turn, fight or scene."""
    if (entry := open_roll(campaign)) and _CLOSED not in entry.data:
        campaign.store.journal.update(replace(entry, data={**entry.data, _CLOSED: True}))


def owed(campaign: Campaign) -> str:
    """Return what must still be chosen for the roll at hand, in a sentence, or ""."""
    entry = at_hand(campaign)
    return campaign.system.hooks.fight.owed(offers(campaign, entry)) if entry else ""


def roll_dice(
    campaign: Campaign,
    written: str,
    faces: Sequence[int] | None = None,
    seed: int | None = None,
    *,
    secret: bool = False,
) -> Entry:
    """Roll dice notation, for no one in particular."""
    parsed = notation.parse(written)
    total, thrown = throw_with(parsed.roll, faces, seed)
    result = Result(str(total), thrown, {"total": total}, parsed.text)
    with campaign.step(f"Roll {parsed.text}"):
        return _open(campaign, MadeRoll("", parsed.text, {}, result), None, secret=secret)


def roll_table(
    campaign: Campaign, table_id: str, seed: int | None = None, *, secret: bool = False
) -> Entry:
    record = campaign.get(table_id)
    with campaign.step(f"Roll on {record.name}"):
        drawn = random_tables.draw(campaign, record, RandomDice(seed))
        data = msgspec.to_builtins(drawn) | ({"secret": True} if secret else {})
        return journal.write(campaign, "drawn", data, table_id)


def open_roll(campaign: Campaign) -> Entry | None:
    entry = campaign.entry(campaign.setting(OPEN_ROLL))
    return entry if entry and entry.kind == "roll" else None


def offers(campaign: Campaign, entry: Entry) -> tuple[Offer, ...]:
    played, record = entry.played, campaign.find(entry.record)
    if record is None or played.roll not in campaign.system.rolls or _CLOSED in entry.data:
        return ()
    own = tuple(_rules(campaign, played.roll).offers(campaign.sheet(record.id), played))
    if (blow := campaign.system.hooks.fight.blow(own)) and _has_lost_its_target(campaign, entry):
        ways = {each.group for each in own if each.label == blow and each.group}
        own = tuple(each for each in own if each.label != blow and each.group not in ways)
    return (*clues.offers(campaign, played), *own)


def _has_lost_its_target(campaign: Campaign, entry: Entry) -> bool:
    """Return whether a roll's target has been deleted, or put out by something else since."""
    about = entry.data.get("about", {})
    if (foe := campaign.find(about.get("foe"))) is None:
        return bool(about.get("foe"))
    if _AT_THE_FALLEN in about or not turns.out(campaign, foe):
        return False
    return all(each.cause != entry.id for each in campaign.journal(_LINES_A_BLOW, record=foe.id))


def take(
    campaign: Campaign,
    offer_id: str,
    answers: Values | None = None,
    faces: Faces = None,
    seed: int | None = None,
) -> tuple[Effect, ...]:
    """Take one of the open roll's offers, and return its effects. `faces` or `seed` serve a
    reroll."""
    with campaign.step("Take an offer") as step, journal.explaining(campaign, step):
        entry = open_roll(campaign)
        if entry is None or entry.record is None:
            raise Refusal("No roll is open.")
        offer, effects = chosen(offers(campaign, entry), offer_id, answers)
        step.label = f"{offer.label} for {campaign.get(entry.record).name}"
        played = replace(entry.played, taken=(*entry.played.taken, offer.id))
        for effect in effects:
            played = _rules(campaign, played.roll).amended(played, effect, faces, seed)
        campaign.store.journal.update(
            replace(entry, data={**entry.data, **msgspec.to_builtins(played)})
        )
        apply(campaign, entry.record, identifying.discreet(campaign, played, effects), entry.id)
    return effects


def make_move(
    campaign: Campaign, record_id: str, move_id: str, answers: Values | None = None
) -> tuple[Effect, ...]:
    """Make one of the moves that are open to a record, and return its effects."""
    with campaign.step("Move") as step, journal.explaining(campaign, step):
        if record_id in packs.FIXED_STASHES:
            consistency.fixed_stash(campaign, record_id)
        sheet = campaign.sheet(record_id)
        move, effects = chosen(moves.open_to(sheet), move_id, answers)
        step.label = move.label + f" for {sheet.record.name}" * (sheet.kind.id != turns.KIND)
        revealing.meet(campaign, [record_id] * (move.id == money.SPLIT))
        with characters.recording(campaign, record_id) if move.grows else nullcontext():
            apply(campaign, record_id, effects)
    return effects


def run_command(campaign: Campaign, move_id: str, record_id: str | None) -> None:
    """Make a move for a record if it is open to that one, and otherwise for the first character."""
    for record in (*filter(None, [campaign.find(record_id)]), *campaign.records(["character"])):
        if any(move.id == move_id for move in moves.open_to(campaign.sheet(record.id))):
            make_move(campaign, record.id, move_id)
            return
    raise Refusal("There is no character to make that move for.")


def _option(campaign: Campaign, about: Values) -> Values:
    """Return the words of the scene's option that set a roll up, for the recap."""
    scene, slot = campaign.find(about.get("scene")), about.get("slot")
    rows = enumerate(Scene(scene).options if scene and slot else (), 1)
    chosen = (row for number, row in rows if slot == (row.get("slot") or str(number)))
    return next(({"option": markup.plain(row["action"])} for row in chosen), {})


def _open(
    campaign: Campaign, played: MadeRoll, record_id: str | None, *, secret: bool = False
) -> Entry:
    data = msgspec.to_builtins(played) | ({"secret": True} if secret else {})
    foe = campaign.find(played.about.get("foe"))
    entry = journal.write(campaign, "roll", data, record_id, other=foe.id if foe else None)
    campaign.store.settings.put(OPEN_ROLL, entry.id)
    return entry


def _rules(campaign: Campaign, roll_id: str) -> Roll:
    if roll_id not in campaign.system.rolls:
        raise Refusal(f"{campaign.system.name} has no roll {quoted(roll_id)}.")
    return campaign.system.rolls[roll_id]


def chosen(
    open_offers: Iterable[Offer], offer_id: str, answers: Values | None
) -> tuple[Offer, tuple[Effect, ...]]:
    for offer in open_offers:
        if offer.id == offer_id and offer.label:
            worked = work_out(offer, answers or {}, strict=True)
            if worked.why_not:
                raise Refusal(worked.why_not)
            return offer, worked.effects
    raise Refusal("That choice is no longer open.")
