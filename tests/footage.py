"""Footage made from the real desk photos: their dice, lifted out and laid on one bare desk."""

from functools import cache

import cv2
import numpy as np

from scorekeeper.evaluation.labels import read_labels
from scorekeeper.photos import open_photo, photos_in
from scorekeeper.picture import Frame

RATE = 15
# Dice further down are seen more from above. Pasted at the top of a picture, they would rightly seem cocked.
LOWEST_ROW = 300


@cache
def _dice_by_value(photos):
    """For each value, squares round lone dice in the photos of three. Only the labels are used to choose them."""
    found = {value: [] for value in range(1, 7)}
    for path in photos_in(photos / "desk"):
        picture = open_photo(path)
        labels = read_labels(path, picture)
        centres = (labels[:, :2] + labels[:, 2:4]) / 2
        for (x, y), label in zip(centres.astype(int), labels if len(labels) == 3 else [], strict=False):
            alone = sorted(np.linalg.norm(centres - (x, y), axis=1))[1] > 85
            if alone and 60 <= x < 580 and 55 <= y < LOWEST_ROW:
                found[int(label[4])].append(picture[y - 55 : y + 65, x - 60 : x + 60])
    return found


def table_with(photos, hand, throw=0):
    """A picture of the hand. Each throw lands in other places and uses other photos."""
    dice = _dice_by_value(photos)
    picture = np.full((480, 640, 3), np.median([squares[0][:8] for squares in dice.values()], (0, 1, 2)), np.float32)
    fade = cv2.GaussianBlur(cv2.circle(np.zeros((120, 120), np.float32), (60, 60), 50, 1, -1), (0, 0), 4)[..., None]
    for place, value in enumerate(hand):
        squares = dice[int(value)]
        square = squares[(throw * 3 + place) % len(squares)].astype(np.float32)
        left, top = 40 + place * 190 + throw % 2 * 50, 40 + (throw + place) % 3 * 130
        under = picture[top : top + 120, left : left + 120]
        under += fade * (square - under)
    return picture.astype(np.uint8)


def frames(shots):
    """Each shot is a picture and the seconds for which it stays."""
    pictures = [picture for picture, seconds in shots for _ in range(round(seconds * RATE))]
    return [Frame(number / RATE, picture) for number, picture in enumerate(pictures)]


def write_video(path, pictures):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), RATE, pictures[0].shape[1::-1])
    for picture in pictures:
        video.write(picture)
    video.release()
    return path


def video_of(photos, hands, path):
    bare = table_with(photos, "")
    shots = [shot for throw, hand in enumerate(hands) for shot in ((bare, 0.4), (table_with(photos, hand, throw), 1))]
    return write_video(path, [frame.picture for frame in frames(shots)])
