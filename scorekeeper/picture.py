"""Pictures and timed frames, as they pass between the camera, the watcher and the reader."""

from dataclasses import dataclass

import numpy as np

Picture = np.ndarray
"""Rows, columns and three 8-bit channels in OpenCV's order: blue, green, red."""


@dataclass(frozen=True)
class Frame:
    time: float
    """Seconds by the source's own clock."""
    picture: Picture
    cut: bool = False
    """Whether it has nothing to do with the frame before, as between two photos."""
    photo: str | None = None
    """Names the photo that this frame shows, if it is no video's. A photo is one throw, however long it is shown."""
