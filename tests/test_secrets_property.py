"""With a marker in every secret place, no run of edits lets one reach what players are given.

A feature that adds a place for secrets plants a marker in `plant`, and one that adds an output
for players reads it in `outputs`.
"""

import base64
import json
import random
from contextlib import suppress

import pytest

from support import dungeon
from support.faults import run_sql
from support.pdfs import bookmarks, images, page_texts
from support.pictures import marked
from tablekeeper.engine.actions import (
    clocks,
    drafts,
    journal,
    maps,
    nights,
    play,
    records,
    trash,
    world,
    world_time,
)
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.records import Visibility

MARK = "zqx"


def plant(campaign):
    """Return the ids of the hidden records, and of public ones whose lines have become secret."""
    make, hidden = records.create, []
    hero = make(campaign, "character", "Edda", {"secret": "zqx burned it", "gm_notes": "zqx-notes"})
    nights.start(campaign)
    for number, kind in enumerate(("npc", "npc", "character", "lore", "clock", "mission", "stash")):
        name = f"Zqx{number}_{kind} Zqxson{number}"
        key = make(campaign, kind, name, {"notes": "zqx-inside"}, visibility=Visibility.PUBLIC)
        hidden.append(key)
        journal.note(campaign, f"Saw [[{name}]]")
        journal.note(campaign, f"Heard of {name.upper()} today")
        written = f"{campaign.get(hero)['notes']} [[{name}]] [[{name}|zqx-label]]"
        records.set_field(campaign, hero, "notes", written)
    make(campaign, "item", "Zqx knife", parent=hidden[0])
    make(campaign, "scene", "Zqx vault", {"read_aloud": "zqx-aloud"}, parent=hidden[5])
    records.change(campaign, hidden[1], "stress", 2)
    clocks.tick(campaign, hidden[4])
    records.tag(campaign, [hero], "zqx-tag")
    journal.narrate(campaign, play.roll(campaign, hidden[2], "check", {}, seed=1).id, "zqx-roll")
    for line in ("Zqxson0 ran", "She said zqx burned it", "zqx-later", "A plain line"):
        journal.note(campaign, line)
    later = campaign.journal(2)[1].id
    nights.end(campaign)
    journal.set_secret(campaign, later, True)
    records.set_visibility(campaign, hidden, "hidden")
    masked = make(campaign, "npc", "Masked", {"role": "zqx"}, visibility=Visibility.NAME_ONLY)
    make(campaign, "item", "Zqx held", parent=masked)
    hidden += plant_world(campaign, hero, hidden[0])
    drafted = drafts.mission(campaign, seed=5)
    records.rename(campaign, drafted, "Zqx job")
    records.set_picture(campaign, hero, marked("PNG", "zqx-picture"))
    dirty = marked("JPEG", "zqx-picture").hex()  # as the first release could have stored it
    run_sql(campaign.path, f"UPDATE picture SET data = x'{dirty}'")
    campaign.refresh()
    return [*hidden, drafted], [hero, masked]


def plant_world(campaign, hero, stranger):
    """Plant markers in a mission and among people that are themselves public."""

    def make(kind, name, values=None, parent=None):
        seen = Visibility.PUBLIC
        return records.create(campaign, kind, name, values, parent=parent, visibility=seen)

    faction = make("lore", "Guild", {"category": "faction", "goal": "zqx-the-goal"})
    friend = make("npc", "Friend", {"want": "zqx-the-want", "just_a_person": True})
    mission = make("mission", "Open job")
    scene = make("scene", "Open door", parent=mission)
    truth = make("revelation", "Zqx truth", parent=mission)
    make("clue", "Plain clue", {"found": True, "reveals": truth, "roll": ["zqx-how"]}, scene)
    make("relation", "zqx-owes", {"from": friend, "to": stranger})
    make("relation", "zqx-owes", {"from": stranger, "to": hero})
    world.tie(campaign, friend, "zqx-hates", hero)
    vault = records.create(campaign, "scene", "Zqx cellar", parent=mission)
    make("route", "zqx-stair", {"to": vault}, scene)
    make("clock", "Tide", {"ticks_each": "hour", "at_each_tick": "zqx-tick\nzqx-tock"}, faction)
    chart = maps.create(campaign, dungeon.picture(square=4), "Plan", mission)
    records.set_visibility(campaign, [chart], "public")
    for name, target in (("Crypt", vault), ("Gatehouse", scene)):
        box = dungeon.ROOMS[name][0]
        maps.pin(campaign, chart, dungeon.middle(box), target)
        region = maps.add_region(campaign, chart, dungeon.corners(box))
    maps.reveal(campaign, chart, [region])
    table = records.create(campaign, "table", "Zqx table", {"entries": ["zqx-result"]})
    records.set_visibility(campaign, [table], "hidden")
    with campaign.step("Key it"):
        records.write(campaign, mission, {"wandering_table": table, "factions": faction})
        records.write(campaign, scene, {"cast": [friend, stranger], "gm_notes": "zqx-trap"})
    secrets = [
        truth,
        make("clue", "Zqx footprint", {"notes": "zqx-found"}, scene),
        make("event", "Zqx uprising", {"notes": "zqx-seen", "hour": 9}, mission),
    ]
    world_time.let_pass(campaign, 120)
    journal.note(campaign, "They missed the zqx footprint")
    return secrets


def meddle(campaign, chance, hidden, others):
    """Hide, rename, rewrite, delete and undo at random, but never reveal."""
    start = campaign.steps()[-1].number

    def undo():
        if [each for each in campaign.steps() if not each.undone][-1].number > start:
            campaign.undo()

    anyone = [*hidden, *others]
    edits = [
        lambda: records.rename(campaign, chance.choice(hidden), f"Zqxnew{chance.random():.4f}"),
        lambda: records.rename(campaign, chance.choice(anyone), f"Other {chance.random():.4f}"),
        lambda: records.delete(campaign, [chance.choice(hidden)]),
        lambda: records.delete(campaign, [chance.choice(anyone)]),
        lambda: records.set_visibility(campaign, [chance.choice(anyone)], "hidden"),
        lambda: records.set_field(campaign, others[0], "secret", "She has none"),
        lambda: records.duplicate(campaign, chance.choice(anyone)),
        lambda: journal.note(campaign, f"Of {campaign.get(chance.choice(hidden)).name}"),
        lambda: trash.restore(campaign, chance.choice(anyone)),
        lambda: trash.empty(campaign),
        lambda: nights.end(campaign) if campaign.setting("night") else nights.start(campaign),
        undo,
        undo,
        campaign.redo,
    ]
    for _ in range(12):
        with suppress(Refusal):
            chance.choice(edits)()


def outputs(command, path, folder):
    """Yield the name and the bytes of each thing that players can be given."""
    folder.mkdir()
    for kind in ("json", "csv", "lorebook", "markdown"):
        assert command("export", path, "--players", "--format", kind, "-o", folder / kind)[0] == 0
    assert command("copy", path, folder / "copy.tablekeeper", "--players")[0] == 0
    document = json.loads((folder / "json").read_bytes())
    printed = {"character", "npc", "recap", "mission", "scene", "clue", "lore", "clock"}
    for kind in {each["kind"] for each in document["records"]} & printed:
        pdf = folder / f"{kind}.pdf"
        assert command("print", path, "--players", "--kind", kind, "-o", pdf)[0] == 0
        yield pdf.name, "".join(page_texts(pdf)).lower().encode()
        if kind == "npc":
            for form in ("cards", "faces"):
                flags = ("--players", "--stats", "--kind", kind, "--form", form)
                assert command("print", path, *flags, "-o", pdf)[0] == 0
                yield form, "".join(page_texts(pdf)).lower().encode()
    for form in ("booklet", "run-sheet", "map"):
        pdf = folder / f"{form}.pdf"
        code, _, error = command("print", path, "--players", "--stats", "--form", form, "-o", pdf)
        assert code == 0 or "nothing to print" in error
        if code == 0:
            yield form, " ".join((*page_texts(pdf), *bookmarks(pdf))).lower().encode()
            seen = {name for image in images(pdf) for name in dungeon.colours_in(image)}
            yield f"{form}'s pictures", b"zqx" * bool(seen - {"Gatehouse", "rock"})
    for key, data in document.pop("pictures").items():
        yield key, base64.b64decode(data)
    yield "json", json.dumps(document).encode()
    yield "search", command("search", path, MARK, "--players", "--json")[1].encode()
    for file in (each for each in folder.rglob("*") if each.is_file() and each.name != "json"):
        data = file.read_bytes()  # three letters turn up by chance in a compressed stream
        yield file.name, b"zqx" * (b"zqx-" in data) if file.suffix == ".pdf" else data
        yield file.name, file.name.encode()


@pytest.mark.parametrize("seed", range(6))
def test_no_marker_reaches_players(qapp, campaign, command, tmp_path, seed):
    chance = random.Random(seed)
    planted = plant(campaign)
    for turn in range(2):
        meddle(campaign, chance, *planted)
        found = list(outputs(command, campaign.path, tmp_path / str(turn)))
        assert any(b"A plain line" in data for _, data in found)
        assert [name for name, data in found if MARK.encode() in data.lower()] == []
