"""scorekeeper serve and scorekeeper demo"""

import logging
import signal
import socket
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import cv2

from ..assets import DEMO_FOOTAGE, DEMO_RECORD
from ..camera import idle
from ..errors import ScorekeeperError
from ..live import CameraLoop
from ..records import Record, open_record
from ..server import create_app, network
from ..server.certificate import certificate_in
from ..server.keys import Keys
from ..server.listening import WebServer, listen
from ..store import Database
from ..store.database import default_data
from ..table import Table
from .welcome import Welcome, is_on_a_desktop, open_browser

ENDINGS = (signal.SIGINT, signal.SIGTERM)
IDLE_SECONDS = 0.25  # On a Mac, Ctrl-C is noticed only this often.

log = logging.getLogger(__name__)


def _secure_listener(host: str, port: int, https_port: int | None) -> socket.socket:
    """Unless one is asked for, the port after the plain one, or any that is free."""
    if https_port is not None:
        return listen(host, https_port, "--https-port")
    with suppress(ScorekeeperError, OverflowError):
        return listen(host, port and port + 1)
    return listen(host, 0)


def _certificate(folder: Path, host: str) -> Path | None:
    """A full disk must not stop a game by tapping."""
    try:
        return certificate_in(folder, ["localhost", network.LOCAL_NAME, *network.reachable_at(host)])
    except OSError as error:
        log.warning("A phone cannot be the camera, since no certificate could be saved (%s).", error.strerror)
        return None


@contextmanager
def serving(
    source: str | None,
    host: str,
    port: int,
    data: Path | None,
    is_open: bool = False,
    new_key: bool = False,
    game: Record | None = None,
    https_port: int | None = None,
    rotate: int | None = None,
) -> Iterator[tuple[network.Ports, Keys, CameraLoop]]:
    """Watch the table and serve the dashboard, each on threads of its own, for the length of a `with`."""
    # The pictures are small, and OpenCV's spinning workers would take the core that answers the tablets.
    cv2.setNumThreads(1)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        secure_listener = stack.enter_context(_secure_listener(host, port, https_port))
        database = stack.enter_context(closing(Database(data or default_data())))
        table, keys = Table(database), Keys(database, is_open)
        camera_loop = CameraLoop(table, source)
        stack.callback(camera_loop.stop)
        if rotate not in (None, camera_loop.settings.rotate):
            camera_loop.change(rotate=rotate)
        if new_key:
            keys.change()
        if game:
            table.start(game)
        certificate = _certificate(database.path.parent, host)
        secure_port = secure_listener.getsockname()[1] if certificate else None
        ports = network.Ports(host, listener.getsockname()[1], secure_port)
        app = create_app(table, camera_loop, keys, ports)
        camera_loop.start()
        stack.enter_context(WebServer(app, listener))
        if certificate:
            stack.enter_context(WebServer(app, secure_listener, certificate))
        stack.callback(table.broadcast.hang_up)
        yield ports, keys, camera_loop


def _stop(*_: object) -> None:
    """Stop in good order. A second Ctrl-C ends it at once, which loses nothing that was acknowledged."""
    for ending in ENDINGS:
        signal.signal(ending, signal.SIG_DFL)
    raise KeyboardInterrupt


def serve(no_browser: bool = False, **options: Any) -> None:
    for ending in ENDINGS:
        signal.signal(ending, _stop)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        ports, keys, camera_loop = stack.enter_context(serving(**options))
        stack.enter_context(closing(Welcome(ports, keys, camera_loop))).start()
        if is_on_a_desktop() and not no_browser:
            open_browser(ports.own)
        while True:
            idle(IDLE_SECONDS)


def demo(data: Path | None, **options: Any) -> None:
    """Without --data nothing is kept, so the demo stays out of the real history."""
    with tempfile.TemporaryDirectory(prefix="scorekeeper-demo-") as scratch:
        serve(source=str(DEMO_FOOTAGE), data=data or Path(scratch), game=open_record(DEMO_RECORD), **options)
