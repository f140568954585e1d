"""The dashboard's main jobs in Firefox, which Playwright drives only in a build of its own."""

import base64
import os
import re
import shutil
import socket
from pathlib import Path

import pytest
from marionette_driver import By
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette

from ..conftest import unavailable
from ..running import eventually
from .checks import LAYOUT_FAULTS

FAKE_CAMERA = {"media.navigator.streams.fake": True, "media.navigator.permission.disabled": True}


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def _once_there(self, selector, act):
        def attempt():
            try:
                return [act(self.driver.find_element(By.CSS_SELECTOR, selector))]
            except MarionetteException:  # not drawn yet, just drawn anew, or shielded
                return None

        return eventually(attempt)[0]

    def click(self, *selectors):
        for selector in selectors:
            eventually(lambda selector=selector: self._once_there(selector, lambda element: element.is_enabled()))
            self._once_there(selector, lambda element: element.click())

    def type(self, selector, text):
        self._once_there(selector, lambda element: element.send_keys(text))

    def shows(self, selector, words):
        """As whole words, so that 0 is not found in 10."""
        eventually(lambda: re.search(rf"\b{words}\b", self._once_there(selector, lambda element: element.text)))

    def check_screen(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            (Path(folder) / f"firefox-{name}.png").write_bytes(base64.b64decode(self.driver.screenshot(full=False)))
        assert self.driver.execute_script(f"return ({LAYOUT_FAULTS})()") == []


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        unavailable("no Firefox was found")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = str(tmp_path_factory.mktemp("firefox") / "log")
    program = str(Path(program).resolve())
    driver = Marionette(port=port, bin=program, app="fxdesktop", headless=True, prefs=FAKE_CAMERA, gecko_log=log)
    driver.start_session({"acceptInsecureCerts": True})
    driver.set_window_rect(width=1100, height=850)
    yield Firefox(driver)
    driver.quit(in_app=False)
    driver.cleanup()


def test_a_game_is_started_played_corrected_mended_and_looked_back_on(serve, firefox):
    server, tokens_of_b = serve(), '.seat[data-player="B"] .count'
    firefox.driver.navigate(server.url)
    firefox.type("#name-0", "A")
    firefox.type("#name-1", "B")
    firefox.click("#start")
    for move in ("6", "3", "421", "stand", "653"):
        before = eventually(lambda: server.get("games/current").get("version", -1) + 1)
        firefox.click(*(["#stand"] if move == "stand" else [f"#key-{die}" for die in move]))
        eventually(lambda before=before: server.state["version"] == before)
        firefox.shows(".prompt", server.state["to_play"])
    firefox.shows(tokens_of_b, "10")
    firefox.check_screen("table")
    firefox.click("#die-0", "#pick-4")
    eventually(lambda: server.moves[-1] == "543")
    firefox.click("#menu", 'a[href="#game/1"]', "#move-4", "#not-a-throw", "#mend", "#resume")
    firefox.shows(tokens_of_b, "0")
    firefox.click("#undo")
    firefox.shows(tokens_of_b, "10")
    for view, words in (("history", "Past"), ("rules", "How to play"), ("camera", "Camera"), ("start", "What will")):
        firefox.driver.navigate(f"{server.url}#{view}")
        firefox.shows("main :is(h1, h2)", words)
        firefox.check_screen(view)


def test_it_is_the_camera_over_https(serve, firefox):
    server = serve(source="phone")
    firefox.driver.navigate(f"https://127.0.0.1:{server.secure_port}/phone")
    firefox.shows("#sending", "Watching")
    assert eventually(lambda: server.get("camera")["activity"])
    firefox.check_screen("phone")
