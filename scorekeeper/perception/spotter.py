"""Keeping the list of dice in view up to date, by reading only what has changed."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from ..picture import Picture
from ..vision import DiceReader, Die
from ..vision.crops import overlaps
from ..vision.dice_reader import IDEAL, MOST_ENLARGED, WELL_FOUND
from ..vision.die import Box
from ..vision.finder import best_of_overlapping
from .observation import Point
from .viewpoint import Viewpoint

UNKNOWN_DIE_SHARE = 1 / 18  # of the picture's longer side
WORTH_READING, UNFOUND_SCORE = 0.2, 0.3  # the finder's score, and what stands in for it where the finder saw nothing
ROOM = 0.7  # dice, that the finder needs to see round one
LOOKS, LOOKS_IF_UNSURE = 3, 5
PATCH_PIXELS, PATCH_REACH = 20, 0.3  # a die's picture is shrunk to this, and is looked for so many dice away
UNCHANGED, BACK_AGAIN, STILL_THERE = 0.93, 0.85, 0.7  # how well that picture must match
MOST_LOST = 3
HARDLY_A_DIE = 0.1
EITHER_FACE = 0.3  # from a low angle two faces share the reader's confidence, until the pose tells which is the top
DICE_APART, SURE_DICE_APART = 0.45, 0.36  # from middle to middle, in dice; from a slant one stands behind another
ON_A_DIE, WITHIN_A_DIE = 0.4, 0.7  # the shares of their union, and of itself, by which a box overlaps a die's
# Every change of scale makes the boxes tremble, so the size that is reckoned with follows only large ones.
SAME_SIZE = (0.8, 1.3)
POSSIBLE_SIZE = (0.55, 1.7)
SIZES_REMEMBERED = 5  # so one throw can change the size, and one pattern in the cloth cannot


class Depth(NamedTuple):
    """How closely the finder looks."""

    die: int
    """The pixels that a die is given."""
    pixels: int
    """A large place is shrunk to so many, as far as `smallest_die` allows."""
    smallest_die: int


GLANCE, ALL_OVER = Depth(IDEAL, 256 * 192, 19), Depth(IDEAL, 0, IDEAL)
CLOSELY = Depth(2 * IDEAL, 640 * 400, IDEAL)
"""Among the dots of a cloth, the finder sees only a die that is large."""


@dataclass(frozen=True, eq=False)
class Spotted:
    die: Die
    score: float
    """The finder's."""
    patch: np.ndarray
    """Its picture when it was last read."""
    likeness: float = 0.0
    """How well the latest picture matched the patch before."""
    looks: int = 1
    """The readings that it has had since it last changed."""
    noted: bool = False
    """Whether the viewpoint has learnt from it."""

    @property
    def needs_a_look(self) -> bool:
        if self.die.confidence < HARDLY_A_DIE:
            return self.likeness < STILL_THERE or self.looks == 1
        return self.likeness < UNCHANGED or self.looks < (LOOKS if self.die.sure else LOOKS_IF_UNSURE)

    def lies_where(self, other: "Spotted") -> bool:
        return math.dist(self.die.centre, other.die.centre) < PATCH_REACH * self.die.size

    def followed(self, picture: Picture) -> "Spotted":
        """Return it at the place nearby that looks most like it. That holds in any light, and if the camera drifts."""
        step = max(1, round(self.die.size / PATCH_PIXELS))
        around = _grown(self.die.box, step * round(PATCH_REACH * self.die.size / step), picture)
        window = _patch(picture, around, step)
        if min(np.subtract(window.shape, self.patch.shape)) < 0:
            return replace(self, likeness=0.0)
        _, likeness, _, (right, down) = cv2.minMaxLoc(cv2.matchTemplate(window, self.patch, cv2.TM_CCOEFF_NORMED))
        die = self.die.shifted(around[0] + right * step - self.die.box[0], around[1] + down * step - self.die.box[1])
        return replace(self, die=die if likeness > STILL_THERE else self.die, likeness=likeness)


def _followed(spotted: Sequence[Spotted], picture: Picture) -> list[Spotted]:
    rows, columns = picture.shape[:2]
    in_view = (spot for spot in spotted if 0 < spot.die.centre[0] < columns and 0 < spot.die.centre[1] < rows)
    return [spot.followed(picture) for spot in in_view]


def _patch(picture: Picture, box: Box, step: int) -> np.ndarray:
    grey = cv2.cvtColor(picture[box[1] : box[3], box[0] : box[2]], cv2.COLOR_BGR2GRAY)
    return cv2.blur(grey, (step + 1, step + 1))[::step, ::step].copy()


def _grown(box: Sequence[float], by: float, picture: Picture) -> Box:
    rows, columns = picture.shape[:2]
    left, top, right, bottom = box
    return max(0, int(left - by)), max(0, int(top - by)), min(columns, int(right + by)), min(rows, int(bottom + by))


def _area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def _merged(boxes: Sequence[Box]) -> list[Box]:
    """Two become one wherever that is no more to read."""
    done: list[Box] = []
    for box in sorted(boxes, key=_area, reverse=True):
        for index, other in enumerate(done):
            both = (min(box[0], other[0]), min(box[1], other[1]), max(box[2], other[2]), max(box[3], other[3]))
            if _area(both) <= _area(box) + _area(other):
                done[index] = both
                break
        else:
            done.append(box)
    return done


def _overlap_any(found: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    union, within = overlaps(found, boxes)
    return np.any((union > ON_A_DIE) | (within > WITHIN_A_DIE), axis=1)


def _on_any(found: np.ndarray, spotted: Sequence[Spotted]) -> np.ndarray:
    return _overlap_any(found, np.array([spot.die.box for spot in spotted], float).reshape(-1, 4))


def _apart(spotted: Sequence[Spotted]) -> list[Spotted]:
    """One face of a die, or the halves of two, can pass for another that lies where no die could."""
    kept: list[Spotted] = []
    for spot in sorted(spotted, key=lambda spot: (not spot.die.sure, not spot.die.legible, -spot.die.size)):
        die, least = spot.die, SURE_DICE_APART if spot.die.sure else DICE_APART
        if all(math.dist(die.centre, other.die.centre) > least * other.die.size for other in kept):
            kept.append(spot)
    return kept


class Spotter:
    def __init__(self, reader: DiceReader, low_chance: float) -> None:
        self.spotted: list[Spotted] = []
        self.die_pixels: float | None = None
        self.viewpoint = Viewpoint(reader, low_chance)
        self._reader = reader
        self._sizes: deque[float] = deque(maxlen=SIZES_REMEMBERED)
        self._lost: list[Spotted] = []
        """The last dice to go out of sight. On a dotted cloth the finder may never notice that one is back."""

    def forget(self) -> None:
        self.spotted, self._lost = [], []
        self.viewpoint.jolt()

    def shift(self, right: int, down: int) -> None:
        """Follow the camera's motion."""
        self.spotted, self._lost = (
            [replace(spot, die=spot.die.shifted(right, down)) for spot in spots] for spots in (self.spotted, self._lost)
        )

    def size_in(self, picture: Picture) -> float:
        return self.die_pixels or max(picture.shape) * UNKNOWN_DIE_SHARE

    def search(self, picture: Picture) -> None:
        """Look for dice of any size, to learn which size to reckon with."""
        self._take_size(self._reader.read(picture))

    def _take_size(self, dice: Sequence[Die]) -> None:
        sizes = self._sizes
        sizes.extend(die.size for die in dice if die.confidence >= self._reader.calibration.sure_from)
        if sizes and not (self.die_pixels and SAME_SIZE[0] < median(sizes) / self.die_pixels < SAME_SIZE[1]):
            self.die_pixels = median(sizes)

    def look(self, picture: Picture, changed: Sequence[Box], new_things: Sequence[Point], depth: Depth) -> None:
        """Glance at what `changed`, or look all over."""
        all_over = depth is not GLANCE
        rows, columns = picture.shape[:2]
        before, lost = (_followed(spots, picture) for spots in (self.spotted, self._lost))
        may_get_lost = [spot for spot in before if spot.die.legible and spot.looks > 1]
        may_get_lost += [spot for spot in lost if spot.likeness < BACK_AGAIN]
        before += [replace(spot, looks=0) for spot in lost if spot.likeness >= BACK_AGAIN]
        again = [spot for spot in before if spot.needs_a_look or (all_over and not spot.die.sure)]
        kept = [spot for spot in before if spot not in again]
        still_there = [spot for spot in again if spot.likeness > STILL_THERE]
        unplaced = [spot for spot in again if spot.looks == 1 or spot not in still_there]
        places = [(0, 0, columns, rows)] if all_over else [*changed, *(spot.die.box for spot in unplaced)]
        found = self._find(picture, places, depth)
        # The finder overlooks dice of the cloth's colour that the reader can read, so the reader is asked about more.
        half = self.size_in(picture) / 2
        for guesses in (
            [(*spot.die.box, spot.score) for spot in still_there],
            [(x - half, y - half, x + half, y + half, UNFOUND_SCORE) for x, y in new_things],
        ):
            more = np.array(guesses, np.float32).reshape(-1, 5)
            found = np.concatenate([found, more[~_overlap_any(more, found)]])
        found = found[~_on_any(found, kept) & self._may_be_dice(found)]
        has_stopped = _on_any(found, still_there)
        read = self._read(picture, found[has_stopped], again, False) + self._read(
            picture, found[~has_stopped], again, True
        )
        self.spotted = _apart(kept + read)
        legible = [spot for spot in self.spotted if spot.die.legible]
        self._lost = [spot for spot in may_get_lost if not any(map(spot.lies_where, legible))][:MOST_LOST]
        self._learn(picture)

    def _may_be_dice(self, found: np.ndarray) -> np.ndarray:
        """A thing of quite another size is no die, unless it is plain to see: the camera may have zoomed."""
        sizes = (found[:, 2:4] - found[:, :2]).mean(1)
        least, most = (share * self.die_pixels for share in POSSIBLE_SIZE) if self.die_pixels else (0, math.inf)
        return ((sizes > least) & (sizes < most)) | (found[:, 4] >= WELL_FOUND)

    def _find(self, picture: Picture, places: Sequence[Box], depth: Depth) -> np.ndarray:
        """Return the finder's rows whose middles lie in those places."""
        size = self.size_in(picture)
        rows = [np.zeros((0, 5), np.float32)]
        for box in _merged([_grown(box, ROOM * size, picture) for box in places]):
            affordable = max(depth.smallest_die / size, math.sqrt(depth.pixels / _area(box)))
            left, top, right, bottom = box
            found = self._reader.finder.find(
                picture[top:bottom, left:right], min(MOST_ENLARGED, depth.die / size, affordable)
            )
            rows.append(found[found[:, 4] >= WORTH_READING] + np.array([left, top, left, top, 0], np.float32))
        found = np.concatenate(rows)
        if not len(found):
            return found
        middles, boxes = (found[:, None, :2] + found[:, None, 2:4]) / 2, np.array(places)
        return best_of_overlapping(found[((middles >= boxes[:, :2]) & (middles <= boxes[:, 2:])).all(2).any(1)])

    def _read(self, picture: Picture, found: np.ndarray, before: Sequence[Spotted], glance: bool) -> list[Spotted]:
        spotted = []
        for die in self._reader.read_found(picture, found, self.viewpoint.hint, glance, self.viewpoint.low_chance):
            score = float(found[np.abs(found[:, :4] - die.box).sum(1).argmin(), 4])
            spot = Spotted(
                die, score, _patch(picture, _grown(die.box, 0, picture), max(1, round(die.size / PATCH_PIXELS)))
            )
            for old in before:
                if spot.lies_where(old):
                    looks = old.looks + 1 if old.likeness >= UNCHANGED else 1 + (old.likeness > STILL_THERE)
                    noted = old.noted and old.likeness > STILL_THERE
                    spot = replace(spot, likeness=old.likeness, looks=looks, noted=noted)
            spotted.append(spot)
        return spotted

    def _learn(self, picture: Picture) -> None:
        """Learn the camera's pose and the size of a die from those that have just stopped."""
        still = [spot for spot in self.spotted if spot.likeness >= UNCHANGED and not spot.noted]
        if not (settled := [spot for spot in still if spot.die.legible or spot.die.confidence > EITHER_FACE]):
            return
        has_moved = self.viewpoint.note(picture, [spot.die for spot in settled])
        self.spotted = [replace(spot, noted=True) if spot in settled else spot for spot in self.spotted]
        self._take_size([spot.die for spot in settled])
        if has_moved:
            rows = np.array([(*spot.die.box, spot.score) for spot in self.spotted], np.float32)
            self.spotted = self._read(picture, rows, [replace(spot, looks=0) for spot in self.spotted], glance=False)
