"""Each player's record, kept as a running total of the games' summaries."""

import json
from collections import Counter
from typing import Any

from ..game.summary import Summary
from .database import Database

MOST_PLAYERS_LISTED = 60


def _counts(database: Database, key: str) -> dict[str, int]:
    return database.checked("players", "key", key, "tally", dict[str, int], {})


def tally(database: Database, game: int, summary: Summary, sign: int) -> None:
    """Add a game's summary to the totals, or with a `sign` of -1 take it out."""
    with database.writing() as connection:
        for key, (name, counts) in summary["tallies"].items():
            total = Counter(_counts(database, key))
            total.update({what: sign * count for what, count in counts.items()})
            row = connection.execute("SELECT name, last_game FROM players WHERE key = ?", (key,)).fetchone()
            latest = row if row and (row[1] > game or sign < 0) else (name, game)
            connection.execute("REPLACE INTO players VALUES (?, ?, ?, ?)", (key, *latest, json.dumps(total)))
            if not +total:
                connection.execute("DELETE FROM players WHERE key = ?", (key,))


def players(database: Database) -> list[dict[str, Any]]:
    """Those who played most recently."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT key, name FROM players ORDER BY last_game DESC LIMIT ?", (MOST_PLAYERS_LISTED,)
        )
        return [{"name": name, **_counts(database, key)} for key, name in rows.fetchall()]
