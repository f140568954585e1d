"""The camera's throws that wait for an answer, so that a restart loses none."""

import json
from collections.abc import Sequence
from typing import Any

from .database import Database

Waiting = tuple[dict[str, Any], bytes]
"""A throw's facts, and its picture."""


def keep_waiting(database: Database, game_id: int, throws: Sequence[Waiting]) -> None:
    with database.writing() as connection:
        connection.execute("DELETE FROM waiting WHERE game = ?", (game_id,))
        rows = [(game_id, place, json.dumps(facts), jpeg) for place, (facts, jpeg) in enumerate(throws)]
        connection.executemany("INSERT INTO waiting VALUES (?, ?, ?, ?)", rows)


def waiting_in(database: Database, game_id: int) -> list[Waiting]:
    with database.reading() as connection:
        rows = connection.execute("SELECT facts, jpeg FROM waiting WHERE game = ? ORDER BY place", (game_id,))
        return [(json.loads(facts), bytes(jpeg)) for facts, jpeg in rows]
