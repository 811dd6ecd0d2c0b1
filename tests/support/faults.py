"""Ways to spoil a campaign file, and to run under a cap on memory and time."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, users and renames")


def own_game(more=""):
    """The files of the smallest game, with more lines for its characters and after them."""
    kinds = '[kinds.npc]\npage = "cast"\n[kinds.character]\npage = "cast"'
    return {"system.toml": f'name = "Mine"\n{kinds}\n{more}'}


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def ask_sql(path, query, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(query, values).fetchall()


def wreck(path, name="record_position"):
    """Overwrite the first page of a table or an index. The default is not read on opening."""
    ((page,),) = ask_sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)
    ((size,),) = ask_sql(path, "PRAGMA page_size")
    with path.open("rb+") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xa5" * size)


def fill_the_disk(campaign):
    """SQLite itself reports a full disk once the file may not grow. Returns what makes room."""
    database = campaign.store.database
    database.pragma("max_page_count", database.number("page_count"))
    return lambda: database.pragma("max_page_count", 2**30)


def swap_in(other, path):
    """As a sync service does: a new file takes the old one's name."""
    shutil.copy(other, path.with_suffix(".tmp")).replace(path)


def capped(script, *arguments, memory=2**30, seconds=20):
    """Run Python in a process that dies past that much memory or processor time."""
    caps = (
        "import resource, sys\n"
        f"resource.setrlimit(resource.RLIMIT_DATA, ({memory}, {memory}))\n"
        f"resource.setrlimit(resource.RLIMIT_CPU, ({seconds}, {seconds}))\n"
    )
    done = subprocess.run(
        [sys.executable, "-c", caps + script, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
