"""Real pictures without dice: table coverings for the renderer, and examples of what is no die."""

from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np

from ..picture import Picture
from ..vision.crops import resized

# Public-domain and CC0 photos that come with scikit-image; datasets/backdrops.md has the credits.
NAMES = (
    "astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png",
    "grass.png", "gravel.png", "hubble_deep_field.jpg", "ihc.png", "rocket.jpg", "text.png",
)  # fmt: skip
CUT_OUT_PIXELS = 160


def backdrops() -> list[Picture]:
    folder = files("skimage") / "data"
    return [np.asarray(cv2.imread(str(folder / name))) for name in NAMES]


def cut_out(path: Path) -> np.ndarray | None:
    """A small copy with its transparency, or None if it has none."""
    picture = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    if picture is None or picture.dtype != np.uint8 or picture.shape[2:] != (4,):
        return None
    size = np.array(picture.shape[1::-1]) * CUT_OUT_PIXELS / max(picture.shape[:2])
    return resized(picture, *np.ceil(size).astype(int).tolist())
