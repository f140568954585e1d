"""The baseline: find pips as round blobs with OpenCV, and group them into dice by distance."""

import itertools
from dataclasses import dataclass

import cv2
import numpy as np

from scorekeeper.picture import Picture
from scorekeeper.vision import Die


@dataclass(frozen=True)
class BlobCounter:
    inertia: float
    circularity: float
    reach: float
    """Pips closer than this many pip diameters belong to one die."""
    shades: tuple[int, ...]

    def read(self, picture: Picture) -> list[Die]:
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        return [die for shade in self.shades for die in self._group(self._pips(grey, shade))]

    def _pips(self, grey: np.ndarray, shade: int) -> np.ndarray:
        options = cv2.SimpleBlobDetector.Params()
        options.blobColor, options.minArea, options.maxArea, options.minDistBetweenBlobs = shade, 6, 250, 3
        options.minInertiaRatio, options.minCircularity = self.inertia, self.circularity
        options.filterByCircularity, options.filterByConvexity = True, False
        found = cv2.SimpleBlobDetector.create(options).detect(grey)
        return np.array([(*pip.pt, pip.size) for pip in found]).reshape(-1, 3)

    def _group(self, pips: np.ndarray) -> list[Die]:
        near = np.linalg.norm(pips[:, None, :2] - pips[:, :2], axis=2) < self.reach * pips[:, 2]
        groups = np.arange(len(pips))
        for a, b in np.argwhere(near):
            groups[groups == groups[a]] = groups[b]
        dice = []
        for group in (pips[groups == number] for number in set(groups)):
            margin = 1.5 * group[:, 2].mean()
            box = np.concatenate([group[:, :2].min(0) - margin, group[:, :2].max(0) + margin]).astype(int)
            if len(group) <= 6:
                dice.append(Die(len(group), 1.0, True, tuple(box)))
        return dice


SETTINGS = [
    BlobCounter(*values) for values in itertools.product((0.2, 0.45), (0.6, 0.8), (2.2, 3, 3.8), ((0,), (0, 255)))
]
