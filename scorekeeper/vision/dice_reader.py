"""The finder and the reader together: which dice lie in a picture, and whether that is sure."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..assets import MODELS
from ..picture import Picture
from .crops import crop, overlaps
from .die import Die
from .finder import Finder
from .memory import Memory
from .pose import Pose
from .reader import SECOND_LOOKS, Reader, softmax

FIRST_LOOK_PIXELS = 448 * 256
# Die sizes, in pixels of the shrunken picture, between which the finder is at its best.
SMALL, IDEAL, LARGE = 20, 26, 60
MOST_ENLARGED = 1.25
CLEAR_AT_A_GLANCE, NO_DIE_AT_A_GLANCE = 0.995, 0.9
# Finder scores. On the validation photos real dice score above these, and false ones mostly below.
SURE_SCORE, PLAIN_SCORE = 0.65, 0.75
LIKELY = 0.2
KNOWN_SCORE = 0.35  # enough for a die in the colours of those that the table has confirmed
SURE_ACE = 0.985  # any small thing with one spot on it looks like an ace


@dataclass(frozen=True)
class Calibration:
    temperature: float = 1.0
    sure_from: float = 0.95

    @classmethod
    def load(cls, models: Path) -> "Calibration":
        path = models / "calibration.json"
        return cls(**json.loads(path.read_text())) if path.exists() else cls()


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

    def read(self, picture: Picture, die_pixels: float | None = None) -> list[Die]:
        """The dice from left to right.

        A caller that follows a table knows their size, `die_pixels`, which saves searching. It also gets the unlikely
        ones, as unsure, since it can tell a thing that has just landed from a pattern in the cloth.
        """
        found = (
            self._at(picture, min(MOST_ENLARGED, IDEAL / die_pixels), eager=True)
            if die_pixels
            else self._at_any_size(picture)
        )
        return sorted(_apart(found), key=lambda die: die.box)

    def read_found(self, picture: Picture, found: np.ndarray, pose: Pose | None, glance: bool) -> list[Die]:
        """The dice among the finder's rows, unlikely ones included. A `glance` takes no second looks."""
        return _apart(self._name(picture, found, True, pose, glance)) if len(found) else []

    def _at_any_size(self, picture: Picture) -> list[tuple[float, Die]]:
        scale = min(1.0, (FIRST_LOOK_PIXELS / (picture.shape[0] * picture.shape[1])) ** 0.5)
        found = self._at(picture, scale)
        if not _any_sure(found) or max(die.size for _, die in found) * scale > LARGE:
            found += self._at(picture, scale / 3)
        while scale < 1:
            smallest = min((die.size for _, die in found), default=0)
            if _any_sure(found) and smallest * scale >= SMALL:
                break
            scale = min(1.0, IDEAL / smallest if _any_sure(found) else scale * 2.5)
            found += self._at(picture, scale)
        return found

    def _at(self, picture: Picture, scale: float, eager: bool = False) -> list[tuple[float, Die]]:
        """Dice with the finder's score for each."""
        found = self.finder.find(picture, scale)
        return self._name(picture, found if eager else found[found[:, 4] >= LIKELY], eager)

    def _name(
        self, picture: Picture, found: np.ndarray, eager: bool, pose: Pose | None = None, glance: bool = False
    ) -> list[tuple[float, Die]]:
        if not len(found):
            return []
        first = self.reader.look(picture, found, pose=pose)
        odds = self._odds(first.logits)
        again = (odds.max(1) < CLEAR_AT_A_GLANCE) & (eager | (odds[:, 0] < NO_DIE_AT_A_GLANCE)) & (not glance)
        known = np.zeros(len(found), bool)
        for index in range(len(found)) if self._memory else ():
            if (taught := self._memory.odds(crop(picture, found[index]))) is not None:
                odds[index], again[index], known[index] = taught, False, True
        if again.any():
            more = self._odds(self.reader.look(picture, found[again], SECOND_LOOKS, pose).logits)
            odds[again] = (odds[again] + more.reshape(-1, len(SECOND_LOOKS), 7).sum(1)) / (len(SECOND_LOOKS) + 1)
        dice = []
        for row, chances, lean, is_known in zip(found, odds, first.lean.tolist(), known.tolist(), strict=True):
            score, value = float(row[4]), int(chances[1:].argmax()) + 1
            confidence, is_die = float(chances[value]), float(1 - chances[0])
            likely = score * is_die**2 >= LIKELY and score + confidence >= 1.1
            if not (likely or (eager and score * is_die >= 0.12)) or _is_corner(row, picture):
                continue
            left, top, right, bottom = np.rint(row[:4]).astype(int).tolist()
            legible = confidence >= self.calibration.sure_from and not _cut_off(row, picture)
            plainly_a_die = score >= SURE_SCORE and (value > 1 or confidence >= SURE_ACE)
            sure = legible and (plainly_a_die or (is_known and score >= KNOWN_SCORE))
            dice.append((score, Die(value, confidence, sure, (left, top, right, bottom), tuple(lean), legible)))
        return dice

    def _odds(self, logits: np.ndarray) -> np.ndarray:
        return softmax(logits / self.calibration.temperature)


def _any_sure(found: list[tuple[float, Die]]) -> bool:
    return any(die.sure for _, die in found)


def _is_corner(box: np.ndarray, picture: Picture) -> bool:
    """The picture's own corner gives any spot near it two straight edges, and so the look of an ace."""
    size, sides = np.array(picture.shape[1::-1]), box[2:4] - box[:2]
    return bool((np.minimum(box[:2], size - box[2:4]) < 0.06 * sides).all() and sides.max() < 0.5 * size.min())


def _cut_off(box: np.ndarray, picture: Picture) -> bool:
    """Whether the picture's edge may hide some of the die's pips."""
    width, height = box[2:4] - box[:2]
    at_side = min(box[0], picture.shape[1] - box[2]) < 0.04 * height
    at_end = min(box[1], picture.shape[0] - box[3]) < 0.04 * width
    return bool((at_side and width < 0.85 * height) or (at_end and height < 0.9 * width))


def _apart(found: list[tuple[float, Die]]) -> list[Die]:
    """One reading for each die: drop repeats, and pips or faces taken for dice of their own."""
    found = sorted(found, key=lambda pair: -pair[0] * pair[1].confidence)
    # Dice on one table are much of a size, so one that is not must be beyond doubt: it may be a patch of dotted cloth.
    dice = [
        die for score, die in found if 0.45 < die.size / found[0][1].size < 2.2 or (die.sure and score >= PLAIN_SCORE)
    ]
    boxes = np.array([die.box for die in dice], float).reshape(-1, 4)
    union, within = overlaps(boxes, boxes)
    clash = (union > 0.45) | (within > 0.75) | (within.T > 0.75)
    sizes, sure = np.array([die.size for die in dice]), np.array([die.sure for die in dice], bool)
    is_pip = ((within > 0.9) & (sizes[None] > 2.5 * sizes[:, None]) & sure[None]).any(1)
    kept: list[int] = []
    for index in np.flatnonzero(~is_pip):
        if not clash[index, kept].any():
            kept.append(int(index))
    return [dice[index] for index in kept]
