"""The cheap check that gates the detector."""

import cv2
import numpy as np

from ..picture import Picture

PIXELS = 256 * 144
LEVELS = 13


def thumbnail(picture: Picture) -> Picture:
    scale = min(1.0, (PIXELS / (picture.shape[0] * picture.shape[1])) ** 0.5)
    return cv2.resize(picture, (max(8, round(picture.shape[1] * scale)), max(8, round(picture.shape[0] * scale))))


class MotionGate:
    """Compares with the frame that was last read, so that slow changes add up too."""

    def __init__(self) -> None:
        self._read: np.ndarray | None = None
        self._brightness = 0.0

    def changed(self, small: Picture) -> bool:
        grey = cv2.blur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), (2, 2))
        brightness = cv2.mean(grey)[0] + 1
        if self._read is not None:
            # Flicker and exposure scale the whole picture, and are no motion.
            gain = self._brightness / brightness
            change = cv2.absdiff(cv2.convertScaleAbs(grey, alpha=gain), self._read)
            if 0.75 < gain < 1.33 and np.count_nonzero(change > LEVELS) < 3:
                return False
        self._read, self._brightness = grey, brightness
        return True
