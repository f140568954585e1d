"""Faults of real cameras and lamps, on top of those that the films have."""

import cv2
import numpy as np
from numpy.random import Generator

from ..picture import Picture
from ..simulation import lens


def _shaken(rng: Generator, picture: Picture, reach: float) -> Picture:
    """A streak, or the double image of a knock."""
    half = int(np.ceil(reach / 2))
    angle = rng.uniform(0, np.pi)
    steps = np.linspace(-0.5, 0.5, 9) if rng.random() < 0.75 else np.array([-0.3, 0.3])
    places = np.rint(np.outer(steps * reach, (np.sin(angle), np.cos(angle)))).astype(int) + half
    kernel = np.zeros((2 * half + 1,) * 2, np.float32)
    np.add.at(kernel, tuple(places.T), 1 / len(steps))
    return cv2.filter2D(picture, -1, kernel)


def _half_shaded(rng: Generator, picture: Picture) -> Picture:
    across, angle = np.linspace(-1, 1, len(picture), dtype=np.float32), rng.uniform(0, 2 * np.pi)
    past_edge = across * float(np.cos(angle)) + across[:, None] * float(np.sin(angle)) - float(rng.normal(0, 0.4))
    light = 1 - float(rng.uniform(0.05, 0.28)) * (1 + np.tanh(past_edge * float(rng.uniform(2, 20))))
    return cv2.multiply(picture, cv2.merge([light] * 3), dtype=cv2.CV_8U)


def _with_glare(rng: Generator, picture: Picture, die_pixels: float) -> Picture:
    """A lamp's reflection is smaller than a pip, or else a wide veil."""
    is_small = rng.random() < 0.6
    width, strength = rng.uniform(*(((0.012, 90), (0.035, 255)) if is_small else ((0.2, 15), (0.6, 80))))
    middles = rng.uniform(0.2, 0.8, (2, 1)) * len(picture)
    down, across = np.exp(-(((np.arange(len(picture)) - middles) / (width * die_pixels)) ** 2) / 2)
    return cv2.add(picture, cv2.merge([(np.outer(down, across) * strength).astype(np.uint8)] * 3))


def spoil(rng: Generator, picture: Picture, die_pixels: float, harsh: float = 1.0) -> Picture:
    """The picture is square. Many cameras are good, so many pictures are hardly touched."""
    harsh *= 0.4 if rng.random() < 0.45 else 1.0
    if rng.random() < 0.15:
        picture = _half_shaded(rng, picture)
    if rng.random() < 0.2:
        picture = _with_glare(rng, picture, die_pixels)
    if rng.random() < 0.15:
        picture = _shaken(rng, picture, rng.random() ** 1.5 * 0.2 * die_pixels * harsh)
    return lens.spoil(rng, picture, die_pixels, harsh)
