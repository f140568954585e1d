"""Games as logs of changes to a list of moves."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from ..errors import N_, NotFoundError
from . import ledger, totals
from .database import Database
from .ledger import Debt
from .totals import Summary

MOST_PICTURES = 2000
LARGEST_ID = 2**63 - 1
AFTER_ANY_DATE = "~"
SUMMARY_PARTS = {
    "tallies": dict,
    "debts": list,
    "tokens": dict,
    "faces": list,
    "players": list,
    "winners": list,
    "pot": int,
}
BLANK: Summary = {name: kind() for name, kind in SUMMARY_PARTS.items()}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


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
    id: str = field(default="", compare=False)
    """Stays with it when moves before it come and go."""
    at: str | None = None
    """When it was entered."""
    seen: dict[str, Any] | None = None
    """The camera's evidence."""
    said: dict[str, Any] | None = None
    """What the table has said about it."""
    open: bool = False
    """Whether the referee may still read it otherwise."""
    void: bool = False
    """Whether it is kept in the log without being a move."""
    struck: bool = False
    """Whether a person made it void. Otherwise it counts again as soon as it fits."""


@dataclass(frozen=True)
class Change:
    start: int
    stop: int
    entries: tuple[Entry, ...]
    notice: dict[str, Any] | None = None


@dataclass(frozen=True)
class StoredGame:
    id: int
    setup: dict[str, Any]
    version: int
    changes: tuple[Change, ...]
    done: int
    started: str | None = None

    def lines(self) -> list[Entry]:
        """The whole log, which is what a change counts its places in."""
        lines: list[Entry] = []
        for change in self.changes[: self.done]:
            lines[change.start : change.stop] = change.entries
        return lines


def _change(number: int, start: int, stop: int, entries: str, notice: str | None) -> Change:
    """Format 1 gave its entries no ids."""
    lines = (Entry(**{"by": None, "id": f"{number}-{at}"} | line) for at, line in enumerate(json.loads(entries)))
    return Change(start, stop, tuple(lines), json.loads(notice) if notice else None)


def _read_summary(text: str) -> Summary | None:
    try:
        summary = json.loads(text)
    except ValueError:
        return None
    is_whole = isinstance(summary, dict) and all(
        isinstance(summary.get(name), kind) for name, kind in SUMMARY_PARTS.items()
    )
    return summary if is_whole else None


class Games:
    def __init__(self, database: Database) -> None:
        self.database = database

    def create(
        self, setup: dict[str, Any], changes: Sequence[Change], summary: Summary, started: str | None = None
    ) -> StoredGame:
        started = started or now()
        with self.database.writing() as connection:
            row = (started, json.dumps(setup), json.dumps(BLANK))
            added = connection.execute("INSERT INTO games VALUES (NULL, ?, ?, 0, 0, ?, NULL)", row)
            game = StoredGame(added.lastrowid or 0, setup, len(changes) + 1, tuple(changes), len(changes), started)
            self.save(game, summary, changed_from=0)
        return game

    def save(self, game: StoredGame, summary: Summary, changed_from: int) -> None:
        """Store the game, whose changes before number `changed_from` are stored already."""
        with self.database.writing() as connection:
            connection.execute("DELETE FROM changes WHERE game = ? AND number >= ?", (game.id, changed_from))
            for number, change in enumerate(game.changes[changed_from:], changed_from):
                entries = [{name: value for name, value in vars(entry).items() if value} for entry in change.entries]
                notice = json.dumps(change.notice) if change.notice else None
                row = (game.id, number, change.start, change.stop, json.dumps(entries), notice)
                connection.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)", row)
            before = self._summary(game.id) or summary
            if before["tallies"] != summary["tallies"]:
                totals.tally(connection, game.id, before, -1)
                totals.tally(connection, game.id, summary, +1)
            debts = [Debt(what, summary["tallies"][key][0], amount) for what, key, amount in summary["debts"]]
            ledger.book(connection, game.id, debts)
            connection.execute(
                "UPDATE games SET version = ?, done = ?, setup = ?, summary = ? WHERE id = ?",
                (game.version, game.done, json.dumps(game.setup), json.dumps(summary), game.id),
            )

    def _row(self, columns: str, game_id: int) -> Any:
        with self.database.reading() as connection:
            row = connection.execute(f"SELECT {columns} FROM games WHERE id = ?", (game_id,)).fetchone()
        if row is None:
            raise NotFoundError(N_("There is no such game."))
        return row

    def _summary(self, game_id: int) -> Summary | None:
        return _read_summary(self._row("summary", game_id)[0])

    def load(self, game_id: int) -> StoredGame:
        with self.database.reading() as connection:
            setup, version, done, started = self._row("setup, version, done, started", game_id)
            rows = connection.execute(
                "SELECT number, start, stop, entries, notice FROM changes WHERE game = ? ORDER BY number", (game_id,)
            )
            return StoredGame(game_id, json.loads(setup), version, tuple(_change(*row) for row in rows), done, started)

    def delete(self, game_id: int, pays_back: bool = False) -> None:
        """What is still owed for it is dropped. What was paid stays paid, unless it `pays_back`."""
        with self.database.writing() as connection:
            totals.tally(connection, game_id, self._summary(game_id) or BLANK, -1)
            ledger.book(connection, game_id, [] if pays_back else ledger.paid_for(connection, game_id))
            connection.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def is_paid(self, game_id: int) -> bool:
        with self.database.reading() as connection:
            return bool(ledger.paid_for(connection, game_id))

    def latest(self, count: int, before: int | None = None) -> list[dict[str, Any]]:
        """The summaries of the newest games, with `id` and `started`. A damaged one is just `is_damaged`."""
        before = before or LARGEST_ID
        with self.database.reading() as connection:
            # That game may have been deleted since it was listed.
            cursor = connection.execute("SELECT started FROM games WHERE id >= ? ORDER BY id", (before,)).fetchone()
            rows = connection.execute(
                "SELECT id, started, summary FROM games WHERE (started, id) < (?, ?) ORDER BY started DESC, id DESC"
                " LIMIT ?",
                (cursor[0] if cursor else AFTER_ANY_DATE, before, count),
            )
            return [
                {"id": game_id, "started": started, **(_read_summary(summary) or {"is_damaged": True})}
                for game_id, started, summary in rows
            ]

    def started_at(self, started: str) -> list[int]:
        with self.database.reading() as connection:
            return [game_id for (game_id,) in connection.execute("SELECT id FROM games WHERE started = ?", (started,))]

    def standing_at(self, pot: int, rounds: int, tokens: list[int]) -> list[int]:
        with self.database.reading() as connection:
            query = "SELECT id, summary FROM games WHERE instr(summary, ?)"
            rows = connection.execute(query, (f'"rounds": {rounds},',)).fetchall()
        whole = ((game_id, summary) for game_id, text in rows if (summary := _read_summary(text)))
        return [game_id for game_id, one in whole if (one["pot"], list(one["tokens"].values())) == (pot, tokens)]

    def add_picture(self, game_id: int, jpeg: bytes) -> int:
        with self.database.writing() as connection:
            number = connection.execute("INSERT INTO pictures VALUES (NULL, ?, ?)", (game_id, jpeg)).lastrowid or 0
            connection.execute("DELETE FROM pictures WHERE id <= ?", (number - MOST_PICTURES,))
        return number

    def picture(self, number: int) -> bytes:
        with self.database.reading() as connection:
            row = connection.execute("SELECT jpeg FROM pictures WHERE id = ?", (number,)).fetchone()
        if row is None:
            raise NotFoundError(N_("That picture is not kept."))
        return bytes(row[0])
