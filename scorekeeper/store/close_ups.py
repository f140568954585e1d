"""The dice of the latest throws, one by one, kept in case the table corrects them."""

import base64
import json
from typing import Any

import cv2
import numpy as np

from ..picture import Picture
from .database import Database

THROWS_KEPT = 200


def packed(crop: Picture | None) -> str | None:
    return None if crop is None else base64.b64encode(cv2.imencode(".png", crop)[1].tobytes()).decode()


def unpacked(text: str | None) -> Picture | None:
    return cv2.imdecode(np.frombuffer(base64.b64decode(text), np.uint8), cv2.IMREAD_COLOR) if text else None


class CloseUps:
    """Each throw's go by the number of its picture."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, picture: int, facts: dict[str, Any]) -> None:
        with self._database.writing() as connection:
            connection.execute("INSERT INTO close_ups VALUES (?, NULL, ?)", (picture, json.dumps(facts)))
            # Those that taught stay, so that a late undo can still take the lesson back.
            connection.execute("DELETE FROM close_ups WHERE picture <= ? AND told IS NULL", (picture - THROWS_KEPT,))

    def of(self, picture: int) -> dict[str, Any]:
        with self._database.reading() as connection:
            (facts,) = connection.execute("SELECT facts FROM close_ups WHERE picture = ?", (picture,)).fetchone()
        return json.loads(facts)

    def told_in(self, game_id: int) -> dict[int, str | None]:
        """What the table had said of each when its lessons were last worked out, or None if it never said anything."""
        query = "SELECT picture, told FROM close_ups JOIN pictures ON id = picture WHERE game = ?"
        with self._database.reading() as connection:
            return dict(connection.execute(query, (game_id,)).fetchall())

    def note_told(self, picture: int, told: str) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE close_ups SET told = ? WHERE picture = ?", (told, picture))

    def drop_told(self) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM close_ups WHERE told IS NOT NULL")
