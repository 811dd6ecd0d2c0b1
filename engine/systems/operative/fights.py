"""What a fight does to those in it. The game has no attack roll, so checks decide it."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablekeeper.engine.model.effects import Effect, SetUp, Tell
from tablekeeper.engine.rules.combat import lasting, turns
from tablekeeper.engine.rules.core.fights import Condition
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import equipment
from tablekeeper.engine.systems.operative import gear_tags
from tablekeeper.engine.systems.operative.shared_effects import raising

TAKEN_OUT = Condition("Taken out", "Out of the fight", {lasting.OUT: 0})
STATS = ("tactics", "grit", "reflex")
_DANGEROUS = 3


def is_dangerous(npc: Sheet) -> bool:
    return any(npc[each] >= _DANGEROUS for each in STATS)


def difficulty_against(npc: Sheet) -> str:
    """Return the usual difficulty of fighting someone. To be under fire at all is Risky."""
    return "critical" if is_dangerous(npc) else "risky"


def best_stat(sheet: Sheet) -> str:
    return max(STATS, key=lambda each: sheet[each])


def weapon(sheet: Sheet) -> str:
    """Return the id of a working weapon that a check does not use up, in hand if any is, or ""."""
    held = equipment.in_use(sheet.reader, sheet.record)
    gear = sorted(gear_tags.working(sheet.reader, sheet.record), key=lambda it: it not in held)
    return next(
        (it.id for it in gear if it["category"] == "weapon" and it["use"] != "consumable"), ""
    )


def usual_blow(foe: Sheet) -> str:
    """Return what a success does to an NPC, unless the game master says otherwise."""
    return "armour" if gear_tags.armour(foe) else "2" if is_dangerous(foe) else "out"


def blow(foe: Sheet, way: str) -> Iterator[Effect]:
    """Yield a blow that takes someone "out", that their "armour" takes, or of so many Wounds."""
    if way == "out":
        yield Tell(text="takes out {other}", other=foe.record.id)
        yield from lasting.condition(foe.record, TAKEN_OUT)
    elif way != "armour":
        yield from harm(Prompter({}), foe, int(way))
    elif worn := gear_tags.armour(foe):
        yield Tell(text="hits {other}, whose armour holds", other=foe.record.id)
        yield from gear_tags.holding(worn)


def turn_begins(sheet: Sheet) -> list[SetUp]:
    return turns.opens_on("attack" if sheet.kind.id == "npc" else "check")


def harm(_: Prompter, sheet: Sheet, amount: int) -> Iterator[Effect]:
    """Yield damage or, for less than none, healing, as Wounds."""
    yield from (replace(each, record=sheet.record.id) for each in raising(sheet, "wounds", amount))
    yield from lasting.woken(sheet.record) if amount > 0 else ()


def after_a_success(sheet: Sheet, played: MadeRoll) -> Iterator[Offer]:
    """Yield the offer to harm one of the other side who is still in the turn order."""
    reader, is_npc = sheet.reader, sheet.kind.id == "npc"
    others = (each for each in turns.order(reader) if each.kind != sheet.kind.id)
    foes = [each for each in others if not turns.out(reader, each)]
    ways = ({} if is_npc else {"out": "Taken out"}) | {"1": "Wounds +1", "2": "Wounds +2"}

    def procedure(ask: Prompter) -> Iterator[Effect]:
        aimed_at = next((it.id for it in foes if it.id == played.about.get("foe")), "")
        foe = Sheet(reader, ask.record("foe", "Who", foes, aimed_at))
        saved = {"armour": "Saved by armour"} if not is_npc and gear_tags.armour(foe) else {}
        usual = "" if is_npc else usual_blow(foe)
        yield from blow(foe, ask.one_of("way", "They are", ways | saved, usual))

    aim = played.about.get("foe")
    if "strike" not in played.taken and any(not aim or each.id == aim for each in foes):
        label = "Wound an operative" if is_npc else "Bring a foe down"
        yield Offer("strike", label, group="If it was an attack", procedure=procedure)
