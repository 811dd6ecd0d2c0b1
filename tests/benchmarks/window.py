"""Starting, memory and response, each in a process of its own that `driver` steers."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles

import campaigns
from figures import Row

STARTS, ROUNDS = 9, 3
ACTIONS = {"tick": "Tick a track", "drop": "Drop an item", "undo": "Undo", "open": "Open a sheet"}


def drive(task, path=""):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode
    began = time.time()
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("driver.py"), task, path],
        stdout=subprocess.PIPE,
        check=True,
    )
    found = json.loads(done.stdout)
    return found | {"start": (found["painted"] - began) * 1000}


def slow(runs, name):
    return quantiles([took for run in runs for took in run[name]], n=20)[-1]


def rows(folder):
    paths = [campaigns.grown(folder, size) for size in (0, campaigns.LARGE)]
    memory = [drive("empty")["memory"], *(drive("settle", path)["memory"] for path in paths)]
    starts = [[drive("empty"), *(drive("start", path) for path in paths)] for _ in range(STARTS)]
    empty, sample, large = (
        median(run["start"] for run in runs) for runs in zip(*starts, strict=True)
    )
    yield Row("Start: the sample, against an empty window", sample, empty, 3)
    yield Row("Start: large, against the sample", large, sample, 1.25)
    yield Row("Memory: the sample, against an empty window", memory[1], memory[0], 2.5, "MiB")
    yield Row("Memory: large, against an empty window", memory[2], memory[0], 3, "MiB")
    small, big = zip(
        *([drive("respond", path) for path in paths] for _ in range(ROUNDS)), strict=True
    )
    for name, what in ACTIONS.items():
        yield Row(
            f"{what}: large against the sample, 95th percentile",
            slow(big, name),
            slow(small, name),
            1.5,
        )
    yield Row(
        "Search keystroke against a tick: large, 95th percentile",
        slow(big, "search"),
        slow(big, "tick"),
        3,
    )
    half, whole = drive("endure", paths[0])["levels"]
    yield Row("Memory after 2,000 actions, against after 1,000", whole, half, 1.02, "MiB")
