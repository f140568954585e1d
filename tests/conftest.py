import os
from contextlib import ExitStack, closing

import cv2
import pytest
from hypothesis import settings

from scorekeeper.live import CameraLoop
from scorekeeper.server import create_app
from scorekeeper.server.keys import Keys
from scorekeeper.server.network import Ports
from scorekeeper.store import Database
from scorekeeper.table import Table
from scorekeeper.vision import DiceReader
from tests.running import ROOT, Server

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=120, database=None)
settings.load_profile("seeded")

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def pytest_configure():
    """Each worker has one core, and a library's spinning threads would only take the other worker's."""
    cv2.setNumThreads(1)
    for threads in ("OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(threads, "1")


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI requires it")
    pytest.skip(reason)


@pytest.fixture(scope="session")
def photos():
    folder = ROOT.parent / "shared" / "photos"
    if not folder.is_dir():
        unavailable("the real photos are other people's, and are not in ../shared/photos")
    return folder


@pytest.fixture(scope="session")
def cases():
    folder = ROOT.parent / "shared" / "cases"
    if not folder.is_dir():
        unavailable("the filmed cases are not in ../shared/cases")
    return folder


@pytest.fixture(scope="session")
def reader():
    return DiceReader()


@pytest.fixture
def table(tmp_path):
    with closing(Database(tmp_path / "data")) as database:
        yield Table(database)


@pytest.fixture
def app(table):
    return create_app(table, CameraLoop(table, "none"), Keys(table.database), Ports("localhost", 80))


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def serve(tmp_path):
    """Starts the real command on loopback, and stops it after the test. It is forked, unless it needs its own start."""
    with ExitStack() as stack:

        def start(*arguments, **options):
            if options.keys() <= {"source", "port", "prepare"}:
                options["command"] = "serve"
            return stack.enter_context(Server(tmp_path / "served", *arguments, **options))

        yield start
