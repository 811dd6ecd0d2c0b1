import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.pdfs import page_texts
from tablekeeper.engine import __version__

PROGRAM = Path(sys.executable).with_name("tablekeeper")


def test_new_import_export_print(command, tmp_path):
    path, source, pdf = (tmp_path / name for name in ("c.tablekeeper", "in.json", "out.pdf"))
    source.write_text('[{"name": "Ana"}, {"name": "Bo", "luck": 1}]')
    assert command("new", path)[0] == 0
    code, out, err = command("import", path, source, "--kind", "npc")
    assert (code, out) == (0, "Imported 2 NPCs.\n")
    assert err.startswith("Warning:")
    exported = json.loads(command("export", path, "--kind", "npc")[1])
    assert [record["name"] for record in exported["records"]] == ["Ana", "Bo", "Pocket", "Pocket"]
    assert command("print", path, "-o", pdf, "--name", "bo")[0] == 0
    assert "Bo" in page_texts(pdf)[0]
    assert "Ana" not in page_texts(pdf)[0]


def test_roll_and_odds(command):
    out = command(
        "roll", "operative.check", "bonus=2", "--dice", "3,4", "difficulty=risky", "--json"
    )[1]
    assert json.loads(out) == {"dice": [3, 4], "outcome": "at_cost", "total": 9, "target": 9}
    assert command("roll", "2d6", "+", "3", "--dice", "1 2")[1] == "[1 2] 2d6+3 = 6\n"
    assert json.loads(command("odds", "1d2", "--json")[1]) == {"outcomes": {"1": 0.5, "2": 0.5}}
    assert "16.67%" in command("odds", "2d6")[1]
    assert "operative.check" in command("systems")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("new {campaign}", "already exists"),
        ("new {folder}/x --system chess", "no game “chess”"),
        ("new {folder}/no/x", "does not exist"),
        ("import {folder}/none {folder}/x.json", "no campaign at"),
        ("import {campaign} {folder}/x.json", "Cannot read"),
        ("export {campaign} -o {folder}", "is a folder"),
        ("export {campaign} -o {campaign}", "would replace a campaign"),
        ("print {campaign} -o {folder}/no/x.pdf", "does not exist"),
        ("print {campaign} -o {folder}/x.pdf --name Nobody", "nothing named “Nobody”"),
        ("roll 2d6 --dice 3,x", "“x” is not a die's face"),
        ("roll operative.check risky", "NAME=VALUE"),
        ("odds operative.nothing", "no roll “nothing”"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(command, sample, tmp_path, arguments, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    words = [word.format(campaign=sample.path, folder=tmp_path) for word in arguments.split()]
    code, out, err = command(*words)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_words_and_dice_may_start_with_a_dash(command, sample):
    assert "Piet Osei" in command("search", sample.path, "-piet", "--json")[1]
    assert command("roll", "-1dF+2dF", "--dice", "-1,0,1")[1] == "[-1 0 1] -1dF+2dF = 2\n"


def test_usage(command):
    assert command("--version")[:2] == (0, f"tablekeeper {__version__}\n")
    assert command("--help")[0] == command("print", "--help")[0] == 0
    assert command("roll")[0] == command("frobnicate", "x")[0] == command("--nope")[0] == 2


def test_an_unexpected_exception_is_logged_without_a_traceback(command, monkeypatch, home):
    monkeypatch.setattr("tablekeeper.engine.standalone_rolls.roll", lambda *_: 1 / 0)
    code, _, err = command("roll", "d6")
    assert (code, "ZeroDivisionError" in err, "Traceback" in err) == (1, True, False)
    assert "Traceback" in (home / "logs" / "tablekeeper.log").read_text()


def without_a_display(*arguments, **extra):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in hidden}
    return subprocess.run(
        [PROGRAM, *arguments], env=environment | extra, capture_output=True, text=True
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("extra", [{}, {"DISPLAY": "nonsense"}])
def test_the_window_says_in_one_line_that_there_is_no_display(extra):
    done = without_a_display(**extra)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "display" in done.stderr


def test_the_self_test_passes_without_a_display():
    done = without_a_display("self-test")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_d66_is_rolled_and_the_table_dice_are_offered(command):
    advice = "Note: A d66 is one die with 66 sides. For table dice, 11 to 66, write t66+1.\n"
    assert command("roll", "D66+1", "--dice", "7") == (0, "[7] d66+1 = 8\n", advice)
    assert "111 to 666, write t666" in command("odds", "d666", "--json")[2]
    assert command("roll", "t66", "--dice", "3,5") == (0, "[3 5] t66 = 35\n", "")
    assert command("roll", "d660")[2] == ""


def test_a_roll_with_no_spec_asks_only_for_the_spec(command):
    for name in ("roll", "odds"):
        code, _, error = command(name)
        assert (code, error.rstrip().endswith("required: SPEC")) == (2, True)
