"""A game that the window has never heard of gets a sheet and a card from its system.toml."""

from pathlib import Path

import pytest

from support import one
from support.pdfs import page_texts
from tablekeeper.engine import Refusal, systems
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.code import Code
from tablekeeper.engine.rules.system import System

BRAWL = Path(__file__).parents[1] / "support" / "games" / "brawl"


@pytest.fixture
def user(open_window, monkeypatch, tmp_path):
    monkeypatch.setattr(systems, "load", lambda _: System(BRAWL, Code()))
    Campaign.create(path := tmp_path / "brawl.tablekeeper", "brawl").close()
    user = open_window(path)
    user.click("New character")
    user.type("Ox", enter=True)
    return user


def test_a_derived_value_follows_its_parts_shows_them_and_can_be_overridden(user):
    user.type("+", "Vigor d6")
    user.click("Raise Armor")
    assert user.find("Toughness 7").accessibleDescription() == "Vigor d8, Armor 1"
    user.type("1", "Toughness 7")
    user.type("4", enter=True)
    assert user.find("Toughness 14").accessibleDescription() == "set by hand; the rules give 7"
    user.press("F2")
    user.press("Backspace")
    user.press("Return")
    assert user.find("Toughness 7")


def test_a_die_steps_past_d12_into_a_modifier(user):
    user.type("+++++", "Vigor d6")
    assert one(user.campaign, "Ox")["vigor"] == "d12+2"


def test_a_resource_stays_within_its_maximum(user):
    user.click("Raise Health")
    assert user.status == "Health cannot go above Health max 10."
    user.click("Lower Health max")
    assert one(user.campaign, "Ox")["health"] == 9


def test_traits_and_dice_reach_the_card(user, tmp_path):
    user.click("+ Add skill")
    user.type("Wrestling")
    user.click("Rating")
    user.press("Up")
    user.choose("+ Die", "d10")
    user.click("Print card")
    user.page.save_pdf(tmp_path / "ox.pdf")
    (text,) = page_texts(tmp_path / "ox.pdf")
    for words in ("Level 1", "5 Toughness", "Health 10 / 10", "Hero dice d10", "Wrestling (d6)"):
        assert words in text


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("luck + 1", "no field “luck”"),
        ("toughness + 1", "circle"),
        ("vigor.__class__", "may use only"),
        ("9 ** 9 ** 9", "may use only"),
        ("open('x')", "may use only"),
        ("2 +", "Cannot read"),
    ],
)
def test_a_bad_formula_is_named_when_the_game_loads(tmp_path, formula, cause):
    text = (BRAWL / "system.toml").read_text().replace("2 + sides(vigor) / 2 + armor", formula)
    (tmp_path / "system.toml").write_text(text)
    with pytest.raises(Refusal, match=f"kinds.character: .*{cause}"):
        System(tmp_path, Code())
