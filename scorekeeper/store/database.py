"""Opening the database safely, and transactions that are on disk when they return."""

import errno
import json
import logging
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import filelock
import platformdirs

from ..errors import N_, ScorekeeperError, StoreError
from . import schema
from .entries import adapter

FILE_NAME = "scorekeeper.db"
FULL = N_("The disk that holds %(path)s is full, so that was not saved: free some space and try again.")
READ_ONLY = N_("Scorekeeper cannot write to %(path)s: check its permissions, or choose another folder with --data.")
DAMAGED = N_("%(path)s is damaged or is not Scorekeeper's; it has been left as it is, so move it away to start afresh.")
FAILED = N_("%(path)s could not be read or written (%(cause)s).")
SET_ASIDE = N_("A part of %(path)s is damaged, and has been set aside there untouched: %(what)s.")

log = logging.getLogger(__name__)


def default_data() -> Path:
    return platformdirs.user_data_path("scorekeeper", appauthor=False)


def folder_lock(folder: Path) -> filelock.AcquireReturnProxy:
    try:
        return filelock.FileLock(folder / "scorekeeper.lock", thread_local=False).acquire(blocking=False)
    except filelock.Timeout:
        raise StoreError(f"Another Scorekeeper is already using {folder}: stop it, or use --data.") from None


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.damage: list[ScorekeeperError] = []
        """What has been found damaged, and passed over, since it was opened."""
        self._mutex = threading.RLock()
        if folder.exists() and not folder.is_dir():
            raise StoreError(f"{folder} is a file, and the data needs a folder.")
        with self._explained():
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with ExitStack() as unless_it_opens:
                unless_it_opens.enter_context(folder_lock(folder))
                self._connection = self._open()
                self._folder_lock = unless_it_opens.pop_all()

    def _open(self) -> sqlite3.Connection:
        # The file holds the table's key, so only its owner may read it.
        os.close(os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600))
        found = self._format()
        connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False, timeout=2)
        try:
            for pragma in (
                "journal_mode=WAL",
                "synchronous=FULL",
                "fullfsync=ON",
                "foreign_keys=ON",
                "secure_delete=ON",
            ):
                connection.execute(f"PRAGMA {pragma}")
            if 0 < found < len(schema.MIGRATIONS):
                with closing(sqlite3.connect(self.path.with_suffix(f".format-{found}.db"))) as copy:
                    connection.backup(copy)
            for version, step in enumerate(schema.MIGRATIONS[found:], found + 1):
                connection.executescript(f"BEGIN IMMEDIATE; {'' if callable(step) else step}")
                if callable(step):
                    step(connection)
                connection.execute(f"PRAGMA user_version={version}")
                connection.execute(f"PRAGMA application_id={schema.APPLICATION_ID}")
                connection.commit()
            if found < len(schema.MIGRATIONS):
                for (what,) in connection.execute("SELECT what FROM set_aside"):
                    self.note_damage(StoreError(SET_ASIDE, what=what, path=self.path))
        except BaseException:
            connection.close()
            raise
        return connection

    def _format(self) -> int:
        """Looked up before anything is written, so that a foreign, damaged or newer file stays as it is."""
        with closing(sqlite3.connect(self.path)) as peek:
            tables = peek.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            # A full integrity check would take longer with every game played; other damage is named when it is met.
            for (name,) in tables:
                peek.execute('SELECT * FROM "{}" LIMIT 1'.format(name.replace('"', '""'))).fetchall()
            owner, found = (peek.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version"))
        if found > len(schema.MIGRATIONS):
            raise StoreError(f"{self.path} was written by a newer Scorekeeper (format {found}): upgrade to open it.")
        if tables and owner != schema.APPLICATION_ID:
            raise StoreError(DAMAGED, path=self.path)
        return int(found)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            message = {
                sqlite3.SQLITE_FULL: FULL,
                sqlite3.SQLITE_READONLY: READ_ONLY,
                sqlite3.SQLITE_CANTOPEN: READ_ONLY,
                sqlite3.SQLITE_CORRUPT: DAMAGED,
                sqlite3.SQLITE_NOTADB: DAMAGED,
            }.get(code, FAILED)
            raise StoreError(message, path=self.path, cause=str(error)) from error
        except OSError as error:
            known = dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), READ_ONLY) | {errno.ENOSPC: FULL}
            raise StoreError(known.get(error.errno or 0, FAILED), path=self.path, cause=error.strerror) from error
        except json.JSONDecodeError as error:
            raise StoreError(DAMAGED, path=self.path) from error

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._mutex, self._explained():
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. One inside another joins it."""
        with self.reading() as connection:
            if connection.in_transaction:
                yield connection
                return
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield connection
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    def setting(self, name: str, shape: Any, default: Any = None) -> Any:
        """Read a setting of that type. The default takes the place of one that is missing or damaged."""
        with self.reading() as connection:
            if not (row := connection.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()):
                return default
            with suppress(ValueError):
                return adapter(shape).validate_json(row[0], strict=True)
            with self.writing():
                connection.execute("INSERT INTO set_aside VALUES (?, ?, NULL)", (what := f"settings: {name}", row[0]))
                connection.execute("DELETE FROM settings WHERE name = ?", (name,))
        self.note_damage(StoreError(SET_ASIDE, what=what, path=self.path))
        return default

    def note_damage(self, error: ScorekeeperError) -> None:
        log.warning("%s", error)
        self.damage.append(error)

    def remember(self, name: str, value: object) -> None:
        with self.writing() as connection:
            connection.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def close(self) -> None:
        with self._mutex:
            self._connection.close()
            self._folder_lock.close()
