"""A picture with the truth about it, rendered or real, and shards of them on disk."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from ..picture import Picture

NO_DIE = 0
VALUE, SHOWING, LEAN = 4, 5, slice(6, 8)


@dataclass(frozen=True)
class Scene:
    """Each row of `marks` is a box, a value or NO_DIE, the share of the top face showing, and its lean."""

    picture: Picture
    marks: np.ndarray

    @property
    def dice(self) -> np.ndarray:
        return self.marks[self.marks[:, VALUE] != NO_DIE]


def save_shard(path: Path, scenes: list[Scene]) -> None:
    options = [cv2.IMWRITE_JPEG_QUALITY, 96, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, 0x111111]
    arrays: dict = {}
    for index, scene in enumerate(scenes):
        arrays[f"picture{index}"] = cv2.imencode(".jpg", scene.picture, options)[1]
        arrays[f"marks{index}"] = scene.marks
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(file, **arrays)
    partial.replace(path)


def load_shard(path: Path) -> list[Scene]:
    with np.load(path) as arrays:
        return [
            Scene(np.asarray(cv2.imdecode(arrays[f"picture{i}"], cv2.IMREAD_COLOR)), arrays[f"marks{i}"])
            for i in range(len(arrays) // 2)
        ]
