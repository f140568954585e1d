"""Stakes, the ledger and the small jobs round a game, in a browser."""

import json
import re

from playwright.sync_api import expect

from ..club.books import MONEY, THREE, WON
from ..running import FRENCH, eventually
from .checks import check_layout, check_screen


def test_the_history_follows_live_and_settling_is_read_and_undone_on_another_device(serve, visit):
    server = serve()
    page, other = visit(server, "#debts", size=(360, 640)), visit(server, "#debts", language="en-GB")
    expect(page.get_by_text("Nobody owes anything.")).to_be_visible()
    server.start(WON | {"started": "2026-03-04T12:00:00+00:00"})
    page.tap("#settle")
    server.start(WON | {"players": ["A", "Dan", "C"]})
    page.tap("#confirm")
    expect(other.locator("#debts span")).to_have_text(["Dan owes A €0.30"])
    expect(other.locator("#evenings")).to_contain_text("B paid A €0.30")
    server.ask("PUT", "/api/games/1/stake", {"stake": {"kind": "money", "amount": 20}})
    expect(page.locator(".change")).to_contain_text("B owes A €0.30")
    check_screen(page, "ledger")
    other.tap("#reopen-1")
    expect(page.locator("#debts")).to_contain_text("B owes A €0.60")
    other.tap("#tab-history")
    expect(other.locator(".past-game").last).to_contain_text("4 Mar 2026")


def test_a_comma_and_a_point_are_both_fifty_cents_and_a_bad_stake_is_explained(serve, visit):
    server = serve()
    server.start(WON)
    page = visit(server, language="fr")
    page.wait_for_selector(".seat")

    def enter(typed):
        """By bare clicks, since each tap would have to wait for the shield of the one before."""
        for target in ("#menu", "#stake"):
            page.locator(target).dispatch_event("click")
        page.fill("[name=money]", typed)
        page.locator("#save").dispatch_event("click")

    for wrong in ("", "1,000"):
        enter(wrong)
        expect(page.locator("dialog .problem")).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)
    for typed, cents in (("0,50", 50), (",05", 5), ("0.5", 50), ("2", 200)):
        enter(typed)
        expect(page.locator("dialog")).to_have_count(0)
        assert server.state["stake"]["amount"] == cents
    expect(page.locator("#stake-shown")).to_contain_text("2,00")


def test_a_latecomer_is_seated_and_is_in_the_chart_which_has_its_start(serve, visit):
    server = serve()
    server.start(THREE | {"house_rules": {"starter": "A"}, "moves": ["654", "stand", "532", "643"]})
    page = visit(server)
    for target in ("#menu", "#join"):
        page.tap(target)
    page.fill("[name=name]", "Dan")
    page.select_option("[name=after]", "A")
    check_screen(page, "join-game")
    page.tap("#save")
    expect(page.locator(".seat .name")).to_have_text(["A", "Dan", "B", "C"])
    for move in ("654", "stand", "532", "643", "322"):
        server.play(move)
    page.goto(f"{server.url}#game/1")
    page.wait_for_selector(".chart")
    assert [len(line.get_attribute("points").split()) for line in page.locator("polyline").all()] == [3, 1, 3, 3]


def test_a_rematch_with_too_few_leads_to_the_form_and_switching_games_keeps_the_house_rules(serve, visit):
    server = serve()
    server.start(FRENCH | {"house_rules": {"pot": 7, "worth_421": 8}, "moves": [{"leave": "B"}]})
    page = visit(server)
    page.tap("#rematch")
    expect(page.locator("#toast")).to_contain_text("Too few players")
    page.fill("#name-1", "Dan")
    for game in ("#danish", "#french"):
        page.tap(game)
        expect(page.locator("[name=pot]")).to_have_value("7")
    page.select_option("[name=stake]", "chore")
    page.fill("[name=chore]", "  ")
    page.tap("#start")
    expect(page.locator("#toast")).to_have_text("Say what the loser’s chore is.")
    page.fill("[name=chore]", "the dishes")
    page.tap("#start")
    eventually(lambda: server.state["players"] == ["A", "Dan"])
    assert server.state["house_rules"] == {"pot": 7, "worth_421": 8}


def test_the_rules_page_follows_the_rules_in_force(serve, visit):
    server = serve()
    page = visit(server, "#rules")
    expect(page.locator("main")).to_contain_text("the others must match it")
    server.start(FRENCH | {"house_rules": {"followers": "free", "whole_pot": "loses", "pot": 1, "who_leads": "best"}})
    for words in (
        "Everyone stops when they like",
        "loses at once, and the others share",
        "starts with 1 token,",
        "best hand leads",
    ):
        expect(page.locator("main")).to_contain_text(words)
    expect(page.locator("main")).not_to_contain_text("the others must match it")


def test_an_open_invitation_follows_a_new_key_and_a_second_import_is_noticed(serve, visit, tmp_path):
    server = serve()
    server.start(WON)
    page = visit(server, "#history")
    (tmp_path / "game.json").write_text(json.dumps(server.get("games/1/record")))
    page.set_input_files("#import", tmp_path / "game.json")
    expect(page.locator("dialog")).to_contain_text("in the history already")
    page.keyboard.press("Escape")
    for target in ("#menu", "#equipment summary", "#invite"):
        page.tap(target)
    expect(page.locator("dialog .problem")).to_contain_text("No other device can reach")
    expect(page.locator(".qr")).to_have_count(0)
    page.route("**/api/access", lambda route: route.fulfill(json=route.fetch().json() | {"is_on_a_network": True}))
    expect(page.locator(".code")).to_have_text(server.get("access")["code"])
    check_layout(page, "invite")
    expect(page.locator(".code")).to_have_text(server.ask("POST", "/api/access/change")[1]["code"])
    page.unroute_all(behavior="ignoreErrors")


def test_the_rules_in_force_print_on_one_page_and_a_dane_gets_the_danish_ones(serve, visit, tmp_path):
    server = serve()
    expect(visit(server, "#rules", language="da").locator("#danish")).to_have_attribute("aria-pressed", "true")
    house = {
        "nenette": "on_top",
        "followers": "free",
        "equal_hands": "fewer_throws",
        "whole_pot": "loses",
        "tie_dice": 1,
    }
    server.start(FRENCH | {"house_rules": house, "stake": {"kind": "round"}})
    page = visit(server, "#rules", language="fr")
    expect(page.locator("main")).to_contain_text("Plusieurs nénettes se départagent")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_older_games_can_be_asked_for_again_and_back_returns_to_the_place(serve, visit):
    server = serve()
    for _ in range(25):
        server.ask("POST", "/api/results", {"rules": "french", "tokens": {"A": 0, "B": 2}})
    page = visit(server, "#history", refusals=True)
    page.route("**/api/games?before=*", lambda route: route.abort(), times=1)
    page.tap("#older-games")
    expect(page.locator("#toast")).to_contain_text("did not answer")
    page.tap("#older-games")
    page.tap("a[href='#game/2']")
    page.wait_for_selector("#places")
    page.go_back()
    expect(page.locator("a[href='#game/2']")).to_be_in_viewport()


def test_a_settled_game_is_undone_or_deleted_only_after_a_warning_and_an_import_is_chosen(serve, visit, tmp_path):
    server = serve()
    server.start(WON)
    (tmp_path / "game.json").write_text(json.dumps(server.get("games/1/record")))
    server.ask("POST", "/api/evening/settle", {})
    server.start(FRENCH)
    page = visit(server, "#game/1", refusals=True)
    for target in ("#log-undo", "#confirm", "#log-redo", "#delete"):
        page.tap(target)
    expect(page.locator("dialog .warning")).to_contain_text("A owes B €0.30")
    server.ask("POST", "/api/games/1/undo")
    page.goto(f"{server.url}#history")
    page.set_input_files("#import", tmp_path / "game.json")
    page.wait_for_selector("#keep-imported")
    check_screen(page, "import")
    page.tap("#keep-imported")
    expect(page.locator("h1")).to_have_text("A wins!")
    assert len(server.get("games")["games"]) == 2


def test_names_written_from_right_to_left_stand_in_the_sentences_order(cases, serve, visit):
    server = serve()
    server.start(json.loads((cases / "records" / "right-to-left-names.json").read_bytes()))
    two = server.state["players"][1:3]
    server.ask("POST", "/api/results", {"rules": "french", "tokens": dict(zip(two, (0, 3), strict=True)), **MONEY})
    page = visit(server, "#debts", language="da")
    lefts = """(span) =>
    [...span.firstChild.data.matchAll(/[\\u0600-\\u06ff]+|skylder|\\d+,\\d+/g)].map(({ index }) => {
      const range = new Range();
      range.setStart(span.firstChild, index), range.setEnd(span.firstChild, index + 1);
      return range.getBoundingClientRect().left;
    })"""
    page.wait_for_selector("#debts")
    places = [span.evaluate(lefts) for span in page.locator("#debts span").all()]
    assert max(map(len, places)) == 4 and all(one == sorted(one) for one in places)


def test_an_eleventh_name_is_refused_in_words(serve, visit):
    server = serve()
    server.ask("POST", "/api/results", {"rules": "french", "tokens": {"Y": 0, "Z": 2}})
    server.start(FRENCH | {"players": list("ABCDEFGHIJ")})
    page = visit(server, "#new")
    page.tap(".regulars [data-player=Z]")
    expect(page.locator("#toast")).to_have_text("A table seats at most 10 players.")


def test_the_table_asks_before_it_undoes_a_settled_win_and_the_currency_changes_only_with_a_warning(serve, visit):
    server = serve()
    server.ask("PUT", "/api/currency", {"currency": "EUR"})
    server.start(WON)
    server.ask("POST", "/api/evening/settle", {})
    page = visit(server)
    page.tap("#undo")
    expect(page.locator("dialog")).to_contain_text("has been settled")
    assert server.state["winners"] == ["A"]
    page.goto(f"{server.url}#debts")
    page.tap("#currency")
    expect(page.locator("dialog")).to_contain_text("Nothing is converted")
    page.select_option("[name=currency]", "GBP")
    page.tap("#save")
    expect(page.locator("#evenings")).to_contain_text("B paid A £0.30")


def test_a_known_name_keeps_its_spelling_and_two_versions_of_a_game_show_the_throw_that_differs(serve, visit, tmp_path):
    server = serve()
    server.start(WON)
    page = visit(server, "#history", refusals=True)
    (tmp_path / "game.json").write_text(json.dumps(server.get("games/1/record")))
    server.ask("PUT", "/api/games/1/moves/3", {"move": "642"})
    page.set_input_files("#import", tmp_path / "game.json")
    expect(page.locator("dialog .past-game")).to_contain_text(["Move 4 is 642.", "Move 4 is 643."])
    page.keyboard.press("Escape")
    page.tap("#enter-result")
    page.wait_for_selector("dialog .regulars button")
    page.fill("#name-0", "b")
    page.fill("#tokens-0", "0")
    expect(page.locator("#name-0")).to_have_value("B")
