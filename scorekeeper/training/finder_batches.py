"""Pictures for the finder, cut from scenes at every scale that it meets."""

import cv2
import numpy as np
from numpy.random import Generator

from ..picture import Picture
from ..simulation.scenes import SHOWING, Scene
from ..vision.crops import overlaps, resized
from .material import Material
from .spoiling import spoil

CANVAS = 160
DIE_PIXELS = (9.5, 16, 110)  # least, likeliest and most
FOUR_PIECES_BELOW = 24


def _piece(rng: Generator, scene: Scene, side: int, die_pixels: float) -> tuple[Picture, np.ndarray]:
    dice = scene.dice[scene.dice[:, SHOWING] > 0.25]
    boxes, (rows, columns) = dice[:, :4], scene.picture.shape[:2]
    scale = die_pixels / np.median(boxes[:, 2:] - boxes[:, :2]) if len(boxes) else rng.uniform(0.3, 1.2)
    stretch = rng.normal(0, 0.2 if rng.random() < 0.15 else 0.07, 2)
    window = np.minimum(side / scale * np.exp(stretch), (columns, rows)).astype(int)
    corner = rng.random(2) * ((columns, rows) - window)
    if len(scene.marks) and rng.random() < 0.8:
        corner = scene.marks[rng.integers(len(scene.marks)), :2] - rng.uniform(0, 0.8, 2) * window
    left, top = corner.clip(0, (columns, rows) - window).astype(int)
    picture = resized(scene.picture[top : top + window[1], left : left + window[0]], side, side)
    boxes = (boxes - (left, top, left, top)) * np.tile(side / window, 2)
    inside = overlaps(boxes, np.array([[0, 0, side, side]]))[1][:, 0]
    lefts, tops, rights, bottoms = boxes[inside > 0.4].clip(0, side).T
    if rng.random() < 0.5:
        picture, lefts, rights = cv2.flip(picture, 1), side - rights, side - lefts
    if rng.random() < 0.2:
        return cv2.transpose(picture), np.column_stack([tops, lefts, bottoms, rights])
    return picture, np.column_stack([lefts, tops, rights, bottoms])


def finder_batch(rng: Generator, material: Material, count: int) -> dict[str, np.ndarray]:
    """The pictures; each die's box; and the number of the picture that holds it."""
    pictures, boxes, holders = np.empty((count, CANVAS, CANVAS, 3), np.uint8), [], []
    for index in range(count):
        die_pixels = float(np.exp(rng.triangular(*np.log(DIE_PIXELS))))
        side = CANVAS // 2 if die_pixels < FOUR_PIECES_BELOW else CANVAS
        for top in range(0, CANVAS, side):
            for left in range(0, CANVAS, side):
                piece, in_piece = _piece(rng, material.pick(rng, real=0.16, empty=0.04), side, die_pixels)
                pictures[index, top : top + side, left : left + side] = piece
                boxes.append(in_piece + (left, top, left, top))
                holders += [index] * len(in_piece)
        pictures[index] = spoil(rng, pictures[index], die_pixels * 0.8, harsh=0.9)
    return {"pictures": pictures, "boxes": np.concatenate(boxes, dtype="f4"), "holders": np.array(holders, "f4")}
