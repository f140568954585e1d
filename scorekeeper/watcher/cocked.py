"""Telling a die that leans on something from dice that lie flat."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from ..vision import Die

TIPPED = 0.27
AGREED = 0.13


class FlatDice:
    """Flat dice near each other lean the same way in the picture, so they are the measure of the rest."""

    def __init__(self) -> None:
        self._seen: deque[Die] = deque(maxlen=60)

    def note(self, dice: Sequence[Die]) -> None:
        self._seen.extend(dice)

    def is_cocked(self, die: Die, beside: Sequence[Die], width: int) -> bool:
        others = sorted((*self._seen, *beside), key=lambda other: math.dist(other.centre, die.centre))[:5]
        if len(others) < 2:
            return False
        leans = np.array([other.lean for other in others])
        usual = np.median(leans, 0)
        if np.median(np.linalg.norm(leans - usual, axis=1)) > AGREED:
            return False
        # Perspective turns the lean across the picture, by about this much for a wide webcam.
        away = math.dist(np.median([other.centre for other in others], 0), die.centre) / width
        return math.dist(die.lean, usual) > TIPPED + 1.1 * away
