import shutil
import time

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from scorekeeper.vision.drawing import as_jpeg

from ..conftest import QUIET, unavailable
from ..people import PICTURE
from .scenes import add_a_stage_door

# Only a fault is waited for this long, so a loaded machine can have all of it.
PATIENCE_MS = 30_000
# Chromium would spend a second on the address bar of each window, and keep a spare process ready.
NEEDLESS = "WebUIOmniboxPopup WebUIOmniboxAimPopup PreloadTopChromeWebUI SpareRendererForSitePerProcess"
# Chromium heeds only the last list of features, so ours has to repeat what matters of Playwright's.
DISTURBING = """AimEnabled DestroyProfileOnBrowserClose HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying
    OptimizationHints PaintHolding PreconnectToSearch SuppressFullscreenFromUnfocusedView"""

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def fake_cameras_film(tmp_path_factory):
    """A test may write another film there. Chromium reads it each time that a page opens its camera."""
    film = tmp_path_factory.mktemp("camera") / "film.mjpeg"
    film.write_bytes(as_jpeg(PICTURE))
    return film


@pytest.fixture(scope="package")
def browser(fake_cameras_film):
    """It ends with this folder's tests, since Playwright keeps an event loop running that others would trip over."""
    flags = [
        *QUIET,
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
        f"--disable-features={','.join(NEEDLESS.split() + DISTURBING.split())}",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={fake_cameras_film}",
    ]
    with sync_playwright() as playwright:
        found = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
        try:
            chromium = playwright.chromium.launch(executable_path=found, args=flags)
        except Error:
            unavailable("no Chromium was found: install it, or run `playwright install chromium`")
        yield chromium
        chromium.close()


@pytest.fixture
def stage(serve):
    """A server that can show each of the scenes."""
    return serve(prepare=add_a_stage_door)


@pytest.fixture
def visit(browser):
    """Opens the dashboard as a new device. A console error or a request to another host fails the test."""
    contexts, faults = [], []

    def open_page(server, path="", size=(1024, 768), language="en", refusals=False, script="", **options):
        site, is_clock_still = options.pop("site", server.url), options.pop("is_clock_still", False)
        # Animations are costly to draw with no graphics card, so only the tests that ask for them have them.
        options.setdefault("reduced_motion", "reduce")
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, locale=language, has_touch=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)

        def note(message):
            if message.type == "error" and not (refusals and "Failed to load resource" in message.text):
                faults.append(message.text)

        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("requestfailed", lambda request: site in request.url or faults.append(request.url))
        page.add_init_script(script)
        if is_clock_still:
            page.clock.pause_at(time.time())
        page.goto(site + path)
        return page

    yield open_page
    seen = list(faults)
    for context in contexts:
        context.close()
    assert not seen
