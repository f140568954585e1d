import os
import shutil
from contextlib import ExitStack, closing

import pytest
from hypothesis import settings

from scorekeeper.server import create_app
from scorekeeper.server.keys import Keys
from scorekeeper.server.network import Doors
from scorekeeper.store import Database
from scorekeeper.table import Lookout, Table
from scorekeeper.vision import DiceReader
from tests.running import ROOT, Server

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=120, database=None)
settings.load_profile("seeded")

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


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
    return create_app(table, Lookout(table, "none"), Keys(table.database), Doors("localhost", 80))


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def serve(tmp_path):
    """Starts the real command on loopback, and stops it after the test."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Server(tmp_path / "served", *arguments, **options))


@pytest.fixture(scope="module")
def browser_flags():
    return []


@pytest.fixture(scope="module")
def browser(browser_flags):
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        found = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
        try:
            chromium = playwright.chromium.launch(executable_path=found, args=[*QUIET, *browser_flags])
        except Error:
            unavailable("no Chromium was found: install it, or run `playwright install chromium`")
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Opens the dashboard as a new device. A console error or a request to another host fails the test."""
    contexts, faults = [], []

    def open_page(server, path="", size=(1024, 768), language="en", refusals=False, script="", **options):
        site = options.pop("site", server.url)
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, locale=language, has_touch=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)

        def note(message):
            if message.type == "error" and not (refusals and "Failed to load resource" in message.text):
                faults.append(message.text)

        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "request",
            lambda request: request.url.removeprefix("blob:").startswith(site) or faults.append(request.url),
        )
        page.add_init_script(script)
        page.goto(site + path)
        return page

    yield open_page
    seen = list(faults)
    for context in contexts:
        context.close()
    assert not seen
