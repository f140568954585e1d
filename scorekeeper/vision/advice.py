"""Plain advice on where to put the camera and the lamp."""

import math
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from ..errors import N_
from ..picture import Picture
from .crops import crop
from .die import Die

DARK = N_("It is too dark: add a lamp.")
NO_DICE = N_("Put three dice in view to check the picture.")
SMALL = N_("The dice are too small: bring the camera closer.")
BLURRED = N_("The picture is out of focus: wipe the lens, or move the camera back a little.")
SLANTED = N_("The view is too slanted: raise the camera so that it looks down.")
GOOD = N_("The picture is good.")

SMALLEST_DIE = 26
STEEPEST_LEAN = math.sin(math.radians(52))


def _sharpness(picture: Picture, die: Die) -> float:
    """How much of the die's contrast a further slight blur takes away: little, if it is blurred already."""
    grey = cv2.GaussianBlur(cv2.cvtColor(crop(picture, np.array(die.box)), cv2.COLOR_BGR2GRAY), (0, 0), 0.7)
    before, after = (
        np.percentile(np.hypot(*np.gradient(image.astype(float))), 97)
        for image in (grey, cv2.GaussianBlur(grey, (0, 0), 2))
    )
    return float(before / (after + 1e-6))


def advise(picture: Picture, dice: Sequence[Die]) -> list[str]:
    advice = [DARK] if np.percentile(picture[::4, ::4].max(2), 99.8) < 70 else []
    if not dice:
        return [*advice, NO_DICE]
    if median(die.size for die in dice) < SMALLEST_DIE:
        advice.append(SMALL)
    elif median(_sharpness(picture, die) for die in dice) < 1.4:
        advice.append(BLURRED)
    if median(math.hypot(*die.lean) for die in dice) > STEEPEST_LEAN:
        advice.append(SLANTED)
    return advice or [GOOD]
