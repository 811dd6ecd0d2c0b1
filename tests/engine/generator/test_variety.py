"""How much twenty drafts repeat themselves. Run this file to print the manual's figures."""

import re
import tempfile
from collections import defaultdict
from pathlib import Path

import pytest

from tablekeeper.engine.actions import drafts
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.generator import tables
from tablekeeper.engine.model import markup

GENRES = {"fantasy": "basic_fantasy", "modern": "operative", "future": "genesys"}
PERSONAL = ("notes", "manner", "want", "secret", "own_secret", "gm_notes")
DRAFTS = 20


def lines_of(record):
    """Yield each of a record's texts, after the sort of line that it is."""
    match record.kind:
        case "mission":
            yield "brief", record["brief"]
        case "scene":
            yield "read aloud", record["read_aloud"]
            yield "stakes", record["stakes"]
            yield from (("options", row["action"]) for row in record["options"])
        case "clue":
            yield "clues", record["notes"]
        case "npc":
            yield from (("people", record.values.get(key, "")) for key in PERSONAL)


def measure(campaign, *, apart):
    """Return the number of different plots and outlines, and the share of lines that repeat.

    Names, prizes, schemes and deadlines are masked, so that they alone make no line new.
    """
    plots, outlines, lines, seen = set(), set(), defaultdict(list), set()
    for seed in range(DRAFTS):
        mission = campaign.get(drafts.mission(campaign, seed))
        facts = {row["name"]: row["text"] for row in mission["premise"]}
        plots.add(facts["plot"])
        outlines.add((facts["plot"], facts["twist"], facts.get("motive")))
        masked = "|".join(re.escape(facts[key]) for key in ("thing", "scheme", "deadline"))
        for record in (each for each in campaign.records() if each.id not in seen):
            seen.add(record.id)
            for sort, text in lines_of(record):
                bare = re.sub(masked, "X", markup.LINK.sub("X", text), flags=re.IGNORECASE)
                sentences = re.split(r"(?<=[.?!])\s+|\n", re.sub(r"\*\*.*?\*\* ", "", bare))
                lines[sort] += filter(None, sentences)
        if apart:
            campaign.undo()
    lines["all"] = [line for some in lines.values() for line in some]
    repeats = {sort: 1 - len(set(some)) / len(some) for sort, some in lines.items()}
    return len(plots), len(outlines), repeats


@pytest.mark.parametrize("game", GENRES.values())
def test_twenty_drafts_in_a_row_share_no_plot_and_few_lines(tmp_path, game):
    with Campaign.create(tmp_path / "row.tablekeeper", game) as campaign:
        plots, outlines, repeats = measure(campaign, apart=False)
        names = tables.load(campaign.system.folder).names["people"]
    assert plots == outlines == DRAFTS
    assert repeats["all"] < 0.22
    assert max(repeats.values()) < 0.35
    assert len({name for each in names for name in f"{each.given} {each.family}".split()}) >= 300


def test_drafts_in_separate_campaigns_seldom_share_an_outline(campaign):
    assert measure(campaign, apart=True)[1] >= DRAFTS - 1


if __name__ == "__main__":
    for genre, game in GENRES.items():
        for apart in (False, True):
            with (
                tempfile.TemporaryDirectory() as folder,
                Campaign.create(Path(folder) / "a.tablekeeper", game) as made,
            ):
                plots, outlines, repeats = measure(made, apart=apart)
            shares = ", ".join(f"{sort} {share:.0%}" for sort, share in repeats.items())
            print(
                genre,
                "apart" if apart else "in a row",
                plots,
                "plots",
                outlines,
                "outlines",
                shares,
            )
