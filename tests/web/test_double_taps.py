"""A second tap, or a slow save, never makes a change that the first tap did not mean."""

import json

import pytest
from playwright.sync_api import expect

from ..running import eventually
from .scenes import show, shown

SECOND_TAP_MS, LONG_AFTER_MS = 290, 5000
NOTING = """Object.assign(window, { saves: [], clicks: [], failsAt: 0, gate: null, underWay: 0 });
window.holdSaves = () => void (gate = new Promise((open) => (window.releaseSaves = () => ((gate = null), open()))));
const real = fetch;
window.fetch = async (path, options) => {
  if (options?.method && options.method !== "GET") {
    const number = String(options.body).includes('"preview":true') ? -1 : saves.push(options.body ?? "{}");
    await gate;
    if (number === failsAt) throw new TypeError("no network");
  }
  if (path === "/api/events") return real(path, options);
  underWay += 1;
  try {
    const response = await real(path, options), text = await response.clone().text();
    return Object.assign(response, { json: async () => JSON.parse(text) });
  } finally {
    underWay -= 1;
  }
};
// The page's timers stand still, so a message takes the place of one.
const breath = () => new Promise((done) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = done;
  port2.postMessage(null);
});
window.answered = async () => { do await breath(); while (underWay); };
addEventListener("click", ({ target }) => {
  clicks.push(Boolean(target.closest("button:not([data-repeats] *), a, summary") || target.matches("dialog")));
}, true);"""

# A scene, the taps that lead from it to the controls, and one control that must be among them.
STATES = {
    "opening": ("opening", [], "key-1"),
    "second throw": ("second throw", [], "next-player"),
    "question": ("question", [], "count"),
    "guess": ("guess", [], "count"),
    "offer": ("offer", [], "count"),
    "won": ("won", [], "rematch"),
    "undone": ("chasing", ["#undo"], "redo"),
    "last die": ("last throw", ["#key-6", "#key-4"], "key-1"),
    "picking a face": ("round paid", ["#die-0"], "pick-1"),
    "departing": ("chasing", ["#seat-1"], "swap-0"),
    "moving tokens": ("chasing", ["#menu", "#corrections summary", "#move-tokens"], "save"),
    "leaving": ("chasing", ["#menu", "#leave", "dialog [data-player]"], "leaves"),
    "mending": ("chasing", ["#menu", "nav a[href^='#game']", "#move-0", "#not-a-throw"], "mend"),
    "deleting": ("chasing", ["#menu", "nav a[href^='#game']", "#delete"], "confirm"),
    "settling": ("won", ["#menu", "nav a[href='#standings']", "#tab-debts", "#settle"], "confirm"),
    "paying": ("won", ["#menu", "nav a[href='#standings']", "#tab-debts", ".debt button"], "save"),
    "starting": ("won", ["#menu", "nav a[href='#new']"], "start"),
}
BUTTONS = '[...(document.querySelector("dialog") ?? document.querySelector("main")).querySelectorAll("button:enabled")]'
# A player only opens a sheet. Of a row of dice, names or house rules, one stands for all.
# For a throw's last die every key is tried, since the
# buttons that take the keypad's place lie under only some of them.
CONTROLS = f"""() => {{
  const isAlike = (one) => one.matches(".faces > * + *, .thrown > * + *, .names *, .grid > * + *, .card > .row > *")
    || one.matches(".seat, .swaps > * + *, .plan *");
  const isLastDie = (one) => one.matches(".controls:has(#clear) .keypad *");
  const isWanted = (one) => one.checkVisibility() && (isLastDie(one) || !isAlike(one));
  return {BUTTONS}.flatMap((one, place) => (isWanted(one) ? [[place, one.id || one.textContent]] : []));
}}"""
AIM = f"""(place) => {{
  const control = {BUTTONS}[place];
  control.scrollIntoView({{ block: "nearest" }});
  saves.length = clicks.length = 0;
  const {{ x, y, width, height }} = control.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}}"""
LEAD = """async (targets) => {
  for (const target of targets) {
    await answered();
    document.querySelector(target).click();
  }
  await answered();
}"""


@pytest.mark.parametrize("state", STATES)
def test_every_control_tapped_twice_acts_once(stage, visit, state):
    scene, taps, main_control = STATES[state]
    stage.ask("PUT", "/api/currency", {"currency": "EUR"})
    page = visit(stage, script=NOTING, refusals=True, is_clock_still=True)

    def set_the_scene():
        page.evaluate("document.querySelector('dialog')?.remove(), location.hash = '', answered()")
        page.clock.run_for(LONG_AFTER_MS)
        show(stage, scene, page)
        page.evaluate(LEAD, taps)

    def saves_of_a_double_tap(place, name, is_saving_slow):
        spot = page.evaluate(AIM, place)
        if is_saving_slow:
            page.evaluate("holdSaves()")
        page.touchscreen.tap(*spot)
        page.evaluate("answered()")
        shown(stage.state, page)
        page.clock.run_for(SECOND_TAP_MS)
        page.touchscreen.tap(*spot)
        saves, (_, *later) = page.evaluate("async () => (window.releaseSaves?.(), await answered(), [saves, clicks])")
        assert len(saves) <= 1 and not any(later), (name, is_saving_slow, saves)
        set_the_scene()
        return saves

    set_the_scene()
    controls = page.evaluate(CONTROLS)
    assert main_control in [name for _, name in controls]
    for place, name in controls:
        if saves_of_a_double_tap(place, name, is_saving_slow=False):
            assert saves_of_a_double_tap(place, name, is_saving_slow=True)
        else:
            assert name != main_control


@pytest.fixture
def server(stage):
    show(stage, "fresh")
    return stage


@pytest.fixture
def page(server, visit):
    return visit(server, script=NOTING, refusals=True)


def type_in(page, keys):
    for key in keys.replace(" ", ""):
        page.tap(f"#key-{key}")


def test_keys_tapped_during_slow_saves_are_shown_as_pending_and_kept_in_order(page, server):
    page.evaluate("holdSaves()")
    type_in(page, "654 532 611 433")
    expect(page.locator("#pending .hand").last).to_have_attribute("aria-label", "4 3 3")
    page.evaluate("releaseSaves()")
    expect(page.locator("#pending")).to_have_count(0)
    eventually(lambda: server.moves == ["654", "532", "611", "433"])


def test_keys_wait_behind_a_failed_save_until_it_is_tried_again(page, server):
    page.evaluate("failsAt = 2")
    type_in(page, "654 532 611 433")
    expect(page.locator("#retry")).to_be_visible()
    expect(page.locator("#pending .hand")).to_have_count(3)
    assert server.moves == ["654"]
    page.tap("#retry")
    eventually(lambda: server.moves == ["654", "532", "611", "433"])


def test_a_throw_that_was_saved_though_its_answer_was_lost_is_not_called_lost(page, server):
    page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    type_in(page, "625 431")
    eventually(lambda: page.evaluate("saves.length") == 3 and server.moves == ["652", "431"])
    expect(page.locator(".alarm, #pending")).to_have_count(0)


def test_keys_are_refused_in_words_when_the_game_moves_on_beneath_them(page, server):
    type_in(page, "65")
    server.play("421")
    expect(page.locator(".alarm")).to_have_text("The game has moved on. Not counted from here: 65")
    assert page.evaluate("saves") == []


def test_a_dialog_keeps_what_was_typed_when_it_is_refused_and_when_the_game_moves_on(page, server):
    page.tap("#menu")
    page.tap("#corrections summary")
    page.tap("#move-tokens")
    page.fill("[name=count]", "50")
    page.tap("#save")
    expect(page.locator("dialog .problem")).to_have_text("That pile holds only 21.")
    expect(page.locator("[name=count]")).to_have_value("50")
    page.fill("[name=count]", "5")
    shown(server.play("421"), page)
    page.tap("#save")
    expect(page.locator("dialog")).to_have_count(0)
    assert (server.state["pot"], json.loads(page.evaluate("saves")[-1])["move"]["tokens"]) == (16, 5)
