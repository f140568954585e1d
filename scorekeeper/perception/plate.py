"""A remembered picture that stays sharp under a moving camera. All in thumbnail pixels."""

import cv2
import numpy as np

from ..picture import Picture
from .light import relit

FURTHEST_FROM_ORIGINAL = 0.1  # of the picture's longer side


def warped(picture: Picture, motion: np.ndarray, onto: Picture) -> Picture:
    """`onto` shows wherever the picture does not reach."""
    return cv2.warpAffine(picture, motion, onto.shape[1::-1], onto.copy(), borderMode=cv2.BORDER_TRANSPARENT)


class Plate:
    """Each move by part of a pixel blurs a picture a little, so this one is always moved from its original."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture.copy()
        self._original: Picture | None = None
        self._from_original = np.eye(3)

    def follow_camera(self, motion: np.ndarray, seen: Picture) -> None:
        """What has only now come into view is taken as it is `seen`."""
        is_far = np.abs(self._from_original[:2, 2]).max() > FURTHEST_FROM_ORIGINAL * max(seen.shape)
        if self._original is None or is_far:
            self._original, self._from_original = self.picture, np.eye(3)
        self._from_original = np.vstack([motion, (0, 0, 1)]) @ self._from_original
        self.picture = warped(self._original, self._from_original[:2], onto=warped(self.picture, motion, onto=seen))

    def settle(self) -> None:
        """The camera stands still."""
        self._original = None

    def take(self, picture: Picture, where: np.ndarray) -> None:
        mask = where.view(np.uint8)
        cv2.copyTo(picture, mask, self.picture)
        if self._original is not None and where.any():
            back = cv2.invertAffineTransform(self._from_original[:2])
            in_original = cv2.warpAffine(mask, back, mask.shape[::-1], flags=cv2.INTER_NEAREST)
            cv2.copyTo(warped(picture, back, onto=self._original), in_original, self._original)

    def relight(self, gain: np.ndarray) -> None:
        self.picture = relit(self.picture, gain)
        if self._original is not None:
            self._original = relit(self._original, gain)
