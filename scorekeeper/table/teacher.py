"""Turning the table's corrections and confirmations into lessons for the reader."""

import logging
import threading
from collections import Counter

from ..picture import Picture
from ..store.lessons import Lessons
from .sightings import Sighting

THROWS_REMEMBERED = 60

log = logging.getLogger(__name__)


def lessons_from(sighting: Sighting, truth: str, asked: bool) -> list[tuple[Picture, int]]:
    """The dice whose true value is beyond doubt. `truth` is a hand, so which die is which has to be worked out."""
    if len(truth) != len(sighting.hand) or not truth.isdigit():
        return []
    wrong, right = Counter(sighting.hand) - Counter(truth), Counter(truth) - Counter(sighting.hand)
    if len(right) > 1:
        return []
    lessons = []
    for digit in set(sighting.hand):
        places = [place for place, seen in enumerate(sighting.hand) if seen == digit]
        doubted = [place for place in places if not (die := sighting.dice[place]) or not die.sure]
        if not wrong[digit]:
            lessons += [(place, digit) for place in doubted if asked]
        elif misread := next((some for some in (places, doubted) if len(some) == wrong[digit]), None):
            lessons += [(place, next(iter(right))) for place in misread]
    return [(crop, int(digit)) for place, digit in sorted(lessons) if (crop := sighting.crops[place]) is not None]


class Teacher:
    def __init__(self, lessons: Lessons) -> None:
        self.lessons = lessons
        self._throws: dict[int, tuple[Sighting, str]] = {}
        self._mutex, self._fresh = threading.Lock(), True

    def saw(self, picture: int, sighting: Sighting) -> None:
        self._throws[picture] = (sighting, "unknown")
        for old in list(self._throws)[:-THROWS_REMEMBERED]:
            del self._throws[old]

    def follow(self, truths: dict[int, str]) -> None:
        """Bring the lessons in line with the game as it now stands, so that an undo takes a lesson back."""
        for picture, (sighting, taught) in list(self._throws.items()):
            if (truth := truths.get(picture, "")) == taught:
                continue
            self._throws[picture] = (sighting, truth)
            lessons = lessons_from(sighting, truth, asked=sighting.doubt is not None)
            if lessons or taught != "unknown":
                try:
                    with self._mutex:
                        self.lessons.replace(picture, lessons)
                        self._fresh = True
                except OSError as error:
                    log.warning("A die could not be kept to learn from (%s).", error.strerror)

    def new_game(self) -> None:
        self._throws.clear()

    def forget(self) -> None:
        with self._mutex:
            self.lessons.clear()
            self._fresh = True

    def news(self) -> list[tuple[Picture, int]] | None:
        """All the lessons, if they have changed since last asked."""
        with self._mutex:
            fresh, self._fresh = self._fresh, False
            return self.lessons.load() if fresh else None

    def count(self) -> int:
        return len(self.lessons)

    def data_set(self) -> bytes:
        with self._mutex:
            return self.lessons.as_data_set()
