"""How the camera looks at the table, learned from the way that flat dice lean in its picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .die import Die

Lean = tuple[float, float]
FEWEST_DICE = 3
# How fast the lean turns across the picture's longer side: fitted, and drawn towards a common webcam's.
USUAL_TURNING, USUAL_TURNING_WEIGHT = 0.7, 0.02
STRAY = 0.3  # a lean this far from the others' is a cocked die's, or a side face's
NOT_QUITE_EDGE_ON = 0.995


def degrees_between(one: Sequence[float], other: Sequence[float]) -> float:
    """The angle between two faces with these leans."""
    depths = [math.sqrt(1 - min(math.hypot(*lean), NOT_QUITE_EDGE_ON) ** 2) for lean in (one, other)]
    chord = math.dist((*one, depths[0]), (*other, depths[1]))
    return math.degrees(2 * math.asin(min(1.0, chord / 2)))


@dataclass(frozen=True)
class Pose:
    lean: Lean
    """Of a flat die at `place`."""
    place: tuple[float, float] = (0.0, 0.0)
    turning: float = 0.0
    """For each pixel away from there."""
    scatter: float = 0.0
    """How far the dice typically strayed from all this, in degrees."""

    def lean_at(self, place: Sequence[float]) -> Lean:
        right, down = (self.lean[axis] + self.turning * (place[axis] - self.place[axis]) for axis in (0, 1))
        return right, down

    @classmethod
    def of(cls, dice: Sequence[Die], longer_side: int) -> "Pose | None":
        """None unless most of the dice agree."""
        if len(dice) < FEWEST_DICE:
            return None
        places, leans = np.array([die.centre for die in dice]) / longer_side, np.array([die.lean for die in dice])
        levelled = leans - USUAL_TURNING * places
        flat = np.linalg.norm(levelled - np.median(levelled, 0), axis=1) < STRAY
        if flat.sum() < max(FEWEST_DICE, 2 * len(dice) / 3):
            return None
        middle, usual = places[flat].mean(0), leans[flat].mean(0)
        away, turned = places[flat] - middle, leans[flat] - usual
        turning = ((away * turned).sum() + USUAL_TURNING * USUAL_TURNING_WEIGHT) / (
            (away**2).sum() + USUAL_TURNING_WEIGHT
        )
        expected = usual + turning * (places - middle)
        scatter = np.median([degrees_between(*pair) for pair in zip(leans.tolist(), expected.tolist(), strict=True)])
        place = (middle * longer_side).tolist()
        return cls(tuple(usual.tolist()), tuple(place), float(turning) / longer_side, float(scatter))
