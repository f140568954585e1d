"""Running the real command and talking to it."""

import http.client
import json
import re
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMAND = (sys.executable, "-m", "scorekeeper")
FRENCH = {"rules": "french", "players": ["A", "B"]}
EXAMPLE = FRENCH | {"format": 1, "house_rules": {}, "moves": ["6", "3", "652", "421", "stand", "544", "654"]}


def run(*arguments, seconds=120):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=seconds)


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
    def __init__(
        self, data, *arguments, source="none", port=0, command=(*COMMAND, "serve"), opens_browser=False, **popen
    ):
        flags = ["--host", "127.0.0.1", "--port", port, "--data", data, *["--no-browser"] * (not opens_browser)]
        flags += ["--source", source] if source else []
        self.data, self.output = data, ""
        self.process = subprocess.Popen(
            [*command, *map(str, [*flags, *arguments])],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **popen,
        )
        threading.Thread(target=self._collect, daemon=True).start()
        eventually(lambda: "is at http://" in self.output or self.process.poll() is not None, 240)
        found = re.search(r"http://(?:127\.0\.0\.1|localhost):(\d+)/", self.output)
        assert found, self.output
        self.url, self.port = found[0], int(found[1])

    @property
    def secure_port(self):
        return int(eventually(lambda: re.search(r"https://127\.0\.0\.1:(\d+)/", self.output))[1])

    def _collect(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line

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
