"""Real photos without dice: table coverings for the renderer, and examples of what is no die."""

from importlib.resources import files

import cv2
import numpy as np

from ..picture import Picture

# Public-domain and CC0 photos that come with scikit-image; datasets/backdrops.md has the credits.
NAMES = (
    "astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png",
    "grass.png", "gravel.png", "hubble_deep_field.jpg", "ihc.png", "rocket.jpg", "text.png",
)  # fmt: skip


def backdrops() -> list[Picture]:
    folder = files("skimage") / "data"
    return [np.asarray(cv2.imread(str(folder / name))) for name in NAMES]
