"""Learning the camera's pose from the dice that come to rest, and again when it has moved."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from ..picture import Picture
from ..vision import DiceReader, Die
from ..vision.looking import witnesses
from ..vision.pose import FEWEST_DICE, Pose, degrees_between
from ..vision.survey import Survey, Witness

DICE_REMEMBERED = 21
LOW_IF_UNTOLD, LOW_IF_A_LAPTOP = 0.1, 0.5
"""The chance of a low camera, before any die is seen."""
# However sure it was, the next dice must be able to overturn it; and more easily after a jolt.
SUREST, SUREST_AFTER_A_JOLT = 0.995, 0.9
AGREED_DEGREES, STRAYS = 7.0, 3.5
ALIKE_DEGREES, STRAYS_FROM_TWO = 12.0, 24.0
MOVED_DEGREES = 15.0


def is_elsewhere(one: Pose, other: Pose) -> bool:
    return degrees_between(one.lean, other.lean_at(one.place)) > MOVED_DEGREES


class Viewpoint:
    def __init__(self, reader: DiceReader, low_chance: float = LOW_IF_UNTOLD) -> None:
        self._reader, self._low_at_first = reader, low_chance
        self._witnesses: deque[Witness] = deque(maxlen=DICE_REMEMBERED)
        self._survey: Survey | None = None
        self._dice_awaited = 0

    @property
    def pose(self) -> Pose | None:
        survey = self._survey
        return survey.pose if survey and survey.is_settled and survey.pose.is_agreed else None

    @property
    def is_upside_down(self) -> bool:
        return self._survey is not None and self._survey.upside_down is not None

    @property
    def hint(self) -> Pose | None:
        """With none, each picture's own dice have to tell."""
        return None if self._dice_awaited else self.pose

    @property
    def low_chance(self) -> float:
        if not self._survey:
            return self._low_at_first
        surest = SUREST_AFTER_A_JOLT if self._dice_awaited else SUREST
        # The fronts of a die or two pass for tops, so only an agreed pose can rule out a low camera.
        least = 1 - surest if self.pose else self._low_at_first
        return float(np.clip(self._survey.low_chance, least, surest))

    def jolt(self) -> None:
        """The camera may have moved."""
        self._dice_awaited = FEWEST_DICE * bool(self._survey)

    def note(self, picture: Picture, dice: Sequence[Die]) -> bool:
        """Learn from dice that have come to rest, each once. Return whether the pose is now another."""
        size, before = picture.shape[1::-1], self.pose
        self._witnesses.extend(witnesses(self._reader.reader, picture, np.array([die.box for die in dice])))
        latest = list(self._witnesses)[-max(FEWEST_DICE, len(dice)) :]
        anew = Survey.of(latest, size, self.low_chance)
        if before and anew.pose.is_agreed and anew.pose.scatter < AGREED_DEGREES and is_elsewhere(anew.pose, before):
            self._witnesses = deque(latest, DICE_REMEMBERED)
        self._survey = Survey.of(self._witnesses, size, self._low_at_first)
        self._dice_awaited = max(0, self._dice_awaited - len(dice))
        return self.pose is not None and (not before or is_elsewhere(self.pose, before))

    def tipped(self, die: Die) -> float:
        """Degrees from lying flat, or 0 if that is within what flat dice stray by."""
        if pose := self.pose:
            degrees = degrees_between(die.lean, pose.lean_at(die.centre))
            return round(degrees, 1) if pose.scatter <= AGREED_DEGREES and degrees > STRAYS * pose.scatter else 0.0
        # In the first throw, only the other dice can show what is flat.
        others = [one.plain.lean for one in self._witnesses if math.dist(one.place, die.centre) > die.size / 2][-2:]
        if len(others) < 2 or degrees_between(*others) > ALIKE_DEGREES or self.low_chance > LOW_IF_A_LAPTOP:
            return 0.0
        degrees = min(degrees_between(die.lean, lean) for lean in others)
        return round(degrees, 1) if degrees > STRAYS_FROM_TWO else 0.0
