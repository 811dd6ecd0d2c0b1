import random

import pytest

from tablekeeper.engine import systems
from tablekeeper.engine.systems.cortex.statblocks import read

LOOSE = """Cpl. Wen (Moth) Adair, Cortex Prime

Joined up to get away from a d8 of a town.

Physical D6

social d8
Mental D10

Sleeps in her boots
"Nobody looks up".
D4(+1pp) or D8

Aim D10
Notice D12

Flare gun. D8
* SFX light it up, step up an Aim die.
* sfx double charge, keep a second  effects die, which strikes someone who
is standing near.
*  Damp powder, this power can't be used til it dries. 1pp

Radio d10
• SFX Call for a lift. #
• Flaw Static, 1pp to another player who agrees.

# It comes in 8 rounds less the effect die.

Review of another game

D6 Agility
"""
LABELLED = """## Old Brannoch
**Distinctions:** Keeps the ferry d8, Owes the river d8
**Attributes:** Physical d10, Mental d6, Social d8
**Skills:** d8 Row; Haggle (d6)
**Values**
- Duty d10
**Plot points:** 3
"""


def test_a_sheet_without_labels():
    (block,) = read(LOOSE)
    fields = block.fields
    assert block.name == "Cpl. Wen (Moth) Adair"
    assert [
        (row["name"], row["die"])
        for row in fields["attributes"] + fields["skills"] + fields["signature_assets"]
    ] == [
        ("Physical", "d6"),
        ("Social", "d8"),
        ("Mental", "d10"),
        ("Aim", "d10"),
        ("Notice", "d12"),
        ("Flare gun", "d8"),
        ("Radio", "d10"),
    ]
    assert fields["distinctions"] == ["Sleeps in her boots", "Nobody looks up"]
    assert [(row["name"], row["asset"], row["does"]) for row in fields["sfx"]] == [
        ("Light it up", "Flare gun", "step"),
        ("Double charge", "Flare gun", "effect"),
        ("Call for a lift", "Radio", "countdown"),
    ]
    assert fields["sfx"][1]["text"].endswith("someone who is standing near.")
    assert [(row["name"], row.get("earns"), row.get("shuts")) for row in fields["flaws"]] == [
        ("Damp powder", 1, "Flare gun"),
        ("Static", None, None),
    ]
    assert block.unread == ["Review of another game", "D6 Agility"]
    assert fields["notes"].startswith("Joined up")


def test_labelled_sets_in_markdown_and_a_run_of_blocks():
    first, second = read(LABELLED + "\n" + LOOSE.replace("\n", "\r\n"))
    assert (first.name, second.name, first.unread) == ("Old Brannoch", "Cpl. Wen (Moth) Adair", [])
    assert first.fields["distinctions"] == ["Keeps the ferry", "Owes the river"]
    assert first.fields["skills"] == [{"name": "Row", "die": "d8"}, {"name": "Haggle", "die": "d6"}]
    assert first.fields["other_traits"] == [{"name": "Duty", "die": "d10", "set": "Values"}]
    assert first.fields["plot_points"] == 3


@pytest.mark.parametrize(
    "text", ["", "A physical d6 is a cube.", "Wolf\nAttributes: Agility d8, Smarts d6, Spirit d6"]
)
def test_other_text_is_not_claimed(text):
    assert read(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Physical d8 Mental d6\nAim d10 Drive/Pilot d4",
        "Physical d8 / Mental d6\nAim d10 · Drive/Pilot d4",
        "Physical - d8\nMental – d6\nAim - d10\nDrive/Pilot — d4",
        "Physical 1d8, Mental 1d6\nAim [d10] Drive/Pilot [d4]",
    ],
)
def test_traits_that_run_on_or_have_dashes(text):
    (block,) = read(f"Bo\n{text}")
    rated = [
        (row["name"], row["die"]) for key in ("attributes", "skills") for row in block.fields[key]
    ]
    assert rated == [("Physical", "d8"), ("Mental", "d6"), ("Aim", "d10"), ("Drive/Pilot", "d4")]


def test_mangled_text_never_fails_and_names_only_real_fields():
    chance, kind = random.Random(3), systems.load("cortex").kind("npc")
    found = 0
    for _ in range(300):
        words = (LOOSE + LABELLED).split(" ")
        for _ in range(12):
            words[chance.randrange(len(words))] = chance.choice([*words, "", "\n", "*", ":", "d12"])
        for block in read(" ".join(words)):
            assert block.name
            assert block.fields.keys() <= kind.fields.keys()
            found += 1
    assert found > 100
