"""The test throws of the guided start, and a verdict from how they were read."""

import threading
import time
from dataclasses import dataclass, replace
from typing import Any

from ..errors import N_, NotFoundError
from ..vision import advice
from ..watcher import Doubt, Throw
from ..watcher.throw import History

THROWS, DICE = 3, 3
ABANDONED_SECONDS = 5.0

READY = N_("All three throws were read. The camera is ready.")
UNSEEN_ROLL = N_("The dice were not seen to roll: show more of the table, and the arms too.")
OUT_OF_VIEW = N_("A die was out of sight: show more of the table, or throw into a tray.")
COCKED = N_("A die did not lie flat: clear the table where the dice land.")
_OF_A_DOUBT = {Doubt.UNSEEN: UNSEEN_ROLL, Doubt.MISSING: OUT_OF_VIEW, Doubt.COCKED: COCKED}


@dataclass(frozen=True)
class TestThrow:
    number: int | None
    """None for one that people say did not show."""
    dice: str = ""
    doubt: Doubt | None = None
    has_spare_dice: bool = False
    causes: tuple[str, ...] = ()
    """What in its picture could make it hard to read."""
    is_wrong: bool = False

    @property
    def is_read(self) -> bool:
        return bool(self.dice) and not (self.doubt or self.is_wrong)

    @property
    def advice(self) -> list[str]:
        spare = [advice.SPARE_DICE] if self.has_spare_dice else []
        if self.is_read or self.doubt is Doubt.EXTRA:
            return spare
        plain = _OF_A_DOUBT.get(self.doubt) if self.doubt else None if self.dice else UNSEEN_ROLL
        return [*spare, *self.causes, *([plain] if plain else [] if self.causes else [advice.HARD_TO_READ])]


class Trial:
    """It lasts while a page keeps asking for it, and until another game begins."""

    def __init__(self) -> None:
        self._mutex = threading.Lock()
        self._throws: list[TestThrow] = []
        self._numbers: set[int] = set()
        self._game: int | None = None
        self._asked_at = float("-inf")
        self._is_started = False

    def start(self, game: int | None) -> None:
        with self._mutex:
            self._throws, self._game, self._is_started, self._asked_at = [], game, True, time.monotonic()

    def stop(self) -> None:
        self._is_started = False

    def is_on(self, game: int | None) -> bool:
        """After its verdict, throws count again."""
        return self._is_shown(game) and len(self._throws) < THROWS

    def _is_shown(self, game: int | None) -> bool:
        return self._is_started and game == self._game and time.monotonic() - self._asked_at < ABANDONED_SECONDS

    def has_taken(self, throw: Throw, game: int | None) -> bool:
        """A better look at a test throw is one too, however late."""
        with self._mutex:
            if not (self.is_on(game) or throw.number in self._numbers):
                return False
            self._numbers.add(throw.number)
            others = [one for one in self._throws if one.number != throw.number]
            if throw.doubt is not Doubt.MOVED and len(others) < THROWS:
                self._throws = [*others, _test_throw(throw)]
            return True

    def mark(self, place: int, is_wrong: bool) -> None:
        """The place after the last is a throw that did not show."""
        with self._mutex:
            if place == len(self._throws) < THROWS and is_wrong:
                self._throws.append(TestThrow(None))
            elif place < len(self._throws):
                self._throws[place] = replace(self._throws[place], is_wrong=is_wrong)
            else:
                raise NotFoundError(N_("There is no such test throw."))

    def as_json(self, game: int | None) -> dict[str, Any]:
        with self._mutex:
            self._asked_at, throws = time.monotonic(), self._throws
            advised = list(dict.fromkeys(text for one in throws for text in one.advice))
            verdict = {"good": not advised, "advice": advised or [READY]}
            return {
                "on": self._is_shown(game),
                "wanted": THROWS,
                "throws": [{"dice": one.dice, "read": one.is_read, "wrong": one.is_wrong} for one in throws],
                "verdict": verdict if len(throws) == THROWS else None,
            }


def _test_throw(throw: Throw) -> TestThrow:
    dice = [die for die in throw.dice if die]
    has_spare_dice = throw.doubt is Doubt.EXTRA or any(part.history is History.NEVER_MOVED for part in throw.parts)
    causes = tuple(advice.causes(throw.picture, dice))
    return TestThrow(throw.number, throw.as_seen, throw.doubt, has_spare_dice, causes)
