"""Keeping the list of dice in view up to date, by reading only where the picture changed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import cv2
import numpy as np

from ..picture import Picture
from ..vision import DiceReader, Die
from ..vision.crops import overlaps
from ..vision.dice_reader import IDEAL, MOST_ENLARGED
from ..vision.die import Box
from ..vision.finder import best_of_overlapping
from .observation import Point, Shift, shifted
from .viewpoint import Viewpoint, is_elsewhere

UNKNOWN_DIE_SHARE = 1 / 18  # of the picture's longer side
GLANCE_PIXELS = 19  # a die's size for the finder, where it only has to notice it
GLANCE_SCORE = 0.3
ROOM = 0.7  # dice, that the finder needs to see round one
LOOKS, LOOKS_IF_UNSURE = 3, 5
EITHER_FACE = 0.3
DICE_APART, SURE_DICE_APART = 0.45, 0.36  # from middle to middle, in dice; from a slant one stands behind another
ON_A_DIE, WITHIN_A_DIE = 0.4, 0.7  # the shares of their union, and of itself, by which a box overlaps a die's
SAME_PLACE = 0.15  # dice
# Every change of scale makes the boxes tremble, so the size that is reckoned with follows only large ones.
SAME_SIZE = (0.8, 1.3)
POSSIBLE_SIZE = (0.55, 1.7)


@dataclass(frozen=True)
class Spotted:
    die: Die
    looks: int = 1
    """In a row, at this place."""
    fresh: bool = True
    noted: bool = False
    """Whether the viewpoint has learnt from it."""
    lag: Point = (0.0, 0.0)
    """The fraction of a pixel by which its box is behind a moving camera."""

    @property
    def needs_a_look(self) -> bool:
        return self.looks < (LOOKS if self.die.sure else LOOKS_IF_UNSURE)

    def moved(self, shift: Shift) -> "Spotted":
        way = np.subtract(shifted(self.die.centre, shift), self.die.centre) + self.lag
        whole = np.rint(way).astype(int)
        return replace(self, die=self.die.shifted(*whole.tolist()), lag=tuple((way - whole).tolist()))


def _is_plain(die: Die) -> bool:
    """From a low angle two faces share the reader's confidence, until the pose tells it which is the top."""
    return die.legible or die.confidence > EITHER_FACE


def _grown(box: Sequence[float], by: float, picture: Picture) -> Box:
    rows, columns = picture.shape[:2]
    return (
        max(0, int(box[0] - by)),
        max(0, int(box[1] - by)),
        min(columns, int(box[2] + by)),
        min(rows, int(box[3] + by)),
    )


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


def _on_any(found: np.ndarray, dice: Sequence[Die]) -> np.ndarray:
    union, within = overlaps(found, np.array([die.box for die in dice], float).reshape(-1, 4))
    return np.any((union > ON_A_DIE) | (within > WITHIN_A_DIE), axis=1)


def _without_echoes(spotted: Sequence[Spotted]) -> list[Spotted]:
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

    def size_in(self, picture: Picture) -> float:
        return self.die_pixels or max(picture.shape) * UNKNOWN_DIE_SHARE

    def follow_camera(self, shift: Shift) -> None:
        self.spotted = [spot.moved(shift) for spot in self.spotted]

    def search(self, picture: Picture, box: Box) -> bool:
        """Look there for dice of any size. Returns whether they turned out to have another."""
        left, top, right, bottom = box
        return self._take_size(self._reader.read(picture[top:bottom, left:right]))

    def _take_size(self, dice: Sequence[Die]) -> bool:
        if not (sizes := [die.size for die in dice if die.sure]):
            return False
        if self.die_pixels and SAME_SIZE[0] < median(sizes) / self.die_pixels < SAME_SIZE[1]:
            return False
        self.die_pixels = median(sizes)
        return True

    def look(self, picture: Picture, changed: Sequence[Box], disturbed: Sequence[bool], closely: bool = False) -> None:
        """Glance at what `changed`, and closely at dice that have stopped. Those not `disturbed` are as they were."""
        before = self.spotted
        quiet = [spot for spot, is_disturbed in zip(before, disturbed, strict=True) if not is_disturbed]
        kept = [replace(spot, fresh=False) for spot in quiet if not spot.needs_a_look]
        stopped = [spot.die for spot in quiet if spot.needs_a_look]
        known = [spot.die for spot in kept]
        places = [die.box for die in stopped] + list(changed) * closely
        found = self._find(picture, places, IDEAL)
        found = found[~_on_any(found, known)]
        dice = self._read(picture, found, glance=False)
        found = self._find(picture, [] if closely else changed, GLANCE_PIXELS)
        found = found[~_on_any(found, known + dice) & (found[:, 4] >= GLANCE_SCORE)]
        dice += self._read(picture, found, glance=True)
        self.spotted = _without_echoes(kept + [self._again(die, before, quiet) for die in self._possible(dice)])
        self._learn(picture)

    def look_all_over(self, picture: Picture) -> bool:
        """For dice of the table's own colour, which change too few pixels to notice. Returns whether there were any."""
        found = self._find(picture, [(0, 0, picture.shape[1], picture.shape[0])], GLANCE_PIXELS)
        found = found[~_on_any(found, [spot.die for spot in self.spotted]) & (found[:, 4] >= GLANCE_SCORE)]
        dice = [die for die in self._possible(self._read(picture, found, glance=False)) if die.legible]
        self.spotted = _without_echoes(self.spotted + [Spotted(die) for die in dice])
        return bool(dice)

    def look_again(self, picture: Picture, places: Sequence[Box]) -> bool:
        """Closely, for dice that a glance missed. Returns whether there were any."""
        found = self._find(picture, places, IDEAL)
        found = found[~_on_any(found, [spot.die for spot in self.spotted])]
        dice = self._possible(self._read(picture, found, glance=False))
        self.spotted = _without_echoes(self.spotted + [Spotted(die) for die in dice])
        return bool(dice)

    def _read(self, picture: Picture, found: np.ndarray, glance: bool) -> list[Die]:
        return self._reader.read_found(picture, found, self.viewpoint.hint, glance, self.viewpoint.low_chance)

    def _possible(self, dice: Sequence[Die]) -> list[Die]:
        size = self.die_pixels
        return [die for die in dice if die.sure or not size or POSSIBLE_SIZE[0] < die.size / size < POSSIBLE_SIZE[1]]

    def _find(self, picture: Picture, places: Sequence[Box], die_pixels: float) -> np.ndarray:
        """The finder's rows whose middles lie in those places."""
        size = self.size_in(picture)
        rows = [np.zeros((0, 5), np.float32)]
        for left, top, right, bottom in _merged([_grown(box, ROOM * size, picture) for box in places]):
            found = self._reader.finder.find(picture[top:bottom, left:right], min(MOST_ENLARGED, die_pixels / size))
            rows.append(found + np.array([left, top, left, top, 0], np.float32))
        found = np.concatenate(rows)
        if not len(found):
            return found
        middles = (found[:, None, :2] + found[:, None, 2:4]) / 2
        boxes = np.array(places)
        inside = ((middles >= boxes[:, :2]) & (middles <= boxes[:, 2:])).all(2).any(1)
        return best_of_overlapping(found[inside])

    @staticmethod
    def _again(die: Die, before: Sequence[Spotted], quiet: Sequence[Spotted]) -> Spotted:
        for spot in before:
            if math.dist(spot.die.centre, die.centre) < SAME_PLACE * die.size:
                return Spotted(die, spot.looks + 1 if spot in quiet else 1, noted=spot.noted)
        return Spotted(die)

    def _learn(self, picture: Picture) -> None:
        settled = [spot for spot in self.spotted if spot.looks > 1 and _is_plain(spot.die) and not spot.noted]
        if not settled:
            return
        before = self.viewpoint.pose
        self.viewpoint.note(picture, [spot.die for spot in settled])
        self.spotted = [replace(spot, noted=True) if spot in settled else spot for spot in self.spotted]
        self._take_size([spot.die for spot in self.spotted if spot.noted])
        if (pose := self.viewpoint.pose) and (not before or is_elsewhere(pose, before)):
            self.spotted = [replace(spot, looks=1) for spot in self.spotted]
            self.look(picture, [], [False] * len(self.spotted))


def boxes_round(mask: np.ndarray, scale: float, smallest: int) -> list[Box]:
    """Round each patch of a thumbnail's mask, in the frame's pixels."""
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    patches = (cv2.boundingRect(outline) for outline in outlines)
    return [
        (int(left / scale), int(top / scale), int((left + width) / scale), int((top + height) / scale))
        for left, top, width, height in patches
        if min(width, height) >= smallest
    ]
