"""A roll that is written out in system.toml, as dice notation and formulas.

`plan` looks up all that its dice and outcomes name, on the sheets and in the roll panel. Those
values fill in `dice`, and the outcome is the first whose `when` holds.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple, cast

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import signed, slug
from tablekeeper.engine.dice import notation
from tablekeeper.engine.dice.sources import DiceSource
from tablekeeper.engine.model import formulas
from tablekeeper.engine.model.effects import Effect
from tablekeeper.engine.model.fields import AnyField, Choice, Derived, DieStep, Number, Option, Rows
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.model.records import Record, Value, Values
from tablekeeper.engine.model.schema import RollSpec
from tablekeeper.engine.rules import moves
from tablekeeper.engine.rules.combat import lasting, recent_rolls, targets, written_moves
from tablekeeper.engine.rules.combat.written_moves import BLANK, TARGET
from tablekeeper.engine.rules.core import traits
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.hooks import RollLine
from tablekeeper.engine.rules.core.modifiers import summed
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.roll_results import MadeRoll, Result
from tablekeeper.engine.rules.core.rolls import Plan, Roll, Spread
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.core.traits import Trait
from tablekeeper.engine.rules.gear import weapons
from tablekeeper.engine.systems.own_games import throws

EVERY_ROLL, AGAINST = "every roll", "rolls against them"
"""What a condition's amounts are `to`, besides the id of a roll."""
_MODIFIER, _DAMAGE = "from conditions", "damage"
_TWICE = Choice(
    id="throw",
    label="With",
    optional=True,
    options=(
        Option(id="advantage", hint="The better of two throws"),
        Option(id="disadvantage", hint="The worse of two throws"),
    ),
)
_ANY_NUMBER = 9999


class Picked(NamedTuple):
    """The answer to a prompt that a click on the sheet gives."""

    title: str = ""
    value: Value = 0
    trait: Trait | None = None


def clicked(kind: Kind, roll_id: str) -> dict[str, list[AnyField]]:
    """Return the fields that set a roll up, by the prompt that they answer."""
    found = defaultdict(list)
    for field in kind.fields.values():
        named, _, prompt = field.roll.partition(".")
        if named == roll_id:
            found[prompt].append(field)
    return dict(found)


def columns(kind: Kind, roll_id: str) -> dict[str, tuple[str, AnyField]]:
    """Return each `PROMPT_COLUMN` of the lists that set a roll up, with its prompt and column."""
    return {
        f"{prompt}_{column.id}": (prompt, column)
        for prompt, fields in clicked(kind, roll_id).items()
        for rows in fields
        if isinstance(rows, Rows)
        for column in rows.columns
    }


def written(spec: RollSpec) -> list[str]:
    """Return the formulas that the dice and the outcomes are worked out from."""
    found = (*BLANK.findall(spec.dice), spec.adds, *(each.when for each in spec.outcomes[:-1]))
    return [each for each in found if each]


def trial_answers(system: GameData) -> Values:
    """Return the answers that a game's rolls are checked with: 0 for each of a target's worked-out
    figures, so that whether a roll is sound does not depend on their formulas."""
    fields = system.kind("character").fields | system.kind("npc").fields
    return {TARGET + key: 0 for key, it in fields.items() if isinstance(it, Derived)}


def _meaning(field: AnyField, value: Value) -> Value:
    """Return a value as a formula sees it. A choice whose options have values stands for those."""
    if isinstance(field, Choice) and any(option.value for option in field.options):
        return sum(cast(Option, field.option(each)).value for each in field.chosen(value))
    return value


class DataRoll(Roll):
    @cached_property
    def _names(self) -> list[str]:
        """Return the names that the dice and outcomes read besides the inputs and the total."""
        given = ("total", *(each.id for each in self.spec.inputs))
        names = (name for each in written(self.spec) for name in formulas.names_in(each))
        return [name for name in dict.fromkeys(names) if name not in given]

    @cached_property
    def _looked_up(self) -> list[str]:
        return [name for name in self._names if name not in throws.FACES]

    @cached_property
    def _deciding_face(self) -> str:
        """Return "highest" or "lowest" if the outcomes go by that face, and never by the total."""
        read = {name for it in self.spec.outcomes[:-1] for name in formulas.names_in(it.when)}
        read -= {each.id for each in self.spec.inputs}
        faces = [name for name in ("highest", "lowest") if name in read]
        return faces[0] if len(faces) == 1 and "total" not in read else ""

    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        ask, clicks = Prompter(answers), clicked(sheet.kind, self.id)
        picks = {name: self._pick(ask, sheet, name, fields) for name, fields in clicks.items()}
        rows = (each.trait for each in picks.values() if each.trait)
        weapon = next(
            (it for it in rows if self._is_armoury(it.field) or _has_dice(it.field)), None
        )
        ready = weapons.readying(ask, sheet, weapon)
        foe = targets.maybe(ask, sheet, default=targets.likely(sheet)) if self.spec.target else None
        names = {name: each.value for name, each in picks.items()}
        for name, (prompt, column) in columns(sheet.kind, self.id).items():
            trait = picks[prompt].trait
            if not written_moves.knows(sheet, name):
                names.setdefault(name, trait.row.get(column.id, 0) if trait else _nothing(column))
        names |= {field.id: _meaning(field, ask(field)) for field in self.spec.prompts}
        inputs = {
            field.id: field.initial() if field.id in self.spec.takes else ask(field)
            for field in self.spec.inputs
        }
        reasons = [
            f"{it.title} {it.value}"
            if it.value != 1 or not it.trait or it.trait.field.badge
            else it.title
            for it in picks.values()
            if it.title
        ]
        look_up = partial(self._look_up, ask, sheet, foe, names, reasons)
        text, why_not, paying, paid = "", ready.why_not, Prompter({}), list[Effect]()
        try:
            for name, formula in self.spec.takes.items():
                inputs[name] = self._fitted(self.field(name), formulas.evaluate(formula, look_up))
            inputs |= {name: look_up(name) for name in self._looked_up}
            idle = {sheet.cause(it) for it in self._not_added(inputs) if it in sheet.kind.fields}
            reasons[:] = [each for each in reasons if each not in idle]
            changes = lasting.modifiers(sheet.record, self.id, EVERY_ROLL)
            changes += lasting.modifiers(foe.record, AGAINST) if foe else []
            inputs |= {_MODIFIER: summed(changes)} if changes else {}
            reasons += map(str, changes)
            text = self._notation(inputs).text
            for cost in self.spec.costs:
                if by := formulas.whole(formulas.evaluate(str(cost.by), look_up)):
                    paid += written_moves.changes(paying, sheet, cost.field, by, cost.overflow)
            reasons += (it.removeprefix(f"{sheet.record.name}: ").rstrip(".") for it in paying.said)
        except Refusal as refusal:
            why_not = str(refusal)
        if self.spec.advantage:
            inputs[_TWICE.id] = ask(_TWICE)
        twice = inputs.get(_TWICE.id) if self.spec.advantage else ""
        about = {"names": names, "foe": foe.record.id if foe else ""}
        return Plan(
            title=" + ".join(it.title for it in picks.values() if it.title) or self.spec.label,
            dice=text + " twice" * bool(twice) if len(text) < 12 else "the dice",
            inputs=inputs,
            prompts=tuple(ask.fields),
            answers=ask.answers,
            reasons=(*dict.fromkeys(reasons), *ready.reasons),
            formula=text + f", with {twice}" * bool(twice),
            effects=(*ready.effects, *paid),
            about=about | (weapons.about(sheet, weapon) if weapon else {}),
            why_not=why_not,
        )

    def resolve(self, inputs: Values, dice: DiceSource) -> Result:
        parsed, twice = self._notation(inputs), self._twice(inputs)
        thrown = [parsed.roll(dice) for _ in range(1 + bool(twice))]
        results = [(self._place(inputs, throws.figures(*each)), each[0]) for each in thrown]
        place, total = (max if twice == "advantage" else min)(results, key=throws.merit)
        kept = results.index((place, total))
        shown = tuple(
            replace(die, kept=die.kept and n == kept)
            for n, (_, own) in enumerate(thrown)
            for die in own
        )
        said = f"{parsed.text} comes to {total}"
        if face := self._deciding_face:
            said = f"{parsed.text}, {face} {throws.figures(total, shown)[face]}"
        return Result(self.spec.outcomes[place].id, shown, {"total": total}, said)

    def odds(self, inputs: Values) -> dict[str, float]:
        chances = dict.fromkeys((outcome.id for outcome in self.spec.outcomes), 0.0)
        for (place, _), chance in self._chances(inputs).items():
            chances[self.spec.outcomes[place].id] += chance
        return chances

    def spreads(self, inputs: Values) -> list[Spread]:
        totals: dict[int, float] = defaultdict(float)
        for (_, total), chance in self._chances(inputs).items():
            totals[total] += chance
        return [Spread("Total", dict(sorted(totals.items())))]

    def offers(self, sheet: Sheet, played: MadeRoll) -> Iterator[Offer]:
        """Yield the moves whose place is `ROLL.OUTCOME`, of which one may be taken."""
        total, place = played.result.figures.get("total", 0), f"{self.id}.{played.result.outcome}"
        faces = throws.figures(total, played.result.dice).items()
        names = {
            key: it for key, it in faces if key == "total" or not written_moves.knows(sheet, key)
        }
        names |= {**played.about.get("names", {}), **self._named(played.inputs)}
        foe = targets.other(sheet, played.about.get("foe"))
        for move in () if played.taken else self.system.moves:
            if move.place == place and written_moves.is_open(sheet, move):
                yield moves.written(sheet, move, names, foe)

    def read_inputs(self, given: Values) -> Values:
        """Return the inputs, with each value that a sheet would give: 0 unless it is named."""
        named = {slug(name): value for name, value in given.items()}
        more = {name: _typed(named.pop(name, 0)) for name in self._looked_up}
        if self.spec.advantage:
            more[_TWICE.id] = _TWICE.parse(named.pop(_TWICE.id, ""))
        return {**super().read_inputs(named), **more}

    def figure(self, sheet: Sheet, prompt: str, trait: Trait) -> str:
        """Return what a roll with a weapon adds, or its dice where the sheet sets those.

        It is "" for a roll that is only the weapon's damage, and for one that depends on a
        secret, on the target or on a choice that is made at the table.
        """
        thrown = [it for it in (*BLANK.findall(self.spec.dice), self.spec.adds) if it]
        read = {name for each in thrown for name in formulas.names_in(each)}
        read |= {it for key in read for it in formulas.names_in(self.spec.takes.get(key, "0"))}
        unknown = {*clicked(sheet.kind, self.id)} - {prompt}
        unknown |= {key for key, (by, _) in columns(sheet.kind, self.id).items() if by != prompt}
        unknown |= {it.id for it in sheet.kind.fields.values() if it.secret}
        unknown |= {f"{prompt}_{it.id}" for it in trait.field.columns if it.secret}
        unknown |= {name for name in read if name.startswith(TARGET)}
        if not thrown or read & {*unknown, f"{prompt}_{_DAMAGE}"}:
            return ""
        plan = self.plan(sheet, {prompt: trait.id, "foe": ""})
        if not plan.formula or plan.answers.get(prompt) != trait.id:
            return ""
        dice = self._notation({**plan.inputs, _MODIFIER: 0})
        return dice.text if BLANK.search(self.spec.dice) else signed(dice.constant)

    def _look_up(
        self,
        ask: Prompter,
        sheet: Sheet,
        foe: Sheet | None,
        names: dict[str, Value],
        reasons: list[str],
        name: str,
    ) -> Value:
        """Return what a name stands for. With no target chosen, a target's number is asked for,
        and starts as a new foe's."""
        if name in names:
            return names[name]
        if written_moves.knows(sheet, name):
            if name in sheet.kind.fields and sheet[name]:
                reasons.append(sheet.cause(name))
            return sheet.named(name)
        theirs = name.removeprefix(TARGET)
        kinds = [foe.kind] if foe else [self.system.kind(each) for each in ("npc", "character")]
        kind = next((it for it in kinds if theirs in it.fields), None)
        if theirs == name or kind is None:
            return 0  # a prompt that only another kind's fields answer
        field = kind.fields[theirs]
        if foe:
            reasons.append(f"{foe.record.name}: {field.title} {foe.read(theirs).text}")
            return foe[theirs]
        usual = _at_first(sheet, kind, field)
        if not isinstance(usual, int):
            return usual
        asked = Number(
            id=name,
            label=f"Their {field.title.lower()}",
            min=-_ANY_NUMBER,
            max=_ANY_NUMBER,
            default=usual,
        )
        names[name] = ask(asked)
        whose = f", as for a new {kind.noun}" * (names[name] == usual)
        reasons.append(f"No target: {field.title} {names[name]}{whose}")
        return names[name]

    def _not_added(self, inputs: Values) -> set[str]:
        """Return the names that stand only in a branch of `adds` which is not taken."""
        if "if" not in self.spec.adds:
            return set()
        others = (
            it for it in (*written(self.spec), *self.spec.takes.values()) if it != self.spec.adds
        )
        used = formulas.names_used(self.spec.adds, self._named(inputs).__getitem__)
        return set(formulas.names_in(self.spec.adds)).difference(
            used, *map(formulas.names_in, others)
        )

    def _is_armoury(self, field: AnyField) -> bool:
        return field.id == self.system.gear.attacks

    def _pick(self, ask: Prompter, sheet: Sheet, name: str, fields: list[AnyField]) -> Picked:
        """Ask for a trait. A weapon starts as the one that they used last."""
        found: dict[str, tuple[Option, Picked]] = {}
        armed: list[Trait] = []
        for field in (each for each in fields if sheet.read(each.id).shown):
            if isinstance(field, Rows):
                listed = (
                    weapons.of(sheet) if self._is_armoury(field) else traits.of(sheet, field.id)
                )
                rows = [each for each in listed if not each.is_off]
                armed += rows if self._is_armoury(field) or _has_dice(field) else ()
                found |= {
                    it.id: (it.option, Picked(it.name, it.row.get(field.badge, 1), it))
                    for it in rows
                }
            else:
                found[field.id] = (
                    Option(id=field.id, label=field.title),
                    Picked(field.title, sheet[field.id]),
                )
        if not found:
            return Picked()
        in_list = any(isinstance(field, Rows) for field in fields)
        last = recent_rolls.attack(sheet, armed, self.id) or (
            armed[0].id if armed and self.spec.target else ""
        )
        options = tuple(option for option, _ in found.values())
        chosen = ask(Choice(id=name, options=options, optional=in_list, menu=in_list, default=last))
        return found[chosen][1] if chosen in found else Picked()

    def _fitted(self, field: AnyField, value: Value) -> Value:
        if isinstance(field, Number):
            return max(field.min, min(field.max, formulas.whole(value)))
        return field.parse(value)

    def _named(self, inputs: Values) -> dict[str, Value]:
        own = {it.id: _meaning(it, inputs[it.id]) for it in self.spec.inputs if it.id in inputs}
        return {name: inputs.get(name, 0) for name in self._looked_up} | own

    def _twice(self, inputs: Values) -> str:
        return str(inputs.get(_TWICE.id, "")) if self.spec.advantage else ""

    def _notation(self, inputs: Values) -> notation.Notation:
        look_up = self._named(inputs).__getitem__
        added = formulas.whole(formulas.evaluate(self.spec.adds or "0", look_up)) + inputs.get(
            _MODIFIER, 0
        )
        return notation.parse(
            written_moves.filled(self.spec.dice, look_up) + f"{added:+d}" * bool(added)
        )

    def _chances(self, inputs: Values) -> throws.Chances:
        count = throws.by_total if self._names == self._looked_up else throws.by_faces
        chances, twice = (
            count(self._notation(inputs), partial(self._place, inputs)),
            self._twice(inputs),
        )
        return throws.of_two(chances, better=twice == "advantage") if twice else chances

    def _place(self, inputs: Values, figures: dict[str, int]) -> int:
        """Return which of the outcomes a throw gives."""
        names = figures | self._named(inputs) | {"total": figures["total"]}
        tested = enumerate(self.spec.outcomes[:-1])
        found = (place for place, each in tested if formulas.evaluate(each.when, names.__getitem__))
        return next(found, len(self.spec.outcomes) - 1)


def roll_line(sheet: Sheet, trait: Trait) -> RollLine | None:
    """Return an attack's figure to hit, and then its damage if that is dice."""
    system, (roll_id, _, prompt) = System.of(sheet.reader.system), trait.field.roll.partition(".")
    roll = system.rolls.get(roll_id)
    if not isinstance(roll, DataRoll) or not (
        roll.spec.target or trait.field.id == system.gear.attacks
    ):
        return None
    if not (figure := roll.figure(sheet, prompt, trait)):
        return None
    shown = (it for it in trait.field.columns if it.on_card and not it.secret and not it.unseen)
    dice = (it for it in shown if it.id == _DAMAGE and not isinstance(it, Number))
    damage = next((it.show(trait.row[it.id]) for it in dice), "")
    return RollLine(f"{figure}  {damage}".strip(), covers=(_DAMAGE,) * bool(damage))


def _at_first(sheet: Sheet, kind: Kind, field: AnyField) -> Value:
    """Return a field's value on a new sheet of a kind, in the campaign that `sheet` is in."""
    if not isinstance(field, Derived):
        return field.initial() or 0
    new = Sheet(sheet.reader, Record(kind.id, "", f"new {kind.id}", values=kind.defaults))
    return max(-_ANY_NUMBER, min(_ANY_NUMBER, new[field.id]))


def _has_dice(rows: Rows) -> bool:
    return any(isinstance(it, DieStep) or it.id == _DAMAGE for it in rows.columns)


def _nothing(column: AnyField) -> Value:
    """Return what a column stands for while no row is chosen."""
    return 0 if isinstance(column, Number) else ""


def _typed(value: Value) -> Value:
    text = str(value).strip()
    return (
        int(text)
        if text.lstrip("+-").isdecimal()
        and len(text) < 10
        and text.count("-") + text.count("+") < 2
        else text
    )
