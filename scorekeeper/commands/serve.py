"""scorekeeper serve and scorekeeper demo"""

import logging
import signal
import socket
import tempfile
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

import cv2
import platformdirs

from ..assets import DEMO_FOOTAGE, DEMO_RECORD
from ..errors import ScorekeeperError
from ..records import Record, open_record
from ..server import create_app, network
from ..server.certificate import certificate_in
from ..server.keys import Keys
from ..server.listening import listen, wsgi_server
from ..server.secure import SecureServer
from ..store import Database
from ..table import Lookout, Table
from .welcome import Welcome, is_on_a_desktop, open_browser

log = logging.getLogger(__name__)


def default_data() -> Path:
    return platformdirs.user_data_path("scorekeeper", appauthor=False)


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


def serve(
    source: str | None,
    host: str,
    port: int,
    data: Path | None,
    is_open: bool,
    new_key: bool,
    game: Record | None = None,
    https_port: int | None = None,
    no_browser: bool = False,
) -> None:
    # The pictures are small, and OpenCV's spinning workers would take the core that answers the tablets.
    cv2.setNumThreads(1)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        secure_listener = _secure_listener(host, port, https_port)
        database = stack.enter_context(closing(Database(data or default_data())))
        table, keys = Table(database), Keys(database, is_open)
        lookout = Lookout(table, source)
        stack.callback(lookout.stop)
        if new_key:
            keys.change()
        if game:
            table.start(game)
        certificate = _certificate(database.path.parent, host)
        doors = network.Doors(
            host, listener.getsockname()[1], secure_listener.getsockname()[1] if certificate else None
        )
        app = create_app(table, lookout, keys, [doors.own], network.host_names(host), doors)
        server = wsgi_server(app, listener)

        def stop(*_: object) -> None:
            # From another thread, since this one may have been interrupted while holding the broadcast's lock.
            threading.Thread(target=table.broadcast.hang_up, daemon=True).start()
            raise KeyboardInterrupt

        with suppress(KeyboardInterrupt):
            for ending in (signal.SIGINT, signal.SIGTERM):
                signal.signal(ending, stop)
            lookout.start()
            if certificate:
                SecureServer(app, secure_listener, certificate).run_beside()
            stack.enter_context(closing(Welcome(doors, keys, lookout))).start()
            if is_on_a_desktop() and not no_browser:
                open_browser(doors.own)
            server.run()


def demo(data: Path | None, **options: Any) -> None:
    """Without --data nothing is kept, so the demo stays out of the real history."""
    with tempfile.TemporaryDirectory(prefix="scorekeeper-demo-") as scratch:
        serve(str(DEMO_FOOTAGE), data=data or Path(scratch), game=open_record(DEMO_RECORD), **options)
