"""A café's whole evening on a tablet, a phone and a television."""

import re

import cv2
import pytest
from playwright.sync_api import expect

from ..running import eventually
from .checks import check_layout, check_screen
from .scenes import LONG_NAMES, first_round, game, shown

TABLET, PHONE, TELEVISION = (1024, 768), (360, 640), (1920, 1080)
SMALLEST_ON_A_TELEVISION = """() => Math.min(...[...document.querySelectorAll("main *")]
  .filter((one) => one.checkVisibility() && [...one.childNodes].some((node) => node.data?.trim()))
  .map((one) => parseFloat(getComputedStyle(one).fontSize)))"""
# Worked out by hand: the payer, the payee and the cents.
DEBTS = {
    ("Bo", "Anne", 25),
    ("Chloé", "Anne", 20),
    ("Dan", "Eva", 70),
    ("Chloé", "Eva", 10),
    ("Eva", "Bo", 30),
    ("Chloé", "Bo", 10),
}
# The place, the name, the games and the wins.
STANDINGS = [(1, "Anne", 3, 2), (2, "Eva", 3, 2), (3, "Bo", 3, 1), (4, "Dan", 3, 0), (5, "Chloé", 3, 0)]


def press(page, *targets):
    """By bare clicks, since each tap would have to wait for the shield of the one before."""
    for target in targets:
        page.locator(target).first.dispatch_event("click")


def look(name, *pages):
    for page in pages:
        check_layout(page, f"cafe-{name}")


class Cafe:
    def __init__(self, server, visit, language):
        self.server, self.tablet = server, visit(server, size=TABLET, language=language)
        self.phone = visit(server, "#new", size=PHONE, language=language)
        self.tv = visit(server, f"join?key={server.get('access')['guest_key']}#tv", TELEVISION, language)

    def play(self, script, *pages, game="current"):
        for move in script.split():
            status, state = self.server.ask("POST", f"/api/games/{game}/moves", {"move": move})
            assert status == 200, state
        shown(state, *pages)

    def start_the_first_game(self):
        tablet = self.tablet
        for seat, name in enumerate(("Anne", "Bo", "Chloé")):
            tablet.fill(f"#name-{seat}", name)
        press(tablet, "#french", "#way-quick")
        tablet.select_option("[name=stake]", "money")
        press(tablet, "[name=buys-round]")
        look("new", tablet)
        press(tablet, "#house-rules summary")
        tablet.select_option("[name=pot]", "3")
        press(tablet, "#start")
        tablet.wait_for_selector(".seat")

    def seat_a_latecomer_and_let_a_leaver_pay(self):
        tablet = self.tablet
        self.play("6 3 2 654", tablet)
        press(tablet, "#menu", "#join")
        tablet.fill("[name=name]", "Dan")
        press(tablet, "#save")
        expect(tablet.locator(".seat")).to_have_count(4)
        # Chloé takes two without Dan, and leaves. Bo then takes the whole pot, and Anne wins.
        self.play("643 532", tablet, self.tv)
        look("playing", tablet, self.tv)
        press(tablet, "#menu", "#leave", "dialog [data-player=Chloé]")
        look("leaving", tablet)
        press(tablet, "#pays")
        expect(tablet.locator("dialog")).to_have_count(0)
        self.play("543 421 532 532 stand 543", tablet, self.tv)
        look("second-half", tablet, self.tv)
        self.play("654", tablet, self.tv)
        self.tv.wait_for_selector("#standings")
        look("over", tablet, self.tv)

    def play_at_two_tables(self):
        tablet, phone = self.tablet, self.phone
        press(tablet, "#rematch")
        expect(tablet.locator("[aria-current=true]")).to_have_attribute("data-player", "Bo")
        self.play("532", tablet, phone)
        phone.fill("#name-0", "Eva")
        phone.fill("#name-1", "Chloe")
        press(phone, "#french", "#way-quick", "#house-rules summary")
        phone.select_option("[name=pot]", "1")
        phone.select_option("[name=stake]", "money")
        look("new", phone)
        press(phone, "#start")
        phone.wait_for_selector("#beside")
        look("asking", phone)
        press(phone, "#beside")
        phone.wait_for_selector("#second-table")
        press(phone, "#key-6", "#key-2")
        eventually(lambda: self.server.get("games/3/record")["moves"] == ["6", "2"])
        self.play("654 532 532 stand 654", phone, game=3)
        look("second-table", phone)
        expect(tablet.locator(".seat .name")).to_have_text(["Anne", "Bo", "Dan"])
        # Bo takes the pot again, and Anne wins.
        self.play("543 421 532 stand 543 654", tablet)

    def enter_two_results(self):
        phone = self.phone
        for tokens in ({"Bo": 0, "Eva": 3, "Chloé": 1, "Anne": 2}, {"Eva": 0, "Dan": 7}):
            phone.goto(f"{self.server.url}#history")
            press(phone, "#enter-result")
            for seat, (name, count) in enumerate(tokens.items()):
                phone.fill(f"dialog #name-{seat}", name)
                phone.fill(f"#tokens-{seat}", str(count))
            look("result", phone)
            press(phone, "#save")
            phone.wait_for_selector("#places")
        look("past-game", phone)

    def merge_and_pay(self):
        phone = self.phone
        phone.goto(f"{self.server.url}#players")
        press(phone, "a[href='#player/Chloe']", "#merge", "dialog [data-player=Chloé]")
        look("merging", phone)
        press(phone, "#confirm")
        expect(phone.locator("h1")).to_have_text("Chloé")
        look("player", phone)
        press(phone, "#tab-debts")
        phone.locator(".debt", has_text=re.compile("Bo.*Anne")).locator("button").dispatch_event("click")
        phone.fill("[name=sum]", "0,15")
        look("paying", phone)
        press(phone, "#save")
        phone.wait_for_selector("#payments")


def debts_on(page):
    page.wait_for_selector("#debts")
    money = (re.findall(r"[A-Z]\w+|\d+[.,]\d\d", text) for text in page.locator("#debts span").all_inner_texts())
    ordered = (sorted(words, key=lambda word: word[0].isdigit()) for words in money if len(words) == 3)
    return {(payer, payee, int(re.sub(r"\D", "", cents))) for payer, payee, cents in ordered}


def standings_on(page):
    page.wait_for_selector("#standings")
    rows = (row.split() for row in page.locator("#standings tbody tr").all_inner_texts())
    return [(int(place), name, int(games), int(wins)) for place, name, games, wins, *_ in rows]


@pytest.mark.parametrize("language", ["en", "fr", "da"])
def test_an_evening_of_five_games_is_right_to_the_cent_after_a_restart_too(serve, visit, language):
    with serve() as server:
        cafe = Cafe(server, visit, language)
        cafe.start_the_first_game()
        cafe.seat_a_latecomer_and_let_a_leaver_pay()
        cafe.play_at_two_tables()
        cafe.enter_two_results()
        cafe.merge_and_pay()
        assert debts_on(cafe.phone) == DEBTS
        expect(cafe.tv.locator("#standings tbody th")).to_have_text([name for _, name, *_ in STANDINGS])
        assert cafe.tv.evaluate(SMALLEST_ON_A_TELEVISION) >= 48 and not cafe.tv.locator("button:visible").count()
        for page in (cafe.tablet, cafe.phone, cafe.tv):
            page.goto("about:blank")
    server = serve()
    for page, check in ((cafe.tablet, check_layout), (cafe.phone, check_screen if language == "en" else check_layout)):
        page.goto(f"{server.url}#debts")
        assert debts_on(page) == DEBTS
        check(page, "cafe-debts")
        for tab, ready in (("players", "#records"), ("history", ".bars"), ("standings", "#standings")):
            press(page, f"#tab-{tab}")
            page.wait_for_selector(ready)
            check(page, f"cafe-{tab}")
        assert standings_on(page) == STANDINGS
    press(cafe.phone, "#picture")
    with cafe.phone.expect_download() as download:
        press(cafe.phone, "#save")
    assert cv2.imread(str(download.value.path())).std() > 10
    look("picture", cafe.phone)


def test_ten_long_names_fit_a_television_and_a_guests_phone_has_nothing_that_changes(serve, visit):
    server = serve()
    link = f"join?key={server.get('access')['guest_key']}"
    tv, phone = visit(server, f"{link}#tv", TELEVISION, "fr"), visit(server, link, PHONE, "da")
    for rounds, ready in ((1, ".tv-seats"), (2, "#standings")):
        server.start(game(LONG_NAMES, first_round(LONG_NAMES, "322") * rounds, pot=5, tokens_each=3))
        for page in (tv, phone):
            page.wait_for_selector(ready)
            check_layout(page, f"tv-ten-{rounds}")
    for view, ready in (("debts", "#debts"), ("game/2", "#places"), ("history", ".bars")):
        phone.goto(f"{server.url}#{view}")
        phone.wait_for_selector(ready)
        assert not phone.locator("main button:enabled:not(#resume)").count()
