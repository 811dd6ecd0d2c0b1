"""Recovery between operations. Every method has its cost."""

from collections.abc import Iterator
from functools import partial

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import signed
from tablekeeper.engine.model.effects import Add, Append, Change, Effect, Set, Tell
from tablekeeper.engine.model.fields import Flag, Number, Text
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core import settings
from tablekeeper.engine.rules.core.offers import Offer, Procedure, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import items
from tablekeeper.engine.systems.operative import gear_tags, ledger, quirks
from tablekeeper.engine.systems.operative.shared_effects import (
    heat_if,
    remark,
    setback,
    thread,
    time_passes,
)

# Each safe house, and what it adds to the Stress that rest clears.
SAFE_HOUSES = {"official": 1, "personal": 0, "underground": 1, "compromised": -1, "partner": 1}


def moves(sheet: Sheet) -> Iterator[Offer]:
    name, trust = sheet.record.name, sheet["trust"]
    calm, whole = (
        f"{name} has no Stress." * (not sheet["stress"]),
        f"{name} has no Wounds." * (not sheet["wounds"]),
    )
    stress: dict[str, tuple[str, Procedure, str]] = {
        "rest": ("Safe house rest", partial(_rest, sheet), ""),
        "conversation": ("Conversation", _talk, ""),
        **(
            {"intimacy": ("Intimacy", partial(_intimacy, sheet), "")}
            if settings.value(sheet.reader, "intimacy")
            else {}
        ),
        "aid": ("Chemical aid", _chemicals, ""),
        "vice": ("Vice", quirks.indulge, quirks.lacking(sheet, "vice")),
        "anchor": ("Anchor", _anchor, quirks.lacking(sheet, "anchor")),
    }
    for key, (label, procedure, why_not) in stress.items():
        yield Offer(
            f"calm.{key}",
            label,
            (),
            "Stress",
            "",
            calm or why_not,
            _summed_up(sheet, procedure),
        )
    wounds = {
        "first": ("First aid", first_aid),
        "clinic": ("Clinic", _clinic),
        "faction": ("Faction medics", _medics),
        "weeks": ("Weeks of rest", _weeks),
        "black": ("Black clinic", _black),
    }
    for key, (label, treat) in wounds.items():
        yield Offer(
            f"heal.{key}",
            label,
            (),
            "Wounds",
            "",
            whole,
            _summed_up(sheet, partial(treat, sheet)),
        )
    yield from ledger.easing(sheet, "Scars and gear")
    yield from gear_tags.refitting(sheet, "Scars and gear")
    if trust > 4:
        yield remark(
            "The handler will sign off weeks of rest"
            + ", and visits in person" * (trust > 5)
            + ".",
            "Scars and gear",
        )
    elif trust < 2:
        yield remark(
            "The handler will use any treatment by the faction as leverage.", "Scars and gear"
        )


def _summed_up(sheet: Sheet, procedure: Procedure) -> Procedure:
    """Wrap a procedure so that it says all that it would do, before it is taken."""

    def telling(ask: Prompter) -> Iterator[Effect]:
        parts = []
        for effect in procedure(ask):
            match effect:
                case Change(record=""):
                    parts.append(f"{sheet.kind.field(effect.field).title} {signed(effect.by)}")
                case Set(field="wounds"):
                    parts.append("All Wounds heal")
                case Set(field="stabilised"):
                    parts.append("They are not dying")
                case Append():
                    parts.append(effect.row["name"])
                case Add():
                    parts.append(f"In the ledger: {effect.name}")
            yield effect
        ask.say(" ".join(f"{part}." for part in parts) or "The wound gets no worse.")

    return telling


def _rest(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    labels = {name: name.capitalize() for name in SAFE_HOUSES} | {"partner": "A partner's"}
    house = ask.one_of("house", "Safe house", labels, "personal")
    cleared = 1 + SAFE_HOUSES[house]
    yield Tell(text=f"rests in a safe house ({labels[house].lower()})")
    yield Change(field="stress", by=-cleared or 1)
    if house == "official":
        yield from heat_if(ask, "It is monitored", usually=True)
    elif house == "underground":
        yield thread("debt_owed", "A bed in an underground safe house")
    elif house == "partner":
        yield setback("Relationship: a partner's home is at risk if it becomes known")
    yield from time_passes(sheet, ask)


def _grounded(ask: Prompter) -> Iterator[Effect]:
    if ask(Flag(id="grounded", label="It does them real good: Moral −1")):
        yield Change(field="moral", by=-1)


def _talk(ask: Prompter) -> Iterator[Effect]:
    who = ask(Text(id="who", label="With whom", hint="A confidant")).strip() or "a confidant"
    yield Tell(text=f"talks with {who}")
    yield Change(field="stress", by=-1)
    yield thread("ally", f"Confided in {who}")
    yield from _grounded(ask)


def _intimacy(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    who = ask(Text(id="who", label="With whom", hint="A partner")).strip() or "a partner"
    yield Tell(text=f"spends time with {who}")
    yield Change(
        field="stress",
        by=-ask(Number(id="cleared", label="Stress cleared", min=1, max=2, default=1)),
    )
    yield setback(f"Relationship: things are complicated with {who}")
    if not sheet["anchor"].strip() and ask(Flag(id="anchor", label="They become the Anchor")):
        yield Set(field="anchor", to=who)
    yield from _grounded(ask)


def _chemicals(ask: Prompter) -> Iterator[Effect]:
    yield Tell(text="takes the edge off")
    yield Change(field="stress", by=-1)
    yield Change(field="dependency", by=1)
    if ask(Flag(id="spiral", label="They are spiralling: Moral +1")):
        yield Change(field="moral", by=1)


def _anchor(ask: Prompter) -> Iterator[Effect]:
    yield Tell(text="goes back to their Anchor")
    yield Change(field="stress", by=-1)
    yield setback("Intel: their Anchor is now known")
    yield from _grounded(ask)


def _supplies(sheet: Sheet) -> list[Record]:
    party = dict.fromkeys(each.id for each in (sheet.record, *sheet.reader.records(["character"])))
    return [
        item
        for owner in filter(None, map(sheet.reader.find, party))
        for item in gear_tags.working(sheet.reader, owner)
        if item["effect"] == "medical"
    ]


def no_supplies(sheet: Sheet) -> str:
    return "" if _supplies(sheet) else "Nobody is carrying medical supplies."


def first_aid(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    if why_not := no_supplies(sheet):
        raise Refusal(why_not)
    yield Tell(text="is stabilised: the wound will not get worse")
    if sheet["wounds_full"]:
        yield Set(field="stabilised", to=1)
    yield from items.spending(sheet.reader, ask.record("kit", "Supplies", _supplies(sheet)))


def _clinic(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    yield Tell(text="is treated at a clinic")
    yield Change(field="wounds", by=-1)
    yield from heat_if(ask, "The paper trail is followed", usually=True)


def _leverage(sheet: Sheet) -> Iterator[Effect]:
    if sheet["trust"] < 2:
        yield thread(
            "debt_owed",
            "The handler arranged the treatment",
            sheet.record.values.get("handler", ()),
        )


def _medics(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    yield Tell(text="is treated by the faction")
    yield Change(field="wounds", by=-1)
    yield setback("Position: oversight has taken an interest")
    yield from _leverage(sheet)


def _weeks(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    yield Tell(
        text="takes weeks to recover, "
        + ("with the handler's blessing" if sheet["trust"] > 4 else "unauthorised")
    )
    yield Set(field="wounds", to=0)
    yield setback("Position: misses the next mission")
    yield from _leverage(sheet)
    yield from time_passes(sheet, ask, 2)


def _black(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    yield Tell(text="is patched up at a black clinic")
    yield Change(field="wounds", by=-settings.value(sheet.reader, "black_clinic"))
    yield thread("debt_owed", "The black clinic's bill")
    yield setback("Intel: the black clinic left a trace")
