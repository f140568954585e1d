"""Videos and folders of photos as frames."""

import logging
import time
from collections.abc import Callable, Generator
from pathlib import Path

import cv2

from ..errors import UnusableFileError
from ..photos import MAX_MEGAPIXELS, check_file, open_photo, photos_in
from ..picture import Frame
from .devices import silence_opencv
from .protocol import Condition

Frames = Generator[Frame, None, None]
PHOTO_RATE, PHOTO_FRAMES = 10, 14
NO_VIDEO = "this is not a video, or it is damaged"

log = logging.getLogger(__name__)


def video_frames(path: Path) -> Frames:
    """Checks the file at once; the frames follow by the video's own clock."""
    check_file(path)
    silence_opencv()
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
    if pixels > MAX_MEGAPIXELS * 1_000_000:
        raise UnusableFileError(f"its frames have more than {MAX_MEGAPIXELS} megapixels")
    # FFmpeg will draw a text file as a terminal's screen, and show a photo as a one-frame video.
    is_text = int(capture.get(cv2.CAP_PROP_FOURCC)) == cv2.VideoWriter.fourcc(*"ansi")
    first = [(capture.read(), capture.get(cv2.CAP_PROP_POS_MSEC)) for _ in range(2)]
    if is_text or not all(read for (read, _), _ in first):
        capture.release()
        raise UnusableFileError(NO_VIDEO)

    def frames() -> Frames:
        rate, count = capture.get(cv2.CAP_PROP_FPS), 0
        step, now = 1 / (rate if 1 <= rate <= 240 else 30), -1.0
        try:
            while True:
                (read, picture), stamp = first.pop(0) if first else (capture.read(), capture.get(cv2.CAP_PROP_POS_MSEC))
                if not read:
                    break
                now, count = stamp / 1000 if stamp / 1000 > now else now + step, count + 1
                yield Frame(now, picture)
            promised = capture.get(cv2.CAP_PROP_FRAME_COUNT)
            if count < 0.9 * promised and now < 0.9 * promised * step - 1:
                raise UnusableFileError(f"the video is cut short or damaged after {now:.1f} seconds")
        finally:
            capture.release()

    return frames()


def folder_frames(folder: Path) -> Frames:
    """Each photo is one throw, shown for long enough to be seen."""
    photos = photos_in(folder)
    if not photos:
        raise UnusableFileError("the folder holds no photos")

    def frames() -> Frames:
        count = 0
        for path in photos:
            try:
                picture = open_photo(path)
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
