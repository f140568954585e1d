"""Things that are easily taken for dice."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from ..render import cloths, props
from ..render.shapes import BLOCK

DECAL = 64
ORDINARY_DECALS, OF_EACH_KIND = 96, 21
DOMINO_DECALS = range(ORDINARY_DECALS, ORDINARY_DECALS + OF_EACH_KIND)
PLUG_DECALS = range(DOMINO_DECALS.stop, DOMINO_DECALS.stop + OF_EACH_KIND)
_TWO, _FOUR = [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (-1, 1), (1, -1)]
SPOTS: Sequence[list[tuple[int, int]]] = (
    [],
    [(0, 0)],
    _TWO,
    [*_TWO, (0, 0)],
    _FOUR,
    [*_FOUR, (0, 0)],
    [*_FOUR, (0, -1), (0, 1)],
)


def _domino_half(rng: Generator, spots: int) -> np.ndarray:
    """The dividing line is at its left."""
    mask = np.zeros((DECAL, DECAL), np.uint8)
    spread, radius = rng.integers(14, 19), int(rng.integers(4, 8))
    for spot in SPOTS[spots]:
        cv2.circle(mask, (np.array(spot) * spread + DECAL // 2).tolist(), radius, 255, -1, cv2.LINE_AA)
    mask[5:-5, : rng.integers(1, 4)] = 255
    return mask


def _plug_face(rng: Generator) -> np.ndarray:
    """The two square holes of a USB plug, or the round ones of a socket."""
    mask = np.zeros((DECAL, DECAL), np.uint8)
    across, apart, half = int(rng.integers(22, 42)), int(rng.integers(10, 17)), int(rng.integers(4, 8))
    is_round = rng.random() < 0.3
    for down in (DECAL // 2 - apart, DECAL // 2 + apart):
        if is_round:
            cv2.circle(mask, (across, down), half, 255, -1, cv2.LINE_AA)
        else:
            mask[down - half : down + half, across - half : across + half] = 255
    return mask


def decals(rng: Generator) -> np.ndarray:
    halves = [_domino_half(rng, number % len(SPOTS)) for number in range(OF_EACH_KIND)]
    return np.concatenate([cloths.decals(rng, ORDINARY_DECALS), halves, [_plug_face(rng) for _ in PLUG_DECALS]])


def domino(rng: Generator) -> props.Things:
    half, height = rng.uniform(0.5, 0.85), rng.uniform(0.14, 0.28)
    ivory, black = np.array([rng.uniform(0.75, 1), 0.97, 1]) * rng.uniform(0.8, 1), np.full(3, rng.uniform(0.05, 0.2))
    body, ink = (ivory, black) if rng.random() < 0.7 else (black, ivory)
    ink = cloths.any_colour(rng, (0.7, 1), 0.4) if rng.random() < 0.2 else ink
    parts = [props.thing(BLOCK, (0, 0, height), (2 * half, half, height), body, rounding=0.06)]
    for side, angle in ((1, 0), (-1, np.pi)):
        face = {"decal": rng.choice(DOMINO_DECALS), "mark_colour": ink, "axes": props.yaw(angle)}
        parts.append(
            props.thing(BLOCK, (side * half * 0.96, 0, 2 * height), (half * 0.96, half * 0.94, 0.01), body, **face)
        )
    return np.concatenate(parts)


def plug(rng: Generator) -> props.Things:
    """A cable that ends in a USB plug."""
    cable, half = props.cable(rng), rng.uniform(0.36, 0.5)
    grip = cable[0]
    tip = grip["centre"] - grip["axes"].reshape(3, 3)[:, 0] * (grip["half"][0] + half)
    look = {"decal": rng.choice(PLUG_DECALS), "mark_colour": np.full(3, rng.uniform(0, 0.3)), "axes": grip["axes"]}
    metal = np.full(3, rng.uniform(0.55, 0.95))
    return np.concatenate([cable, props.thing(BLOCK, tip, (half, half, 0.14), metal, shine=1, polish=15, **look)])


CLUTTER: Sequence[Callable[[Generator], props.Things]] = (
    *props.CLUTTER,
    domino,
    domino,
    plug,
    plug,
    props.keyboard,
)
