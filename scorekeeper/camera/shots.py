"""Pictures as a live camera hands them over. They are decoded only if they come to be looked at."""

import re
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from ..picture import Picture

START, END = b"\xff\xd8\xff", b"\xff\xd9"
START_OF_SCAN, START_OF_IMAGE, END_OF_IMAGE, FILLER = 0xDA, 0xD8, 0xD9, 0xFF
LARGEST_JPEG = 16_000_000
GLIMPSED_EVERY = 8  # pixels
# Within a scan, 0xFF is followed by a stuffed zero or a restart marker. Anything else ends the scan.
_END_OF_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_READS = {1: cv2.IMREAD_COLOR, GLIMPSED_EVERY: cv2.IMREAD_REDUCED_COLOR_8}


@dataclass(frozen=True)
class Shot:
    time: float
    """Seconds by the camera's clock, when it was taken."""
    decode: Callable[[int], Picture | None]
    """Takes the factor to shrink it by: 1, or 8 for a glimpse. Gives None if it is damaged."""
    weight: int
    """The bytes that it holds."""
    cut: bool = False


Shots = Generator[Shot, None, None]
Device = Callable[[], Shots]


def _decoded(encoded: bytes, shrink: int) -> Picture | None:
    try:
        return cv2.imdecode(np.frombuffer(encoded, np.uint8), _READS[shrink])
    except cv2.error:
        return None


def encoded_shot(time: float, encoded: bytes) -> Shot:
    return Shot(time, partial(_decoded, encoded), len(encoded))


def plain_shot(time: float, picture: Picture) -> Shot:
    return Shot(time, lambda shrink: picture[::shrink, ::shrink], picture.nbytes)


class JpegFinder:
    """Picks the whole JPEGs out of a stream of bytes, whatever stands between them."""

    def __init__(self) -> None:
        self._bytes = bytearray()
        self._at, self._is_in_scan = 0, False

    def feed(self, more: bytes) -> list[bytes]:
        self._bytes += more
        found = []
        while self._has_a_start() and (is_whole := self._walk()) is not None:
            if is_whole:
                found.append(bytes(self._bytes[: self._at]))
            self._pass(self._at if is_whole else len(START))
        if len(self._bytes) > LARGEST_JPEG:
            self._pass(len(self._bytes))
        return found

    def _pass(self, count: int) -> None:
        del self._bytes[:count]
        self._at, self._is_in_scan = 0, False

    def _has_a_start(self) -> bool:
        if not self._at:
            start = self._bytes.find(START)
            self._pass(start if start >= 0 else max(0, len(self._bytes) - len(START)))
            self._at = 2 if start >= 0 else 0
        return bool(self._at)

    def _walk(self) -> bool | None:
        """From segment to segment, since one may hold a thumbnail. False if it is damaged, None if more must come."""
        held = self._bytes
        while True:
            if self._is_in_scan:
                if not (marker := _END_OF_SCAN.search(held, self._at)):
                    self._at = max(self._at, len(held) - 1)
                    return None
                self._at, self._is_in_scan = marker.start(), False
            if len(held) < self._at + 2:
                return None
            kind = held[self._at + 1]
            if held[self._at] != FILLER or kind == START_OF_IMAGE:
                return False
            if kind == END_OF_IMAGE:
                self._at += len(END)
                return True
            if kind == FILLER:
                self._at += 1
            elif len(held) < self._at + 4:
                return None
            else:
                self._at += 2 + int.from_bytes(held[self._at + 2 : self._at + 4])
                self._is_in_scan = kind == START_OF_SCAN


def is_whole_jpeg(encoded: bytes) -> bool:
    """A decoder would fill the rest of a JPEG that is cut short with grey."""
    return encoded.startswith(START) and bool(JpegFinder().feed(encoded))
