"""The command in a process of its own, forked from one that has imported it already, which saves a second each time."""

import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

_warm = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
_warm.set_forkserver_preload([__name__, "pytest", "scorekeeper.cli", "scorekeeper.commands.serve"])


def unpace():
    """Footage finds every frame overdue, so it plays them all as fast as they are watched."""
    from scorekeeper.camera import footage

    footage.time = SimpleNamespace(monotonic=itertools.count().__next__, sleep=time.sleep)


def _be_the_command(arguments, environment, stdout, stderr, prepare):
    from scorekeeper.cli import main

    os.environ.clear()
    os.environ.update(environment)
    for path, stream in ((stdout, sys.stdout), (stderr, sys.stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), stream.fileno())
    if prepare:
        prepare()
    main(arguments, "scorekeeper")


class Forked:
    """It is used like a `subprocess.Popen`. The process calls `prepare` first, and writes to the two named files."""

    def __init__(self, arguments, stdout, stderr, prepare=None):
        given = (arguments, dict(os.environ), stdout.name, stderr.name, prepare)
        self._process = _warm.Process(target=_be_the_command, args=given)
        self._process.start()
        self.args, self.pid = arguments, self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self._process.kill()
