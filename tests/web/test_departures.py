"""A table that does not play by the book says so in two taps, and the screen follows it."""

import json

import pytest
from playwright.sync_api import expect

from ..running import eventually, undated
from .checks import SIZES, check_layout, check_screen, expect_tokens, resize
from .scenes import ASKED, LONG_NAMES, ask, game, show, shown

NAMES = ["Anne", "Bo", "Chloé", "Dan", "Eva", "Finn", "Gro", "Hugo", "Ida", "Jens"]
NEEDS_SCROLLING = "(dialog) => dialog.scrollHeight > dialog.clientHeight"


def seat(name):
    return f'.seat[data-player="{name}"]'


@pytest.mark.parametrize(("size", "players"), [((1024, 768), 7), ((360, 640), 10)], ids=["tablet", "phone"])
def test_each_departure_takes_two_taps_is_said_once_is_undone_and_is_kept(serve, visit, size, players):
    server = serve()
    server.start({"rules": "french", "players": NAMES[:players]})
    page, made = visit(server, size=size, refusals=True), []

    def throw(moves):
        for move in moves.split():
            shown(server.play(move), page)

    def depart(taps, move, words):
        before = server.moves
        for target in taps:
            page.tap(target)
        expect(page.locator(".said")).to_contain_text(words)
        assert page.inner_text("main").count(words) == 1 and server.moves.count(move) == before.count(move) + 1
        check_layout(page)
        page.tap("#undo")
        eventually(lambda: server.moves == before)
        shown(server.ask("POST", "/api/games/current/redo", {})[1], page)
        made.append(move)

    depart([seat("Bo"), "#opens"], {"opens": "Bo"}, "Bo throws first to see who starts.")
    depart(["#change-dice"], "three dice", "This is thrown with three dice.")
    depart([seat("Anne"), "#swap-1"], {"swap": "Anne", "with": "Bo"}, "Anne and Bo have swapped seats.")
    depart([seat("Anne"), "#turn"], {"turn": "Anne"}, "Anne starts, with no throw for it.")
    depart([seat("Bo"), "#turn"], {"turn": "Bo"}, "Bo leads instead of Anne.")
    throw("652 421 stand 654")
    expect(page.locator(".prompt")).to_have_text("Anne, throw again, or stand early.")
    depart(["#stand"], "stop", "Anne stopped early.")
    throw("652 653")
    depart([seat("Chloé"), "#one-more"], "extra throw", "Chloé gets one throw more.")
    throw("666")
    depart([seat("Dan"), "#skip"], {"skip": "Dan"}, "Dan sits this round out.")
    expect(page.locator(f"{seat('Dan')} .shown")).to_have_text("Sits out")
    depart([seat("Gro"), "#turn"], {"turn": "Gro"}, "Gro plays before Eva.")
    depart([seat("Gro"), "#direction"], {"rule": "play_goes", "is": "anticlockwise"}, "Play goes anticlockwise.")
    expect(page.locator("#direction-shown")).to_contain_text("anticlockwise")
    while not server.state["contest"]:
        throw("532")
    depart([seat("Eva"), "#with-other-dice"], "one die", "This is thrown with one die.")
    depart([seat("Finn"), "#tie-goes-to"], {"tie_goes_to": "Finn"}, "Finn loses the tie.")

    record = undated(server.get("games/1/record"))
    assert [move for move in record["moves"] if move in made] == made
    server.process.kill()
    server.process.wait()
    server = serve(port=server.port)
    page.goto(f"{server.url}#game/1")
    with page.expect_download() as download:
        page.tap("#export")
    assert undated(json.loads(download.value.path().read_text())) == record
    for target in ("#delete", "#confirm"):
        page.tap(target)
    expect(page.get_by_text("No game has been started yet.")).to_be_visible()
    expect(page.locator("#toast")).to_be_hidden()
    page.set_input_files("#import", download.value.path())
    page.get_by_role("button", name="Anne stopped early.").tap()
    expect(page.locator("#no-stand")).to_be_visible()
    imported = page.url.split("/")[-1]
    assert undated(server.get(f"games/{imported}/record")) == record
    assert server.get(f"games/{imported}")["tokens"]["Finn"] == 10


def test_a_players_sheet_follows_the_game_works_by_keys_and_never_needs_scrolling(stage, visit):
    page = visit(stage, language="fr")
    shown(stage.start(game(LONG_NAMES, starter=None)), page)
    page.press("#seat-1", "Enter")
    for size in SIZES:
        resize(page, size)
        check_layout(page, "departures")
        assert not page.locator("dialog").evaluate(NEEDS_SCROLLING), size
    check_screen(page, "departures")
    stage.play("6")
    expect(page.locator("#opens, #with-other-dice")).to_have_count(0)
    page.press("#turn", " ")
    eventually(lambda: stage.moves == ["6", {"turn": LONG_NAMES[1]}])


def test_tokens_about_to_move_a_suggestion_and_the_questions(stage, visit):
    page = visit(stage, size=(360, 640))
    show(stage, "about to move", page)
    expect(page.locator(".why")).to_have_text("If Chloé stands, Chloé takes 10 tokens from the pot.")

    for answer, leader in (("#decline", None), ("#adopt", "best")):
        show(stage, "habit", page)
        expect(page.locator(".suggestion p")).to_have_text("At this table the best hand leads. Make that the rule?")
        page.tap(answer)
        expect(page.locator(".suggestion")).to_have_count(0)
        assert stage.state["house_rules"].get("who_leads") == leader

    show(stage, "question", page)
    expect(page.locator(".thrower")).to_have_text("Anne’s throw")
    show(stage, "habit", page)
    check_screen(page, "suggestion")
    page.clock.install()
    ask(page, ASKED["missed"](["Anne", "Bo"]))
    expect(page.locator(".suggestion, .question .hand")).to_have_count(0)
    expect(page.locator(".question p")).to_contain_text("a throw by Anne, before Bo threw 111. What did it show?")
    expect(page.locator(".ago")).to_contain_text("3 throws back")
    page.clock.fast_forward("01:20")
    expect(page.locator(".ago")).to_have_text("3 throws back · 2 minutes ago")

    show(stage, "tokens", page)
    for target in ("#holds", "#more-0", "#more-0", "#more-0", "#fewer-0"):
        page.tap(target)
    page.fill("#holds-2", "5")
    expect(page.locator("#rest")).to_have_text("The pot holds the rest: 14.")
    check_screen(page, "holdings")
    page.tap("#save")
    expect_tokens(page, {"Anne": 2, "Bo": 0, "Chloé": 5})
