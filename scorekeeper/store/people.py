"""Those who have played: their names, the names that they had before, and their games."""

import sqlite3
from typing import NamedTuple

from ..rules.names import is_plain_text, player_key
from . import ledger, totals
from .database import Database
from .periods import ALL_TIME


class Person(NamedTuple):
    name: str
    is_hidden: bool


def everyone(database: Database) -> dict[str, Person]:
    """Return all who were ever named, by their keys, the latest to play first."""
    with database.reading() as connection:
        rows = connection.execute("SELECT player, name, is_hidden FROM people ORDER BY last_game DESC, name")
        return {player: Person(name, bool(is_hidden)) for player, name, is_hidden in rows}


def listed(database: Database) -> dict[str, Person]:
    """Leave out whoever has neither a game nor a debt any more."""
    with database.reading():
        owing = {player for debt in ledger.owed(database) for player in (debt.player, debt.payee)}
        known = owing | totals.records(database, ALL_TIME, ["seated"]).keys()
        return {player: one for player, one in everyone(database).items() if player in known}


def games_of(database: Database, player: str, most: int = -1) -> list[int]:
    """The latest first."""
    with database.reading() as connection:
        query = "SELECT game FROM tallies WHERE player = ? AND what = 'seated' ORDER BY game DESC LIMIT ?"
        return [game for (game,) in connection.execute(query, (player, most))]


def hide(database: Database, player: str, is_hidden: bool) -> None:
    with database.writing() as connection:
        connection.execute("UPDATE people SET is_hidden = ? WHERE player = ?", (is_hidden, player))


def now_called(database: Database, name: str, only_if_merged: bool) -> str | None:
    """Return the present name of the player who once had that one, unless someone has it now."""
    if not is_plain_text(name):
        return None
    with database.reading() as connection:
        query = "SELECT name FROM former_names JOIN people USING (player) WHERE former = ? AND was_merged >= ?"
        row = connection.execute(query, (player_key(name), only_if_merged)).fetchone()
        return row[0] if row and not games_of(database, player_key(name), 1) else None


def rename(connection: sqlite3.Connection, old: str, name: str, is_a_merge: bool) -> None:
    """Give a player's records and debts to that name."""
    new = player_key(name)
    if new != old:
        totals.hand_over(connection, old, new)
        ledger.hand_over(connection, old, new)
        connection.execute("UPDATE former_names SET player = ? WHERE player = ?", (new, old))
        connection.execute("DELETE FROM former_names WHERE former = ?", (new,))
        connection.execute("REPLACE INTO former_names VALUES (?, ?, ?)", (old, new, is_a_merge))
    both = "FROM people WHERE player IN (?, ?)"
    last_game, is_hidden = connection.execute(f"SELECT MAX(last_game), MIN(is_hidden) {both}", (old, new)).fetchone()
    connection.execute(f"DELETE {both}", (old, new))
    connection.execute("INSERT INTO people VALUES (?, ?, ?, ?)", (new, name, last_game, is_hidden))
