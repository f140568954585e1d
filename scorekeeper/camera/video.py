"""Video files and streams through PyAV, which tells each frame's time and size as they are."""

import time
from collections import defaultdict
from collections.abc import Generator, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import UnusableFileError
from ..photos import MAX_MEGAPIXELS, check_file
from ..picture import Frame, Picture
from .protocol import CameraError, Condition
from .shots import Shot, Shots, encoded_shot

if TYPE_CHECKING:  # it is large, and most tables never need it
    from av import VideoFrame
    from av.container import InputContainer
    from av.packet import Packet

Frames = Generator[Frame, None, None]
NO_VIDEO = "this is not a video, or it is damaged"
USUAL_RATE, HIGHEST_RATE = 30, 240
MISSING_SECONDS, MISSING_OF_ANY_TRACK_SECONDS = 0.25, 1.0
MICROSECONDS = 1_000_000
JUMP_SECONDS = 10.0  # a stream's clock that is further than this from ours has begun anew
# An older PyAV raises on a tag that is not UTF-8 unless told otherwise. From this one on, it takes no such argument.
FIRST_LENIENT_PYAV = 19


def _open(name: str, **arguments: Any) -> "InputContainer":
    """Open a file or a stream, whatever bytes its tags hold."""
    import av

    if int(av.__version__.partition(".")[0]) < FIRST_LENIENT_PYAV:
        arguments["metadata_errors"] = "ignore"
    return av.open(name, "r", **arguments)


def _upright(frame: "VideoFrame", shrink: int = 1) -> Picture:
    width, height = max(1, frame.width // shrink), max(1, frame.height // shrink)
    picture = frame.to_ndarray(format="bgr24", width=width, height=height)
    return np.ascontiguousarray(np.rot90(picture, round(frame.rotation / 90)))


def _pictures_in(packet: "Packet") -> list["VideoFrame"]:
    """A damaged packet costs its own frame, and no more."""
    import av

    try:
        return [frame for frame in packet.decode() if isinstance(frame, av.VideoFrame)]
    except av.FFmpegError:
        return []


class _Video:
    def __init__(self, container: "InputContainer") -> None:
        self._container, self._track = container, container.streams.video[0]
        rate = float(self._track.average_rate or 0)
        self._step = 1 / (rate if 1 <= rate <= HIGHEST_RATE else USUAL_RATE)
        self._packets = 0
        self._ends: defaultdict[int, float] = defaultdict(float)  # the seconds that each track has reached

    def frames(self) -> Frames:
        now, track = -self._step, self._track
        start = float((track.start_time or 0) * (track.time_base or 0))
        with self._container:
            for frame in self._decoded():
                if frame.width * frame.height > MAX_MEGAPIXELS * 1_000_000:
                    raise UnusableFileError(f"its frames have more than {MAX_MEGAPIXELS} megapixels")
                stamp = now if frame.time is None else frame.time - start
                now = stamp if stamp > now else now + self._step
                yield Frame(now, _upright(frame))
            if self._is_cut_short(now + self._step):
                raise UnusableFileError(f"the video is cut short or damaged after {max(0, now):.1f} seconds")

    def _decoded(self) -> Iterator["VideoFrame"]:
        import av

        try:
            for packet in self._container.demux():
                if packet.pts is not None and packet.time_base:
                    end = float((packet.pts + (packet.duration or 0)) * packet.time_base)
                    self._ends[packet.stream_index] = max(self._ends[packet.stream_index], end)
                if packet.stream is self._track:
                    self._packets += bool(packet.size)
                    yield from _pictures_in(packet)
        except (av.FFmpegError, IndexError):  # IndexError: a track that turns up in the middle
            return

    def _is_cut_short(self, seconds: float) -> bool:
        """Tell whether the file, read to its end after so many seconds of pictures, holds less than it promises."""
        track, kind = self._track, self._container.format.name
        if "matroska" in kind:
            # Only the whole file has a length, and the sound may well go on after the last picture.
            length = (self._container.duration or 0) / MICROSECONDS
            return max(self._ends.values(), default=0) < length - MISSING_OF_ANY_TRACK_SECONDS
        if "mp4" in kind:
            # A phone trims with an edit list: the frames that it hides are still counted, but take no time.
            seconds, length = self._ends[track.index], float((track.duration or 0) * (track.time_base or 0))
        else:
            length = track.frames * self._step
        return self._packets < track.frames and seconds < length - MISSING_SECONDS


def video_frames(path: Path) -> Frames:
    """Checks the file at once; the frames follow by the video's own clock."""
    import av

    check_file(path)
    try:
        # A playlist could otherwise send FFmpeg out to the network.
        container = _open(str(path.resolve()), options={"protocol_whitelist": "file"})
    except av.FFmpegError:
        raise UnusableFileError(NO_VIDEO) from None
    # FFmpeg will draw a text file as a terminal's screen, and show a photo as a one-frame video.
    if not container.streams.video or container.format.name == "tty":
        container.close()
        raise UnusableFileError(NO_VIDEO)
    frames = _Video(container).frames()
    if len(first := list(islice(frames, 2))) < 2:
        raise UnusableFileError(NO_VIDEO)
    return (frame for frame in chain(first, frames))


def stream_shots(url: str, timeout: float) -> Shots:
    """By the stream's own clock, which a stall does not disturb."""
    import av

    offset = float("inf")

    def when(stamp: float | None) -> float:
        nonlocal offset
        now = time.monotonic()
        if stamp is None:
            return now
        offset = offset if abs(now - stamp - offset) < JUMP_SECONDS else now - stamp
        return stamp + offset

    options = {"rtsp_flags": "prefer_tcp", "analyzeduration": str(MICROSECONDS // 2), "tls_verify": "0"}
    try:
        with _open(url, options=options, timeout=timeout) as container:
            if not container.streams.video:
                raise CameraError(Condition.NO_STREAM)
            track = container.streams.video[0]
            track.codec_context.thread_count = 1  # each further thread would hold a frame back
            for packet in container.demux(track):
                if track.codec_context.name == "mjpeg":
                    stamp = None if packet.pts is None else float(packet.pts * (packet.time_base or 0))
                    yield encoded_shot(when(stamp), bytes(packet))
                    continue
                # These frames depend on each other, so only turning them into colour can be put off.
                for frame in _pictures_in(packet):
                    weight = sum(plane.buffer_size for plane in frame.planes)
                    yield Shot(when(frame.time), partial(_upright, frame), weight)
    except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
        raise CameraError(Condition.WRONG_PASSWORD) from None
    except (av.InvalidDataError, av.HTTPError, av.HTTPClientError):
        raise CameraError(Condition.NO_STREAM) from None
    except av.FFmpegError:
        raise CameraError(Condition.UNREACHABLE) from None
