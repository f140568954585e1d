"""Whole games by touch, and the other screens at each size and in each language."""

from random import Random

import pytest
from playwright.sync_api import expect

from scorekeeper.rules import Game

from ..rules.games import any_move
from .checks import SIZES, check_layout, check_screen, resize
from .scenes import LONG_NAMES, game, shown

# A tap on the same spot within this time would be a double tap.
DOUBLE_TAP_MS = 320
MOVES_BY_REAL_TAPS = 2
# A pot that one round empties, and one opening between them, keep these whole games quick.
HOUSE = {"french": {"pot": 2, "tokens_each": 1}, "danish": {"pot": 1, "tokens_each": 1, "starter": LONG_NAMES[0]}}
# Clicks the keypad from inside the page: a real tap for every die would take minutes.
PRESS = """async (ids) => {
  const { live } = await import("/static/scripts/common/api.js"), version = live.state.version;
  for (const id of ids) { document.getElementById(id).click(); await new Promise((done) => setTimeout(done)); }
  while (live.state.version === version || live.saves) await new Promise((done) => setTimeout(done, 3));
}"""


def buttons_for(move):
    return ["stand"] if move == "stand" else [f"key-{die}" for die in move]


@pytest.mark.parametrize(
    ("size", "language", "rules", "check"),
    [((360, 640), "fr", "french", check_screen), ((768, 1024), "da", "danish", check_layout)],
    ids=["french", "danish"],
)
def test_a_whole_game_with_ten_long_names(serve, visit, size, language, rules, check):
    server, random, played = serve(), Random(size[0]), Game(rules, LONG_NAMES, HOUSE[rules])
    server.start({"rules": rules, "players": LONG_NAMES, "house_rules": HOUSE[rules], "stake": {"kind": "sips"}})
    page, last_button, audits = visit(server, size=size, language=language), None, 0
    expect(page.locator(".pot .count")).to_have_text(str(HOUSE[rules]["pot"]))
    while played.state.phase != "over":
        move = "stand" if played.state.may_stand else any_move(played.state, random)
        buttons, state = buttons_for(move), played.push(move)
        buttons.sort(key=lambda button: button == last_button)
        if buttons[0] == last_button:
            page.wait_for_timeout(DOUBLE_TAP_MS)
        last_button = buttons[-1]
        if len(played.moves) <= MOVES_BY_REAL_TAPS:
            for button in buttons:
                page.tap(f"#{button}")
            expect(page.locator('.seat[aria-current="true"]')).to_have_attribute("data-player", state.to_play)
        else:
            page.evaluate(PRESS, buttons)
        check_layout(page)
        if state.phase == "second" and len(state.turns) == len(LONG_NAMES) // 2 and not audits:
            check(page, f"ten-{rules}")
            audits += 1
    expect(page.locator(".seat .count")).to_have_text([str(count) for count in played.state.held])
    expect(page.locator("#winner")).to_contain_text(played.state.winners[0].split()[0])
    if check is check_screen:
        expect(page.locator(".moment")).to_have_count(0)
    check(page, f"won-{rules}")
    assert audits and page.get_attribute("html", "lang") == language


@pytest.mark.parametrize(("language", "audited", "other"), [("da", *SIZES[:2]), ("fr", *SIZES[2:])], ids=["da", "fr"])
def test_every_other_screen(serve, visit, language, audited, other):
    server = serve()
    page = visit(server, size=audited, language=language)

    def check(page, name):
        resize(page, other)
        check_layout(page, name)
        resize(page, audited)
        check_screen(page, name)

    page.tap("#house-rules summary")
    page.tap("#way-free")
    page.select_option("[name=stake]", "money")
    check(page, "new")
    moves = "6 3 2 421 stand 654 532 421 stand 652 642 654 stand 655 431 421 stand 654 532".split()
    players = ["Anne", LONG_NAMES[1], "Chloé"]
    server.start({"rules": "french", "players": players, "stake": {"kind": "money", "amount": 25}, "moves": moves})
    page.wait_for_selector(".seat")
    views = {"start": ".placements", "rules": ".ladder", "camera": "#pause", "game/1": ".chart"}
    for view, ready in views.items():
        page.goto(f"{server.url}#{view}")
        page.wait_for_selector(ready)
        check(page, view.split("/")[0])
    for name, taps, ready in (
        ("throw", ["#move-5"], "#save"),
        ("menu", ["#menu"], "nav"),
        ("stake", ["#menu", "#corrections summary", "dialog #stake"], "#save"),
        ("invite", ["#menu", "#equipment summary", "#invite"], "#change-key"),
    ):
        for target in taps:
            page.tap(target)
        page.wait_for_selector(ready)
        check(page, name)
        page.keyboard.press("Escape")
    page.goto(f"{server.url}join")
    check(page, "join")


def test_the_table_fits_a_phone_on_its_side_a_television_and_a_laptop(serve, visit):
    server = serve()
    page = visit(server, language="fr")
    for size in ((844, 390), (1920, 1080), (1366, 650)):
        resize(page, size)
        for players, check in ((2, check_layout), (4, check_layout), (10, check_screen)):
            moves = ["421", "stand", "322", *["665"] * (players - 2), "654", "stand", "643"][: players + 3]
            shown(server.start(game(LONG_NAMES[:players], moves, tokens_each=20, pot=99)), page)
            page.wait_for_selector(".to-beat")
            check(page, f"fit-{players}")
