"""Showing people what was read."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..picture import Picture
from .crops import overlaps, resized
from .die import Box, Die

SURE, UNSURE = (90, 220, 70), (30, 170, 255)
SHAPE, ROOM_DICE, RING_DICE, RING_PIXELS = (4, 3), 1.0, 0.8, 5


def _scaled(box: Box, scale: float) -> Box:
    return round(box[0] * scale), round(box[1] * scale), round(box[2] * scale), round(box[3] * scale)


def _label_beside(box: Box, width: int, height: int, taken: Sequence[Box], picture: Picture) -> Box:
    """Above the die if there is room, or else on the side where it covers least."""
    left, top, right, bottom = box
    corners = [(left, top - height), (left, bottom), (left - width, top), (right, top)]
    corners += [(right - width, top - height), (right - width, bottom), (left - width, bottom - height)]
    places = [(x, y, x + width, y + height) for x, y in corners]
    covered = overlaps(np.array(places), np.array(taken))[1].sum(1)
    outside = 1 - overlaps(np.array(places), np.array([[0, 0, picture.shape[1], picture.shape[0]]]))[1][:, 0]
    return places[int(np.argmin(np.round(covered + outside, 2)))]


def close_up(picture: Picture, dice: Sequence[Die], width: int) -> Picture:
    """The part of the picture that holds these dice, with a ring round each doubtful one."""
    rows, columns = picture.shape[:2]
    low, high = np.zeros(2), np.array([columns, rows], float)
    if dice:
        boxes, room = np.array([die.box for die in dice]), ROOM_DICE * max(die.size for die in dice)
        first, last = boxes[:, :2].min(0) - room, boxes[:, 2:].max(0) + room
        size = np.minimum(high, max((last - first) / SHAPE) * np.array(SHAPE))
        low = np.clip((first + last - size) / 2, 0, high - size)
        high = low + size
    (left, top), (right, bottom) = low.astype(int), np.ceil(high).astype(int)
    part = picture[top:bottom, left:right]
    scale = width / max(part.shape[:2])
    drawn = resized(part, max(1, round(part.shape[1] * scale)), max(1, round(part.shape[0] * scale)))
    for die in (die for die in dice if not die.sure):
        middle = round((die.centre[0] - left) * scale), round((die.centre[1] - top) * scale)
        for colour, weight in (((0, 0, 0), 2 * RING_PIXELS), (UNSURE, RING_PIXELS)):
            cv2.circle(drawn, middle, round(RING_DICE * die.size * scale), colour, weight, cv2.LINE_AA)
    return drawn


def with_boxes(picture: Picture, dice: Sequence[Die], longest_side: int | None = None) -> Picture:
    scale = min(1.0, (longest_side or np.inf) / max(picture.shape))
    drawn = resized(picture, max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale)))
    weight = max(1, round(max(drawn.shape) / 400))
    taken = [_scaled(die.box, scale) for die in dice]
    for die, box in zip(dice, list(taken), strict=True):
        colour, text = (SURE, str(die.value)) if die.sure else (UNSURE, f"{die.value}?")
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.3 * weight, weight)
        label = _label_beside(box, width + 2 * weight, height + 2 * weight, taken, drawn)
        taken.append(label)
        cv2.rectangle(drawn, box[:2], box[2:], colour, weight)
        cv2.rectangle(drawn, label[:2], label[2:], colour, cv2.FILLED)
        at = (label[0] + weight, label[3] - weight)
        cv2.putText(drawn, text, at, cv2.FONT_HERSHEY_SIMPLEX, 0.3 * weight, (0, 0, 0), weight, cv2.LINE_AA)
    return drawn


def as_jpeg(picture: Picture, quality: int = 75) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
