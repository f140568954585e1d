"""What the live cameras share: shots come in by themselves, are glanced at for trouble, and wait their turn."""

import time
from dataclasses import replace

import numpy as np

from ..picture import Frame
from .backlog import Backlog
from .protocol import Condition
from .shots import GLIMPSED_EVERY, Shot

SILENT_SECONDS = 3.0
GLANCE_SECONDS = 0.5
BLACK_BELOW = 14
WARM_UP_SECONDS = 1.0


class Feed:
    recorded = False
    when_silent = Condition.FROZEN

    def __init__(self, condition: Condition) -> None:
        self.backlog, self._condition = Backlog(), condition
        self._heard = self._glanced = self._changed = float("-inf")
        self._glimpse = np.zeros(0)
        self._warm_at: float | None = None

    @property
    def condition(self) -> Condition:
        if self._condition is not Condition.OK:
            return self._condition
        return self.when_silent if time.monotonic() - self._heard > SILENT_SECONDS else self.backlog.condition

    def next_frame(self, timeout: float) -> Frame | None:
        return self.backlog.take(timeout)

    def _start_afresh(self) -> None:
        """The shots to come have nothing to do with those before."""
        self._warm_at, self._glanced = None, float("-inf")

    def _take_in(self, shot: Shot, warm_up_seconds: float = WARM_UP_SECONDS) -> None:
        self._heard = now = time.monotonic()
        if now - self._glanced >= GLANCE_SECONDS and (glimpse := shot.decode(GLIMPSED_EVERY)) is not None:
            if not np.array_equal(glimpse, self._glimpse):
                self._glimpse, self._changed = glimpse.copy(), now
            self._glanced = now
            self._condition = Condition.BLACK if glimpse.max() < BLACK_BELOW else Condition.OK
        # Dice that fade in as the exposure settles were there already, and may have been tapped in meanwhile.
        if self._warm_at is None or self._condition is Condition.BLACK:
            self._warm_at = shot.time + warm_up_seconds
        self.backlog.put(replace(shot, cut=shot.cut or shot.time <= self._warm_at))
