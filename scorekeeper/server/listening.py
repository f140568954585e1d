"""The socket and the production WSGI server on it."""

import errno
import json
import logging
import os
import socket
import sys
from typing import Any

from flask import Flask
from waitress import create_server
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

from ..errors import ScorekeeperError
from ..table.broadcast import MOST_LISTENERS

SPARE_THREADS = 10
VANISHED_MS = 15_000
# Up to here a body is taken in so that its sender can read the refusal; past it the connection is cut.
LARGEST_BODY_HEARD_OUT = 16_000_000
LARGEST_HEADER = 32_768


class _JsonError(ErrorTask):
    """Waitress's own refusals, in the same form as ours."""

    def execute(self) -> None:
        error = self.request.error
        self.status = "400 Bad Request" if error.code == 501 else f"{error.code} {error.reason}"
        body = json.dumps({"error": f"{error.reason}."}).encode()
        self.response_headers.append(("Content-Type", "application/json"))
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonError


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
    if sys.platform == "linux":
        # Connections inherit this: an unanswered heartbeat ends the stream in seconds, not a quarter of an hour.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_MS)
    return listener


def wsgi_server(app: Flask, listener: socket.socket) -> Any:
    logging.getLogger("waitress").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=MOST_LISTENERS + SPARE_THREADS,
        connection_limit=400,
        channel_timeout=20,
        cleanup_interval=5,
        channel_request_lookahead=1,  # lets a stream learn that its device has hung up
        asyncore_use_poll=True,
        max_request_body_size=LARGEST_BODY_HEARD_OUT,
        max_request_header_size=LARGEST_HEADER,
        outbuf_high_watermark=1_000_000,
        clear_untrusted_proxy_headers=False,  # the guard looks for them
        log_socket_errors=False,
        ident="scorekeeper",
    )
    server.channel_class = _Channel
    return server
