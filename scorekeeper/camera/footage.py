"""Folders of photos as frames, and any footage as a camera."""

import logging
import time
from collections.abc import Callable
from pathlib import Path

from ..errors import UnusableFileError
from ..photos import open_small_photo, photos_in
from ..picture import Frame
from .protocol import Condition
from .video import Frames

PHOTO_RATE, PHOTO_FRAMES = 10, 14

log = logging.getLogger(__name__)


def folder_frames(folder: Path) -> Frames:
    """Each photo is one throw, shown for long enough to be seen."""
    photos = photos_in(folder)
    if not photos:
        raise UnusableFileError("the folder holds no photos")

    def frames() -> Frames:
        count = 0
        for path in photos:
            try:
                picture, _ = open_small_photo(path)
            except UnusableFileError as error:
                log.warning("%s: %s", path, error)
                continue
            name = path.relative_to(folder).as_posix()
            for shown in range(PHOTO_FRAMES):
                yield Frame(count / PHOTO_RATE, picture, cut=not shown, photo=name)
                count += 1
        # The last photo stays, in case dice that lie untouched mean "I stand".
        for extra in range(3 * PHOTO_RATE if count else 0):
            yield Frame((count + extra) / PHOTO_RATE, picture, photo=name)

    return frames()


class Footage:
    """Plays every frame at its own pace, and waits while nobody asks."""

    recorded = True

    def __init__(self, frames: Frames) -> None:
        self.condition = Condition.OK
        self._frames, self._offset = frames, float("-inf")
        self._coming: Frame | None = None

    def skip(self, is_past: Callable[[Frame], bool]) -> None:
        """Leave out those frames, at no pace."""
        self._frames = (frame for frame in self._frames if not is_past(frame))

    def next_frame(self, timeout: float) -> Frame | None:
        try:
            frame = self._coming = self._coming or next(self._frames, None)
        except UnusableFileError as error:
            log.warning("%s", error)
            frame = None
        if frame is None:
            self.condition = Condition.ENDED
            time.sleep(timeout)
            return None
        now = time.monotonic()
        if frame.time + self._offset < now - 0.25:
            self._offset = now - frame.time
        wait = frame.time + self._offset - now
        time.sleep(min(max(wait, 0), timeout))
        if wait > timeout:
            return None
        self._coming = None
        return frame

    def close(self) -> None:
        self._frames.close()
