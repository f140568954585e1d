"""The finder and the reader together: which dice lie in a picture, and whether that is sure."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np

from ..assets import MODELS
from ..picture import Picture
from .calibration import Calibration
from .candidate import Candidate
from .crops import overlaps
from .die import Die
from .finder import STRIDE, Finder, best_of_overlapping
from .looking import Looking
from .memory import Memory
from .pose import Pose
from .reader import Reader
from .survey import LOW_IN_A_PHOTO

FIRST_LOOK_PIXELS = 448 * 256
# Die sizes, in pixels of the shrunken picture, between which the finder is at its best.
SMALL, IDEAL, LARGE = 20, 26, 40
MOST_ENLARGED, SAME_SCALE = 1.25, 0.2
MOST_PIXELS = 1_000_000  # for a pass that is only a second opinion
WELL_FOUND = 0.68
SMALL_PICTURE = 0.5  # from this first scale on, more passes cost so little that they are always made
WORTH_FOLLOWING = 0.12  # the finder's score times the reader's belief in a die
SAME_BOX, SAME_DIE, WITHIN_A_DIE, A_PIP = 0.75, 0.45, 0.75, 2.5


def _first_scale(picture: Picture) -> float:
    """The finder pads a picture to whole strides, so the longer side is given just that."""
    scale, longer = math.sqrt(FIRST_LOOK_PIXELS / (picture.shape[0] * picture.shape[1])), max(picture.shape[:2])
    return min(1.0, round(longer * scale / STRIDE) * STRIDE / longer)


class DiceReader:
    """Reads the dice in pictures: `DiceReader().read(picture)`."""

    def __init__(self, models: Path = MODELS, threads: int = 1) -> None:
        self.finder = Finder(models / "finder.onnx", threads)
        self.reader = Reader(models / "reader.onnx", threads)
        self.calibration = Calibration.load(models)
        self._memory = Memory(self.reader)

    def learn(self, lessons: Sequence[tuple[Picture, int]]) -> None:
        """Read dice that look like these crops in the light of their true values. Replaces earlier lessons."""
        self._memory.learn(lessons)

    def read(self, picture: Picture) -> list[Die]:
        """The dice from left to right. None is sure in a picture that seems to be upside down."""
        candidates = self.calibration.listed(self._candidates_in(picture))
        dice = [self.calibration.judged(one) for one in candidates]
        if any(one.is_upside_down for one in candidates):
            dice = [replace(die, sure=False) for die in dice]
        return sorted(dice, key=lambda die: die.box)

    def read_found(
        self, picture: Picture, found: np.ndarray, pose: Pose | None, glance: bool, low_chance: float
    ) -> list[Die]:
        """The dice among the finder's rows. A `glance` takes no second looks.

        Unlikely ones are included, as unsure: whoever follows a table can tell what has just landed from the cloth.
        """
        candidates = self._named(picture, found, pose, low_chance, glance)
        # A die on its way lies anyhow, so whoever follows the dice judges whether those at rest lie flat.
        worthy = [replace(one, stray=0.0) for one in candidates if one.found * (1 - one.chances[0]) >= WORTH_FOLLOWING]
        return [self.calibration.judged(one) for one in self._apart(worthy)]

    def _candidates_in(self, picture: Picture) -> list[Candidate]:
        """Of any size. One coarse pass will do if it leaves no doubt."""
        scale = _first_scale(picture)
        found = self.finder.find(picture, scale)
        passes, candidates = {scale: found}, self._apart(self._named(picture, found))
        if scale < SMALL_PICTURE and self._is_beyond_doubt(candidates, scale):
            return candidates
        if not self._sure_sizes(candidates):
            candidates = self._with_more(picture, passes, [scale / 3])
        while scale < 1 and not self._sure_sizes(candidates):
            scale = min(1.0, scale * 2.5)
            candidates = self._with_more(picture, passes, [scale])
        if sizes := self._sure_sizes(candidates):
            scales = [min(MOST_ENLARGED, pixels / median(sizes)) for pixels in (IDEAL, 2 * IDEAL)]
            candidates = self._with_more(picture, passes, scales)
        return candidates

    def _is_beyond_doubt(self, candidates: Sequence[Candidate], scale: float) -> bool:
        """Smaller dice are often overlooked without a trace, so those that were found say nothing of the rest."""
        listed = self.calibration.listed(candidates)
        return bool(listed) and all(
            SMALL <= one.size * scale <= LARGE and one.found >= WELL_FOUND and self.calibration.judged(one).sure
            for one in listed
        )

    def _with_more(self, picture: Picture, passes: dict[float, np.ndarray], scales: Sequence[float]) -> list[Candidate]:
        """Adds to the finder's `passes`, and reads what they all found."""
        for scale in scales:
            is_new = all(abs(math.log(scale / done)) > SAME_SCALE for done in passes)
            if is_new and (scale * scale * picture.shape[0] * picture.shape[1] < MOST_PIXELS or scale == min(scales)):
                passes[scale] = self.finder.find(picture, scale)
        found = best_of_overlapping(np.concatenate([*passes.values()]), SAME_BOX)
        return self._apart(self._named(picture, found))

    def _sure_sizes(self, candidates: Sequence[Candidate]) -> list[float]:
        return [one.size for one in candidates if self.calibration.judged(one).sure]

    def _named(
        self,
        picture: Picture,
        found: np.ndarray,
        pose: Pose | None = None,
        low_chance: float = LOW_IN_A_PHOTO,
        glance: bool = False,
    ) -> list[Candidate]:
        if not len(found):
            return []
        looking = Looking(self.reader, picture, found, pose)
        if not pose:
            looking.work_out_pose(low_chance)
        if not glance:
            looking.look_again()
        return [self._memory.reconsidered(one, picture, looking.pose) for one in looking.candidates()]

    def _apart(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """One for each die, likeliest first: without repeats, and without pips or faces taken for dice."""
        if not candidates:
            return []
        ranked = sorted(candidates, key=lambda one: -one.found * one.chances[one.value])
        boxes = np.array([one.box for one in ranked], float)
        union, within = overlaps(boxes, boxes)
        clash = (union > SAME_DIE) | (within > WITHIN_A_DIE) | (within.T > WITHIN_A_DIE)
        sizes = np.array([one.size for one in ranked])
        specks = np.argwhere((within > WITHIN_A_DIE) & (sizes[None] > A_PIP * sizes[:, None])).tolist()
        pips = {speck for speck, holder in specks if self.calibration.judged(ranked[holder]).sure}
        kept: list[int] = []
        for index, clashes in enumerate(clash.tolist()):
            if index not in pips and not any(clashes[other] for other in kept):
                kept.append(index)
        lookalikes = sum(ranked[index].chances[0] > 0.5 for index in kept)
        return [
            replace(ranked[index], odd_size=abs(math.log(sizes[index] / sizes[kept[0]])), lookalikes=lookalikes)
            for index in kept
        ]
