"""Stakes, the ledger and the small jobs round a game, in a browser."""

import json

from playwright.sync_api import expect

from ..running import FRENCH, eventually
from ..server.test_ledger import THREE, WON
from .checks import check_screen


def test_the_history_follows_live_and_settling_is_read_and_undone_on_another_device(serve, visit):
    server = serve()
    page, other = visit(server, "#history", size=(360, 640)), visit(server, "#history", language="en-GB")
    expect(page.get_by_text("Nobody owes anything.")).to_be_visible()
    server.start(WON | {"started": "2026-03-04T12:00:00+00:00"})
    page.tap("#settle")
    server.start(WON | {"players": ["A", "Dan", "C"]})
    page.tap("#confirm")
    expect(other.locator("#debts")).to_have_text("Dan pays A 0.30")
    expect(other.locator("#evenings")).to_contain_text("B pays A 0.30")
    expect(other.locator(".past-game").last).to_contain_text("4 Mar 2026")
    server.ask("PUT", "/api/games/1/stake", {"stake": {"kind": "money", "amount": 20}})
    expect(page.locator(".change")).to_contain_text("B pays A 0.30")
    check_screen(page, "ledger")
    other.tap("#reopen-1")
    expect(page.locator("#debts")).to_contain_text("B pays A 0.60")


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
    page.tap("#menu")
    expect(page.locator("#move-tokens")).to_be_visible()
    page.keyboard.press("Escape")
    page.tap("#rematch")
    expect(page.locator("#toast")).to_contain_text("Too few players")
    page.fill("#name-1", "Dan")
    for game in ("#danish", "#french"):
        page.tap(game)
        expect(page.locator("[name=pot]")).to_have_value("7")
    page.locator("summary").first.tap()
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
    for target in ("#menu", "#invite"):
        page.tap(target)
    expect(page.locator(".code")).to_have_text(server.get("access")["code"])
    expect(page.locator(".code")).to_have_text(server.ask("POST", "/api/access/change")[1]["code"])
