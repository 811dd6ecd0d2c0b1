"""The SQLite file, and the only code that uses peewee. Private."""
