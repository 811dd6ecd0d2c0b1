"""Games that users write, starting from the manual's own example."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest

from support.faults import own_game
from support.pdfs import page_texts
from tablekeeper.engine import Refusal, odds, systems
from tablekeeper.engine.actions import own_game as own_game_actions
from tablekeeper.engine.actions import play, records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.game_editing import game_files
from tablekeeper.engine.rules import moves

MANUAL = Path(__file__).parents[4] / "resources" / "manual" / "own-game.md"
EXAMPLE = "\n".join(re.findall(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL))


@pytest.fixture
def folder(home):
    (made := home / "systems" / "lantern").mkdir(parents=True)
    (made / "system.toml").write_text(EXAMPLE)
    return made


@pytest.fixture
def lantern(folder, tmp_path):
    with Campaign.create(tmp_path / "l.tablekeeper", "lantern") as campaign:
        yield campaign


def edit(folder, old, new):
    text = (folder / "system.toml").read_text()
    assert old in text
    (folder / "system.toml").write_text(text.replace(old, new, 1))


def test_the_example_has_a_sheet_a_roll_with_odds_and_a_move(lantern):
    values = {"might": 2, "harm": 3, "knacks": [{"name": "Climb", "rank": 1}]}
    ida = records.create(lantern, "character", "Ida", values)
    assert lantern.sheet(ida)["guard"] == 8
    check = lantern.system.rolls["check"]
    plan = check.plan(lantern.sheet(ida), {"knack": "knacks.0", "dark": "midnight"})
    assert (plan.title, plan.formula) == ("Might + Climb", "2d6+2")
    assert "Harm 3" in plan.reasons
    # 2d6 + 2 against 9: bright on 10 or more, dim on 7 to 9.
    assert check.odds(plan.inputs) == pytest.approx(
        {"bright": 6 / 36, "dim": 15 / 36, "out": 15 / 36}
    )
    assert play.roll(lantern, ida, "check", {}, [1, 2]).played.result.outcome == "out"
    play.take(lantern, "gutter")
    assert lantern.get(ida)["oil"] == 2
    assert not play.offers(lantern, play.open_roll(lantern))


def test_it_works_on_the_command_line_and_prints(lantern, command, tmp_path):
    records.create(lantern, "character", "Ida", {"wits": 3})
    assert odds("lantern.check", bonus=-1)["bright"] == pytest.approx(3 / 36)
    assert (
        json.loads(command("roll", "lantern.check", "bonus=1", "--dice", "3,3", "--json")[1])[
            "outcome"
        ]
        == "dim"
    )
    assert "lantern.check: bright dim out" in command("systems")[1]
    assert command("print", lantern.path, "-o", tmp_path / "c.pdf")[0] == 0
    assert re.search(r"9\s*Guard", page_texts(tmp_path / "c.pdf")[0], re.IGNORECASE)


def test_a_campaign_opens_without_the_folder(lantern, folder):
    records.create(lantern, "character", "Ida")
    shutil.rmtree(folder)
    with Campaign(lantern.path) as again:
        assert again.sheet(again.named("Ida")[0].id)["guard"] == 6


def test_python_in_the_folder_is_never_run(folder):
    for name in ("rules.py", "__init__.py", "statblocks.py"):
        (folder / name).write_text("raise SystemExit")
    assert systems.check(folder) == ["Lantern is sound: 2 kinds in the cast, and 1 roll."]


def test_a_campaign_takes_up_changes_unless_a_value_would_be_lost(lantern, folder):
    ida = records.create(lantern, "character", "Ida", {"oil": 6})
    edit(folder, 'id = "oil", max = 6', 'id = "oil", max = 4')
    with pytest.raises(Refusal, match=r"would lose Oil of Ida"):
        own_game_actions.update(lantern)
    edit(folder, 'id = "oil", max = 4', 'id = "oil", max = 8')
    edit(folder, "6 + max", "7 + max")
    own_game_actions.update(lantern)
    with Campaign(lantern.path) as again:
        assert (again.sheet(ida)["guard"], again.get(ida)["oil"]) == (7, 6)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('style = "tiles"', 'stile = "tiles"', "sections.stats: there is no key `stile`"),
        ("max = 4", 'max = "four"', r"sections.body.fields\[0\].max: Expected `int`"),
        (
            '"body", "knacks"',
            '"bodie", "knacks"',
            "kinds.character.sections: there is no section “bodie”",
        ),
        ("[kinds.npc]", "[kinds.foe]", "kinds.npc: every game needs"),
        ("max(might, wits)", "max(might, wit)", "kinds.character: guard: .*no field “wit”"),
        ("6 + max(might, wits)", "might.real", "may use only"),
        ("6 + max(might, wits)", "__import__('os')", "may use only"),
        ("6 + max(might, wits)", "'ha' * 999999999", "guard: .*only numbers can be multiplied"),
        ("6 + max(might, wits)", "-" * 400 + "1", "nests more than"),
        ("6 + max(might, wits)", "guard + 1", "circle"),
        ("default = 3", "default = 7", "sections.body.oil.default: Oil must be from 0 to 6"),
        ("{bonus}", "{luck}", "rolls.check.dice: there is no value called “luck”"),
        ("2d6 +", "2d6 plus", "rolls.check, for a new character: Cannot read"),
        ("- harm //", "- ham //", "rolls.check.takes.bonus, for a character: .*“ham”"),
        (', when = "total >= dark"', "", "rolls.check.outcomes.dim: each but the last"),
        ('"check.stat"', '"chek.stat"', "sections.stats.might.roll"),
        ('badge = "rank"', 'badge = "name"', "no number or die column “name”"),
        ('place = "body"', 'place = "bod"', "moves.bandage.place"),
        (
            'do = "change", field = "harm", by = -1',
            'do = "remove"',
            "effects.0..do: Invalid enum value",
        ),
        (
            "[sections.body]",
            "[sections.clock]\n[sections.body]",
            "sections.clock: the app has a section",
        ),
        (
            "[rolls.check]",
            '[scenes]\noption_text = "{number.__class__}"\n[rolls.check]',
            "scenes.option_text",
        ),
        ('name = "Lantern"', "name = Lantern", r"Invalid value \(at line 1"),
        ('name = "Lantern"', "x = " + "[" * 5000, "nests too deeply"),
    ],
)
def test_a_mistake_is_named_by_file_key_and_cause(folder, old, new, told):
    edit(folder, old, new)
    with pytest.raises(Refusal, match=f"system.toml: .*{told}"):
        systems.check(folder)
    (listed,) = [game for game in systems.catalogue() if game.own]
    assert listed.problem


def test_formulas_that_feed_each_other_stay_small_and_quick(folder, tmp_path):
    links = [
        f'{{ type = "derived", id = "f{n + 1}", formula = "f{n} * f{n} * f{n} + f{n}" }},'
        for n in range(18)
    ]
    edit(
        folder,
        '{ type = "derived"',
        f'{{ type = "number", id = "f0", default = 9 }}, {" ".join(links)} {{ type = "derived"',
    )
    with Campaign.create(tmp_path / "l.tablekeeper", "lantern") as campaign:
        assert campaign.sheet(records.create(campaign, "npc"))["f18"] == 10**9


def test_a_file_that_links_elsewhere_is_not_read(folder, tmp_path):
    (tmp_path / "private.toml").write_text("")
    (folder / "library.toml").symlink_to(tmp_path / "private.toml")
    with pytest.raises(Refusal, match="is a link to another file"):
        systems.check(folder)


def test_any_slip_gives_a_refusal_or_a_game_that_works(folder, tmp_path):
    chance, sound = random.Random(8), 0
    tokens = list(re.finditer(r'"[^"\n]*"|-?\d+|\b\w+(?= =)', EXAMPLE))
    spare = [each[0] for each in tokens] + [
        '""',
        "0",
        "-5",
        "true",
        '"link"',
        '"die"',
        '"holds"',
        '"notes"',
    ]
    for number in range(250):
        token = chance.choice(tokens)
        text = EXAMPLE[: token.start()] + chance.choice(spare) + EXAMPLE[token.end() :]
        (folder / "system.toml").write_text(text)
        try:
            systems.check(folder)
        except Refusal:
            continue
        sound += 1
        with Campaign.create(tmp_path / f"{number}.tablekeeper", "lantern") as campaign:
            sheet = campaign.sheet(records.create(campaign, "character"))
            assert [sheet.read(name) for name in sheet.kind.fields]
            assert moves.open_to(sheet)
            assert play.roll(campaign, sheet.record.id, "check", {}, seed=1)
    assert sound > 5


@pytest.mark.parametrize("game", systems.ids())
def test_a_duplicate_of_any_game_is_sound_and_keeps_its_sheet(game, tmp_path):
    original = systems.load(game)
    folder = game_files.duplicate(original.id, "My “game”")
    with Campaign.create(tmp_path / "mine.tablekeeper", folder.name) as campaign:
        assert campaign.system.name == "My “game”"
        assert (
            campaign.system.kind("character").fields.keys()
            == original.kind("character").fields.keys()
        )
        made = records.create(campaign, "character")
        assert play.roll(campaign, made, "check", {}, seed=1).played.result.dice
    assert game_files.duplicate(campaign.system.id, "My game").name == "my_game_2"


def test_a_game_whose_places_nest_cannot_be_moved_into_a_circle(tmp_path):
    files = own_game('[kinds.place]\npage = "cast"\nparents = ["place"]\n')
    with Campaign.create(tmp_path / "c", systems.of_campaign("maps", files)) as campaign:
        city = records.create(campaign, "place")
        inn = records.create(campaign, "place", parent=city)
        with pytest.raises(Refusal, match="inside itself"):
            records.move(campaign, city, inn)


def test_a_copy_has_a_library_that_was_kept_in_several_files():
    original = systems.load("basic_fantasy")
    copy = systems.from_folder(game_files.duplicate(original.id, "Deeper"))
    assert copy.library.keys() == original.library.keys()
    assert len(copy.presets["spells"]) == 105 + 13
