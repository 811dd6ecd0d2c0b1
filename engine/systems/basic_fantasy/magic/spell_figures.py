"""The spells whose numbers are worked out and told, with the rest left to the game master."""

from collections.abc import Callable, Iterator

from tablekeeper.engine.base.text import counted
from tablekeeper.engine.model.effects import Effect, Tell
from tablekeeper.engine.model.fields import Number
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.basic_fantasy import marks

_KNOWN = {"well": (1, 2, 3), "somewhat": (2, 7, 13), "seen_once": (3, 13, 25)}
"""The highest d100 for a crash, a lookalike place, and falling short."""
_BODIES = {
    1: "a bugbear",
    15: "a dwarf",
    29: "an elf",
    30: "a gnoll",
    39: "a gnome",
    46: "a goblin",
    60: "a halfling",
    88: "a human",
    91: "a kobold",
    93: "a lizard man",
    98: "an orc",
    100: "whatever they choose",
}
_CONFUSED = {
    1: "acts as they like",
    2: "goes for the caster",
    5: "stands idle",
    7: "runs from the caster",
    10: "strikes whoever is closest",
}
_MOST_CRASHES = 20


def _looked_up(table: dict[int, str], face: int) -> str:
    return next(words for highest, words in table.items() if face <= highest)


def _teleport(ask: Prompter, level: int) -> str:
    options = {"well": "Known well", "somewhat": "Half known", "seen_once": "Seen once"}
    crash, lookalike, short = _KNOWN[ask.one_of("known", "The place is", options)]
    face, crashes = ask.roll("where", "Arrival", "1d100"), 0
    while face <= crash and crashes < _MOST_CRASHES:
        crashes += 1
        face = ask.roll(f"where.{crashes}", "After a crash", "2d20")
    harm = f"{crashes}d12 damage to each, and then " * bool(crashes)
    if face <= lookalike:
        return f"{harm}a place that only looks like it"
    if face <= short:
        return f"{harm}{ask.roll('part', 'Tenths of the way', '1d8')} tenths of the way"
    return f"{harm}a safe arrival, up to {100 * level:,} miles away"


def _dispel(ask: Prompter, level: int) -> str:
    theirs = ask(Number(id="theirs", label="Level of its caster", min=1, max=40, default=level))
    holds = theirs > level and ask.roll("holds", "Holds", "1d100") <= 5 * (theirs - level)
    return "the spell holds" if holds else "the spell is broken"


def _for_each_four(ask: Prompter, level: int, plus: int) -> int:
    count = max(1, level // 4)
    return ask.roll("count", "How many", f"{count}d4" + f"+{count * plus}" * bool(plus))


FIGURES: dict[str, Callable[[Prompter, int], str]] = {
    "Animate Dead": lambda _, n: f"{2 * n} hit dice rise, of {4 * n} that can be commanded",
    "Animate Objects": lambda _, n: f"{counted(n, 'thing')} of {25 * n} lb in all",
    "Commune": lambda _, n: counted(n, "question"),
    "Create Food": lambda _, n: f"a day's meals for {3 * n}",
    "Create Water": lambda _, n: counted(n, "gallon"),
    "Dimension Door": lambda _, n: f"up to {200 + 20 * n}′",
    "Dispel Magic": _dispel,
    "Insect Plague": lambda _, n: counted(max(1, min(6, n // 3)), "swarm"),
    "Massmorph": lambda ask, n: f"up to {_for_each_four(ask, n, 1)} are hidden",
    "Passwall": lambda _, n: f"a tunnel of {10 * max(1, min(4, n // 3 - 2))}′",
    "Purify Food and Water": lambda _, n: f"{2 * n} lb of food, or {counted(n, 'quart')}",
    "Reincarnate": lambda ask, _: _looked_up(_BODIES, ask.roll("body", "New body", "1d100")),
    "Speak with Dead": lambda _, n: counted(max(1, n // 2), "question"),
    "Sticks to Snakes": lambda ask, n: f"{_for_each_four(ask, n, 0)} hit dice of snakes",
    "Telekinesis": lambda _, n: f"up to {50 * n} lb",
    "Teleport": _teleport,
    "Wall of Stone": lambda _, n: f"{n} squares of 10′",
    "Word of Recall": lambda _, n: f"{300 + 100 * max(0, n - 10)} lb come along",
}


def confusion(sheet: Sheet) -> Iterator[Offer]:
    """Yield the roll for what someone does this round, while they are confused."""

    def procedure(ask: Prompter) -> Iterator[Effect]:
        words = _looked_up(_CONFUSED, ask.roll("dice", "Confusion", "1d10", tell=False))
        ask.say(f"{sheet.record.name} {words}.")
        yield Tell(text=f"is confused, and {words}")

    if lasting.on(sheet.record, marks.CONFUSED):
        yield Offer("confusion", "Roll confusion", procedure=procedure)
