"""Reading the finder's boxes in the light of the camera's pose, and looking again where one look is not enough."""

import math
from collections.abc import Sequence
from itertools import compress

import numpy as np

from ..picture import Picture
from .candidate import Candidate, is_cut_off
from .pose import Place, Pose, degrees_between
from .reader import SECOND_LOOKS, Reader, Readings, softmax
from .survey import LOW_HINT, LOW_LEAN, TURNED_OVER, UPRIGHT_DOWN, Account, Survey, Witness

CLEAR_AT_A_GLANCE, NO_DIE_AT_A_GLANCE = 0.995, 0.9
# From higher up the top face is plain enough, and a first look with no hint shows better whether a die is cocked.
HINTED_FROM_LEAN = 0.6
LIKELY_LOW = 0.3  # from this chance on, even dice that look as if seen from above are read as from low down too
ANOTHER_FACE_DEGREES = 40.0
WITNESS_FOUND, WITNESS_NO_DIE = 0.4, 0.2


def _middles(boxes: np.ndarray) -> list[Place]:
    return [(x, y) for x, y in ((boxes[:, :2] + boxes[:, 2:4]) / 2).tolist()]


def _accounts(readings: Readings) -> list[Account]:
    confidences = softmax(readings.logits)[:, 1:].max(1).tolist()
    return [Account(tuple(lean), one) for lean, one in zip(readings.lean.tolist(), confidences, strict=True)]


def _witnesses(boxes: np.ndarray, *readings: Readings) -> list[Witness]:
    return [Witness(*facts) for facts in zip(_middles(boxes), *map(_accounts, readings), strict=True)]


def witnesses(reader: Reader, picture: Picture, boxes: np.ndarray) -> list[Witness]:
    return _witnesses(boxes, *(reader.look(picture, boxes, pose=pose) for pose in (None, LOW_HINT, TURNED_OVER)))


def _may_be_low(leans: Sequence[Sequence[float]], pose: Pose) -> bool:
    """A front face that passes for a top leans down the picture."""
    return any(not -LOW_LEAN < down < UPRIGHT_DOWN for _, down in leans) or pose.scatter > 8


class Looking:
    """At the finder's rows in one picture."""

    def __init__(self, reader: Reader, picture: Picture, found: np.ndarray, pose: Pose | None) -> None:
        self._reader, self._picture, self._found, self.pose = reader, picture, found, pose
        self._places = _middles(found)
        is_slanted = pose and (pose.is_upside_down or math.hypot(*pose.lean) > HINTED_FROM_LEAN)
        self._first = reader.look(picture, found, pose=pose if is_slanted else None)
        self.chances, self._leans = softmax(self._first.logits), self._first.lean
        self._rival: tuple[float, np.ndarray] | None = None

    def work_out_pose(self, low_chance: float) -> None:
        """From these dice alone. `low_chance` is what was believed before."""
        dice = (self._found[:, 4] > WITNESS_FOUND) & (self.chances[:, 0] < WITNESS_NO_DIE)
        if not dice.any():
            return
        size, leans = self._picture.shape[1::-1], self._leans[dice].tolist()
        pose = Pose.of(_middles(self._found[dice]), leans, max(size))
        # Nothing gives a lone die's front away, unless it is that it reads less clearly than a top.
        is_alone_and_unclear = len(leans) == 1 and self.chances[dice].max() < CLEAR_AT_A_GLANCE
        if low_chance > LIKELY_LOW or is_alone_and_unclear or _may_be_low(leans, pose):
            low, turned = (self._reader.look(self._picture, self._found, pose=one) for one in (LOW_HINT, TURNED_OVER))
            seen = list(compress(_witnesses(self._found, self._first, low, turned), dice))
            survey, low_chances = Survey.of(seen, size, low_chance), softmax(low.logits)
            pose, self._rival = survey.pose, (survey.low_chance, low_chances)
            if survey.upside_down:
                self.chances, self._leans, self.pose = softmax(turned.logits), turned.lean, pose
            elif survey.is_low:
                self._rival = (1 - survey.low_chance, self.chances)
                self.chances, self._leans, self.pose = low_chances, low.lean, pose
            if survey.is_settled:
                self._rival = None
        self.pose = pose if pose.is_agreed else self.pose

    def _strays(self) -> np.ndarray:
        if not (pose := self.pose):
            return np.zeros(len(self._found))
        leans = zip(self._leans.tolist(), self._places, strict=True)
        return np.array([degrees_between(lean, pose.lean_at(place)) for lean, place in leans])

    def look_again(self) -> None:
        """At whatever was unclear, or was read by a face that cannot be its top."""
        may_be_dice = self.chances[:, 0] < NO_DIE_AT_A_GLANCE
        is_other_face = may_be_dice & (self._strays() > ANOTHER_FACE_DEGREES)
        again = is_other_face | ((self.chances.max(1) < CLEAR_AT_A_GLANCE) & may_be_dice)
        if not again.any():
            return
        more = self._reader.look(self._picture, self._found[again], SECOND_LOOKS, self.pose)
        first_counts = ~is_other_face[again, None]
        total = self.chances[again] * first_counts + softmax(more.logits).reshape(again.sum(), -1, 7).sum(1)
        self.chances[again] = total / (len(SECOND_LOOKS) + first_counts)
        # The first of the second looks is a mirror image.
        self._leans[is_other_face] = more.lean[:: len(SECOND_LOOKS)][is_other_face[again]] * (-1, 1)

    def candidates(self) -> list[Candidate]:
        chances = self.chances
        if self._rival:
            share, rival = self._rival
            chances = (1 - share) * chances + share * rival
        boxes, leans, strays = (
            np.rint(self._found[:, :4]).astype(int).tolist(),
            self._leans.tolist(),
            self._strays().tolist(),
        )
        is_turned = self.pose is not None and self.pose.is_upside_down
        return [
            Candidate(
                tuple(box), float(row[4]), tuple(odds), tuple(lean), is_cut_off(row, self._picture), stray, is_turned
            )
            for box, row, odds, lean, stray in zip(boxes, self._found, chances.tolist(), leans, strays, strict=True)
        ]
