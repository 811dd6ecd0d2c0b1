"""What every game must do, whatever its rules."""

import random
import tomllib

import pytest

from support.pdfs import page_texts
from tablekeeper.engine import Refusal, systems
from tablekeeper.engine.actions import library, play, records, settings, turns
from tablekeeper.engine.dice.sources import RandomDice
from tablekeeper.engine.exchange.importing.samples import new_campaign
from tablekeeper.engine.model import toml_files
from tablekeeper.engine.model.fields import Choice, Flag
from tablekeeper.engine.rules import moves
from tablekeeper.engine.rules.core.offers import SEED, work_out
from tablekeeper.engine.rules.loading import load_system

pytestmark = pytest.mark.parametrize("game", systems.ids())


@pytest.fixture
def table(game, tmp_path):
    with new_campaign(tmp_path / "sample.tablekeeper", game, sample=True) as made:
        made.remember("scene", made.records(["scene"])[0].id)
        yield made


def cast(table):
    return table.records([kind.id for kind in table.system.kinds_on("cast")])


def flip_house_rules(table):
    for rule in table.system.settings:
        if isinstance(rule, Flag):
            settings.put(table, rule.id, not table.setting(rule.id, rule.default))


def shuffled(fields, chance):
    """Answers as someone clicking about might give them."""
    answers = {SEED: chance.random()}
    for field in fields:
        if isinstance(field, Choice) and field.options and chance.random() < 0.6:
            option = chance.choice(field.options).id
            answers[field.id] = [option] if field.many else option
        elif isinstance(field, Flag):
            answers[field.id] = chance.random() < 0.3
    return answers


def test_its_files_pass_the_checks_that_a_start_skips(game):
    shipped = systems.load(game)
    assert load_system(shipped.folder, shipped.hooks).kinds.keys() == shipped.kinds.keys()
    for path in shipped.folder.glob("*.toml"):
        assert repr(toml_files.shipped(path)) == repr(tomllib.loads(path.read_text("utf-8")))


def test_the_sample_has_a_party_an_opponent_and_a_scene(table):
    assert all(table.records([kind]) for kind in ("character", "npc", "mission", "scene"))


def test_a_blank_sheet_and_every_library_sheet_can_set_up_every_roll(table):
    made = [records.create(table, kind.id) for kind in table.system.kinds_on("cast")]
    kinds = {kind.id for kind in table.system.kinds_on("cast")}
    made += [
        library.bring(table, each.id)
        for each in table.system.library.values()
        if each.kind in kinds
    ]
    for sheet in map(table.sheet, made):
        assert all(sheet.read(name).field.id == name for name in sheet.kind.fields)
        for roll in (table.system.rolls[name] for name in sheet.rolls):
            for answers in ({}, *(rung.answers for rung in roll.spec.ladder)):
                plan = roll.plan(sheet, answers)
                assert plan.why_not or sum(roll.odds(plan.inputs).values()) == pytest.approx(1)


def test_the_odds_sum_to_one_and_agree_with_the_roller(table):
    sheet = table.sheet(table.records(["character"])[0].id)
    for roll in (table.system.rolls[name] for name in sheet.rolls):
        plan, dice, throws = roll.plan(sheet, {}), RandomDice(1), 1500
        if plan.why_not:
            continue
        odds = roll.odds(plan.inputs)
        assert list(odds) == [outcome.id for outcome in roll.spec.outcomes]
        assert sum(odds.values()) == pytest.approx(1, abs=1e-9)
        rolled = [roll.resolve(plan.inputs, dice).outcome for _ in range(throws)]
        for outcome, chance in odds.items():
            deviation = (chance * (1 - chance) / throws) ** 0.5
            assert abs(rolled.count(outcome) / throws - chance) <= 4.5 * deviation + 1e-3
        for spread in roll.spreads(plan.inputs):
            assert sum(spread.chances.values()) == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("flipped", [False, True])
def test_whatever_is_offered_can_be_taken_or_is_refused_with_a_reason(table, game, flipped):
    chance, taken = random.Random(game), 0
    if flipped:
        flip_house_rules(table)
    turns.start(table, {SEED: 1})
    with table.step("A night's play"):
        for number in range(60):
            sheet = table.sheet(chance.choice(cast(table)).id)
            try:
                if sheet.rolls and number % 3:
                    roll = table.system.rolls[chance.choice(sheet.rolls)]
                    plan = roll.plan(sheet, {})
                    answers = shuffled(plan.prompts + plan.more_prompts, chance)
                    entry = play.roll(table, sheet.record.id, roll.id, answers, seed=number)
                    offers, take = (
                        play.offers(table, entry),
                        lambda *args: play.take(table, *args, seed=1),
                    )
                else:
                    take = lambda *args, who=sheet.record.id: play.make_move(table, who, *args)  # noqa: E731
                    turns.advance(table, {SEED: number})
                    offers = moves.open_to(table.sheet(sheet.record.id))
                assert len({offer.id for offer in offers}) == len(
                    {(offer.id, offer.label) for offer in offers}
                )
                if offers := [offer for offer in offers if offer.label and not offer.why_not]:
                    offer = chance.choice(offers)
                    take(offer.id, shuffled(work_out(offer, {SEED: 1}).asks, chance))
                    taken += 1
            except Refusal as refusal:
                assert str(refusal).endswith(".")  # noqa: PT017
    assert taken >= 10


def test_everyone_gets_a_card(table, command, tmp_path):
    assert command("print", table.path, "-o", tmp_path / "cards.pdf")[0] == 0
    text = " ".join(" ".join(page_texts(tmp_path / "cards.pdf")).split())
    assert all(each.name.split()[-1] in text for each in table.records(["character", "npc"]))


def test_every_sheet_and_the_table_open_in_the_window(table, open_window):
    user = open_window(table.path)
    for record in {each.kind: each for each in cast(table)}.values():
        sheet = user.go(record.name).sheet
        for title in sheet.tabs.buttons:
            sheet.tabs.open(title)
        assert sheet.name.text() == record.name
    user.press("Ctrl+1")
    user.click(user.window.workspace.dock.roll.throw)
    assert play.open_roll(user.campaign) or user.session.roll.plan.why_not
