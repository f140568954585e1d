"""The scenes that one round learns from."""

from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from ..simulation.scenes import Scene

# Real dice smaller than this are blurs, which a network could only learn by heart.
SMALLEST_TO_FIND = 15


def _worth(scene: Scene) -> int:
    """A photo of forty dice is worth more than a photo of one, but not forty times more."""
    if not len(scene.marks):
        return 1
    is_legible = np.median(scene.marks[:, 2:4] - scene.marks[:, :2]) >= SMALLEST_TO_FIND
    return round(len(scene.marks) ** 0.7) * bool(is_legible)


@dataclass
class Material:
    rendered: list[Scene]
    real: list[Scene] = field(default_factory=list)
    empty: list[Scene] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._real = [scene for scene in self.real for _ in range(_worth(scene))]

    def pick(self, rng: Generator, real: float, empty: float = 0.0) -> Scene:
        odds = rng.random()
        pool = self._real if odds < real else self.empty if odds < real + empty else self.rendered
        pool = pool or self.rendered
        return pool[rng.integers(len(pool))]
