"""Action cards: one deck with two jokers, shuffled only after a round in which one was dealt."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import quoted
from tablekeeper.engine.dice.sources import DiceSource, Die
from tablekeeper.engine.model.effects import Change, Effect, Pool, Set
from tablekeeper.engine.model.fields import Text
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import lasting, turns
from tablekeeper.engine.rules.core import copies, settings
from tablekeeper.engine.rules.core.hooks import Score
from tablekeeper.engine.rules.core.offers import Prompter
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.reuse import reused
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.savage_worlds import derived
from tablekeeper.engine.systems.savage_worlds.trait import JOKER

_RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
_SUITS = "♣♦♥♠"
DECK = (*(rank + suit for rank in _RANKS for suit in _SUITS), "Black joker", "Red joker")
"""The cards, lowest first. A card is its place in this."""
_JOKERS = (52, 53)
_JOKER_SHOWN = "Joker"
_CUTS = [Die(count) for count in range(len(DECK), 0, -1)]
_SIX = DECK.index("6♣")


def read(typed: str) -> int:
    """Read a real card, such as KS, 10h, Q♦ or joker."""
    text = "".join(typed.upper().split())
    if re.fullmatch(r"(RED|BLACK|R|B)?JOKER|[RB]J", text):
        return _JOKERS[text.startswith("R")]
    name = text[:-1] + text[-1:].translate(str.maketrans("CDHS", _SUITS))
    if name not in DECK:
        raise Refusal(f"{quoted(typed)} is not a card. Type such as KS, 10H or red joker.")
    return DECK.index(name)


def _shuffled(dice: DiceSource) -> list[int]:
    left = list(range(len(DECK)))
    return [left.pop(dice.throw(die) - 1) for die in _CUTS]


class _Deal:
    def __init__(self, ask: Prompter, reader: CampaignReader, *, new_round: bool) -> None:
        self.order = ask.throw("deck", "Deck", _shuffled, shown=False)
        ask.fields[:] = [
            it for it in ask.fields if it.id != "deck"
        ]  # real cards are typed one by one
        self.dealt = [int(each) for each in re.findall(r"\d+", settings.value(reader, "dealt"))]
        self.now: list[int] = []
        if new_round and set(self.dealt) & set(_JOKERS):
            ask.say("A joker was dealt, so the deck is shuffled.")
            self.dealt = []

    def draw(self) -> int:
        gone = {*self.dealt, *self.now}
        for card in self.order:
            if card not in gone:
                self.now.append(card)
                return card
        self.dealt, self.now = [], self.now if self.dealt else []  # it takes back its discards
        return self.draw()

    def hand(self, sheet: Sheet) -> int:
        """Draw a sheet's card. Level Headed keeps the best of several, and Quick throws back a 5 or
        less."""
        count, quick = _draws(sheet)
        card = max([self.draw() for _ in range(count)])
        while card < _SIX and quick:
            card = self.draw()
        return card


@reused
def _draws(sheet: Sheet) -> tuple[int, bool]:
    """Return how many cards someone draws, and whether they are Quick."""
    improved = derived.has(sheet, "improved level headed")
    return 3 if improved else 1 + derived.has(sheet, "level headed"), derived.has(sheet, "quick")


def acts_alone(npc: Record) -> bool:
    return bool(npc["wild_card"])


def initiative(ask: Prompter, sheets: Sequence[Sheet], method: str) -> Mapping[str, Score]:
    if method != "highest" or not sheets:
        return {}
    reader, order = sheets[0].reader, turns.order(sheets[0].reader)
    deal = _Deal(ask, reader, new_round=not order or sheets[0].record in order)
    if ask.answers.get("by_action"):
        ask.say("A declared action changes nothing about a card.")
    scores = {}
    holders: dict[int, str] = {}
    stems = Counter(copies.stem_of(each.record.name) for each in sheets)
    for sheet in sheets:
        who, drawn = sheet.record, len(deal.now)
        stem = copies.stem_of(who.name)
        name = who.name if acts_alone(who) or stems[stem] > 1 else stem
        card = deal.hand(sheet)
        typed = ask(Text(id=f"card.{who.id}", label=name, hint=DECK[card], short=True)).strip()
        if typed:
            card = read(typed)
            if card in holders:
                raise Refusal(f"{holders[card]} already has {DECK[card]}.")
            deal.now[drawn:] = [card]
        holders[card] = name
        scores[who.id] = Score(card, _JOKER_SHOWN if card in _JOKERS else DECK[card])
    ask.told.append(Pool(pool="dealt", to=" ".join(map(str, deal.dealt + deal.now))))
    return scores


def placed(reader: CampaignReader, who: Record, score: Score) -> Iterator[Effect]:
    """Yield the end of an earlier joker's bonus, and what a new joker brings."""
    yield from (lasting.end(who, row) for row in lasting.on(who, JOKER))
    if score.shown != _JOKER_SHOWN:
        return
    yield lasting.add(who, "Joker", JOKER, 2, until="rounds")
    if who.kind == "character" and settings.value(reader, "jokers_wild"):
        for each in reader.records(["character"]):
            yield Change(record=each.id, field="bennies", by=1)


def turn_begins(sheet: Sheet) -> Iterator[Effect]:
    yield from turns.opens_on("recover") if sheet["shaken"] else turns.opens_on("attack", "power")


def fight_ends(sheet: Sheet) -> Iterator[Effect]:
    if sheet["fresh_wounds"]:
        yield Set(field="fresh_wounds", to=0)
    if settings.value(sheet.reader, "dealt"):
        yield Pool(pool="dealt", to="")
