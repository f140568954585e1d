"""Endless training batches for the finder and the reader, cut from scenes."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from ..picture import Picture
from ..simulation.lens import spoil
from ..simulation.scenes import LEAN, NO_DIE, SHOWING, VALUE, Scene
from ..vision.crops import CROP, crop, overlaps, resized, turn

CANVAS = 160
# Real dice smaller than these are blurs, which a network could only learn by heart.
SMALLEST_TO_FIND, SMALLEST_TO_READ = 15, 20


@dataclass
class Material:
    rendered: list[Scene]
    real: list[Scene] = field(default_factory=list)
    empty: list[Scene] = field(default_factory=list)

    def __post_init__(self) -> None:
        usable = [
            s for s in self.real if not len(s.marks) or np.median(s.marks[:, 2:4] - s.marks[:, :2]) >= SMALLEST_TO_FIND
        ]
        # A photo of forty dice is worth more than a photo of one, but not forty times more.
        self._real = [scene for scene in usable for _ in range(round(len(scene.marks) ** 0.7) or 1)]

    def pick(self, rng: Generator, real: float, empty: float = 0.0) -> Scene:
        odds = rng.random()
        pool = self._real if odds < real else self.empty if odds < real + empty else self.rendered
        pool = pool or self.rendered
        return pool[rng.integers(len(pool))]


def _piece(rng: Generator, scene: Scene, side: int, die_pixels: float) -> tuple[Picture, np.ndarray]:
    dice = scene.dice[scene.dice[:, SHOWING] > 0.25]
    boxes, (rows, columns) = dice[:, :4], scene.picture.shape[:2]
    scale = die_pixels / np.median(boxes[:, 2:] - boxes[:, :2]) if len(boxes) else rng.uniform(0.3, 1.2)
    window = np.minimum(side / scale * np.exp(rng.normal(0, 0.08, 2)), (columns, rows)).astype(int)
    corner = rng.random(2) * ((columns, rows) - window)
    if len(boxes) and rng.random() < 0.8:
        corner = boxes[rng.integers(len(boxes)), :2] - rng.uniform(0, 0.8, 2) * window
    left, top = corner.clip(0, (columns, rows) - window).astype(int)
    picture = resized(scene.picture[top : top + window[1], left : left + window[0]], side, side)
    boxes = (boxes - (left, top, left, top)) * np.tile(side / window, 2)
    inside = overlaps(boxes, np.array([[0, 0, side, side]]))[1][:, 0]
    boxes = boxes[inside > 0.4].clip(0, side)
    if rng.random() < 0.5:
        picture, boxes = cv2.flip(picture, 1), boxes[:, [2, 1, 0, 3]] * [-1, 1, -1, 1] + [side, 0, side, 0]
    if rng.random() < 0.2:
        picture, boxes = cv2.transpose(picture), boxes[:, [1, 0, 3, 2]]
    return picture, boxes


def finder_batch(rng: Generator, material: Material, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Pictures, and a row of picture number and box for each die."""
    pictures, rows = np.empty((count, CANVAS, CANVAS, 3), np.uint8), []
    for index in range(count):
        die_pixels = float(np.exp(rng.triangular(np.log(10), np.log(20), np.log(105))))
        side = CANVAS // 2 if die_pixels < 24 else CANVAS
        for top in range(0, CANVAS, side):
            for left in range(0, CANVAS, side):
                piece, boxes = _piece(rng, material.pick(rng, real=0.2, empty=0.06), side, die_pixels)
                pictures[index, top : top + side, left : left + side] = piece
                rows.append(np.column_stack([np.full(len(boxes), index), boxes + (left, top, left, top)]))
        pictures[index] = spoil(rng, pictures[index], die_pixels, harsh=0.9)
    return pictures, np.concatenate(rows).astype(np.float32)


def _no_die(rng: Generator, scene: Scene) -> np.ndarray | None:
    """A box that holds clutter, cloth, a corner of a die or several dice."""
    clutter, dice = scene.marks[scene.marks[:, VALUE] == NO_DIE], scene.dice
    size, odds = np.array(scene.picture.shape[1::-1]), rng.random()
    if len(clutter) and odds < 0.7:
        box = clutter[rng.integers(len(clutter)), :4]
        middle, side = (box[:2] + box[2:]) / 2, (box[2:] - box[:2]).max() * rng.uniform(0.8, 1.1)
    elif len(dice) and odds > 0.88:
        box = dice[rng.integers(len(dice)), :4]
        middle, side = rng.uniform(box[:2] - 8, box[2:] + 8), (box[2] - box[0]) * rng.choice([0.4, 1, 2.2])
    else:
        middle, side = rng.random(2) * size, rng.uniform(20, 90)
    middle = middle.clip(0, size - 1)
    box = np.concatenate([middle - side / 2, middle + side / 2])
    return None if len(dice) and overlaps(box[None], dice)[0].max() > 0.27 else box


def _example(rng: Generator, material: Material) -> tuple[Picture, int, np.ndarray] | None:
    lean, value = np.full(2, np.nan), NO_DIE
    if rng.random() < 0.2:
        scene = material.pick(rng, real=0.1, empty=0.2)
        if (box := _no_die(rng, scene)) is None:
            return None
    else:
        scene = material.pick(rng, real=0.13)
        if not len(dice := scene.dice):
            return None
        mark = dice[rng.integers(len(dice))]
        if mark[SHOWING] < 0.6 or (mark[2:4] - mark[:2]).max() < SMALLEST_TO_READ:
            return None
        box, value, lean = mark[:4], int(mark[VALUE]), mark[LEAN]
        box = box + rng.normal(0, 0.04, 4) * (box[2] - box[0])
    overhead = value == NO_DIE or np.hypot(*lean) < 0.55
    angle = rng.uniform(0, 2 * np.pi) if overhead else rng.normal(0, 0.13)
    warp = turn(angle, np.exp(rng.normal(0, 0.07)), rng.random() < 0.5)
    stretch = np.exp(rng.normal(0, 0.05))
    picture = crop(scene.picture, box, warp * [[stretch], [1 / stretch]])
    if rng.random() < 0.35:  # a far-off die: the camera's faults act on few pixels
        side = int(rng.integers(24, 48))
        picture = resized(spoil(rng, resized(picture, side, side), side * 0.5), CROP, CROP)
    else:
        picture = spoil(rng, picture, CROP * 0.75)
    return picture, value, warp @ lean / abs(np.linalg.det(warp)) ** 0.5


def reader_batch(rng: Generator, material: Material, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Crops, and a row of value and lean for each."""
    examples: list[tuple[Picture, int, np.ndarray]] = []
    while len(examples) < count:
        if example := _example(rng, material):
            examples.append(example)
    truth = np.array([[value, *lean] for _, value, lean in examples], np.float32)
    return np.stack([picture for picture, _, _ in examples]), truth
