"""Learning the camera's pose from the dice that come to rest."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..picture import Picture
from ..vision import DiceReader, Die
from ..vision.pose import Pose, degrees_between

DICE_REMEMBERED = 21
# From past about 63 degrees a front face passes for a top. Given this hint the reader finds the true top of such dice,
# and dice that are really seen from above keep their own lean, or scatter.
SLANTED = Pose((0.0, -0.75))
LOW_LEAN = 0.82
HINTED_FROM_LEAN = 0.6
AGREED_DEGREES, STRAYS = 7.0, 3.5


class Viewpoint:
    def __init__(self, reader: DiceReader) -> None:
        self._reader = reader
        self._as_read: deque[Die] = deque(maxlen=DICE_REMEMBERED)
        self._as_slanted: deque[Die] = deque(maxlen=DICE_REMEMBERED)
        self._pose: Pose | None = None

    @property
    def hint(self) -> Pose | None:
        """From above the top face is plain enough."""
        return self._pose if self._pose and math.hypot(*self._pose.lean) > HINTED_FROM_LEAN else None

    def note(self, picture: Picture, dice: Sequence[Die]) -> None:
        """Dice that have come to rest, each once."""
        leans = self._reader.reader.look(picture, np.array([die.box for die in dice]), pose=SLANTED).lean.tolist()
        self._as_read.extend(dice)
        self._as_slanted.extend(replace(die, lean=tuple(lean)) for die, lean in zip(dice, leans, strict=True))
        slanted = Pose.of(self._as_slanted, max(picture.shape))
        is_low = slanted and -slanted.lean[1] > LOW_LEAN and slanted.scatter < AGREED_DEGREES
        self._pose = slanted if is_low else Pose.of(self._as_read, max(picture.shape))

    def tipped(self, die: Die) -> float:
        """Degrees from lying flat, or 0 if that is within what flat dice stray by."""
        if not self._pose or self._pose.scatter > AGREED_DEGREES:
            return 0.0
        degrees = degrees_between(die.lean, self._pose.lean_at(die.centre))
        return round(degrees, 1) if degrees > STRAYS * self._pose.scatter else 0.0
