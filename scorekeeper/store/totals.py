"""Each player's record for all time, a season and a night, kept as running totals of what each game adds."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from ..rules.names import player_key
from .database import Database
from .periods import periods_of

ADD = """
    INSERT INTO totals VALUES (?, ?, ?, ?)
    ON CONFLICT (period, what, player) DO UPDATE SET count = count + excluded.count
"""


def tally(connection: sqlite3.Connection, game: int, tallies: Mapping[str, Mapping[str, int]]) -> None:
    """Put what a game adds to each name's record in place of what it added before."""
    new = Counter[tuple[str, str]]()
    for name, counts in tallies.items():
        new.update({(player_key(name), what): count for what, count in counts.items()})
    rows = connection.execute("SELECT player, what, count FROM tallies WHERE game = ?", (game,))
    old = Counter({(player, what): count for player, what, count in rows})
    if new == old:
        return
    connection.execute("DELETE FROM tallies WHERE game = ?", (game,))
    connection.executemany("INSERT INTO tallies VALUES (?, ?, ?, ?)", [(game, *key, new[key]) for key in new])
    new.subtract(old)
    more = [(what, player, count) for (player, what), count in new.items() if count]
    connection.executemany(ADD, [(period, *row) for period in periods_of(connection, game) for row in more])
    # A player goes by the spelling in their latest game.
    connection.executemany(
        "INSERT INTO people VALUES (?, ?, ?, 0) ON CONFLICT (player) DO UPDATE SET name = excluded.name,"
        " last_game = excluded.last_game WHERE excluded.last_game >= last_game",
        [(player_key(name), name, game) for name in tallies],
    )


def records(database: Database, period: str, wanted: Collection[str]) -> dict[str, Counter[str]]:
    """Return those counts for everyone who has any in that period."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    with database.reading() as connection:
        for what in wanted:
            query = "SELECT player, count FROM totals WHERE period = ? AND what = ? AND count"
            for player, count in connection.execute(query, (period, what)):
                found[player][what] = count
    return found


def hand_over(connection: sqlite3.Connection, old: str, new: str) -> None:
    """Add one player's records to another's. They must have no game in common."""
    connection.execute("UPDATE tallies SET player = ? WHERE player = ?", (new, old))
    rows = connection.execute("SELECT period, what, ?, count FROM totals WHERE player = ?", (new, old)).fetchall()
    connection.execute("DELETE FROM totals WHERE player = ?", (old,))
    connection.executemany(ADD, rows)
