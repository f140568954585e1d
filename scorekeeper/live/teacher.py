"""Turning the table's corrections and confirmations into lessons: crops of dice whose value is beyond doubt."""

import logging
import threading
from dataclasses import asdict, dataclass
from itertools import groupby

import numpy as np

from ..errors import StoreError
from ..game import Game
from ..game.lines import Line
from ..picture import Picture
from ..rules.moves import is_throw
from ..store import Database
from ..store.close_ups import CloseUps, packed, unpacked
from ..store.lessons import Lessons
from ..vision.crops import crop
from ..watcher import Doubt, Throw
from .attribution import true_faces

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CloseUp:
    hand: str
    confidences: list[float]
    doubted: list[bool]
    crops: list[str | None]
    beside: str
    """The faces of other dice in view."""

    def lessons(self, told: list[str]) -> list[tuple[Picture, int]]:
        if not told or any(len(hand) != len(self.hand) for hand in told):
            return []
        lessons = []
        faces = true_faces(self.hand, self.confidences, told)
        for read, face, was_doubted, text in zip(self.hand, faces, self.doubted, self.crops, strict=True):
            # A face that lay beside the hand may mean that the wrong die was counted, and not that it was misread.
            teaches = was_doubted if face == read else face is not None and face not in self.beside
            if face and teaches and (die := unpacked(text)) is not None:
                lessons.append((die, int(face)))
        return lessons


def close_up_of(throw: Throw) -> CloseUp | None:
    """Cut out a throw's dice. With any doubt but an unclear die, people answer by choosing or by throwing again."""
    if throw.doubt not in (None, Doubt.UNCLEAR):
        return None
    return CloseUp(
        throw.hand,
        [die.confidence if die else 1.0 for die in throw.dice],
        [bool(throw.doubt and die and not die.sure) for die in throw.dice],
        [packed(crop(throw.picture, np.array(die.box)) if die else None) for die in throw.dice],
        "".join(str(part.value) for part in throw.parts if part.die and part.die not in throw.dice),
    )


def _hand_told(line: Line) -> str | None:
    return str(line.true_move) if line.said.dice and is_throw(line.true_move) else None


def _told_of(game: Game, picture: int) -> list[str]:
    """List each hand that the table has said that throw was, in order."""
    lines = (line for entry in game.log.in_force for line in entry.revision.ruling.lines if line.picture == picture)
    return [hand for hand, _ in groupby(filter(None, map(_hand_told, lines)))]


class Teacher:
    def __init__(self, database: Database) -> None:
        self.lessons, self._close_ups = Lessons(database.path.parent / "dice"), CloseUps(database)
        self._mutex, self._changed = threading.Lock(), threading.Event()
        self._changed.set()

    def keep(self, picture: int, close_up: CloseUp | None) -> None:
        if close_up:
            self._close_ups.add(picture, asdict(close_up))

    def follow(self, game: Game) -> None:
        """Bring the lessons in line with the game as it now stands, so that an undo takes a lesson back."""
        told_now = {line.picture: _hand_told(line) for line in game.sheet.lines if line.said.dice and not line.void}
        try:
            with self._mutex:
                for picture, told_before in self._close_ups.told_in(game.id).items():
                    if (told := told_now.get(picture) or "") != (told_before or ""):
                        close_up = CloseUp(**self._close_ups.of(picture))
                        self.lessons.replace(picture, close_up.lessons(_told_of(game, picture) if told else []))
                        self._close_ups.note_told(picture, told)
                        self._changed.set()
        except (OSError, StoreError) as error:
            log.warning("A die could not be kept to learn from (%s).", error)

    def forget(self) -> None:
        with self._mutex:
            self._close_ups.drop_told()
            self.lessons.clear()
            self._changed.set()

    def news(self, seconds: float = 0.0) -> list[tuple[Picture, int]] | None:
        """All the lessons, if they have changed since last asked, or do within so many seconds."""
        if not self._changed.wait(seconds):
            return None
        self._changed.clear()
        return self.lessons.load()

    def count(self) -> int:
        return len(self.lessons)

    def data_set(self) -> bytes:
        with self._mutex:
            return self.lessons.as_data_set()
