"""Crops for the reader, with the hints that a camera's pose would give."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..picture import Picture
from ..simulation.scenes import LEAN, NO_DIE, SHOWING, VALUE, Scene
from ..vision.crops import CROP, crop, overlaps, resized, turn
from .material import Material
from .spoiling import spoil

SMALLEST_TO_READ, LEAST_SHOWING = 20, 0.6
NO_DIE_SHARE, HOLDS_A_DIE = 0.2, 0.27
UNKNOWN = np.full(2, np.nan)
OVERHEAD_LEAN = 0.6
# What an upright camera shows with no hint. Past it, one die's front looks like another's top.
MOST_LEAN, MOST_LEAN_DOWN, LEAST_UPWARD_SHARE = 0.89, 0.45, 0.7


class Example(NamedTuple):
    crops: Picture
    up: np.ndarray
    values: int
    leans: np.ndarray


def _no_die(rng: Generator, scene: Scene) -> np.ndarray | None:
    """A box that holds clutter, something that tempted the finder, cloth, a corner of a die or several dice."""
    clutter, dice = scene.marks[scene.marks[:, VALUE] == NO_DIE], scene.dice
    size, odds = np.array(scene.picture.shape[1::-1]), rng.random()
    if len(clutter) and odds < 0.75:
        box = clutter[rng.integers(len(clutter)), :4]
        middle, side = (box[:2] + box[2:]) / 2, (box[2:] - box[:2]).max() * rng.uniform(0.85, 1.1)
    elif len(dice) and odds > 0.88:
        box = dice[rng.integers(len(dice)), :4]
        middle, side = rng.uniform(box[:2] - 8, box[2:] + 8), (box[2] - box[0]) * rng.choice([0.4, 1, 2.2])
    else:
        middle, side = rng.random(2) * size, rng.uniform(20, 90)
    middle = middle.clip(0, size - 1)
    box = np.concatenate([middle - side / 2, middle + side / 2])
    return None if len(dice) and overlaps(box[None], dice)[0].max() > HOLDS_A_DIE else box


def _needs_a_hint(lean: np.ndarray) -> bool:
    length, down = np.hypot(*lean), lean[1]
    is_sideways = length > OVERHEAD_LEAN and -down < LEAST_UPWARD_SHARE * length
    return bool(length > MOST_LEAN or down > MOST_LEAN_DOWN or is_sideways)


def _hint(rng: Generator, lean: np.ndarray, value: int) -> np.ndarray:
    """A pose is only ever roughly known. What is no die gets hints too, or a hint would give a die away."""
    if value == NO_DIE:
        return np.append(rng.normal((0, -0.4), (0.3, 0.4)), 1) * (rng.random() < 0.45)
    if np.isnan(lean[0]) or not (_needs_a_hint(lean) or rng.random() < 0.3):
        return np.zeros(3)
    return np.append(rng.normal(lean, 0.2 if rng.random() < 0.1 else 0.1), 1)


def _seen(rng: Generator, scene: Scene, box: np.ndarray, value: int, lean: np.ndarray) -> Example:
    is_overhead = value == NO_DIE or np.hypot(*lean) < OVERHEAD_LEAN
    is_any_way_up = is_overhead or (not np.isnan(lean[0]) and rng.random() < 0.12)
    turned = turn(rng.uniform(0, 2 * np.pi) if is_any_way_up else rng.normal(0, 0.15), mirror=rng.random() < 0.5)
    is_squeezed = rng.random() < 0.15  # a picture forced into another shape
    stretch = np.exp(rng.uniform(-0.25, 0.25) if is_squeezed else rng.normal(0, 0.035))
    picture = crop(scene.picture, box, turned * [[stretch], [1 / stretch]] * np.exp(rng.normal(0, 0.07)))
    if rng.random() < 0.35:  # a far-off die: the camera's faults act on few pixels
        side = int(rng.integers(24, 52))
        picture = resized(spoil(rng, resized(picture, side, side), side * 0.55, 0.8), CROP, CROP)
    else:
        picture = spoil(rng, picture, CROP * 0.65)
    return Example(picture, _hint(rng, turned @ lean, value), value, UNKNOWN if is_squeezed else turned @ lean)


def _example(rng: Generator, material: Material) -> Example | None:
    if rng.random() < NO_DIE_SHARE:
        scene = material.pick(rng, real=0.08, empty=0.08)
        return None if (box := _no_die(rng, scene)) is None else _seen(rng, scene, box, NO_DIE, UNKNOWN)
    scene = material.pick(rng, real=0.2)
    if not len(dice := scene.dice):
        return None
    die = dice[rng.integers(len(dice))]
    if die[SHOWING] < LEAST_SHOWING or (die[2:4] - die[:2]).max() < SMALLEST_TO_READ:
        return None
    return _seen(rng, scene, die[:4] + rng.normal(0, 0.04, 4) * (die[2] - die[0]), int(die[VALUE]), die[LEAN])


def reader_batch(rng: Generator, material: Material, count: int) -> dict[str, np.ndarray]:
    """A column for each part of an `Example`. A lean that is not known is not a number."""
    examples: list[Example] = []
    while len(examples) < count:
        if example := _example(rng, material):
            examples.append(example)
    crops, up, values, leans = zip(*examples, strict=True)
    return {
        "pictures": np.stack(crops),
        "up": np.array(up, "f4"),
        "values": np.array(values, "i8"),
        "leans": np.array(leans, "f4"),
    }
