"""The web server itself, on both of its ports."""

import http.client
import json
import selectors
import socket
import ssl
import sys
from contextlib import ExitStack, closing

import pytest
from cheroot import connections

from scorekeeper.camera.phone import MOST_A_SECOND
from scorekeeper.server.certificate import certificate_in
from scorekeeper.server.listening import LARGEST_BODY, THREADS, WebServer, listen

from ..running import FRENCH, eventually


@pytest.fixture(params=["http", "https"])
def connect(request, app, tmp_path):
    certificate = certificate_in(tmp_path, ["127.0.0.1"]) if request.param == "https" else None
    with ExitStack() as stack:
        address = stack.enter_context(WebServer(app, listen("127.0.0.1", 0), certificate)).bind_addr

        def connection():
            if not certificate:
                return stack.enter_context(closing(http.client.HTTPConnection(*address, timeout=5)))
            trust = ssl.create_default_context(cafile=certificate)
            trust.verify_flags = ssl.VERIFY_DEFAULT
            return stack.enter_context(closing(http.client.HTTPSConnection(*address, timeout=5, context=trust)))

        yield connection


def post(connection, body, **headers):
    connection.request("POST", "/api/games", body, headers)
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def test_a_body_past_the_limit_is_answered_413_however_it_is_sent(connect):
    too_large = (413, {"error": "That is larger than the limit of 256 kB."})
    record = json.dumps(FRENCH).encode()
    assert post(connect(), record.ljust(256_000))[0] == 201
    assert post(connect(), iter([record, b" "]))[0] == 201
    for size in (256_001, 10_000_000):
        assert post(connect(), record.ljust(size)) == too_large
        assert post(connect(), iter([record, *[b" " * 1000] * (size // 1000)])) == too_large
    status, answer = post(connect(), bytes(LARGEST_BODY + 1))
    assert (status, list(answer)) == (413, ["error"])


@pytest.mark.parametrize("headers", [{"Content-Length": "-1"}, {"Content-Length": "x"}, {"Transfer-Encoding": "zip"}])
def test_a_malformed_request_is_refused_in_json(connect, headers):
    status, answer = post(connect(), None, **headers)
    assert (status, list(answer)) == (400, ["error"])


def test_a_stream_ends_when_its_device_hangs_up_though_nothing_is_sent(connect, table, monkeypatch):
    monkeypatch.setattr("scorekeeper.table.broadcast.HEARTBEAT_SECONDS", 600)
    device = connect()
    device.request("GET", "/api/events")
    with device.getresponse() as stream:
        assert (stream.readline(), table.broadcast.listeners) == (b": no game\n", 1)
    device.close()
    eventually(lambda: not table.broadcast.listeners)


def test_connections_that_say_nothing_hold_up_nobody(connect):
    device = connect()
    with ExitStack() as silent:
        for _ in range(THREADS + 1):
            silent.enter_context(socket.create_connection((device.host, device.port)))
        assert post(device, json.dumps(FRENCH))[0] == 201


def test_on_windows_a_kept_connection_is_looked_at_more_often_than_frames_may_come(app, monkeypatch):
    waits = []

    class WindowsSelector(selectors.SelectSelector):
        def select(self, timeout=None):
            waits.append(timeout)
            return super().select(timeout)

    listener = listen("127.0.0.1", 0)
    monkeypatch.setattr(connections, "IS_WINDOWS", True)
    monkeypatch.setattr(selectors, "DefaultSelector", WindowsSelector)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        server = WebServer(app, listener)
    with server:
        assert max(eventually(lambda: waits)) < 1 / MOST_A_SECOND
