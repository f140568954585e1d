"""Crops of the dice that this table has corrected or confirmed."""

import io
import zipfile
from pathlib import Path

import cv2
import numpy as np

from ..picture import Picture
from ..vision.crops import CROP, MARGIN

MOST_LESSONS = 300


class Lessons:
    """One small PNG for each die, named for its throw, its place in the throw and its value."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _files(self) -> list[Path]:
        return sorted(self.folder.glob("[0-9]*-[0-9]-[1-6].png"))

    def __len__(self) -> int:
        return len(self._files())

    def replace(self, throw: int, dice: list[tuple[Picture, int]]) -> None:
        """What one throw teaches, in place of what it taught before."""
        self.folder.mkdir(exist_ok=True)
        for path in self.folder.glob(f"{throw:09}-*.png"):
            path.unlink()
        for place, (crop, value) in enumerate(dice):
            (self.folder / f"{throw:09}-{place}-{value}.png").write_bytes(cv2.imencode(".png", crop)[1].tobytes())
        for path in self._files()[:-MOST_LESSONS]:
            path.unlink()

    def clear(self) -> None:
        for path in self._files():
            path.unlink()

    def load(self) -> list[tuple[Picture, int]]:
        lessons = []
        for path in self._files():
            try:
                data = np.frombuffer(path.read_bytes(), np.uint8)
            except OSError:  # it has just been taken back
                continue
            # A power cut can leave a file empty or short; the lesson is not worth an error.
            if (
                data.size
                and (crop := cv2.imdecode(data, cv2.IMREAD_COLOR)) is not None
                and crop.shape[:2] == (CROP, CROP)
            ):
                lessons.append((crop, int(path.stem[-1])))
        return lessons

    def as_data_set(self) -> bytes:
        """A zip of images and YOLO labels, as `train --photos` and `evaluate` take them."""
        buffer, side = io.BytesIO(), 1 / MARGIN
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr("our-dice/classes.txt", "1\n2\n3\n4\n5\n6\n")
            for number, (crop, value) in enumerate(self.load()):
                archive.writestr(f"our-dice/images/{number:03}.png", cv2.imencode(".png", crop)[1].tobytes())
                archive.writestr(f"our-dice/labels/{number:03}.txt", f"{value - 1} 0.5 0.5 {side:.3f} {side:.3f}\n")
        return buffer.getvalue()
