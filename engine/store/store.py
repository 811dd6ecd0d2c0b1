"""One open campaign file: its connection, transactions and parts."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from peewee import DatabaseError, IntegrityError, ProgrammingError

from tablekeeper.engine.errors import Refusal, concerning
from tablekeeper.engine.rules.system import System
from tablekeeper.engine.store import file, tables
from tablekeeper.engine.store.history import History
from tablekeeper.engine.store.journal import Journal
from tablekeeper.engine.store.mentions import Mentions
from tablekeeper.engine.store.pairs import Pairs
from tablekeeper.engine.store.records import Records
from tablekeeper.engine.store.search import Search

_FAULTS_OF_THE_FILE = (DatabaseError, sqlite3.DatabaseError)
_FAULTS_OF_OURS = (IntegrityError, ProgrammingError, sqlite3.IntegrityError)


class Store:
    def __init__(self, path: Path, load_system: Callable[[str, Mapping[str, str]], System]) -> None:
        self.path = path
        self._database = file.connect(path)
        try:
            with concerning(str(path)), self._refusing("It is damaged"):
                self.state = Pairs(self._database, tables.State)
                state = self.state.all()
                self.system = load_system(state.get("system", ""), state.get("game_files", {}))
                if self.state.all()["data_version"] > self.system.data_version:
                    raise Refusal(f"It needs a newer Tablekeeper's version of {self.system.name}.")
                self.history = History(self._database)
                self._seen = self._version()
        except BaseException:
            self.close()
            raise
        self.settings = Pairs(self._database, tables.Setting)
        self.records = Records(self._database, self.system)
        self.journal = Journal(self._database)
        self.mentions = Mentions(self._database, self.records)
        self.search = Search(self._database, self.records, self.system)

    def close(self) -> None:
        self._database.close()

    def forget(self) -> None:
        """Drop everything that was cached."""
        self.records.forget()
        self.settings.forget()
        self.state.forget()

    def changed_elsewhere(self) -> bool:
        """Whether another program has written to the file since this was last asked."""
        with self._refusing(f"Cannot read {self.path.name}"):
            seen, self._seen = self._seen, self._version()
        if seen != self._seen:
            self.forget()
        return seen != self._seen

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the block is on the disk when it ends, or none of it is."""
        with self._refusing(f"Cannot save to {self.path.name}"):
            self._database.begin("IMMEDIATE")
            try:
                yield
                self._database.commit()
            except BaseException:
                self.forget()
                # SQLite has already rolled back after some faults, such as a full disk.
                if self._database.connection().in_transaction:
                    self._database.rollback()
                raise

    def _version(self) -> int:
        return int(self._database.pragma("data_version"))

    @contextmanager
    def _refusing(self, lead: str) -> Iterator[None]:
        try:
            yield
        except _FAULTS_OF_OURS:
            raise
        except _FAULTS_OF_THE_FILE as error:
            reason = str(error).replace("attempt to write a readonly database", "it is read-only")
            reason = reason.replace("database is locked", "another program is using it")
            raise Refusal(f"{lead}: {reason}.") from error
