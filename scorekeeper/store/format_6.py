"""The step from format 5 to 6: players become people, and money is owed by one of them to another.

It leaves `games.night` empty, and `Games` then works each game's records out from its log.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator

from ..rules.names import person, player_key
from ..rules.stakes import settle_up

TABLES = """
    DROP TABLE players;
    DROP TABLE bookings;
    ALTER TABLE games ADD COLUMN night INTEGER;
    ALTER TABLE games ADD COLUMN season INTEGER;
    CREATE INDEX games_of_night ON games (night, started);
    CREATE TABLE seasons (id INTEGER PRIMARY KEY AUTOINCREMENT, started TEXT NOT NULL, ended TEXT);
    CREATE TABLE people (
        player TEXT PRIMARY KEY,  -- the same for names that look the same
        name TEXT NOT NULL,
        last_game INTEGER NOT NULL,
        is_hidden INTEGER NOT NULL DEFAULT 0
    ) WITHOUT ROWID;
    CREATE TABLE former_names (former TEXT PRIMARY KEY, player TEXT NOT NULL, was_merged INTEGER NOT NULL);
    CREATE TABLE tallies (        -- what each game adds to each player's record
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        player TEXT NOT NULL,
        what TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (game, player, what)
    ) WITHOUT ROWID;
    CREATE INDEX games_of_player ON tallies (player, game) WHERE what = 'seated';
    CREATE TABLE totals (         -- their sums, so that no page has to read every game
        period TEXT NOT NULL,
        what TEXT NOT NULL,
        player TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (period, what, player)
    ) WITHOUT ROWID;
    CREATE TABLE bookings (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        evening INTEGER NOT NULL, -- on which it was settled, or 0 while it is open
        game INTEGER,             -- which may since have been deleted, or none for a payment
        is_a_change INTEGER NOT NULL,  -- whether its game had been settled before
        what TEXT NOT NULL,
        player TEXT NOT NULL,
        payee TEXT NOT NULL,      -- empty for anything but money
        amount INTEGER NOT NULL
    );
    CREATE INDEX bookings_of_evening ON bookings (evening);
    CREATE INDEX bookings_of_game ON bookings (game);
    CREATE INDEX open_changes ON bookings (game) WHERE evening = 0 AND is_a_change;
    CREATE TABLE debts (          -- the sums of the open bookings, and what was paid on each evening
        evening INTEGER NOT NULL,
        kind TEXT NOT NULL,       -- the same for chores that are spelt alike
        what TEXT NOT NULL,
        player TEXT NOT NULL,
        payee TEXT NOT NULL,      -- sorts after the player, so the amount may be negative
        amount INTEGER NOT NULL,
        since INTEGER NOT NULL,   -- the booking from which it has been owed
        PRIMARY KEY (evening, kind, player, payee)
    ) WITHOUT ROWID;
    CREATE TABLE payments (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        at TEXT NOT NULL,
        key TEXT UNIQUE,          -- of the request, so that a retry is known
        what TEXT NOT NULL,
        player TEXT NOT NULL,
        payee TEXT NOT NULL,
        amount INTEGER NOT NULL
    )
"""
ADD_DEBT = """
    INSERT INTO debts VALUES (?, ?, ?, ?, ?, ?, 0)
    ON CONFLICT (evening, kind, player, payee) DO UPDATE SET amount = amount + excluded.amount
"""

Row = tuple[str, str, str, int]
"""What is owed, by whom, to whom and how much."""


def _between_people(balances: dict[str, Counter[str]]) -> Iterator[Row]:
    """Money that damage has left with no payee is still owed, to nobody."""
    for what, amounts in balances.items():
        rest = Counter(dict(amounts.most_common()))
        for payer, payee, cents in settle_up(rest) if what == "money" else ():
            rest.update({payer: -cents, payee: cents})
            yield (what, payer, payee, cents) if payer < payee else (what, payee, payer, -cents)
        yield from ((what, player, "", amount) for player, amount in rest.items() if amount)


def migrate(connection: sqlite3.Connection) -> None:
    query = "SELECT IFNULL(evening, 0), game, what, name, amount FROM bookings ORDER BY name"
    bookings = connection.execute(query).fetchall()
    for statement in TABLES.split(";"):
        connection.execute(statement)
    by_game: dict[tuple[int, int | None], dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    by_evening: dict[int, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for evening, game, what, name, amount in bookings:
        connection.execute("INSERT OR IGNORE INTO people VALUES (?, ?, 0, 0)", (player_key(name), name))
        by_game[evening, game][what][player_key(name)] += amount
        by_evening[evening][what][player_key(name)] += amount
    settled = {game for evening, game in by_game if evening and game}
    debts = []
    for (evening, game), balances in by_game.items():
        for row in _between_people(balances):
            values = (evening, game, not evening and game in settled, *row)
            connection.execute("INSERT INTO bookings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values)
            debts += [] if evening else [(0, row)]
    # A past evening goes on showing the payments that were then made.
    debts += [(evening, row) for evening, sums in by_evening.items() if evening for row in _between_people(sums)]
    connection.executemany(ADD_DEBT, [(evening, person(row[0]), *row) for evening, row in debts])
    connection.execute("DELETE FROM debts WHERE amount = 0")
