"""Games as logs of changes to a list of moves."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from ..errors import N_, NotFoundError
from . import totals
from .database import Database
from .totals import Summary

MOST_PICTURES = 2000
LARGEST_ID = 2**63 - 1


@dataclass(frozen=True)
class Entry:
    """A move as a record writes it, and where it came from."""

    move: Any
    by: str | None
    via: str
    picture: int | None = None
    replaced: str | None = None
    really: str | None = None
    """The true throw, where the table corrected it but kept the play that followed."""


@dataclass(frozen=True)
class Change:
    start: int
    stop: int
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class StoredGame:
    id: int
    setup: dict[str, Any]
    version: int
    changes: tuple[Change, ...]
    done: int

    def entries(self) -> list[Entry]:
        entries: list[Entry] = []
        for change in self.changes[: self.done]:
            entries[change.start : change.stop] = change.entries
        return entries


class Games:
    def __init__(self, database: Database) -> None:
        self.database = database

    def create(self, setup: dict[str, Any], changes: Sequence[Change], summary: Summary) -> StoredGame:
        blank = json.dumps({"tallies": {}, "debts": []})
        with self.database.writing() as connection:
            row = (datetime.now(UTC).isoformat(timespec="seconds"), json.dumps(setup), blank)
            added = connection.execute("INSERT INTO games VALUES (NULL, ?, ?, 0, 0, ?, NULL)", row)
            game = StoredGame(added.lastrowid or 0, setup, len(changes) + 1, tuple(changes), len(changes))
            self.save(game, summary, changed_from=0)
        return game

    def save(self, game: StoredGame, summary: Summary, changed_from: int) -> None:
        """Store the game, whose changes before number `changed_from` are stored already."""
        with self.database.writing() as connection:
            connection.execute("DELETE FROM changes WHERE game = ? AND number >= ?", (game.id, changed_from))
            for number, change in enumerate(game.changes[changed_from:], changed_from):
                entries = [{name: value for name, value in vars(entry).items() if value} for entry in change.entries]
                row = (game.id, number, change.start, change.stop, json.dumps(entries))
                connection.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", row)
            before, booked = self._summary(game.id)
            evening = booked or (totals.evening(self.database) if summary["debts"] else None)
            if any(before[part] != summary[part] for part in ("tallies", "debts")):
                totals.book(connection, game.id, before, booked, -1)
                totals.book(connection, game.id, summary, evening, +1)
            connection.execute(
                "UPDATE games SET version = ?, done = ?, summary = ?, evening = ? WHERE id = ?",
                (game.version, game.done, json.dumps(summary), evening, game.id),
            )

    def _row(self, columns: str, game_id: int) -> Any:
        with self.database.reading() as connection:
            row = connection.execute(
                f"SELECT {columns} FROM games WHERE id = ?", (min(game_id, LARGEST_ID),)
            ).fetchone()
        if row is None:
            raise NotFoundError(N_("There is no such game."))
        return row

    def _summary(self, game_id: int) -> tuple[Summary, int | None]:
        summary, evening = self._row("summary, evening", game_id)
        return json.loads(summary), evening

    def load(self, game_id: int) -> StoredGame:
        with self.database.reading() as connection:
            setup, version, done = self._row("setup, version, done", game_id)
            rows = connection.execute(
                "SELECT start, stop, entries FROM changes WHERE game = ? ORDER BY number", (game_id,)
            )
            changes = tuple(
                Change(start, stop, tuple(Entry(**{"by": None} | entry) for entry in json.loads(entries)))
                for start, stop, entries in rows
            )
            return StoredGame(game_id, json.loads(setup), version, changes, done)

    def delete(self, game_id: int) -> None:
        with self.database.writing() as connection:
            totals.book(connection, game_id, *self._summary(game_id), -1)
            connection.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def latest(self, count: int, before: int | None = None) -> list[dict[str, Any]]:
        """The summaries of the newest games, with `id` and `started`."""
        with self.database.reading() as connection:
            query = "SELECT id, started, summary FROM games WHERE id < ? ORDER BY id DESC LIMIT ?"
            rows = connection.execute(query, (min(before or LARGEST_ID, LARGEST_ID), count))
            return [{"id": game_id, "started": started, **json.loads(summary)} for game_id, started, summary in rows]

    def add_picture(self, game_id: int, jpeg: bytes) -> int:
        with self.database.writing() as connection:
            number = connection.execute("INSERT INTO pictures VALUES (NULL, ?, ?)", (game_id, jpeg)).lastrowid or 0
            connection.execute("DELETE FROM pictures WHERE id <= ?", (number - MOST_PICTURES,))
        return number

    def picture(self, number: int) -> bytes:
        with self.database.reading() as connection:
            row = connection.execute("SELECT jpeg FROM pictures WHERE id = ?", (min(number, LARGEST_ID),)).fetchone()
        if row is None:
            raise NotFoundError(N_("That picture is not kept."))
        return bytes(row[0])
