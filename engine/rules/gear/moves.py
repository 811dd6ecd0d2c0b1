"""The moves of anyone who carries gear, and of each item and pack."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.effects import Append, Change, Effect, Put, Set, Tell
from tablekeeper.engine.model.fields import Choice, Number, Option, Text
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import (
    action_cards,
    burden,
    crafting,
    damage,
    equipment,
    identifying,
    items,
    money,
    packs,
    repacking,
    supplies,
    trade,
    weapons,
)
from tablekeeper.engine.rules.gear.tags import Tags, condition
from tablekeeper.engine.rules.gear.views import Gear, Item, TagState

Makers = dict[str, Callable[[Sheet], Iterable[Offer]]]


def makers(
    sheet: Sheet, present: Callable[[], Sequence[Record]], out: Callable[[Record], str]
) -> Makers:
    """Return the function that gives the moves for each place, as `GameHooks.moves` does.

    `present` gives the people in play, whom coins are split among and potions are used on.
    `out` gives the word for one who is down.
    """

    def purse(sheet: Sheet) -> Iterable[Offer]:
        return money.moves(sheet, [each for each in present() if each.kind == "character"], out)

    def of_gear(sheet: Sheet) -> Iterable[Offer]:
        return (*supplies.moves(sheet, present()), *identifying.moves(sheet), *_of_gear(sheet))

    if sheet.kind.carries:
        cards: Makers = {"deck": action_cards.moves} if burden.is_on(sheet.reader) else {}
        return {"gear": _of_carrier, "bench": _of_bench, "purse": purse, **cards}
    if sheet.record.kind == "stash":
        return {"purse": purse}
    return {"menu": of_gear} if sheet.record.kind in packs.GEAR else {}


def _of_carrier(sheet: Sheet) -> Iterator[Offer]:
    if equipment.has_slots(sheet.reader.system, sheet.record) and weapons.has_typed_gear(sheet):
        hint = "Attacks and armour that are typed on the sheet become things to carry"
        converting = partial(weapons.converting, sheet)
        yield Offer("make_items", "Turn typed gear into items", hint=hint, procedure=converting)
    if not burden.is_on(sheet.reader):
        return
    bare = "" if damage.targets(sheet) else f"{sheet.record.name} carries nothing."
    yield Offer("damage", "Damage gear", why_not=bare, procedure=partial(damage.procedure, sheet))
    if "fatigue" not in sheet.kind.fields:
        return
    yield Offer("craft", "Craft or repair", procedure=partial(crafting.begin, sheet))
    yield Offer("relieve", "Reduce Burden", procedure=_relieve)
    for number, row in enumerate(rows := sheet["burden_relief"]):
        ended = (Set(field="burden_relief", to=rows[:number] + rows[number + 1 :]),)
        yield Offer(f"relief.{number}", f"End {row['cause']}", ended)


def _of_bench(sheet: Sheet) -> Iterator[Offer]:
    for project in crafting.projects(sheet):
        yield from crafting.endings(sheet, project)


def _relieve(ask: Prompter) -> Iterator[Effect]:
    cause = ask(Text(id="cause", label="What reduces it", hint="A porter")).strip() or "A porter"
    yield Append(
        field="burden_relief",
        row={"cause": cause, "amount": ask(Number(id="by", min=1, max=20, default=1))},
    )


def _of_gear(sheet: Sheet) -> Iterator[Offer]:
    reader, gear = sheet.reader, sheet.record
    owner = packs.carrier_of(reader, gear)
    carrier = Sheet(reader, owner) if owner else None
    unusable = f"it is {reason}" if (reason := items.why_unusable(reader, gear)) else ""
    if gear.kind == "item" and Item(gear).charges_max:
        why_not = unusable or "it has none left" * (not Item(gear).charges)
        yield Offer(
            "charge", "Use a charge", why_not=why_not, procedure=partial(_use_charge, carrier, gear)
        )
    if gear.kind == "item" and Gear(gear).spent:
        yield Offer("restore", "Restore", tuple(items.restoring(reader, gear)))
    elif gear.kind == "item":
        yield Offer("spend", "Spend", tuple(items.spending(reader, gear)))
    if not burden.is_on(reader) or trade.shop_of(reader, gear):
        return
    if carrier:
        label = "Tear or damage" if gear.kind == "pack" else "Damage"
        yield Offer("damage", label, procedure=partial(damage.procedure, carrier, gear=gear))
    if gear.kind == "item" and Item(gear).takes_slots and not Gear(gear).spent:
        people = (
            *reader.records(["character"]),
            *([owner] if owner and owner.kind == "npc" else []),
        )
        if people := tuple(each for each in people if gear not in packs.carried(reader, each)):
            yield overstuffing(sheet, people)


def overstuffing(item: Sheet, people: tuple[Record, ...]) -> Offer:
    hint = "Take it though it does not fit"
    return Offer("overstuff", "Overstuff", hint=hint, procedure=partial(_overstuff, item, people))


def _use_charge(carrier: Sheet | None, item: Record, ask: Prompter) -> Iterator[Effect]:
    yield Change(field="charges", by=-1)
    if Item(item).charges > 1 or not (carrier is None or burden.is_on(carrier.reader)):
        return
    tags = Tags(item)
    ends = {
        "remove": "Remove the tag",
        "distort": "Distort it into an inferior tag",
        "condition": "Replace it with a condition" * bool(carrier and carrier.kind.spec.conditions),
    }
    end = ask.one_of(
        "depleted", "That was the last charge", {key: text for key, text in ends.items() if text}
    )
    if end == "distort":
        tags.distort(ask)
    elif tags.in_state(TagState.SOUND):
        tags.remove(ask)
    yield from tags.effects()
    if end == "condition" and carrier:
        yield condition(ask, carrier, "Run out")


def _overstuff(sheet: Sheet, people: tuple[Record, ...], ask: Prompter) -> Iterator[Effect]:
    """Yield 1 Fatigue, and ask what gives way in the same step: overstuffing never persists."""
    reader, item = sheet.reader, sheet.record
    owner = packs.carrier_of(reader, item)
    person = ask.record(
        "who", "Who takes it", people, owner.id if owner in people and owner else ""
    )
    worn = packs.worn(reader, person)
    load = [*(each for pack in worn for each in pack.items), item]
    if repacking.arrangement(worn, load) is not None:
        raise Refusal(f"It fits in {person.name}'s packs: there is no need to overstuff.")
    ask.say(f"{person.name} gains 1 Fatigue.")
    how = ask.one_of(
        "how",
        "Then",
        {"drop": "Drop items", "stow": "Stow items", "convert": "Convert one to a weaker tag"},
    )
    if how == "convert":
        given_up = [ask.record("converted", "Which", load[::-1])]
    else:
        options = tuple(Option(id=each.id, label=each.name) for each in load)
        chosen = ask(Choice(id="which", options=options, many=True))
        given_up = [each for each in load if each.id in chosen]
    if repacking.arrangement(worn, [each for each in load if each not in given_up]) is None:
        raise Refusal("That does not make enough room yet.")
    yield Tell(record=person.id, text="overstuffs to take {other}", other=item.id)
    yield Change(record=person.id, field="fatigue", by=1)
    for each in given_up:
        if how == "convert":
            (tags := Tags(each)).distort(ask)
            yield from tags.effects()
            yield Set(record=each.id, field="shape", to="none")
        else:
            yield Put(record=each.id, holder=packs.GROUND if how == "drop" else None)
            yield Tell(record=each.id, text="is dropped" if how == "drop" else "is stowed")
    if how == "convert" or item not in given_up:
        yield Put(holder=person.id)
