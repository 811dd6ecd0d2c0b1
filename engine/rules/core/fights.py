"""What a game says of its fights: its tactics, its conditions and its rewards."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from tablekeeper.engine.model.effects import Effect
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.core.offers import SEED, Offer, Prompter
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.sheet import Sheet


class Condition(NamedTuple):
    """An entry in a game's list, which becomes a lasting effect."""

    name: str
    hint: str
    does: Mapping[str, int]
    """Amounts by what the game's rolls know them as, with any of the marks in `lasting`."""
    until: Literal["scene", "removed", "turn_start", "turn_end"] = "scene"


class Bout:
    """Makes a game's real rolls and takes their offers, for tactics to steer.

    The same tactics play a group's turn in the campaign, and every trial of a forecast.
    """

    def __init__(
        self, reader: CampaignReader, people: Sequence[str], seed: int | str | None
    ) -> None:
        self.reader, self.people = reader, people
        self.chance = random.Random(seed)
        self.aims: dict[str, str] = {}
        self.noted: set[str] = set()
        """For tactics to remember things by, such as that morale has been checked."""
        self.played: MadeRoll | None = None
        """The open roll, with the offers taken so far."""

    def sheet(self, record_id: str) -> Sheet:
        record = self.reader.find(record_id)
        assert record is not None
        return Sheet(self.reader, record)

    def side(self, kind: str) -> list[str]:
        """Return the characters or the NPCs in the fight, with those who are out."""
        return [it for it in self.people if (found := self.reader.find(it)) and found.kind == kind]

    def foe(self, record_id: str) -> str:
        """Return their target until it is out, and then one at random. With none left, ""."""
        if (aim := self.aims.get(record_id)) is None or self.is_out(aim):
            theirs = self.side("npc" if record_id in self.side("character") else "character")
            if not (standing := [each for each in theirs if not self.is_out(each)]):
                return ""
            aim = self.aims[record_id] = self.chance.choice(standing)
        return aim

    def seeded(self, answers: Values | None) -> Values:
        return {**(answers or {}), SEED: self.chance.getrandbits(62)}

    def is_out(self, record_id: str) -> bool:
        raise NotImplementedError

    def roll(self, record_id: str, roll_id: str, answers: Values) -> MadeRoll | None:
        """Make a roll and leave it open. Return None if it cannot be made."""
        raise NotImplementedError

    def offers(self) -> Sequence[Offer]:
        """Return the open roll's offers."""
        raise NotImplementedError

    def take(self, offer_id: str, answers: Values | None = None) -> bool:
        """Take one of the open roll's offers, and return whether it was there to take."""
        raise NotImplementedError

    def do(self, record_id: str, offer: Offer, answers: Values | None = None) -> bool:
        """Make a move that needs no roll, and return whether it could be made."""
        raise NotImplementedError


class FightHooks(Struct, frozen=True):
    turn: Callable[[Bout, str], None] | None = None
    """Plays the usual turn of the one whose id it is given. Without it there is no forecast."""
    instead: Callable[[Bout, str], bool] = lambda *_: False
    """In a trial, may spend a turn otherwise, as on a spell, and returns whether it did. A group's
    turn at the table leaves such choices to the game master."""
    sidelined: tuple[str, ...] = ()
    """The conditions under which a trial counts someone as out, though not as fallen."""
    foes_roll: bool = True
    """Whether NPCs attack on their turns. If not, their harm follows the players' rolls."""
    tactics: str = ""
    """What `turn`, `settle` and `morale` suppose, in a sentence or two."""
    assumed: Callable[[Sequence[Sheet], Sequence[Sheet]], str] = lambda *_: ""
    """Given the party and the foes, says what a forecast supposes of these people in particular."""
    settle: Callable[[Bout], object] = lambda bout: bout.take("deal")
    """Takes what usually follows the open roll, such as its damage."""
    blow: Callable[[Sequence[Offer]], str] = lambda offers: next(
        (each.label for each in offers if each.id == "deal" and not each.why_not), ""
    )
    """Names the damage among a roll's offers that `settle` would deal, or "" if there is none."""
    attacks: Callable[[Sheet], Sequence[Values]] = lambda _: ()
    """Gives the answers that set up each of someone's attacks, if they have several in a turn."""
    owed: Callable[[Sequence[Offer]], str] = lambda _: ""
    """Says what must be chosen among a roll's offers before play moves on, or ""."""
    morale: Callable[[Bout], None] = lambda _: None
    """Runs after each turn of a trial, and may put foes to flight."""
    plight: Callable[[Sheet], str] = lambda _: ""
    """Names the danger of one who can still act, such as "Dying"."""
    conditions: tuple[Condition, ...] = ()
    """They are added to those that every game has, or replace one of the same name."""
    harm: Callable[[Prompter, Sheet, int], Iterable[Effect]] | None = None
    """Deals damage that is typed on a card or, given less than none, heals that much."""
    upon: Callable[[Sheet | None, Sequence[Sheet]], Iterable[Offer]] = lambda *_: ()
    """Given whoever is rolling, what can be done to several at once. Effects name their records."""
    award: Callable[[Prompter, Sequence[Sheet], Sequence[Sheet]], Iterable[Effect]] | None = None
    """Given the party and the foes whom it has beaten, asks about experience and gives it."""

    @property
    def groups_attack(self) -> bool:
        return self.turn is not None and self.foes_roll
