"""Whole games by touch, on each size of screen and in each language."""

from random import Random

import pytest
from playwright.sync_api import expect

from scorekeeper.rules import Game

from ..rules.games import any_move
from .checks import check_layout, check_screen

LONG_NAMES = [
    f"{first} {last}"[:40]
    for first, last in zip(
        "Marie-Christine Bartholomæus Jean-Baptiste Anne-Sophie Maxime Vilhelm Søren Zoë Valdemar Éloi".split(),
        ["de la Tour d’Auvergne-Lauraguais", "Østergaard-Wedellsborg-Kristoffersen"] * 5,
        strict=True,
    )
]
SIZES = [(1024, 768), (768, 1024), (360, 640), (667, 375)]
# A pot that one round empties keeps these whole games quick.
HOUSE = {"french": {"pot": 2, "tokens_each": 1}, "danish": {"pot": 1, "tokens_each": 1}}
# Clicks the keypad from inside the page: a real tap for every die would take minutes.
PRESS = """async (ids) => {
  const { live } = await import("/static/scripts/common/api.js"), version = live.state.version;
  // The same key at once would be a double tap.
  if (ids[0] === window.lastKey) await new Promise((done) => setTimeout(done, 320));
  window.lastKey = ids.at(-1);
  for (const id of ids) { document.getElementById(id).click(); await new Promise((done) => setTimeout(done)); }
  while (live.state.version === version || live.saves) await new Promise((done) => setTimeout(done, 3));
}"""


def buttons_for(move):
    return ["stand"] if move == "stand" else [f"key-{die}" for die in move]


@pytest.mark.parametrize(("size", "language"), [*zip(SIZES, ["en", "da", "fr", "fr"], strict=True)], ids=str)
def test_a_whole_game_of_each_kind_with_ten_long_names(serve, visit, size, language):
    server, random = serve(), Random(size[0])
    page = visit(server, size=size, language=language, reduced_motion="reduce")
    for rules, house in HOUSE.items():
        server.start({"rules": rules, "players": LONG_NAMES, "house_rules": house, "stake": {"kind": "sips"}})
        game = Game(rules, LONG_NAMES, house)
        expect(page.locator(".pot")).to_be_visible()
        expect(page.locator(".pot .count")).to_have_text(str(house["pot"]))
        while game.state.phase != "over":
            move = "stand" if game.state.may_stand else any_move(game.state, random)
            if len(game.moves) < 2:
                page.wait_for_timeout(320)
                for button in buttons_for(move):
                    page.tap(f"#{button}")
                expect(page.locator('.seat[aria-current="true"]')).to_have_attribute(
                    "data-player", game.push(move).to_play
                )
                page.wait_for_timeout(320)
            else:
                page.evaluate(PRESS, buttons_for(move))
                game.push(move)
            check_layout(page)
            if game.state.phase == "second" and len(game.state.turns) == 5:
                check_screen(page, f"ten-{rules}")
        expect(page.locator(".seat .count")).to_have_text([str(count) for count in game.state.held])
        expect(page.locator(".prompt")).to_contain_text(game.state.winners[0].split()[0])
        expect(page.locator(".moment")).to_have_count(0)
        check_screen(page, f"won-{rules}")
    assert page.get_attribute("html", "lang") == language


@pytest.mark.parametrize(("size", "language"), [*zip(SIZES, ["en", "da", "fr", "da"], strict=True)], ids=str)
def test_every_other_screen(serve, visit, size, language):
    server = serve()
    page = visit(server, size=size, language=language, reduced_motion="reduce")
    for summary in (page.locator("summary").first, page.locator("summary").last):
        summary.tap()
    check_screen(page, "new")
    moves = "6 3 2 421 stand 654 532 421 stand 652 642 654 stand 655 431 421 stand 654 532".split()
    players = ["Anne", LONG_NAMES[1], "Chloé"]
    server.start({"rules": "french", "players": players, "stake": {"kind": "money", "amount": 25}, "moves": moves})
    for view, ready in (("history", "#records"), ("rules", ".ladder"), ("camera", "#pause"), ("game/1", ".chart")):
        page.goto(f"{server.url}#{view}")
        page.wait_for_selector(ready)
        check_screen(page, view.split("/")[0])
    for name, taps, ready in (
        ("throw", ["#move-5"], "#save"),
        ("menu", ["#menu"], "nav"),
        ("stake", ["#menu", "dialog #stake"], "#save"),
        ("invite", ["#menu", "#invite"], ".qr"),
    ):
        for target in taps:
            page.tap(target)
        page.wait_for_selector(ready)
        check_screen(page, name)
        page.keyboard.press("Escape")
    page.goto(f"{server.url}join")
    check_screen(page, "join")


@pytest.mark.parametrize("size", [(844, 390), (1920, 1080), (1366, 650)], ids=str)
@pytest.mark.parametrize("players", [2, 4, 10])
def test_the_table_fits_a_phone_on_its_side_a_television_and_a_laptop(serve, visit, size, players):
    server = serve()
    moves = ["421", "stand", "322", *["665"] * (players - 2), "654", "stand", "643"][: players + 3]
    house = {"starter": LONG_NAMES[0], "tokens_each": 20, "pot": 99}
    server.start({"rules": "french", "players": LONG_NAMES[:players], "house_rules": house, "moves": moves})
    page = visit(server, size=size, language="fr")
    page.wait_for_selector(".to-beat")
    check_screen(page, f"fit-{players}")
