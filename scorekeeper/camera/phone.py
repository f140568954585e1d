"""A browser as the camera: it posts JPEGs, each with the time at which it was taken."""

import io
import threading
import time

from PIL import Image

from ..errors import N_, ScorekeeperError
from .feed import SILENT_SECONDS, Feed
from .protocol import Condition
from .shots import GLIMPSED_EVERY, encoded_shot, is_whole_jpeg

MOST_BYTES, SHORTEST_SIDE, LONGEST_SIDE = 2_000_000, 64, 4096
MOST_A_SECOND, MOST_IN_A_RUSH, SHORTEST_STEP_SECONDS = 60, 90, 0.01
LATE_SECONDS = 2.0  # a frame that is older than the last by more than this comes from a clock that began anew
AHEAD_SECONDS, RESTART_SECONDS = 10.0, 1.0
SAME_VIEW_SECONDS = 60.0

NO_JPEG = N_("That frame is no JPEG, or it is damaged.")
WRONG_SIZE = N_("A frame must be from %(least)s to %(most)s pixels each way.")


class NotTheCameraError(ScorekeeperError):
    status = 409

    def __init__(self) -> None:
        super().__init__(N_("Another camera is watching the table."))


class TooOftenError(ScorekeeperError):
    status = 429

    def __init__(self) -> None:
        super().__init__(N_("Frames must come in order, and at most %(most)s a second."), most=MOST_A_SECOND)


def check_frame(jpeg: bytes) -> None:
    if not is_whole_jpeg(jpeg):
        raise ScorekeeperError(NO_JPEG)
    try:
        size = Image.open(io.BytesIO(jpeg), formats=["JPEG"]).size
    except Image.DecompressionBombError:
        size = (0, 0)
    except (OSError, ValueError, SyntaxError):
        raise ScorekeeperError(NO_JPEG) from None
    if not SHORTEST_SIDE <= min(size) <= max(size) <= LONGEST_SIDE:
        raise ScorekeeperError(WRONG_SIZE, least=SHORTEST_SIDE, most=LONGEST_SIDE)
    if encoded_shot(0, jpeg).decode(GLIMPSED_EVERY) is None:
        raise ScorekeeperError(NO_JPEG)


class PhoneCamera(Feed):
    when_silent = Condition.PHONE_LOST

    def __init__(self) -> None:
        super().__init__(Condition.NO_PHONE)
        self._mutex = threading.RLock()
        self._sender: str | None = None
        self._claimed = self._asked = float("-inf")
        self._allowance = float(MOST_IN_A_RUSH)
        self._sent_at: float | None = None
        self._time = 0.0

    def is_free_for(self, sender: str) -> bool:
        return sender == self._sender or time.monotonic() - max(self._heard, self._claimed) > SILENT_SECONDS

    def give_to(self, sender: str) -> None:
        with self._mutex:
            if sender != self._sender:
                self._sender, self._sent_at = sender, None
                self._start_afresh()
            self._claimed = time.monotonic()

    def admit(self, sender: str) -> None:
        """What can be refused before the frame is read."""
        with self._mutex:
            if not self.is_free_for(sender):
                raise NotTheCameraError
            now = time.monotonic()
            self._allowance = min(MOST_IN_A_RUSH, self._allowance + (now - self._asked) * MOST_A_SECOND)
            self._asked = now
            if self._allowance < 1:
                raise TooOftenError
            self._allowance -= 1

    def receive(self, sender: str, jpeg: bytes, sent_at: float) -> None:
        """`sent_at` is in seconds, by any steady clock of the sender's."""
        check_frame(jpeg)
        with self._mutex:
            if not self.is_free_for(sender):
                raise NotTheCameraError
            self.give_to(sender)
            silence = time.monotonic() - self._heard
            if silence > SAME_VIEW_SECONDS:
                self._start_afresh()
            self._time += self._step_to(sent_at, min(silence, SAME_VIEW_SECONDS))
            self._sent_at = sent_at
            # The sender has let its camera settle.
            self._take_in(encoded_shot(self._time, jpeg), warm_up_seconds=0)

    def close(self) -> None:
        """The phone learns of it when its next frame is refused. It may be chosen again."""
        with self._mutex:
            self.backlog.clear()
            self._condition = Condition.NO_PHONE
            self._start_afresh()

    def _step_to(self, sent_at: float, silence: float) -> float:
        step = float("-inf") if self._sent_at is None else sent_at - self._sent_at
        if -LATE_SECONDS < step < SHORTEST_STEP_SECONDS and silence < SILENT_SECONDS:
            raise TooOftenError
        return step if 0 < step < silence + AHEAD_SECONDS else max(silence, RESTART_SECONDS)
