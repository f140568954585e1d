"""What is owed, as bookings that are only ever added to. Settling files the open ones under an evening."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..errors import N_, StaleError
from .database import Database
from .debt import Debt, balances, in_fewer_payments, netted

OPEN = 0
"""In place of an evening, for what has not been settled."""
EVENINGS_LISTED, PAYMENTS_LISTED = 30, 20
DEBT = "what, player, payee, amount"
CHANGED_MEANWHILE = N_("What is owed has changed in the meantime: look again.")


class Evening(NamedTuple):
    id: int
    settled: str | None
    """None for those from before it was noted."""
    paid: list[Debt]


class Payment(NamedTuple):
    id: int
    at: str
    paid: Debt


def _booked(connection: sqlite3.Connection, where: str, *values: object) -> list[Debt]:
    return netted(map(Debt._make, connection.execute(f"SELECT {DEBT} FROM bookings WHERE {where} ORDER BY id", values)))


def _add_to_the_sums(connection: sqlite3.Connection, evening: int, debts: Iterable[Debt], since: int = 0) -> None:
    for debt in netted(debts):
        connection.execute(
            "INSERT INTO debts VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (evening, kind, player, payee)"
            " DO UPDATE SET amount = amount + excluded.amount, since = MIN(since, excluded.since)",
            (evening, debt.line[0], *debt, since),
        )
        where = "(evening, kind, player, payee) = (?, ?, ?, ?) AND amount = 0"
        connection.execute(f"DELETE FROM debts WHERE {where}", (evening, *debt.line))


def _add(connection: sqlite3.Connection, game: int | None, debts: Iterable[Debt], is_a_change: bool = False) -> None:
    for debt in debts:
        query = "INSERT INTO bookings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
        number = connection.execute(query, (OPEN, game, is_a_change, *debt)).lastrowid
        _add_to_the_sums(connection, OPEN, [debt], number or 0)


def difference(connection: sqlite3.Connection, game: int, debts: Sequence[Debt]) -> list[Debt]:
    """Return what these debts are beyond all that was booked for that game, settled or not."""
    more = netted([*debts, *(debt.opposite for debt in _booked(connection, "game = ?", game))])
    # Joint winners may be paid by other losers than before, though nobody's share has changed.
    return more if balances(more) else []


def book(connection: sqlite3.Connection, game: int, debts: Sequence[Debt]) -> None:
    if more := difference(connection, game, debts):
        _add(connection, game, more, is_a_change=bool(settled_for(connection, game)))


def settled_for(connection: sqlite3.Connection, game: int) -> list[Debt]:
    return _booked(connection, "game = ? AND evening != ?", game, OPEN)


def owed(database: Database, evening: int = OPEN) -> list[Debt]:
    with database.reading() as connection:
        return list(map(Debt._make, connection.execute(f"SELECT {DEBT} FROM debts WHERE evening = ?", (evening,))))


def open_span(database: Database) -> tuple[int, int]:
    """Return the first and the last open booking."""
    with database.reading() as connection:
        first, last = (
            connection.execute(f"SELECT {end}(id) FROM bookings WHERE evening = ?", (OPEN,)).fetchone()[0]
            for end in ("MIN", "MAX")
        )
    return first or 0, last or 0


def changes_to_settled_games(database: Database) -> dict[int, list[Debt]]:
    """Return, by game, the part of what is still owed that comes from changing it after it was settled."""
    changes: dict[int, list[Debt]] = {}
    with database.reading() as connection:
        rows = connection.execute("SELECT kind, player, payee, since FROM debts WHERE evening = ?", (OPEN,))
        owed_since = {(kind, player, payee): since for kind, player, payee, since in rows}
        query = f"SELECT id, game, {DEBT} FROM bookings INDEXED BY open_changes WHERE evening = 0 AND is_a_change"
        for number, game, *debt in connection.execute(query).fetchall():
            if owed_since.get(Debt(*debt).line, number + 1) <= number and settled_for(connection, game):
                changes.setdefault(game, []).append(Debt(*debt))
    return {game: sums for game, debts in changes.items() if (sums := netted(debts))}


def pay(database: Database, paid: Debt, at: str, key: str | None = None, shown: int | None = None) -> None:
    """`shown` is what the page said was owed, so that two devices do not book one payment twice."""
    with database.writing() as connection:
        if connection.execute("SELECT 1 FROM payments WHERE key = ?", (key,)).fetchone():
            return
        if shown is not None and netted([paid._replace(amount=shown)]) != _owed_on(database, paid):
            raise StaleError(CHANGED_MEANWHILE)
        connection.execute("INSERT INTO payments VALUES (NULL, ?, ?, ?, ?, ?, ?)", (at, key, *paid))
        _add(connection, None, [paid.opposite])


def _owed_on(database: Database, debt: Debt) -> list[Debt]:
    return [one._replace(what=debt.what) for one in owed(database) if one.line == debt.line]


def take_back(database: Database, payment: int) -> None:
    with database.writing() as connection:
        if not (row := connection.execute(f"SELECT {DEBT} FROM payments WHERE id = ?", (payment,)).fetchone()):
            raise StaleError(N_("That payment has been taken back already."))
        connection.execute("DELETE FROM payments WHERE id = ?", (payment,))
        _add(connection, None, [Debt(*row)])


def payments(database: Database, before: int | None = None) -> list[Payment]:
    """The latest first."""
    with database.reading() as connection:
        query = f"SELECT id, at, {DEBT} FROM payments WHERE ?1 IS NULL OR id < ?1 ORDER BY id DESC LIMIT ?2"
        rows = connection.execute(query, (before, PAYMENTS_LISTED))
        return [Payment(number, at, Debt(*paid)) for number, at, *paid in rows]


def settle(database: Database, at: str, shown: Sequence[int] | None = None, is_shortened: bool = False) -> None:
    """`shown` is the span that the page had, and later games stay open. `is_shortened` is for fewer payments."""
    with database.writing() as connection:
        first, last = span = open_span(database)
        last = min(last, (shown or span)[1])
        debts = _booked(connection, "evening = ? AND id <= ?", OPEN, last)
        if shown and not (debts and shown[0] == first):
            raise StaleError(N_("That has been settled already."))
        if _booked(connection, "evening = ? AND id > ? AND game IS NULL", OPEN, last):
            raise StaleError(CHANGED_MEANWHILE)
        if not debts:
            return
        evening = connection.execute("INSERT INTO evenings (settled) VALUES (?)", (at,)).lastrowid or 0
        connection.execute("UPDATE bookings SET evening = ? WHERE evening = ? AND id <= ?", (evening, OPEN, last))
        _add_to_the_sums(connection, OPEN, (debt.opposite for debt in debts))
        _add_to_the_sums(connection, evening, in_fewer_payments(debts) if is_shortened else debts)


def reopen(database: Database, evening: int) -> None:
    """It was not paid after all. Its bookings are made anew, so that no page that lacks them can settle them."""
    with database.writing() as connection:
        if not connection.execute("DELETE FROM evenings WHERE id = ?", (evening,)).rowcount:
            raise StaleError(N_("That evening has been opened again already."))
        query = f"SELECT game, is_a_change, {DEBT} FROM bookings WHERE evening = ? ORDER BY id"
        rows = connection.execute(query, (evening,)).fetchall()
        for table in ("bookings", "debts"):
            connection.execute(f"DELETE FROM {table} WHERE evening = ?", (evening,))
        for game, is_a_change, *debt in rows:
            _add(connection, game, [Debt(*debt)], is_a_change)
        for game in {game for game, *_ in rows if game}:
            is_deleted = not connection.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchone()
            # Nothing is owed for a game that is gone. One that is being paid back already comes to nothing.
            if is_deleted and _booked(connection, "game = ?", game):
                book(connection, game, settled_for(connection, game))


def evenings(database: Database, before: int | None = None) -> list[Evening]:
    """The latest first."""
    with database.reading() as connection:
        query = "SELECT id, settled FROM evenings WHERE ?1 IS NULL OR id < ?1 ORDER BY id DESC LIMIT ?2"
        rows = connection.execute(query, (before, EVENINGS_LISTED)).fetchall()
        return [Evening(number, settled, owed(database, number)) for number, settled in rows]


def hand_over(connection: sqlite3.Connection, old: str, new: str) -> None:
    """Make everything that one player owes, is owed or has paid another's."""
    for table in ("bookings", "payments"):
        for column in ("player", "payee"):
            connection.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new, old))
    connection.execute("DELETE FROM payments WHERE player = payee")
    rows = connection.execute(f"SELECT evening, since, {DEBT} FROM debts WHERE ? IN (player, payee)", (old,)).fetchall()
    connection.execute("DELETE FROM debts WHERE ? IN (player, payee)", (old,))
    for evening, since, what, *pair, amount in rows:
        player, payee = (new if one == old else one for one in pair)
        _add_to_the_sums(connection, evening, [Debt(what, player, payee, amount)], since)
