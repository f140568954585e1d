"""What is owed, as bookings that are only ever added to. Settling files the open ones under an evening."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..errors import N_, StaleError
from .database import Database

EVENINGS_LISTED = 30


class Debt(NamedTuple):
    what: str
    """sips, money, or chore: and its words."""
    name: str
    amount: int


class Evening(NamedTuple):
    id: int
    settled: str | None
    """None for those from before it was noted."""
    paid: list[Debt]


def _sums(connection: sqlite3.Connection, where: str, *values: object) -> list[Debt]:
    query = f"SELECT what, name, SUM(amount) AS total FROM bookings WHERE {where} GROUP BY what, name HAVING total"
    return [Debt(*row) for row in connection.execute(f"{query} ORDER BY total DESC, name", values)]


def _add(connection: sqlite3.Connection, game: int, debts: Iterable[Debt]) -> None:
    rows = [(game, *debt) for debt in debts if debt.amount]
    connection.executemany("INSERT INTO bookings (game, what, name, amount) VALUES (?, ?, ?, ?)", rows)


def book(connection: sqlite3.Connection, game: int, debts: Sequence[Debt]) -> None:
    """Whatever that game now says beyond what was booked for it, settled or not, is owed."""
    more = Counter({(what, name): amount for what, name, amount in debts})
    more.subtract({(what, name): amount for what, name, amount in _sums(connection, "game = ?", game)})
    _add(connection, game, (Debt(*key, amount) for key, amount in more.items()))


def paid_for(connection: sqlite3.Connection, game: int) -> list[Debt]:
    return _sums(connection, "game = ? AND evening IS NOT NULL", game)


def owed(database: Database) -> list[Debt]:
    with database.reading() as connection:
        return _sums(connection, "evening IS NULL")


def open_span(database: Database) -> tuple[int, int]:
    """The first and last booking of what is owed."""
    with database.reading() as connection:
        first, last = connection.execute("SELECT MIN(id), MAX(id) FROM bookings WHERE evening IS NULL").fetchone()
        return first or 0, last or 0


def changes_to_settled_games(database: Database) -> list[tuple[int, list[Debt]]]:
    """The part of what is owed that comes from each game that had been paid for."""
    with database.reading() as connection:
        games = connection.execute(
            "SELECT DISTINCT game FROM bookings AS open WHERE evening IS NULL"
            " AND EXISTS (SELECT 1 FROM bookings WHERE game = open.game AND evening IS NOT NULL) ORDER BY game"
        )
        changes = [(game, _sums(connection, "game = ? AND evening IS NULL", game)) for (game,) in games.fetchall()]
    return [(game, debts) for game, debts in changes if debts]


def settle(database: Database, at: str, shown: Sequence[int] | None = None) -> None:
    """`shown` is the span that the page had. Later bookings stay open."""
    with database.writing() as connection:
        first, last = span = open_span(database)
        where = "evening IS NULL AND id <= ?"
        is_owed = bool(_sums(connection, where, last := min(last, (shown or span)[1])))
        if shown and not (is_owed and shown[0] == first):
            raise StaleError(N_("That has been settled already."))
        if is_owed:
            evening = connection.execute("INSERT INTO evenings (settled) VALUES (?)", (at,)).lastrowid
            connection.execute(f"UPDATE bookings SET evening = ? WHERE {where}", (evening, last))


def reopen(database: Database, evening: int) -> None:
    """It was not paid after all. Its bookings are made anew, so that no page that lacks them can settle them."""
    with database.writing() as connection:
        if not connection.execute("DELETE FROM evenings WHERE id = ?", (evening,)).rowcount:
            raise StaleError(N_("That evening has been opened again already."))
        parts = "game, what, name, amount"
        connection.execute(f"INSERT INTO bookings ({parts}) SELECT {parts} FROM bookings WHERE evening = ?", (evening,))
        connection.execute("DELETE FROM bookings WHERE evening = ?", (evening,))


def evenings(database: Database, before: int | None = None) -> list[Evening]:
    """The latest first."""
    with database.reading() as connection:
        query = "SELECT id, settled FROM evenings WHERE ?1 IS NULL OR id < ?1 ORDER BY id DESC LIMIT ?2"
        rows = connection.execute(query, (before, EVENINGS_LISTED)).fetchall()
        return [Evening(number, settled, _sums(connection, "evening = ?", number)) for number, settled in rows]
