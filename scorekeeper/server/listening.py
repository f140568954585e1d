"""The web server, for plain HTTP and for the HTTPS that a phone's browser needs before it gives a page the camera."""

import errno
import json
import logging
import os
import selectors
import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from cheroot import server, wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from ..errors import ScorekeeperError
from ..table.broadcast import MOST_LISTENERS

HAS_HUNG_UP = "scorekeeper.has_hung_up"
"""The key in a request's environment of a function that tells whether its device has gone."""
THREADS = MOST_LISTENERS + 16  # Each event stream holds one.
LARGEST_HEADER, LARGEST_BODY, READ_SIZE = 32_768, 16_000_000, 65_536
VANISHED_MS = 15_000
LINGER_SECONDS, LINGER_SILENCE_SECONDS = 10, 1
WINDOWS_POLL_SECONDS = 0.005

log = logging.getLogger(__name__)


def listen(host: str, port: int, flag: str = "--port") -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise ScorekeeperError(
                f"Port {port} is already in use: stop what uses it, or choose another with {flag}."
            ) from None
        cause = os.strerror(code) if code and code > 0 else "no such host"
        raise ScorekeeperError(f"Scorekeeper cannot listen on {host}, port {port} ({cause}).") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        # Connections inherit this: an unanswered heartbeat ends the stream in seconds, not a quarter of an hour.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_MS)
    return listener


class _Request(server.HTTPRequest):
    status: Any  # Cheroot declares text, and keeps bytes.

    def respond(self) -> None:
        if int(self.inheaders.get(b"Content-Length", 0)) < 0:
            return self.simple_response("400 Bad Request", "Malformed Content-Length Header.")
        self.close_connection = self.close_connection or self.chunked_read
        super().respond()
        if self.status.startswith(b"413") or self.chunked_read:
            self._linger()

    def simple_response(self, status: str, msg: str = "") -> None:
        """Send one of Cheroot's own refusals in the same form as ours."""
        body = json.dumps({"error": msg or status}).encode()
        self.status = b"400 Bad Request" if status.startswith(("501", "505")) else status.encode()
        self.outheaders = [(b"Content-Type", b"application/json"), (b"Content-Length", b"%d" % len(body))]
        self.close_connection = True
        with suppress(OSError):
            self.ensure_headers_sent()
            self.write(body)
            self._linger()

    def _linger(self) -> None:
        """Drop the rest of the body, since a sender that is cut off in the middle of it never reads the answer."""
        deadline = time.monotonic() + LINGER_SECONDS
        self.conn.socket.settimeout(LINGER_SILENCE_SECONDS)
        with suppress(OSError):
            while time.monotonic() < deadline and self.conn.socket.recv(READ_SIZE):
                pass


class _Connection(server.HTTPConnection):
    RequestHandlerClass = _Request

    def has_hung_up(self) -> bool:
        """A device sends nothing after asking for a stream, so anything to read is the connection's end."""
        with selectors.DefaultSelector() as selector:
            selector.register(self.socket, selectors.EVENT_READ)
            return bool(selector.select(0))


class _Gateway(wsgi.Gateway_10):
    def get_environ(self) -> Any:
        return super().get_environ() | {HAS_HUNG_UP: self.req.conn.has_hung_up}


class _LateHandshake(BuiltinSSLAdapter):
    """Cheroot shakes hands on the thread that accepts, where one phone that is locked midway holds up all others."""

    def wrap(self, sock: socket.socket) -> tuple[Any, dict[str, str]]:
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class WebServer(wsgi.Server):
    """Serves the application on one port for the length of a `with`. With a certificate it speaks HTTPS."""

    ConnectionClass = _Connection
    max_request_header_size, max_request_body_size = LARGEST_HEADER, LARGEST_BODY
    keep_alive_conn_limit = 4 * MOST_LISTENERS

    def __init__(self, app: Flask, listener: socket.socket, certificate: Path | None = None) -> None:
        address = listener.getsockname()[:2]
        super().__init__(address, app, THREADS, "scorekeeper", request_queue_size=socket.SOMAXCONN, shutdown_timeout=1)
        self.gateway, self._listener = _Gateway, listener
        if certificate:
            self.ssl_adapter = _LateHandshake(str(certificate), str(certificate))
        if sys.platform == "win32":
            # There a kept connection's next request is noticed only at the next poll, which limits a phone's frames.
            self.expiration_interval = WINDOWS_POLL_SECONDS

    def __enter__(self) -> Self:
        # The workers are daemons like the thread that makes them, so they cannot keep a stopped program alive.
        preparing = threading.Thread(target=self.prepare, daemon=True)
        preparing.start()
        preparing.join()
        threading.Thread(target=self.serve, name="web server", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def bind(self, *_: Any, **__: Any) -> socket.socket:
        self.socket = self._listener
        return self._listener

    def process_conn(self, conn: server.HTTPConnection) -> None:
        """Give a new connection a thread only once it speaks, since browsers open some that they never use."""
        if conn.last_used is None:
            self.put_conn(conn)
        else:
            super().process_conn(conn)

    def error_log(self, msg: str = "", *_: Any, **__: Any) -> None:
        """Keep quiet about broken connections: every browser hangs up once, on seeing the certificate."""
        log.debug("%s", msg)
