"""The night and the season that each game belongs to, by the time that it was started."""

import sqlite3
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from ..errors import N_, StaleError
from .database import Database

ALL_TIME = "all"
LONGEST_PAUSE = timedelta(hours=5)
"""Between the starts of two games of one night. So a night ends when people go home, and not at midnight."""


class Period(NamedTuple):
    id: str
    started: str
    ended: str | None
    """None while it lasts."""


def now(later: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) + later).isoformat(timespec="seconds")


def assign(connection: sqlite3.Connection, game: int, started: str) -> None:
    """A game joins the night of its neighbour in time, or else begins one that has its own number."""
    nights = [
        connection.execute(
            f"SELECT night, ABS(julianday(started) - julianday(?1)) FROM games INDEXED BY games_by_start"
            f" WHERE started {side} ?1 AND night ORDER BY started {order} LIMIT 1",
            (started,),
        ).fetchone()
        for side, order in (("<=", "DESC"), (">", "ASC"))
    ]
    near = (night for night, days in filter(None, nights) if days is not None and timedelta(days) <= LONGEST_PAUSE)
    season = "SELECT MAX(id) FROM seasons WHERE seasons.started <= ?1 AND (ended IS NULL OR ?1 < ended)"
    query = f"UPDATE games SET night = ?2, season = ({season}) WHERE id = ?3"
    connection.execute(query, (started, next(near, game), game))


def periods_of(connection: sqlite3.Connection, game: int) -> list[str]:
    night, season = connection.execute("SELECT night, season FROM games WHERE id = ?", (game,)).fetchone()
    return [ALL_TIME, f"night-{night}", *([f"season-{season}"] if season else [])]


def latest_night(database: Database) -> Period | None:
    """A game whose date lies in the future is passed over."""
    with database.reading() as connection:
        query = "SELECT night, started FROM games WHERE started <= ? ORDER BY started DESC LIMIT 1"
        if not (row := connection.execute(query, (now(LONGEST_PAUSE),)).fetchone()):
            return None
        night, last = row
        (first,) = connection.execute("SELECT MIN(started) FROM games WHERE night = ?", (night,)).fetchone()
    return Period(f"night-{night}", first, last if last < now(-LONGEST_PAUSE) else None)


def seasons(database: Database) -> list[Period]:
    """The latest first."""
    with database.reading() as connection:
        rows = connection.execute("SELECT id, started, ended FROM seasons ORDER BY id DESC")
        return [Period(f"season-{number}", started, ended) for number, started, ended in rows]


def start_season(database: Database) -> None:
    with database.writing() as connection:
        if connection.execute("SELECT 1 FROM seasons WHERE ended IS NULL").fetchone():
            raise StaleError(N_("A season has been started already."))
        connection.execute("INSERT INTO seasons (started) VALUES (?)", (now(),))


def end_season(database: Database) -> None:
    with database.writing() as connection:
        if not connection.execute("UPDATE seasons SET ended = ? WHERE ended IS NULL", (now(),)).rowcount:
            raise StaleError(N_("No season is being played."))
