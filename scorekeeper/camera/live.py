"""A live device, read without pause on a thread of its own, and opened again whenever it fails."""

import logging
import threading
import time
from contextlib import closing

import cv2

from .feed import Feed
from .protocol import CameraError, Condition
from .shots import Device

RETRY_SECONDS = 1.5
SAME_PICTURE_SECONDS = 8.0
SAME_VIEW_SECONDS = 15.0  # a stream that is back within this has only lost frames

log = logging.getLogger(__name__)


class LiveCamera(Feed):
    def __init__(self, device: Device, is_stream: bool = False) -> None:
        """A sensor's noise changes every picture, but a stream's encoder may repeat one."""
        super().__init__(Condition.STARTING)
        self._device, self._is_stream, self._closed = device, is_stream, threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(1)

    def _run(self) -> None:
        told: type[Exception] | None = None
        while not self._closed.is_set():
            opened = time.monotonic()
            try:
                self._drain(opened)
            except CameraError as error:
                was_lost = self._condition is Condition.UNPLUGGED and error.condition is Condition.MISSING
                self._condition = self._condition if was_lost else error.condition
            except (cv2.error, OSError):
                self._condition = Condition.UNREACHABLE if self._is_stream else Condition.UNPLUGGED
            except Exception as error:  # a driver may raise anything, and the camera must still come back
                if type(error) is not told:
                    # A stream's error may quote its address, with the password in it.
                    log.error("The camera failed: %s", type(error).__name__ if self._is_stream else repr(error))
                told, self._condition = type(error), Condition.FAILED
            self._closed.wait(opened + RETRY_SECONDS - time.monotonic())

    def _drain(self, opened: float) -> None:
        if not self._is_stream or opened - self._heard > SAME_VIEW_SECONDS:
            self._start_afresh()
        with closing(self._device()) as shots:
            for shot in shots:
                if self._closed.is_set():
                    return
                if shot.cut:
                    self._start_afresh()
                self._take_in(shot)
                is_stuck = not self._is_stream and self._glanced - self._changed > SAME_PICTURE_SECONDS
                if is_stuck and self._condition is Condition.OK:
                    self._condition = Condition.FROZEN
                if self._condition is Condition.FROZEN and self._heard - opened > SAME_PICTURE_SECONDS:
                    return
