"""Offers: the choices that are open now, such as a cost after a roll or a move like resting.

An offer that needs answers first has a `procedure`, written as the rulebook reads: it asks for
what it needs as it goes, says what it has worked out, raises a refusal where the answers will not
do, and yields effects. It is run again after every answer, so later questions can follow from
earlier ones, and once more by the action that applies it. Dice that it throws come from a seed
among the answers, so every run sees the same faces, and what was shown is what is applied.
"""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import TypeVar

from msgspec import Struct

from tablekeeper.engine.base.errors import Refusal, concerning
from tablekeeper.engine.dice import notation
from tablekeeper.engine.dice.sources import (
    DiceSource,
    NotedDice,
    RandomDice,
    read_faces,
    throw_with,
)
from tablekeeper.engine.model.effects import Effect, Tell
from tablekeeper.engine.model.fields import AnyField, Choice, Option, Text
from tablekeeper.engine.model.records import Record, Value, Values

T = TypeVar("T")
SEED = "seed of the dice"
"""The answer that fixes every die which a procedure throws.

For a procedure that is run once, with no one to type real dice, it may be the dice themselves.
"""
AIMED = "whom they aim at"
"""The answer that holds the id of the roller's target, for a question's default to follow."""


def new_seed() -> int:
    return random.getrandbits(62)


class Prompter:
    def __init__(self, answers: Values, *, strict: bool = False) -> None:
        """Start from the answers so far.

        Unless `strict`, one that no longer suits its question gives way to the default.
        """
        self._given, self._strict = answers, strict
        self.fields: list[AnyField] = []
        self.answers: dict[str, Value] = {}
        self.said: list[str] = []
        self.told: list[Effect] = []
        """A journal line for each throw."""
        self.thrown = False
        """Whether it has shown dice that real ones may be typed over."""
        self._seed = answers.get(SEED)

    @property
    def aimed(self) -> str:
        """Return the id of whoever the game master has aimed them at, or ""."""
        return str(self._given.get(AIMED, ""))

    def __call__(self, question: AnyField) -> Value:
        value: Value = question.initial()
        try:
            value = (
                question.parse(self._given[question.id]) if question.id in self._given else value
            )
        except Refusal:
            if self._strict:
                raise
        self.fields.append(question)
        self.answers[question.id] = value
        return value

    def one_of(
        self, question_id: str, label: str, options: dict[str, str], default: str = ""
    ) -> str:
        """Ask which of some labelled options, unless there is only one."""
        if len(options) == 1:
            return next(iter(options))
        listed = tuple(Option(id=key, label=text) for key, text in options.items())
        return str(self(Choice(id=question_id, label=label, options=listed, default=default)))

    def record(
        self, question_id: str, label: str, records: Sequence[Record], default: str = ""
    ) -> Record:
        chosen = self.one_of(question_id, label, {each.id: each.name for each in records}, default)
        return next(each for each in records if each.id == chosen)

    def throw(
        self,
        question_id: str,
        label: str,
        roll: Callable[[DiceSource], T],
        *,
        shown: bool = True,
        read: Callable[[str], list[int]] = read_faces,
    ) -> T:
        """Throw dice, or take the real ones that are typed in their place. Unless `shown`, how
        they fell is not seen until the offer is taken."""
        if isinstance(self._seed, RandomDice):
            return roll(self._seed)
        self._seed = new_seed() if self._seed is None else self._seed
        dice = NotedDice(RandomDice(f"{self._seed}/{question_id}"))
        result = roll(dice)
        if not dice.faces:
            return result
        self.thrown = True
        faces = " ".join(map(str, dice.faces)) if shown else "or leave it"
        if typed := self(Text(id=question_id, label=label, hint=faces, short=True)).strip():
            with concerning(label):
                return throw_with(roll, read(typed))
        return result

    def roll(self, question_id: str, label: str, written: str, *, tell: bool = True) -> int:
        """Throw dice notation and return the total, which is said and goes in the journal.

        Real dice that are only added up may be typed as their sum.
        """
        parsed = notation.parse(written)
        if isinstance(self._seed, RandomDice):
            return parsed.roll(self._seed)[0]
        title, typed = f"{label} {parsed.text}", str(self._given.get(question_id, "")).strip()
        if typed and parsed.is_a_sum and re.fullmatch(r"\d{1,6}", typed):
            self(Text(id=question_id, label=title, short=True))
            self.thrown = True
            with concerning(title):
                total, faces = parsed.from_sum(int(typed)), f"{int(typed)} in all"
        else:
            total, thrown = self.throw(question_id, title, parsed.roll)
            faces = " ".join(die.shows if die.kept else f"({die.shows})" for die in thrown)
        if faces and tell:
            self.say(f"{label} {parsed.text} comes to {total}.")
            self.told.append(
                Tell(text=f"rolls {label} {parsed.text} [{faces}]: {total}", dice=True)
            )
        return total

    def say(self, words: str) -> None:
        self.said.append(words)


Procedure = Callable[[Prompter], Iterable[Effect]]


class Offer(Struct, frozen=True):
    id: str
    label: str
    """Empty for a remark: its hint is shown among the offers, and there is nothing to take."""
    effects: tuple[Effect, ...] = ()
    group: str = ""
    """The heading that it appears under."""
    hint: str = ""
    why_not: str = ""
    """Why it cannot be taken. Empty when it can."""
    procedure: Procedure | None = None
    grows: bool = False
    """Whether it is growth, such as a level: the sheet keeps a record, and can take it back."""

    def __eq__(self, other: object) -> bool:
        """Compare all but the procedures, which are made anew at each reading."""
        return isinstance(other, Offer) and _shown(self) == _shown(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.id, self.label))


_shown = attrgetter(*(name for name in Offer.__struct_fields__ if name != "procedure"))


class OfferPreview(Struct, frozen=True):
    """An offer as far as the answers so far take it."""

    asks: tuple[AnyField, ...]
    answers: Values
    said: tuple[str, ...]
    effects: tuple[Effect, ...]
    why_not: str
    thrown: bool = False


def work_out(offer: Offer, answers: Values, *, strict: bool = False) -> OfferPreview:
    ask, effects, why_not = Prompter(answers, strict=strict), offer.effects, offer.why_not
    if offer.procedure and not why_not:
        try:
            proposed = tuple(offer.procedure(ask))
            effects += (*ask.told, *proposed)
        except Refusal as refusal:
            why_not = str(refusal)
    return OfferPreview(
        tuple(ask.fields), ask.answers, tuple(ask.said), effects, why_not, ask.thrown
    )


def answered(fields: Iterable[AnyField], answers: Values) -> dict[str, Value]:
    """Return a value for each field: its answer where there is one, and otherwise its default."""
    ask = Prompter(answers, strict=True)
    return {each.id: ask(each) for each in fields}
