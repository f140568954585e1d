"""A live device, read without pause so that no stale frame waits, and opened again whenever it fails."""

import threading
import time
from contextlib import closing

import cv2
import numpy as np

from ..picture import Frame
from .devices import Device
from .protocol import CameraError, Condition

RETRY_SECONDS = 1.5
SILENT_SECONDS = 3.0
SAME_PICTURE_SECONDS = 8.0
BLACK_BELOW = 14
WARM_UP_SECONDS = 1.0


class LiveCamera:
    recorded = False

    def __init__(self, device: Device) -> None:
        self._device, self._condition = device, Condition.STARTING
        self._newest: Frame | None = None
        self._arrived, self._closed = threading.Condition(), threading.Event()
        self._heard = self._changed = time.monotonic()
        self._sample = np.zeros(0)
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    @property
    def condition(self) -> Condition:
        silent = time.monotonic() - self._heard > SILENT_SECONDS
        return Condition.FROZEN if silent and self._condition is Condition.OK else self._condition

    def next_frame(self, timeout: float) -> Frame | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest is not None, timeout)
            frame, self._newest = self._newest, None
        return frame

    def close(self) -> None:
        self._closed.set()
        self._thread.join(1)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._drain()
            except CameraError as error:
                was_lost = self._condition is Condition.UNPLUGGED and error.condition is Condition.MISSING
                self._condition = self._condition if was_lost else error.condition
            except (cv2.error, OSError):
                self._condition = Condition.UNPLUGGED
            if self._condition is not Condition.FROZEN:
                self._closed.wait(RETRY_SECONDS)

    def _drain(self) -> None:
        opened, warm_at = time.monotonic(), None
        with closing(self._device()) as pictures:
            for picture in pictures:
                if self._closed.is_set():
                    return
                self._heard = now = time.monotonic()
                sample = picture[::8, ::8, 1].copy()
                if not np.array_equal(sample, self._sample):
                    self._sample, self._changed = sample, now
                frozen = now - self._changed > SAME_PICTURE_SECONDS
                black = sample.max() < BLACK_BELOW
                self._condition = Condition.BLACK if black else Condition.FROZEN if frozen else Condition.OK
                # Dice that fade in as the exposure settles were there already, and may have been tapped in meanwhile.
                warm_at = now + WARM_UP_SECONDS if warm_at is None or black else warm_at
                with self._arrived:
                    unseen_cut = self._newest is not None and self._newest.cut
                    self._newest = Frame(now, picture, cut=now < warm_at or unseen_cut)
                    self._arrived.notify()
                if self._condition is Condition.FROZEN and now - opened > SAME_PICTURE_SECONDS:
                    return
