"""A film as a live MJPEG stream on loopback."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tests.camera.streams import Mjpeg, Phone

RATE = 30


@dataclass(frozen=True)
class Stall:
    at: float
    seconds: float
    kind: str
    """ "held" frames come in a rush, "dropped" ones never do, and a "frozen" server reads none."""

    def covers(self, time: float) -> bool:
        return self.at <= time < self.at + self.seconds


class Stream(Phone):
    """It shows the first frame until `play`. Like a camera, it drops what it could not send in time."""

    def __init__(self, jpegs: Sequence[bytes], stalls: Sequence[Stall] = ()) -> None:
        self._jpegs, self._stalls, self.began = jpegs, stalls, float("inf")
        super().__init__(Mjpeg)
        self.url = f"http://{self.login}@127.0.0.1:{self.port}/"

    def play(self) -> None:
        """It begins on a frame's tick, so that each frame is sent at its own time."""
        self.began = math.ceil(time.time() * RATE) / RATE

    def jpegs(self) -> Iterator[bytes]:
        held: list[bytes] = []
        while True:
            time.sleep(1 / RATE - time.time() % (1 / RATE))
            now = max(0.0, time.time() - self.began)
            jpeg = self._jpegs[min(int(now * RATE), len(self._jpegs) - 1)]
            kinds = {stall.kind for stall in self._stalls if stall.covers(now)}
            held += [] if "dropped" in kinds else [jpeg]
            while held and not kinds & {"held", "dropped"}:
                yield held.pop(0)
