"""Colour filters, each of which brings out the pips on some kind of dice."""

import cv2
import numpy as np

from ..picture import Picture
from .crops import CROP

_BRIGHTNESS = np.array([0.114, 0.587, 0.299])
_HUES = [np.cos(angle + np.radians([0, 120, 240])) for angle in np.radians(np.arange(0, 360, 45))]
_GREY = np.tile(_BRIGHTNESS, (3, 1))
FILTERS = [
    np.eye(3),
    _GREY + 2.5 * (np.eye(3) - _GREY),
    _GREY,
    *(np.tile(hue + 0.35 * _BRIGHTNESS, (3, 1)) for hue in _HUES),
    *(np.tile(hue, (3, 1)) for hue in _HUES[:4]),
]
MIDDLE = (slice(CROP // 5, -CROP // 3), slice(CROP // 4, -CROP // 4))


def filtered(crop: Picture, number: int) -> Picture:
    """The crop through one filter, with the levels set by the die and not by the table."""
    mixed = cv2.transform(crop.astype(np.float32), FILTERS[number])
    middle = mixed[MIDDLE]
    return ((mixed - middle.mean()) * (42 / (middle.std() + 2)) + 125).clip(0, 255).astype(np.uint8)
