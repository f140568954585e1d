"""Each player's record and the evening's debts, kept as running totals of the games' summaries."""

import json
import sqlite3
from collections import Counter
from typing import Any

from .database import Database

MOST_PLAYERS_LISTED = 60

Summary = dict[str, Any]
"""Free JSON, but for `tallies` (player key to name and counts) and `debts` (rows of what, key and amount)."""


def book(connection: sqlite3.Connection, game: int, summary: Summary, evening: int | None, sign: int) -> None:
    """Add a game's summary to the totals, or with a `sign` of -1 take it out."""
    for key, (name, counts) in summary["tallies"].items():
        row = connection.execute("SELECT name, last_game, tally FROM players WHERE key = ?", (key,)).fetchone()
        tally = Counter(json.loads(row[2]) if row else {})
        tally.update({what: sign * count for what, count in counts.items()})
        latest = row[:2] if row and (row[1] > game or sign < 0) else (name, game)
        connection.execute("REPLACE INTO players VALUES (?, ?, ?, ?)", (key, *latest, json.dumps(tally)))
        if not +tally:
            connection.execute("DELETE FROM players WHERE key = ?", (key,))
    connection.executemany(
        "INSERT INTO debts VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (evening, what, player) DO UPDATE SET amount = amount + excluded.amount",
        [(evening, what, key, summary["tallies"][key][0], sign * amount) for what, key, amount in summary["debts"]],
    )
    connection.execute("DELETE FROM debts WHERE evening = ? AND amount = 0", (evening,))


def evening(database: Database) -> int:
    return int(database.setting("evening", 1))


def start_evening(database: Database) -> None:
    with database.writing():
        database.remember("evening", evening(database) + 1)


def debts(database: Database) -> dict[str, dict[str, int]]:
    """What is owed this evening: what, then who, then how much."""
    owed: dict[str, dict[str, int]] = {}
    with database.reading() as connection:
        query = "SELECT what, name, amount FROM debts WHERE evening = ? ORDER BY amount DESC"
        for what, name, amount in connection.execute(query, (evening(database),)):
            owed.setdefault(what, {})[name] = amount
    return owed


def players(database: Database) -> list[dict[str, Any]]:
    """Those who played most recently."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT name, tally FROM players ORDER BY last_game DESC LIMIT ?", (MOST_PLAYERS_LISTED,)
        )
        return [{"name": name, **json.loads(tally)} for name, tally in rows]
