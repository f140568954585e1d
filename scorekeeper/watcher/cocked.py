"""Telling a die that leans on something from dice that lie flat."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from ..vision import Die

ENOUGH_DICE = 6
TIPPED, AGREED = 0.28, 0.09


class FlatDice:
    """Flat dice all lean the same way in the picture, but for perspective, so they are the measure of the next."""

    def __init__(self) -> None:
        self._seen: deque[Die] = deque(maxlen=40)

    def note(self, dice: Sequence[Die]) -> None:
        self._seen.extend(die for die in dice if all(die.box != known.box for known in self._seen))

    def is_cocked(self, die: Die, width: int) -> bool:
        others = self._seen
        if len(others) < ENOUGH_DICE:
            return False
        places, leans = np.array([other.centre for other in others]) / width, np.array([other.lean for other in others])
        away, usual = places - places.mean(0), leans.mean(0)
        # How fast the lean turns across the picture: fitted, and drawn towards a common webcam's 0.7.
        turning = ((away * (leans - usual)).sum() + 0.7 * 0.02) / ((away**2).sum() + 0.02)
        scatter = np.sqrt(((leans - usual - turning * away) ** 2).sum() / (len(others) - 1.5))
        off = np.linalg.norm(die.lean - usual - turning * (np.divide(die.centre, width) - places.mean(0)))
        return bool(scatter < AGREED and off > max(4 * scatter, TIPPED))
