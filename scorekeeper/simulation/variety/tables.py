"""Square pictures of varied tables, from a seed."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from ...picture import Picture
from ..render.shapes import DIE
from ..render.stage import Stage, View
from ..render.tables import lay, marks_of
from ..scenes import Scene
from . import lookalikes
from .dice import STYLES
from .grounds import any_ground
from .lighting import relight

SIDE = 256
OVERSIZE = 1.5  # rendered so, and shrunk, for smooth edges
TILTS = ((0, 38), (0, 38), (15, 45), (35, 60), (35, 60), (55, 77))
# Past this a side face can outgrow the top, and a camera that is not upright would be a riddle.
UPRIGHT_FROM, LOW_FROM = 36, 58


def _any_view(rng: Generator) -> View:
    tilt = rng.uniform(*TILTS[rng.integers(len(TILTS))])
    roll = rng.normal(0, 0.15) if tilt > UPRIGHT_FROM else rng.uniform(0, 2 * np.pi)
    die_pixels = rng.triangular(*((30, 36, 62) if tilt > LOW_FROM else (20, 28, 60)))
    side = int(SIDE * OVERSIZE)
    return View(side, side, die_pixels * OVERSIZE, tilt, roll, SIDE / die_pixels * rng.uniform(1.8, 6))


def _table(
    rng: Generator, cloth: Picture, decals: np.ndarray, dice: int, clutter: int, ground: Picture | None
) -> Scene:
    """Given a `ground`, the things are cut out and laid on that, so that they have no shadow."""
    stage = Stage(rng, _any_view(rng), cloth, decals)
    relight(rng, stage)
    things = lay(rng, stage, dice, clutter, 0.05, STYLES[int(rng.integers(len(STYLES)))], lookalikes.CLUTTER)
    stage.bound(things)
    picture = stage.render(things)
    if ground is not None:
        picture = np.where((stage.owner < 0)[..., None], cv2.resize(ground, picture.shape[1::-1]), picture)
    if rng.random() < 0.4:  # dice far brighter than their table
        on_a_die = np.append(things["shape"] == DIE, False)[stage.owner]
        brighter = cv2.convertScaleAbs(picture, alpha=rng.uniform(1, 1.45))
        picture = np.where(on_a_die[..., None], brighter, cv2.convertScaleAbs(picture, alpha=rng.uniform(0.2, 1.1)))
    return Scene(cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA), marks_of(stage, things, OVERSIZE))


def varied_tables(
    seed: Sequence[int], count: int, photos: Sequence[Picture] = (), cut_outs: Sequence[np.ndarray] = ()
) -> list[Scene]:
    """One in eight has clutter and no dice, and later dice may lie on a picture of it."""
    rng = np.random.default_rng([*seed, 0])
    decals, scenes, littered = lookalikes.decals(rng), [], None
    for number in range(count):
        cloth = any_ground(rng, photos, cut_outs)
        if number % 8 == 1:
            scenes.append(_table(rng, cloth, decals, 0, 8, None))
            littered = scenes[-1].picture
            continue
        ground = (None, cloth[:SIDE, :SIDE], littered)[rng.choice(3, p=[0.74, 0.12, 0.14])]
        scenes.append(_table(rng, cloth, decals, int(rng.integers(3, 14)), int(rng.integers(0, 5)), ground))
    return scenes
