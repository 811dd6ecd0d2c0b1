"""How a fight is played when no one steers it. The game has no turns, so all of it is ours."""

from collections.abc import Sequence

from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core.fights import Bout
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.reuse import reused
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.operative import costs, crises, fights

WORDS = (
    "The game has no turns, so these tactics are ours. An operative rolls the best of Tactics, "
    "Grit and Reflex at Risky, a step easier with a weapon. A success takes the foe out, at a "
    "cost other than Wounds, and a failure is 1 Wound. An NPC attacks. On both sides, armour "
    "takes the hits that it can. Against an NPC with 3 or more in one of those stats every check "
    "is Critical, and a success deals 2 Wounds. No one spends Fate or flees, and a dying "
    "operative is out."
)


def turn(bout: Bout, fighter: str) -> None:
    if not (foe := bout.foe(fighter)):
        return
    if bout.sheet(fighter).kind.id == "character":
        _strike(bout, bout.sheet(fighter), bout.sheet(foe))
    elif bout.roll(fighter, "attack", {"foe": _not_dying(bout, foe)}) and not bout.take("armour"):
        bout.take("deal")


def _not_dying(bout: Bout, foe: str) -> str:
    """Return the target or, if they are dying, another who is not."""
    if not crises.is_dying(bout.sheet(foe)):
        return foe
    standing = (each for each in bout.side("character") if not bout.is_out(each))
    return bout.chance.choice(
        [it for it in standing if not crises.is_dying(bout.sheet(it))] or [foe]
    )


def _strike(bout: Bout, sheet: Sheet, foe: Sheet) -> None:
    me = sheet.record.id
    answers = {**_means(sheet), "foe": "", "difficulty": fights.difficulty_against(foe)}
    if (made := bout.roll(me, "check", answers)) is None:
        return
    if made.result.outcome in costs.FAILURES:
        effects = fights.harm(Prompter({}), sheet, 1)
    else:
        effects = fights.blow(foe, fights.usual_blow(foe))
    bout.do(me, Offer("strike", "Strike", tuple(effects)))


@reused
def _means(sheet: Sheet) -> Values:
    """Return the stat and the gear that they fight with, as answers to a check."""
    weapon = fights.weapon(sheet)
    return {"stat": fights.best_stat(sheet), "gear": (weapon,) if weapon else ()}


def drop_the_dying(bout: Bout) -> None:
    """Take each dying operative out of a trial. At the table they may still act."""
    for key in bout.side("character"):
        if not bout.is_out(key) and crises.is_dying(sheet := bout.sheet(key)):
            out = tuple(lasting.condition(sheet.record, fights.TAKEN_OUT))
            bout.do(key, Offer("fall", "Fall", out))


def blow(offers: Sequence[Offer]) -> str:
    """Return the name of an NPC's hit, or of a success against a foe once any cost is paid."""
    open_now = {each.id: each.label for each in offers if not each.why_not}
    return open_now.get("deal") or ("" if owed(offers) else open_now.get("strike", ""))


def owed(offers: Sequence[Offer]) -> str:
    due = (it for it in offers if it.id.startswith("cost.") and not it.why_not)
    return "Choose the cost first." * any(not it.group.startswith(costs.SECOND) for it in due)


def settle(bout: Bout) -> None:
    if not bout.take("deal"):
        bout.take("strike")
