"""The step from format 4 to 5. Each old change becomes a ruling with an opaque event, and nothing is inferred again."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from ..game.lines import Line
from .entries import adapter

TABLES = (
    """CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        at REAL NOT NULL,         -- seconds since 1970
        kind TEXT NOT NULL,
        facts TEXT NOT NULL,      -- what was seen or said
        ruling TEXT NOT NULL,     -- what was made of it, told by what it changes
        key TEXT UNIQUE,          -- of the request, so that a retry is known
        PRIMARY KEY (game, number)
    )""",
    "CREATE TABLE set_aside (what TEXT NOT NULL, facts, jpeg BLOB)",
)
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)

Json = dict[str, Any]
Step = tuple[float, str, Json, Json | str]
"""The time, the kind of event, its facts and its ruling. A ruling that cannot be read stays the text that it was."""


def migrate(connection: sqlite3.Connection) -> None:
    for table in TABLES:
        connection.execute(table)
    for game, *row in connection.execute("SELECT id, started, setup, version, done FROM games").fetchall():
        for number, (at, kind, facts, ruling) in enumerate(_steps(connection, game, *row)):
            written = json.dumps(ruling) if isinstance(ruling, dict) else ruling
            values = (game, number, at, kind, json.dumps(facts), written)
            connection.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, NULL)", values)
    connection.execute("DROP TABLE changes")
    connection.execute("DROP TABLE waiting")


def _steps(
    connection: sqlite3.Connection, game: int, started: str, setup: str, version: int, done: int
) -> Iterator[Step]:
    query = "SELECT number, start, stop, entries, notice FROM changes WHERE game = ? ORDER BY number"
    changes = connection.execute(query, (game,)).fetchall()
    (stake, first_stake), at = _stakes(setup, version), _seconds(started, 0.0)
    # Undo left the waiting throws alone, so they belong to every ruling.
    rest = {"pending": list(_pending(connection, game, changes)), "stake": first_stake}

    def recorded(number: int, start: int, stop: int, entries: str, notice: str | None) -> Step:
        try:
            # Format 1 gave its lines no ids.
            lines = [{"id": f"{number}-{place}"} | line for place, line in enumerate(json.loads(entries))]
            ruling = rest | {"lines": lines, "notice": json.loads(notice or "null")}
        except DAMAGE:
            return at, "Recorded", {"start": start, "stop": stop, "notice": repr(notice)}, entries
        made_at = _seconds(lines[-1].get("at"), at) if lines else at
        return made_at, "Recorded", {}, {"start": start, "stop": stop, "ruling": ruling}

    def unchanged(kind: str, **facts: object) -> Step:
        return at, kind, facts, {"start": 0, "stop": 0, "ruling": rest}

    done = done if isinstance(done, int) else len(changes)
    yield unchanged("Started")
    yield from (recorded(*change) for change in changes[:done])
    if stake != first_stake:
        rest = rest | {"stake": stake}
        yield unchanged("Staked", stake=stake)
    yield from (recorded(*change) for change in changes[done:])
    yield from ((at, "Undo", {}, {"start": 0, "stop": 0, "ruling": {}}) for _ in changes[done:])


def _stakes(setup: str, version: int) -> tuple[Any, Any]:
    """Return the stake, and the one before it if the last thing done was to correct it."""
    with suppress(*DAMAGE):
        agreed = json.loads(setup)
        is_new = agreed.get("staked", {}).get("version") == version
        return agreed.get("stake"), (agreed["staked"]["before"] if is_new else agreed).get("stake")
    return None, None


def _seconds(time: Any, otherwise: float) -> float:
    with suppress(*DAMAGE, OverflowError, OSError):
        return datetime.fromisoformat(time).timestamp()
    return otherwise


def _pending(connection: sqlite3.Connection, game: int, changes: list[Any]) -> Iterator[Json]:
    """Turn the throws that waited behind a question into lines, each with its picture and its close-up."""
    camera = connection.execute("SELECT value FROM settings WHERE name = 'camera'").fetchone()
    infers = '"infers": false' not in str(camera)
    for facts, jpeg in connection.execute("SELECT facts, jpeg FROM waiting WHERE game = ? ORDER BY place", (game,)):
        try:
            line, close_up = _waiting_throw(json.loads(facts), infers)
        except DAMAGE:
            connection.execute("INSERT INTO set_aside VALUES (?, ?, ?)", (f"waiting throw of game {game}", facts, jpeg))
            continue
        # One may have been counted just before the machine stopped.
        if any(f'"id": "{line["id"]}"' in str(entries) for *_, entries, _ in changes):
            continue
        picture = connection.execute("INSERT INTO pictures VALUES (NULL, ?, ?)", (game, jpeg)).lastrowid
        if line["doubt"] in (None, "unclear"):
            connection.execute("INSERT INTO close_ups VALUES (?, NULL, ?)", (picture, json.dumps(close_up)))
        yield line | {"picture": picture}


def _waiting_throw(facts: Json, infers: bool) -> tuple[Json, Json]:
    dice, doubt, hand = facts["dice"], facts["doubt"] and facts["doubt"].lower(), facts["evidence"]["dice"]
    sure = [bool(die and die["sure"]) for die in dice]
    seen = facts["evidence"] | {"sure": sure, "remembers_dice": facts["remembers"]}
    is_open = infers and seen.get("side") is not None
    line = {"id": facts["id"], "move": hand, "via": "camera", "open": is_open, "seen": seen, "doubt": doubt}
    adapter(Line).validate_python(line)
    if not re.fullmatch("[1-6]|[1-6]{3}", hand) or doubt not in (
        None,
        "unclear",
        "cocked",
        "missing",
        "extra",
        "unseen",
        "moved",
    ):
        raise ValueError(facts)
    close_up = {
        "hand": hand,
        "confidences": [die["confidence"] if die else 1.0 for die in dice],
        "doubted": [bool(doubt and die and not die["sure"]) for die in dice],
        "crops": facts.get("crops", [None] * len(dice)),
        "beside": facts.get("beside", ""),
    }
    return line, close_up
