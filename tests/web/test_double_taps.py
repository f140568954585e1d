"""A second tap, or a slow save, never makes a change that the first tap did not mean."""

import json
import threading
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from scorekeeper.server.listening import listen, wsgi_server
from scorekeeper.watcher import Doubt

from ..running import eventually
from .scenes import SCENES, begin, first_round

NAMES = ["Anne", "Bo", "Chloé"]
LATEST_SECOND_TAP_MS = 295
NOTING = """Object.assign(window, { saves: [], clicks: [], saveDelay: 0, failsAt: 0 });
const real = fetch;
window.fetch = async (path, options) => {
  if (options?.method && options.method !== "GET") {
    const number = String(options.body).includes('"preview":true') ? -1 : saves.push(options.body ?? "{}");
    await new Promise((done) => setTimeout(done, saveDelay));
    if (number === failsAt) throw new TypeError("no network");
  }
  return real(path, options);
};
addEventListener("click", ({ target }) => {
  const control = target.closest("button:not([data-repeats] *), a, summary") || target.matches("dialog");
  clicks.push({ at: performance.now(), isOnAControl: Boolean(control) });
}, true);"""
LIVE = "import('/static/scripts/common/api.js').then(({ live }) => %s)"
IS_CALM = LIVE % "!live.saves && !document.querySelector('.shield')"


def undone(table, names):
    SCENES["chasing"](table, names)
    table.step(None, -1)


# A scene, and the taps that lead from it to the controls.
STATES = {
    **{name: (SCENES[name], []) for name in ("opening", "chasing", "question", "inquiry", "won")},
    "undone": (undone, []),
    "offer": (lambda table, names: begin(table, names, []).throw("A:654", Doubt.MOVED), []),
    "last die": (
        lambda table, names: begin(table, names, [*first_round(names, "322"), "421", "stand", "532"], pot=5),
        ["#key-6", "#key-4"],
    ),
    "picking a face": (SCENES["round paid"], ["#die-0"]),
    "moving tokens": (SCENES["chasing"], ["#menu", "#move-tokens"]),
    "leaving": (SCENES["chasing"], ["#menu", "#leave"]),
    "mending": (SCENES["chasing"], ["#menu", "nav a[href^='#game']", "#move-0", "#not-a-throw"]),
    "deleting": (SCENES["chasing"], ["#menu", "nav a[href^='#game']", "#delete"]),
    "settling": (SCENES["won"], ["#menu", "nav a[href='#history']", "#settle"]),
    "starting": (SCENES["won"], ["#menu", "nav a[href='#new']"]),
}
# Of a row of dice, names or house rules, one stands for all.
CONTROLS = """() => {
  const scope = document.querySelector("dialog") ?? document.querySelector("main");
  const buttons = [...scope.querySelectorAll("button:enabled")].map((one, place) => [one, place]);
  const isAlike = (one) => one.matches(".faces > * + *, .thrown > * + *, .names *, .grid > * + *, .card > .row > *");
  return buttons.filter(([one]) => one.checkVisibility() && !isAlike(one)).map(([, place]) => place);
}"""


@pytest.fixture
def page(app, visit):
    """On a server in this process, so that the camera's throws can be staged."""
    listener = listen("127.0.0.1", 0)
    server = wsgi_server(app, listener)
    threading.Thread(target=server.run, daemon=True).start()
    site = SimpleNamespace(url=f"http://127.0.0.1:{listener.getsockname()[1]}/")
    yield visit(site, script=NOTING, refusals=True, reduced_motion="reduce")
    app.extensions["table"].broadcast.hang_up()


def stage(page, table, scene, taps=()):
    page.evaluate("saveDelay = 0, document.querySelector('dialog')?.remove(), location.hash = ''")
    scene(table, NAMES)
    now = table.current.stored
    eventually(lambda: page.evaluate(LIVE % "[live.state?.id, live.state?.version]") == [now.id, now.version])
    for target in taps:
        page.locator(target).dispatch_event("click")
    page.wait_for_timeout(100)
    eventually(lambda: page.evaluate(IS_CALM))
    page.evaluate("saves.length = clicks.length = 0")


def tap_twice(page, control, apart_ms):
    """Returns whether the machine managed to tap so quickly."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    for wait_ms in (apart_ms - 20, 50):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(wait_ms)
    eventually(lambda: page.evaluate(IS_CALM))
    clicks = page.evaluate("clicks")
    return clicks[-1]["at"] - clicks[0]["at"] < LATEST_SECOND_TAP_MS


@pytest.mark.parametrize("state", STATES)
def test_every_control_tapped_twice_acts_once(page, table, state):
    stage(page, table, *STATES[state])
    places = page.evaluate(CONTROLS)
    assert places
    for place in places:
        for apart_ms, save_delay_ms in ((100, 0), (250, 0), (250, 2000)):
            for attempt in range(8):
                stage(page, table, *STATES[state])
                page.evaluate(f"saveDelay = {save_delay_ms}")
                scope = "dialog" if page.locator("dialog").count() else "main"
                control = page.locator(f"{scope} button:enabled").nth(place)
                name = control.evaluate("control => control.id || control.textContent")
                # A busy machine adds its own delay, so it gets less from here.
                if tap_twice(page, control, max(20, apart_ms - 40 * attempt)):
                    break
            saves, later = page.evaluate("saves"), page.evaluate("clicks")[1:]
            assert len(saves) <= 1 and not any(click["isOnAControl"] for click in later), (name, apart_ms, saves)
            if not saves and apart_ms == 250:
                break


def throws(table):
    return " ".join(map(str, table.current.moves))


def type_in(page, keys):
    for key in keys.replace(" ", ""):
        page.tap(f"#key-{key}")


def fresh(table, names):
    begin(table, names, [])


def test_keys_tapped_during_slow_saves_are_shown_as_pending_and_kept_in_order(page, table):
    stage(page, table, fresh)
    page.evaluate("saveDelay = 2000")
    type_in(page, "654 532 611 433")
    expect(page.locator("#pending .hand").last).to_have_attribute("aria-label", "4 3 3")
    eventually(lambda: throws(table) == "654 532 611 433")
    expect(page.locator("#pending")).to_have_count(0)


def test_keys_wait_behind_a_failed_save_until_it_is_tried_again(page, table):
    stage(page, table, fresh)
    page.evaluate("failsAt = 2")
    type_in(page, "654 532 611 433")
    expect(page.locator("#pending .hand")).to_have_count(3)
    assert throws(table) == "654"
    page.tap("#retry")
    eventually(lambda: throws(table) == "654 532 611 433")


def test_a_throw_that_was_saved_though_its_answer_was_lost_is_not_called_lost(page, table):
    stage(page, table, fresh)
    page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    type_in(page, "625 431")
    eventually(lambda: page.wait_for_timeout(20) or throws(table) == "652 431")
    expect(page.locator(".alarm, #pending")).to_have_count(0)


def test_keys_are_refused_in_words_when_the_game_moves_on_beneath_them(page, table):
    stage(page, table, fresh)
    type_in(page, "65")
    table.play(None, "421")
    expect(page.locator(".alarm")).to_have_text("The game has moved on. Not counted from here: 65")
    assert page.evaluate("saves") == []


def test_a_dialog_keeps_what_was_typed_when_it_is_refused_and_when_the_game_moves_on(page, table):
    stage(page, table, fresh, ["#menu", "#move-tokens"])
    page.fill("[name=count]", "50")
    page.tap("#save")
    expect(page.locator("dialog .problem")).to_have_text("That pile holds only 21.")
    expect(page.locator("[name=count]")).to_have_value("50")
    page.fill("[name=count]", "5")
    table.play(None, "421")
    page.tap("#save")
    expect(page.locator("dialog")).to_have_count(0)
    assert (table.current.state.pot, json.loads(page.evaluate("saves")[-1])["move"]["tokens"]) == (16, 5)
