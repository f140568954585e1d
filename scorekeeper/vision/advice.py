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
SPARE_DICE = N_("More than three dice are in view: take the others away.")
HARD_TO_READ = N_("The dice are hard to read: try a plain cloth of another colour, and an even light.")
GOOD = N_("The picture is good.")

DICE = 3
SMALLEST_DIE = 26
DARKEST, LEAST_SHARPNESS = 70, 1.4
STEEPEST_LEAN = math.sin(math.radians(52))


def _sharpness(picture: Picture, die: Die) -> float:
    """How much of the die's contrast a further slight blur takes away: little, if it is blurred already."""
    grey = cv2.GaussianBlur(cv2.cvtColor(crop(picture, np.array(die.box)), cv2.COLOR_BGR2GRAY), (0, 0), 0.7)
    before, after = (
        np.percentile(np.hypot(*np.gradient(image.astype(float))), 97)
        for image in (grey, cv2.GaussianBlur(grey, (0, 0), 2))
    )
    return float(before / (after + 1e-6))


def _is_dark(picture: Picture) -> bool:
    return bool(np.percentile(picture[::4, ::4].max(2), 99.8) < DARKEST)


def causes(picture: Picture, dice: Sequence[Die]) -> list[str]:
    """What could make these dice hard to read."""
    found = [DARK] if _is_dark(picture) else []
    if not dice:
        return found
    if median(die.size for die in dice) < SMALLEST_DIE:
        found.append(SMALL)
    elif median(_sharpness(picture, die) for die in dice) < LEAST_SHARPNESS:
        found.append(BLURRED)
    if median(math.hypot(*die.lean) for die in dice) > STEEPEST_LEAN:
        found.append(SLANTED)
    return found


def advise(picture: Picture, dice: Sequence[Die]) -> list[str]:
    """A picture that is read well is good, however it looks."""
    sure = sum(die.sure for die in dice)
    if not dice:
        return [*causes(picture, dice), NO_DICE]
    if sure > DICE:
        return [SPARE_DICE]
    return [GOOD] if sure in (DICE, len(dice)) else causes(picture, dice) or [HARD_TO_READ]
