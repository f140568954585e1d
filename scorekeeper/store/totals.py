"""Each player's record, kept as a running total of the games' summaries."""

import json
import sqlite3
from collections import Counter
from typing import Any

from ..game.summary import Summary
from .database import Database

MOST_PLAYERS_LISTED = 60


def tally(connection: sqlite3.Connection, game: int, summary: Summary, sign: int) -> None:
    """Add a game's summary to the totals, or with a `sign` of -1 take it out."""
    for key, (name, counts) in summary["tallies"].items():
        row = connection.execute("SELECT name, last_game, tally FROM players WHERE key = ?", (key,)).fetchone()
        total = Counter(json.loads(row[2]) if row else {})
        total.update({what: sign * count for what, count in counts.items()})
        latest = row[:2] if row and (row[1] > game or sign < 0) else (name, game)
        connection.execute("REPLACE INTO players VALUES (?, ?, ?, ?)", (key, *latest, json.dumps(total)))
        if not +total:
            connection.execute("DELETE FROM players WHERE key = ?", (key,))


def players(database: Database) -> list[dict[str, Any]]:
    """Those who played most recently."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT name, tally FROM players ORDER BY last_game DESC LIMIT ?", (MOST_PLAYERS_LISTED,)
        )
        return [{"name": name, **json.loads(counts)} for name, counts in rows]
