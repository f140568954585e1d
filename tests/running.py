"""Running the real command and talking to it."""

import http.client
import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from .forked import Forked

ROOT = Path(__file__).parents[1]
COMMAND = (sys.executable, "-m", "scorekeeper")
SERVE = (*COMMAND, "serve")
FRENCH = {"rules": "french", "players": ["A", "B"]}
EXAMPLE = FRENCH | {"format": 1, "house_rules": {}, "moves": ["6", "3", "652", "421", "stand", "544", "654"]}


def run(*arguments, seconds=120, prepare=None):
    with tempfile.NamedTemporaryFile("w+") as stdout, tempfile.NamedTemporaryFile("w+") as stderr:
        process = Forked(list(map(str, arguments)), stdout, stderr, prepare)
        try:
            return subprocess.CompletedProcess(arguments, process.wait(seconds), stdout.read(), stderr.read())
        finally:
            process.kill()


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def undated(record):
    return {name: value for name, value in record.items() if name != "started"}


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result


class Server:
    """A `command` that is a word, "serve" or "demo", is forked. A whole command line is started as a user would."""

    def __init__(self, data, *arguments, source="none", port=0, command=SERVE, opens_browser=False, **options):
        flags = ["--host", "127.0.0.1", "--port", port, "--data", data, *["--no-browser"] * (not opens_browser)]
        flags = list(map(str, [*flags, *(["--source", source] if source else []), *arguments]))
        self.data, self._log = data, tempfile.NamedTemporaryFile()  # noqa: SIM115
        launch, words = (Forked, [command]) if isinstance(command, str) else (subprocess.Popen, command)
        self.process = launch([*words, *flags], stdout=self._log, stderr=self._log, **options)
        try:
            eventually(lambda: "is at http://" in self.output or self.process.poll() is not None, 240)
            found = re.search(r"http://(?:127\.0\.0\.1|localhost):(\d+)/", self.output)
            assert found, self.output
        except BaseException:
            self.process.kill()
            raise
        self.url, self.port = found[0], int(found[1])

    @property
    def output(self):
        return Path(self._log.name).read_text(encoding="utf-8", errors="replace")

    @property
    def secure_port(self):
        return int(eventually(lambda: re.search(r"https://127\.0\.0\.1:(\d+)/", self.output))[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def ask(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method, path, body if isinstance(body, bytes | None) else json.dumps(body), headers)
            response = connection.getresponse()
            return response.status, json.loads(response.read())
        finally:
            connection.close()

    def start(self, record):
        status, state = self.ask("POST", "/api/games", record)
        assert status == 201, state
        return state

    def play(self, move):
        status, state = self.ask("POST", "/api/games/current/moves", {"move": move})
        assert status == 200, state
        return state

    def get(self, path):
        return self.ask("GET", f"/api/{path}")[1]

    @property
    def moves(self):
        return self.get("games/current/record")["moves"]

    @property
    def state(self):
        return self.get("games/current")


class Stream:
    """One device's event stream."""

    def __init__(self, server):
        self.socket = socket.create_connection(("127.0.0.1", server.port), timeout=30)
        self.socket.sendall(b"GET /api/events HTTP/1.0\r\nHost: localhost\r\n\r\n")
        self._lines = self.socket.makefile("rb")
        self.status = int(self._lines.readline().split()[1])

    def next_state(self):
        """None once the server has ended the stream."""
        return next((json.loads(line[6:]) for line in self._lines if line.startswith(b"data: ")), None)

    def close(self):
        self._lines.close()
        self.socket.close()
