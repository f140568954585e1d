"""Showing people what was read."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..picture import Picture
from .crops import resized
from .die import Die

SURE, UNSURE = (90, 220, 70), (30, 170, 255)


def with_boxes(picture: Picture, dice: Sequence[Die], longest_side: int | None = None) -> Picture:
    scale = min(1.0, (longest_side or np.inf) / max(picture.shape))
    drawn = resized(picture, max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale)))
    weight = max(1, round(max(drawn.shape) / 400))
    for die in dice:
        left, top, right, bottom = (round(edge * scale) for edge in die.box)
        colour, text = (SURE, str(die.value)) if die.sure else (UNSURE, f"{die.value}?")
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.3 * weight, weight)
        base = max(top, height + 2 * weight)
        cv2.rectangle(drawn, (left, top), (right, bottom), colour, weight)
        cv2.rectangle(drawn, (left, base - height - 2 * weight), (left + width + 2 * weight, base), colour, cv2.FILLED)
        at = (left + weight, base - weight)
        cv2.putText(drawn, text, at, cv2.FONT_HERSHEY_SIMPLEX, 0.3 * weight, (0, 0, 0), weight, cv2.LINE_AA)
    return drawn


def as_jpeg(picture: Picture, quality: int = 75) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
