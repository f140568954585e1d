"""Slips noticed a round later and the referee's questions, in a browser."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from scorekeeper.store import Database
from scorekeeper.table import Table
from scorekeeper.watcher import Doubt

from ..people import FIRST_ROUND, start
from ..running import eventually
from .checks import check_layout, check_screen, expect_tokens, resize
from .scenes import shown

ABC = {"rules": "french", "players": list("ABC"), "house_rules": {"starter": "A"}}
TRUE_MOVES = "652 654 stand 533 665 643 532 631 611 511 642 432 421 653 655 665".split()


def without(index):
    return TRUE_MOVES[:index] + TRUE_MOVES[index + 1 :]


# The moves as they were counted, and the taps in the round log that mend them.
SLIPS = {
    "missed": (without(4), ["#move-4", "#missing", "#pick-6", "#pick-6", "#pick-5"]),
    "doubled": ([*TRUE_MOVES[:4], "533", *TRUE_MOVES[4:]], ["#move-4", "#not-a-throw"]),
    "forgotten stand": (without(2), ["#move-1", "#stood"]),
}


def test_a_slip_is_mended_a_round_later_in_six_taps_and_one_undo_takes_that_back(serve, visit):
    server = serve()
    true_tokens = server.start(ABC | {"moves": TRUE_MOVES})["tokens"]
    page = visit(server, size=(390, 844))
    to_the_log, to_the_table = ["#menu", "a[href^='#game']"], ["#mend", "#resume"]
    for slip, (counted, taps) in SLIPS.items():
        slipped = server.start(ABC | {"moves": counted})
        assert slipped["tokens"] != true_tokens and slipped["round"] > 1
        shown(slipped, page)
        for target in [*to_the_log, *taps]:
            page.tap(target)
        page.wait_for_selector("#preview")
        (check_screen if slip == "missed" else check_layout)(page, "mend-preview")
        for target in to_the_table:
            page.tap(target)
        expect_tokens(page, true_tokens)
        assert server.moves == TRUE_MOVES, slip
        page.tap("#undo")
        expect_tokens(page, slipped["tokens"])
        assert server.moves == counted, slip


def test_a_die_picked_after_another_device_handed_its_throw_on_is_still_that_throws(serve, visit):
    server = serve()
    server.start(ABC | {"moves": ["652", "611", "532"]})
    one, other = visit(server), visit(server)
    one.tap("#die-2")
    other.tap("#next-player")
    eventually(lambda: "stand" in server.moves)
    one.tap("#pick-3")
    eventually(lambda: server.moves == ["652", "611", "stand", "533"])


def test_a_mend_is_shown_again_if_the_game_has_moved_on_since_its_preview(serve, visit):
    server = serve()
    server.start(ABC | {"moves": ["654", "665"]})
    page = visit(server, "#game/1", refusals=True)
    for target in ("#move-0", "#stood"):
        page.tap(target)
    page.wait_for_selector("#preview")
    server.play("322")
    page.tap("#mend")
    expect(page.locator(".warning")).to_contain_text("moved on")
    page.tap("#mend")
    eventually(lambda: server.moves == ["654", "stand", "665", "322"])


def test_the_throw_that_ended_the_game_can_be_the_next_players(serve, visit):
    server = serve()
    house = {"starter": "A", "pot": 3, "followers": "free", "empty_handed": "wins"}
    assert server.start(ABC | {"house_rules": house, "moves": "654 stand 665 stand 643 532 111".split()})["winners"]
    page = visit(server)
    page.tap("#next-player")
    eventually(lambda: server.moves[-2:] == ["stand", "111"])


@pytest.fixture
def played(serve, tmp_path):
    """Starts a server on a game that the camera has seen people play."""

    def serve_after(play, **house):
        with closing(Database(tmp_path / "served")) as database:
            play(start(Table(database), **house))
        return serve()

    return serve_after


def test_whose_throw_is_asked_with_its_picture_and_answered_in_one_tap(played, visit):
    server = played(lambda people: people.play(f"{FIRST_ROUND} ?:661 ?:643 ?:652 ?:532 ?:653 ?:642"))
    asked = server.state["question"]
    page = visit(server, size=(844, 390), language="fr")
    expect(page.locator('.question[data-doubt="whose"] img')).to_be_visible()
    check_layout(page, "whose-throw")
    resize(page, (360, 640))
    check_screen(page, "whose-throw")
    page.tap(f"#{asked['answers'][1]['id']}")
    eventually(lambda: server.state["question"] != asked)
    lines = [line for one in server.get("games/1/log")["rounds"] for line in one["lines"]]
    assert [line["by"] for line in lines if line["picture"] == asked["picture"]] == [asked["answers"][1]["name"]]
    page.goto(f"{server.url}#game/1")
    page.wait_for_selector("#whose-turn")
    check_screen(page, "log-with-stands")


def test_a_revision_is_shown(played, visit):
    page = visit(played(lambda people: people.play(f"{FIRST_ROUND} C:643 C:652 B:532 B:631")))
    expect(page.locator(".notice")).to_have_text("That was A’s throw: 652.")
    check_screen(page, "revision")


def test_a_guessed_hand_is_put_right_from_the_table(played, visit):
    server = played(lambda people: people.play(FIRST_ROUND).throw("C:654", Doubt.UNCLEAR).play("A:532 B:652"))
    page = visit(server)
    for target in ("#other-dice", "#pick-6", "#pick-1", "#pick-1"):
        page.tap(target)
    expect_tokens(page, {"A": 6})


def test_a_win_after_which_play_goes_on_is_confirmed(played, visit):
    house = {"first_half_throws": 1, "pot": 6, "empty_handed": "wins"}
    page = visit(
        played(lambda people: people.play("A:654 B:611 C:661").throw("A:532", gap=60).play("B:643"), **house),
        size=(390, 844),
    )
    page.wait_for_selector('.question[data-doubt="win"]')
    check_screen(page, "win-to-confirm")
    page.tap("#count")
    expect(page.locator(".question")).to_have_count(0)


def test_a_correction_that_takes_a_win_back_says_so_first_and_is_undone_in_its_own_log(serve, visit):
    server = serve()
    won = "421 stand 653 421 stand 653".split()
    server.start({"rules": "french", "players": ["A", "B"], "house_rules": {"starter": "A", "pot": 2}, "moves": won})
    server.start(ABC | {"moves": ["654"]})
    page = visit(server, "#game/1")
    for target in ("#move-3", "#pick-6", "#save"):
        page.tap(target)
    expect(page.locator("dialog .warning")).to_be_visible()
    assert server.get("games/1/record")["moves"] == won
    page.tap("#mend")
    eventually(lambda: server.get("games/1/record")["moves"] != won)
    expect(page.locator("#move-3 .hand")).to_have_attribute("aria-label", "6 2 1")
    page.tap("#log-undo")
    eventually(lambda: server.get("games/1/record")["moves"] == won)
    assert server.moves == ["654"]


def type_in(page, moves):
    for move in moves.split():
        for key in [move] if move == "stand" else [f"key-{die}" for die in move]:
            page.evaluate("(id) => document.getElementById(id).click()", key)


def test_a_stand_tapped_while_the_screen_is_out_of_step_counts_once_the_missed_throw_is_put_in(serve, visit):
    server = serve()
    server.start(ABC | {"moves": "652 654 stand 532 642 643 611".split()})
    page = visit(server, size=(390, 844))
    page.tap("#stand")
    expect(page.locator(".notice")).to_contain_text("kept in the round log")
    check_screen(page, "kept-stand")
    for move in ("542", "665"):
        server.play(move)
    page.goto(f"{server.url}#game/1")
    for target in ("#move-3", "#missing", "#pick-5", "#pick-3", "#pick-1", "#mend", "#resume"):
        page.tap(target)
    expect_tokens(page, {"A": 0, "B": 2, "C": 6})


def test_a_tie_that_a_correction_makes_is_asked_about_in_the_log_of_a_past_game(serve, visit):
    server = serve()
    server.start(ABC | {"moves": "654 stand 665 655 652".split()})
    server.start(ABC)
    page = visit(server, "#game/1", size=(390, 844), language="fr", refusals=True)
    for target in ("#move-3", "#edit-1", "#pick-6", "#save", "#keep"):
        page.tap(target)
    page.wait_for_selector('.question[data-doubt="tie"]')
    check_screen(page, "tie-in-the-log")
    page.tap("#player-B")
    eventually(lambda: server.get("games/1")["tokens"] == {"A": 0, "B": 2, "C": 0})


def test_playing_an_old_round_again_warns_of_the_later_rounds(serve, visit):
    server = serve()
    server.start(ABC | {"moves": TRUE_MOVES})
    page = visit(server, "#game/1")
    page.tap("#again-1")
    expect(page.locator("#later-rounds")).to_have_text("1 later round is struck out too.")


def test_with_the_server_down_throws_and_stands_wait_through_a_look_at_the_log_and_the_page_catches_up(serve, visit):
    server = serve()
    server.start(ABC)
    page = visit(server, refusals=True)
    page.wait_for_selector("#stand")
    server.process.kill()
    expect(page.locator("#offline")).to_be_visible()
    type_in(page, "654")
    page.wait_for_selector("#retry")
    page.tap("#stand")
    type_in(page, "532")
    check_screen(page, "unsaved")
    for target in ("#menu", "a[href^='#game']", ".brand"):
        page.tap(target)
    expect(page.locator("#pending .hand")).to_have_count(2)
    server = serve(port=server.port)
    eventually(lambda: server.moves == ["654", "stand", "532"])
    server.play({"tokens": 2, "from": None, "to": "A"})
    expect_tokens(page, {"A": 2})
    expect(page.locator("#offline")).to_be_hidden()


def test_tokens_that_are_moved_again_after_a_lost_answer_move_once(serve, visit):
    server = serve()
    server.start(ABC)
    page = visit(server, refusals=True)
    page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    for target in ("#menu", "#corrections summary", "#move-tokens", "#save"):
        page.tap(target)
    expect(page.locator("dialog .problem")).to_contain_text("did not answer")
    page.tap("#save")
    expect(page.locator("dialog")).to_have_count(0)
    assert server.state["tokens"]["A"] == 1
    for target in ("#menu", "#corrections summary", "#move-tokens", "#save"):
        page.tap(target)
    expect_tokens(page, {"A": 2})
