"""Migrations for tests to run."""

from tablekeeper.engine.store import file, migrations


def add_format(monkeypatch, migration):
    monkeypatch.setattr(file, "FORMAT", file.FORMAT + 1)
    monkeypatch.setitem(migrations.FORMATS, file.FORMAT, migration)


def rebuild(migrator, table):
    """Copy a table into a new one, as most changes to a column need."""
    sql = migrator.database.execute_sql
    made, *indexes = sql(
        "SELECT sql FROM sqlite_master WHERE tbl_name = ? ORDER BY type DESC", (table,)
    )
    sql(made[0].replace(f'"{table}"', "fresh", 1))
    sql(f"INSERT INTO fresh SELECT * FROM {table}")
    sql(f"DROP TABLE {table}")
    sql(f"ALTER TABLE fresh RENAME TO {table}")
    for (index,) in indexes:
        sql(index)
