"""The storage format. Step N takes a database from format N to N + 1; a released step never changes."""

import sqlite3
from collections.abc import Callable

from . import format_5, format_6

APPLICATION_ID = 0x34323121  # "421!"

MIGRATIONS: list[str | Callable[[sqlite3.Connection], None]] = [
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started TEXT NOT NULL,
        setup TEXT NOT NULL,      -- the record without its moves
        version INTEGER NOT NULL,
        done INTEGER NOT NULL,    -- how many changes are in force; the rest can be redone
        summary TEXT NOT NULL,
        evening INTEGER           -- the evening to which its stakes were booked
    );
    CREATE TABLE changes (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        start INTEGER NOT NULL,   -- moves from start up to stop give way to entries
        stop INTEGER NOT NULL,
        entries TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE pictures (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        jpeg BLOB NOT NULL
    );
    CREATE INDEX pictures_of_game ON pictures (game);
    -- Running totals of the summaries, so that no page has to read every game.
    CREATE TABLE players (
        key TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        last_game INTEGER NOT NULL,
        tally TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX players_by_last_game ON players (last_game);
    CREATE TABLE debts (
        evening INTEGER NOT NULL,
        what TEXT NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        amount INTEGER NOT NULL,
        PRIMARY KEY (evening, what, player)
    ) WITHOUT ROWID;
    """,
    """
    ALTER TABLE changes ADD COLUMN notice TEXT;  -- what the referee said of it
    -- The camera's throws that are not yet in the log: a question, and those behind it.
    CREATE TABLE waiting (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        place INTEGER NOT NULL,
        facts TEXT NOT NULL,
        jpeg BLOB NOT NULL,
        PRIMARY KEY (game, place)
    )
    """,
    """
    CREATE TABLE evenings (id INTEGER PRIMARY KEY AUTOINCREMENT, settled TEXT);
    CREATE TABLE bookings (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        evening INTEGER,          -- on which it was paid; none while it is owed
        game INTEGER,             -- which may since have been deleted
        what TEXT NOT NULL,
        name TEXT NOT NULL,
        amount INTEGER NOT NULL
    );
    CREATE INDEX bookings_of_evening ON bookings (evening, what, name, amount);
    CREATE INDEX bookings_of_game ON bookings (game);
    CREATE INDEX games_by_start ON games (started, id);
    CREATE TEMPORARY TABLE booked AS
        SELECT evening, whole.id AS game, json_extract(debt.value, '$[0]') AS what, tally.key AS player,
            json_extract(tally.value, '$[0]') AS name, json_extract(debt.value, '$[2]') AS amount
        FROM (SELECT id, evening, IIF(json_valid(summary), summary, '{}') AS summary FROM games) AS whole,
            json_each(whole.summary, '$.debts') AS debt, json_each(whole.summary, '$.tallies') AS tally
        WHERE evening IS NOT NULL AND debt.type = 'array' AND tally.type = 'array'
            AND tally.key = json_extract(debt.value, '$[1]');
    INSERT INTO bookings (evening, game, what, name, amount) SELECT evening, game, what, name, amount FROM booked;
    -- What a damaged summary no longer explains is still owed.
    INSERT INTO bookings (evening, game, what, name, amount)
        SELECT evening,
            (SELECT MIN(id) FROM games WHERE games.evening = parts.evening AND NOT json_valid(summary)),
            what, MIN(name), SUM(amount)
        FROM (
            SELECT evening, what, player, name, amount FROM debts
            UNION ALL SELECT evening, what, player, name, -amount FROM booked
        ) AS parts
        GROUP BY evening, what, player HAVING SUM(amount) != 0;
    UPDATE bookings SET evening = NULL
        WHERE evening = COALESCE((SELECT CAST(value AS INTEGER) FROM settings WHERE name = 'evening'), 1);
    INSERT INTO evenings (id) SELECT DISTINCT evening FROM bookings WHERE evening IS NOT NULL;
    DELETE FROM settings WHERE name = 'evening';
    DROP TABLE booked;
    DROP TABLE debts
    """,
    """
    CREATE TABLE close_ups (
        picture INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
        told TEXT,                -- the hand from which its lessons were last worked out
        facts TEXT NOT NULL
    )
    """,
    format_5.migrate,
    format_6.migrate,
]
