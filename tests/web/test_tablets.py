"""What an iPad needs, shown in Chromium with the newer features taken away. None of it has run on an iPad."""

import re

from playwright.sync_api import expect

from ..running import EXAMPLE, eventually
from .checks import check_layout, resize
from .scenes import shown


def test_a_browser_without_dialogs_is_told_so(serve, visit):
    server = serve()
    page = visit(server, script="delete window.HTMLDialogElement")
    expect(page.locator("#too-old")).to_contain_text("iOS 15.4")
    expect(page.locator("main")).to_be_hidden()
    expect(visit(server).locator("#too-old")).to_be_hidden()


def test_the_dice_are_large_without_container_units(serve, visit):
    def as_ios_15_reads_it(route):
        unknown, count = re.subn(r"container-type|cq[wh]", "unknown", route.fetch().text())
        taken_away.append(count)
        route.fulfill(body=unknown, content_type="text/css")

    server, taken_away = serve(), []
    page = visit(server)
    page.route("**/table.css", as_ios_15_reads_it)
    page.reload()
    for size in ((1024, 768), (768, 1024)):
        resize(page, size)
        shown(server.start(EXAMPLE | {"moves": ["6", "3", "652"]}), page)
        assert any(taken_away) and page.locator(".thrown .die").first.bounding_box()["width"] > 90
        check_layout(page, "ios-15")


def test_speech_is_first_started_inside_a_tap(serve, visit):
    note = "window.spoken = []; speechSynthesis.speak = () => spoken.push(window.event?.type);"
    page = visit(serve(), script=f"{note} localStorage.voice = true")
    page.tap("#menu")
    assert page.evaluate("spoken") == ["click"]


def test_without_a_wake_lock_an_unmuted_video_with_a_sound_track_plays(serve, visit):
    page = visit(serve(), script="delete Navigator.prototype.wakeLock")
    page.tap("#menu")
    facts = "(video) => [video.paused, video.muted, video.loop, video.srcObject.getAudioTracks().length]"
    eventually(lambda: page.locator("video.awake").evaluate(facts) == [False, False, False, 1])


def test_the_page_can_fill_the_screen_and_be_put_on_a_home_screen(serve, visit):
    server = serve()
    page = visit(server)
    for is_full in (True, False):
        page.tap("#menu")
        page.tap("#this-device summary")
        page.tap("#full-screen")
        eventually(lambda is_full=is_full: page.evaluate("Boolean(document.fullscreenElement)") is is_full)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == [] and "standalone" in manifest["data"]
    icons = re.findall(r'"/(\S+\.png)"', manifest["data"])
    assert icons and all(page.request.get(server.url + icon).ok for icon in icons)
