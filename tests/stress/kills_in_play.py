"""Kill a process that is playing a sample campaign, and see that nothing is lost or half done.

    .venv/bin/python tests/stress/kills_in_play.py [--kills 2000] [--seed 1]

The child makes and grows characters, trades, fights, keys maps and lets time pass, in every game.
After each action it reports a digest of the campaign. After a kill, the file must have the last
digest reported, or be one whole step past it, which an undo takes back. It must also pass `check`.
The child is forked, so this runs on Linux and macOS.
"""

import argparse
import hashlib
import os
import random
import signal
import sqlite3
import sys
import time
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[1]))

from stress.kills import check

from tablekeeper.engine import Refusal, new_campaign, systems
from tablekeeper.engine.actions import (
    board,
    characters,
    fellows,
    fights,
    gear,
    map_rooms,
    maps,
    missions,
    npc_groups,
    parties,
    records,
    trade,
    turns,
    world_time,
)
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.points import Point
from tablekeeper.engine.rules.creation import pages
from tablekeeper.engine.rules.gear.views import Role

KILLS_A_CAMPAIGN = 20
TABLES = ("record", "field_value", "link", "tag", "placement", "journal_entry", "setting")


def state(connection):
    """Return the number of steps that are done, and a digest of all that they can change."""
    digest = hashlib.sha256()
    for table in TABLES:
        digest.update(
            repr(connection.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall()).encode()
        )
    (last,) = connection.execute("SELECT max(row) FROM step WHERE NOT undone").fetchone()
    return f"{last or 0}:{digest.hexdigest()}"


def actions(campaign, chance):
    def some(*kinds):
        return chance.choice(campaign.records(kinds)).id

    def point():
        return Point(chance.randrange(10_000), chance.randrange(10_000))

    def grow():
        start = characters.growth(campaign, who := some("character"))
        step = chance.choice(start.steps)
        cells = [it for line in pages.lines(start, step) for it in line.cells if it.answer]
        characters.buy(campaign, who, step.id, chance.choice(cells).answer, waived=True)

    scene = campaign.remembered("scene")
    wares = [it.id for it in campaign.system.library.values() if it.kind == "item"]
    monsters = [it.id for it in campaign.system.library.values() if it.kind == "npc"]
    return {
        "make a party": lambda: parties.make(campaign, count=2, level=chance.randint(1, 3)),
        "borrow statistics": lambda: fellows.borrow(
            campaign, [some("npc")], chance.choice(monsters)
        ),
        "make a group alike": lambda: fellows.make_alike(campaign, some("npc")),
        "take the loot": lambda: trade.take_piles(campaign, [some("stash")], split=True),
        "end a scene": lambda: missions.end_scene(campaign, some("scene")),
        "make a character": lambda: characters.make(campaign, chance.choice(("character", "npc"))),
        "grow": grow,
        "take back": lambda: characters.take_back(campaign, some("character")),
        "wield": lambda: gear.wield(campaign, chance.choice(wares), some("character")),
        "hand over": lambda: gear.give(campaign, some("item"), some("character", "stash")),
        "open a shop": lambda: trade.create(campaign, Role.SHOP),
        "restock": lambda: trade.restock(campaign, some("stash")),
        "loot": lambda: trade.loot_bodies(campaign, [some("npc")]),
        "take all": lambda: trade.take_all(campaign, some("stash")),
        "add foes": lambda: npc_groups.add_foes(campaign, "three guards", scene),
        "start a fight": lambda: turns.start(campaign, {}),
        "group turn": lambda: fights.group_turn(campaign),
        "next turn": lambda: turns.advance(campaign),
        "end a fight": lambda: fights.end(campaign),
        "add a scene": lambda: board.add_scene(campaign, some("mission"), point()),
        "find a clue": lambda: board.find(campaign, some("clue")),
        "key a room": lambda: maps.add_room(campaign, some("map"), point()),
        "make a world map": lambda: maps.create(campaign, None),
        "run a map's places": lambda: map_rooms.run_in(campaign, some("map")),
        "add a treasure": lambda: trade.add_treasure(campaign, scene, "2 ropes and a ruby"),
        "add a region": lambda: maps.add_region(campaign, some("map"), (point(), point(), point())),
        "enter a room": lambda: maps.enter(campaign, some("map"), some("scene")),
        "add an event": lambda: world_time.add_event(
            campaign, "Omen", f"day {chance.randint(1, 30)}"
        ),
        "let time pass": lambda: world_time.let_pass_until(
            campaign, f"day {chance.randint(1, 30)}"
        ),
        "delete": lambda: records.delete(campaign, [some("item", "npc")]),
    }


def work(path, seed, pipe):
    """The child. It names each action before it, and reports the state after."""
    chance, campaign = random.Random(seed), Campaign(path)
    campaign.remember("scene", chance.choice(campaign.records(["scene"])).id)
    while True:
        name, act = chance.choice(list(actions(campaign, chance).items()))
        os.write(pipe, f"{state(campaign.store.database.connection())} {name}\n".encode())
        try:
            act()
        except Refusal:
            pass
        except IndexError as error:  # there was nothing to choose from
            if "empty sequence" not in str(error):
                raise


def kill_once(chance, path):
    """Return the last state that the child reported, and the action that it had begun."""
    reading, writing = os.pipe()
    seed = chance.getrandbits(48)
    if not (child := os.fork()):
        try:
            work(path, seed, writing)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as reports:
        lines = [reports.readline() for _ in range(chance.randint(1, 4))]
        time.sleep(chance.expovariate(1 / 0.015))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), f"The child of seed {seed} failed."
        lines += reports.readlines()
    return *lines[-1].strip().split(" ", 1), len(lines) - 1


def run(kills, seed, folder):
    chance, tally, games = random.Random(seed), Counter(), systems.ids()
    with patch.dict(os.environ, TABLEKEEPER_HOME=str(folder / "home")):
        for number in range(kills):
            if number % KILLS_A_CAMPAIGN == 0:
                game = games[number // KILLS_A_CAMPAIGN % len(games)]
                new_campaign(path := folder / f"{number}.tablekeeper", game, sample=True)
                with Campaign(path) as campaign:
                    characters.make(campaign)  # which also spares each child reading the steps
            reported, doing, done = kill_once(chance, path)
            journal = Path(f"{path}-journal").exists()
            tally.update(
                {
                    f"killed during: {doing}": 1,
                    "actions acknowledged": done,
                    "killed with a journal on the disk": journal,
                }
            )
            check(path)
            with closing(sqlite3.connect(path)) as connection:
                found = state(connection)
            if found != reported:
                with Campaign(path) as campaign:
                    campaign.undo()
                    before = state(campaign.store.database.connection())
                    campaign.redo()
                assert before == reported, f"Kill {number} of seed {seed} tore “{doing}” in {game}."
    return tally + Counter({"kills": kills})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as made:
        for what, count in sorted(run(options.kills, options.seed, Path(made)).items()):
            print(f"{count:6} {what}")
    print("No acknowledged action was lost or half done, and every file passed check.")
