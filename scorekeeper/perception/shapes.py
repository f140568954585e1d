"""Sorting what is not table into arms and small things. All in thumbnail pixels."""

from dataclasses import dataclass

import cv2
import numpy as np

from .backdrop import NEIGHBOURS, Window
from .observation import Arm, bearing

CELL = 3
EDGE = 0.03  # of the shorter side: a shape this near the picture's edge reaches in from outside
# Areas, in dice.
SPECK, FINGERS, PALM = 0.25, 1.5, 7.0
REACH_DICE, REACH_AT_MOST = 2.2, 0.15  # an arm comes this far in, or this share of the shorter side
STIRRING = 0.3  # the share of a moving thing that has changed since the picture before


@dataclass(frozen=True)
class Shapes:
    arm: Arm | None
    lying: list[Window]
    """Things of a die's size that lie still."""


def shapes_in(foreground: np.ndarray, moving: np.ndarray, dice: list[Window], die: float, scale: float) -> Shapes:
    """`die` is the side of one, and `scale` leads from the frame's pixels to these."""
    mask = foreground.copy()
    for window in dice:
        mask[window] = 0
    mask = cv2.morphologyEx(cv2.medianBlur(mask, 3), cv2.MORPH_CLOSE, NEIGHBOURS)
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    rows, columns = mask.shape
    margin = max(1, round(EDGE * min(rows, columns)))
    least_reach = min(REACH_DICE * die, REACH_AT_MOST * min(rows, columns))
    arms, lying = [], []
    for outline in outlines:
        area = cv2.contourArea(outline) / die**2
        left, top, width, height = cv2.boundingRect(outline)
        at_edge = min(left, top, columns - left - width, rows - top - height) < margin
        window = slice(top, top + height), slice(left, left + width)
        if area > (FINGERS if at_edge else PALM):
            points = outline.reshape(-1, 2)
            if np.minimum(points, (columns, rows) - points).min(1).max() > least_reach:
                arms.append(outline)
        elif area > SPECK and cv2.mean(moving[window], mask[window])[0] <= STIRRING * 255:
            lying.append(window)
    if not arms:
        return Shapes(None, lying)
    cover = cv2.drawContours(np.zeros_like(mask), arms, -1, [255], cv2.FILLED)
    cells = np.packbits(cover[CELL // 2 :: CELL, CELL // 2 :: CELL] > 0, axis=1, bitorder="little")
    packed = tuple(int.from_bytes(row.tobytes(), "little") for row in cells)
    return Shapes(Arm(_side(cover, margin), CELL / scale, packed), lying)


def _side(cover: np.ndarray, margin: int) -> float:
    """Where the arm crosses the picture's edge says most, and the way that it points from there says the rest."""
    middle = np.array(cover.shape[::-1]) / 2
    rim = cover.copy()
    rim[margin:-margin, margin:-margin] = 0
    whole, crossing = (cv2.moments(mask, binaryImage=True) for mask in (cover, rim))
    centre = np.array([whole["m10"], whole["m01"]]) / whole["m00"]
    entry = np.array([crossing["m10"], crossing["m01"]]) / crossing["m00"] if crossing["m00"] else centre
    return round(bearing(*((entry - middle) + 2 * (entry - centre)).tolist()), 1)
