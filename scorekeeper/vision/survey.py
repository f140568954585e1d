"""Telling a camera that looks down on dice from one that looks at their sides.

From past about 63 degrees a die's front looks just like another die's top. So each die is read twice, plainly and with
the hint of a low camera, and the true account is the one in which the dice are clear and all lie the same way.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .pose import Lean, Place, Pose, degrees_between

LOW_HINT = Pose((0.0, -0.8))
LOW_LEAN = 0.8  # 53 degrees
LOW_IN_A_PHOTO = 0.05
"""The chance of a low camera, before any die is seen."""
SETTLED = 0.01

# Each account is charged in units of log chance. Set on rendered tables from 10 to 75 degrees, and on real photos.
USUAL_STRAY_DEGREES, STRAY_COST = 6.0, 1.5
DOUBT_COST = 2.0
NOT_UPRIGHT_COST = 3.0
UPRIGHT_DOWN, UPRIGHT_SIDEWAYS = 0.08, 0.3
NOT_LOW_COST, NOT_LOW_LEAN = 3.0, 0.1


@dataclass(frozen=True)
class Account:
    """One reading of one die."""

    lean: Lean
    confidence: float


@dataclass(frozen=True)
class Witness:
    place: Place
    plain: Account
    low: Account


def _cost(places: Sequence[Place], accounts: Sequence[Account], pose: Pose, size: Place) -> float:
    strays = (degrees_between(one.lean, pose.lean_at(place)) for place, one in zip(places, accounts, strict=True))
    right, down = pose.lean_at((size[0] / 2, size[1] / 2))
    return (
        sum(STRAY_COST * math.log1p((stray / USUAL_STRAY_DEGREES) ** 2) for stray in strays)
        - sum(DOUBT_COST * math.log(one.confidence + 1e-3) for one in accounts)
        + NOT_UPRIGHT_COST * (down > UPRIGHT_DOWN or abs(right) > UPRIGHT_SIDEWAYS)
    )


@dataclass(frozen=True)
class Survey:
    plain: Pose
    low: Pose
    low_chance: float

    @classmethod
    def of(cls, witnesses: Sequence[Witness], size: Place, low_chance: float) -> "Survey":
        """`size` is the picture's, and `low_chance` what was believed before."""
        places, poses, costs = [one.place for one in witnesses], [], []
        for accounts in ([one.plain for one in witnesses], [one.low for one in witnesses]):
            poses.append(Pose.of(places, [one.lean for one in accounts], max(size)))
            costs.append(_cost(places, accounts, poses[-1], size))
        too_high = max(0.0, LOW_LEAN + poses[1].lean[1]) / NOT_LOW_LEAN
        odds = math.log(low_chance / (1 - low_chance)) + costs[0] - costs[1] - NOT_LOW_COST * too_high * len(places)
        return cls(poses[0], poses[1], 0.5 + 0.5 * math.tanh(odds / 2))

    @property
    def is_low(self) -> bool:
        return self.low_chance > 0.5

    @property
    def pose(self) -> Pose:
        return self.low if self.is_low else self.plain

    @property
    def is_settled(self) -> bool:
        """Either one account has won, or both tell of the same camera."""
        is_same = degrees_between(self.plain.lean, self.low.lean) < USUAL_STRAY_DEGREES
        return is_same or not SETTLED < self.low_chance < 1 - SETTLED
