"""A film as a live MJPEG stream on loopback."""

import socket
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

RATE = 30


@dataclass(frozen=True)
class Stall:
    at: float
    seconds: float
    kind: str
    """ "held" frames come in a rush, "dropped" ones never do, and a "frozen" server reads none."""

    def covers(self, time: float) -> bool:
        return self.at <= time < self.at + self.seconds


class Stream:
    """It shows the first frame until `play`. Like a camera, it drops what it could not send in time."""

    def __init__(self, jpegs: Sequence[bytes], stalls: Sequence[Stall] = ()) -> None:
        self._jpegs, self._stalls, self.began = jpegs, stalls, float("inf")
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        threading.Thread(target=self._serve, daemon=True).start()

    def play(self) -> None:
        self.began = time.time()

    def _serve(self) -> None:
        while True:
            with suppress(OSError), self._listener.accept()[0] as connection:
                connection.recv(4096)
                connection.sendall(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=f\r\n\r\n")
                self._send(connection)

    def _send(self, connection: socket.socket) -> None:
        held: list[bytes] = []
        while True:
            time.sleep(1 / RATE - time.time() % (1 / RATE))
            now = max(0.0, time.time() - self.began)
            jpeg = self._jpegs[min(int(now * RATE), len(self._jpegs) - 1)]
            kinds = {stall.kind for stall in self._stalls if stall.covers(now)}
            held += [] if "dropped" in kinds else [jpeg]
            while held and not kinds & {"held", "dropped"}:
                jpeg = held.pop(0)
                connection.sendall(b"--f\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg) + jpeg)
                connection.sendall(b"\r\n")
