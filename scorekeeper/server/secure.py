"""The same application over HTTPS, which a phone's browser needs before it gives a page the camera."""

import logging
import socket
import threading
from pathlib import Path
from typing import Any

from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from ..table.broadcast import MOST_LISTENERS
from .listening import LARGEST_BODY_HEARD_OUT, LARGEST_HEADER, SPARE_THREADS

TIMEOUT_SECONDS = 10

log = logging.getLogger(__name__)


class _LateHandshake(BuiltinSSLAdapter):
    """Cheroot shakes hands on the thread that accepts, where one phone that is locked midway holds up all others."""

    def wrap(self, sock: socket.socket) -> tuple[Any, dict[str, str]]:
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class SecureServer(wsgi.Server):
    max_request_header_size, max_request_body_size = LARGEST_HEADER, LARGEST_BODY_HEARD_OUT
    keep_alive_conn_limit = MOST_LISTENERS

    def __init__(self, app: Flask, listener: socket.socket, certificate: Path) -> None:
        threads = MOST_LISTENERS + SPARE_THREADS
        super().__init__(listener.getsockname()[:2], app, threads, "scorekeeper", request_queue_size=threads)
        self.timeout, self.ssl_adapter = TIMEOUT_SECONDS, _LateHandshake(str(certificate), str(certificate))
        self._listener = listener
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def bind(self, *_: Any, **__: Any) -> socket.socket:
        self.socket = self._listener
        return self._listener

    def error_log(self, msg: str = "", *_: Any, **__: Any) -> None:
        """Every browser hangs up once, on seeing the certificate."""
        log.debug("%s", msg)

    def run_beside(self) -> None:
        """Its threads are daemons like the one that starts them, so that no open stream delays the end."""
        threading.Thread(target=self.start, name="https", daemon=True).start()
