"""Offers: the choices that are open now, such as a cost after a roll or a move like resting.

An offer that needs answers first has a `procedure`, written as the rulebook reads: it asks for
what it needs as it goes, says what it has worked out, raises a refusal where the answers will not
do, and yields effects. It is run again after every answer, so later questions can follow from
earlier ones, and once more by the action that applies it.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules.effects import Effect
from tablekeeper.engine.rules.fields import AnyField, Choice, Option
from tablekeeper.engine.rules.records import Record, Value, Values


class Asking:
    def __init__(self, answers: Values, *, strict: bool = False) -> None:
        """Unless `strict`, an answer that no longer suits its question gives way to the default."""
        self._given, self._strict = answers, strict
        self.fields: list[AnyField] = []
        self.answers: dict[str, Value] = {}
        self.said: list[str] = []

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

    def say(self, words: str) -> None:
        self.said.append(words)


Procedure = Callable[[Asking], Iterable[Effect]]


@dataclass(frozen=True, slots=True)
class Offer:
    id: str
    label: str
    """Empty for a remark: its hint is shown among the offers, and there is nothing to take."""
    effects: tuple[Effect, ...] = ()
    group: str = ""
    """The heading that it appears under."""
    hint: str = ""
    why_not: str = ""
    """Why it cannot be taken. Empty when it can."""
    procedure: Procedure | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Worked:
    """An offer as far as the answers so far take it."""

    asks: tuple[AnyField, ...]
    answers: Values
    said: tuple[str, ...]
    effects: tuple[Effect, ...]
    why_not: str


def work_out(offer: Offer, answers: Values, *, strict: bool = False) -> Worked:
    ask, effects, why_not = Asking(answers, strict=strict), offer.effects, offer.why_not
    if offer.procedure and not why_not:
        try:
            effects += tuple(offer.procedure(ask))
        except Refusal as refusal:
            why_not = str(refusal)
    return Worked(tuple(ask.fields), ask.answers, tuple(ask.said), effects, why_not)


def answered(fields: Iterable[AnyField], answers: Values) -> dict[str, Value]:
    """A value for each field: its answer where there is one, and otherwise its default."""
    ask = Asking(answers, strict=True)
    return {each.id: ask(each) for each in fields}
