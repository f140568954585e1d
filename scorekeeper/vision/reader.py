"""The YOLO classifier that reads the top face of each die."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..picture import Picture
from .crops import crop, turn
from .runtime import load_model

BATCH = 32
# Only slight turns: from a slant, "up" is what tells the top face from the side.
SECOND_LOOKS = (turn(0, 1.06, True), turn(0.15, 0.94), turn(-0.15, 0.96, True), turn(-0.08, 1.08))


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


@dataclass(frozen=True)
class Readings:
    """A row for each crop. Column 0 of `logits` is "no die", and the others are the values."""

    logits: np.ndarray
    lean: np.ndarray


class Reader:
    def __init__(self, path: Path, threads: int) -> None:
        self._model = load_model(path, threads)

    def read(self, crops: Sequence[Picture]) -> Readings:
        batches = [
            self._model.run(["logits", "lean"], {"pictures": np.stack(crops[start : start + BATCH])})
            for start in range(0, len(crops), BATCH)
        ]
        return Readings(*(np.concatenate(parts) for parts in zip(*batches, strict=True)))

    def look(self, picture: Picture, boxes: np.ndarray, warps: Sequence[np.ndarray | None] = (None,)) -> Readings:
        return self.read([crop(picture, box, warp) for box in boxes for warp in warps])
