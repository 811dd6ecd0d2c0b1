"""The party against the usual difficulties, and what a house rule does to their rolls."""

from collections.abc import Iterator

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.outlook import setups
from tablekeeper.engine.outlook.charts import Chart, Series, Sum
from tablekeeper.engine.rules import scenes, settings
from tablekeeper.engine.rules.fields import AnyField, Choice, Flag
from tablekeeper.engine.rules.records import Record, Value, Values
from tablekeeper.engine.rules.rolls import Roll
from tablekeeper.engine.rules.schema import Aid, Outcome, Rung
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.table import Table

MOST_MEMBERS = 12
_GEAR = Flag(id="with their gear", label="With their best gear")


def members(table: Table) -> tuple[Record, ...]:
    scene = scenes.in_play(table)
    return scenes.party(table, table.find(scene.parent) if scene else None)[:MOST_MEMBERS]


def ladder(rules: Roll) -> tuple[Rung, ...]:
    return rules.spec.ladder or (Rung(label="Success", answers={}),)


def asks(table: Table, rules: Roll, answers: Values) -> setups.Ready:
    """What the grid lets one choose: the prompts that all the party share, less the difficulty."""
    read = [
        setups.ready(
            table, setups.SetUp(each.id, rules.id, {**answers, **ladder(rules)[0].answers})
        )
        for each in members(table)
    ]
    fixed = {name for rung in ladder(rules) for name in rung.answers}
    common = [
        field
        for field in read[0].asks
        if field.id not in fixed and all(_shares(each, field) for each in read)
    ]
    geared = any(rules.equipped(Sheet(table, each)) for each in members(table))
    given = {**read[0].answers, _GEAR.id: geared and bool(answers.get(_GEAR.id))}
    return read[0]._replace(asks=(*common, *[_GEAR] * geared), answers=given)


def _shares(setup: setups.Ready, field: AnyField) -> bool:
    """Several may be picked only from the same options, and one from any."""
    same = [each for each in setup.asks if each.id == field.id]
    return bool(same) and (same[0] == field or not getattr(field, "many", False))


def grid(table: Table, rules: Roll, answers: Values) -> Sum:
    """A trait that is picked for the first of the party is looked up by name for the others."""
    first = asks(table, rules, answers)
    shared = {
        each.id: _by_name(each, first.answers[each.id]) for each in first.asks if each.id in answers
    }
    rungs, rows = ladder(rules), {}
    for member in members(table):
        sheet = Sheet(table, member)
        gear = rules.equipped(sheet) if shared.get(_GEAR.id) else {}
        plans = [rules.plan(sheet, {**shared, **gear, **rung.answers}) for rung in rungs]
        rows[f"{member.name}\n{' · '.join(plans[0].reasons) or plans[0].title}"] = plans

    def work() -> list[Chart]:
        series = (
            Series(
                name,
                {x: rules.success(plan.inputs) for x, plan in enumerate(plans) if not plan.why_not},
            )
            for name, plans in rows.items()
        )
        note = (
            "The chance of any success, from each sheet as it stands: today's penalties, "
            "effects and burdens."
        )
        labels = dict(enumerate(rung.label for rung in rungs))
        return [
            Chart(
                f"{rules.spec.label}: the party's chances",
                "grid",
                "Difficulty",
                tuple(series),
                labels,
                note=note,
            )
        ]

    return work


def _by_name(field: AnyField, value: Value) -> Value:
    if not isinstance(field, Choice):
        return value
    options = filter(None, map(field.option, field.chosen(value)))
    names = [option.alias or option.id for option in options]
    return names if field.many else next(iter(names), "")


class Ruled:
    """The campaign as it would be with one setting changed."""

    def __init__(self, campaign: Campaign, key: str, value: Value) -> None:
        self._campaign, self._key, self._value = campaign, key, value
        self.system = campaign.system
        self.find, self.children, self.records = campaign.find, campaign.children, campaign.records
        self.picture, self.journal, self.entry = campaign.picture, campaign.journal, campaign.entry
        self.remembered, self.listing = campaign.remembered, campaign.listing

    def setting(self, key: str, default: Value = None) -> Value:
        return self._value if key == self._key else self._campaign.setting(key, default)


def house_rules(campaign: Campaign, setup: setups.SetUp) -> Sum:
    """A chart for each rule that changes this roll, as it is set up or after it is thrown."""
    now, found = setups.ready(campaign, setup), []
    rules = now.rules
    for rule in campaign.system.settings if rules else ():
        cases = {
            name: setups.ready(Ruled(campaign, rule.id, value), setup)
            for name, value in _cases(rule)
        }
        cases = {name: each for name, each in cases.items() if not each.why_not}
        if len({repr(each.inputs) for each in cases.values()}) > 1:
            found.append((rule, cases))

    def work() -> list[Chart]:
        assert rules is not None
        charts = []
        for rule, cases in found:
            rows = {name: setups.outcomes(rules, each.inputs) for name, each in cases.items()}
            if len({tuple(each.values()) for each in rows.values()}) > 1:
                charts.append(_chart(rule.title, rows, rule.hint))
        for aid in () if now.why_not else rules.spec.aids:
            rule_field = settings.find(campaign.system, aid.rule)
            rows = {
                "Without": setups.outcomes(rules, now.inputs),
                aid.label: _aided(rules, now.inputs, aid),
            }
            charts.append(_chart(rule_field.title if rule_field else aid.rule, rows, aid.hint))
        return charts

    return work if rules else list


def _cases(rule: AnyField) -> Iterator[tuple[str, Value]]:
    if isinstance(rule, Flag):
        yield from (("Off", False), ("On", True))
    elif isinstance(rule, Choice) and not rule.many:
        yield from [("Off", "")] * rule.optional + [(each.title, each.id) for each in rule.options]


def _aided(rules: Roll, inputs: Values, aid: Aid) -> dict[Outcome, float]:
    chances = setups.outcomes(rules, {**inputs, **aid.inputs})
    if not aid.rerolls:
        return chances
    failed = sum(chance for outcome, chance in chances.items() if not outcome.success)
    return {outcome: chance * (outcome.success + failed) for outcome, chance in chances.items()}


def _chart(title: str, rows: dict[str, dict[Outcome, float]], hint: str) -> Chart:
    won = (
        f"{name}: {sum(p for each, p in row.items() if each.success):.1%}"
        for name, row in rows.items()
    )
    return setups.bands(rows, title, f"Success. {' → '.join(won)}. {hint}".strip())
