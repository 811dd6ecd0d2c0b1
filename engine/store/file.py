"""Making a campaign file, and opening one only if it is ours."""

import json
from pathlib import Path

from peewee import DatabaseError, SqliteDatabase

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.files import SQLITE_MARK, cause
from tablekeeper.engine.rules.system import System
from tablekeeper.engine.store import search, tables

SUFFIX = ".tablekeeper"
FORMAT = 1
"""The file's `user_version`. Raising it needs a migration, and a stored file in tests/formats."""
APPLICATION_ID = int.from_bytes(b"TbKp")


def _database(path: Path) -> SqliteDatabase:
    # A rollback journal, not WAL: people copy and sync this file while it is open, and with WAL
    # the main file alone can lack recent commits.
    return SqliteDatabase(
        f"{path.resolve().as_uri()}?mode=rw",
        uri=True,
        autoconnect=False,
        timeout=2,
        pragmas={
            "trusted_schema": "OFF",
            "synchronous": "EXTRA",
            "foreign_keys": "ON",
            "recursive_triggers": "ON",
        },
    )


def initialise(path: Path, system: System) -> None:
    """Turn an empty file into an empty campaign."""
    database = _database(path)
    database.connect()
    models = tables.UNDOABLE + tables.UNLOGGED
    try:
        with database.bind_ctx(list(models)), database.atomic():
            database.create_tables(list(models))
            for statement in (*tables.LOG, search.INDEX):
                database.execute_sql(statement)
            state = {
                "system": system.id,
                "data_version": system.data_version,
                "game_files": system.carried,
            }
            for key, value in state.items():
                tables.State.insert(key=key, json=json.dumps(value)).execute(database)
            database.pragma("application_id", APPLICATION_ID)
            database.pragma("user_version", FORMAT)
    except DatabaseError as error:
        raise Refusal(f"Cannot write the campaign: {error}.") from None
    finally:
        database.close()


def connect(path: Path) -> SqliteDatabase:
    _check_header(path)
    database = _database(path)
    try:
        database.connect()
        found = database.execute_sql("SELECT type, name FROM sqlite_master").fetchall()
    except DatabaseError as error:
        database.close()
        state = "in use by another program" if "locked" in str(error) else "damaged"
        raise Refusal(f"{path} is {state}: {error}.") from None
    wanted = {model._meta.table_name for model in tables.UNDOABLE + tables.UNLOGGED}
    if any(kind in ("trigger", "view") for kind, _ in found):
        database.close()
        raise Refusal(f"{path} has database triggers or views of its own, so it is not opened.")
    if missing := wanted - {name for _, name in found}:
        database.close()
        raise Refusal(f"{path} is damaged: its {min(missing)} table is missing.")
    return database


def _check_header(path: Path) -> None:
    """Read the first bytes before SQLite does, so that a stranger's file is never touched."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        raise Refusal(f"There is no campaign at {path}.") from None
    except OSError as error:
        raise Refusal(f"Cannot open {path}: {cause(error)}.") from None
    if not header:
        raise Refusal(f"{path} is an empty file, not a campaign.")
    if not header.startswith(SQLITE_MARK) or header[68:72] != APPLICATION_ID.to_bytes(4):
        raise Refusal(f"{path} is not a Tablekeeper campaign.")
    if (version := int.from_bytes(header[60:64])) > FORMAT:
        raise Refusal(
            f"{path} was saved by a newer Tablekeeper (format {version}; this one reads up to "
            f"{FORMAT}). Update Tablekeeper to open it."
        )
