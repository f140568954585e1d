"""Slips noticed a round later and the referee's questions, in a browser."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from scorekeeper.store import Database
from scorekeeper.table import Table
from scorekeeper.watcher import Doubt

from ..people import FIRST_ROUND, People, start
from ..running import eventually
from .checks import check_screen, expect_tokens

ABC = {"rules": "french", "players": list("ABC"), "house_rules": {"starter": "A"}}
TRUE_MOVES = "652 654 stand 533 665 643 532 631 611 511 642 432 421 653 655 665".split()


def without(index):
    return TRUE_MOVES[:index] + TRUE_MOVES[index + 1 :]


@pytest.mark.parametrize(
    ("counted", "taps", "dice"),
    [
        (without(4), ["#move-4", "#missing"], "665"),
        ([*TRUE_MOVES[:4], "533", *TRUE_MOVES[4:]], ["#move-4", "#not-a-throw"], ""),
        (without(2), ["#move-1", "#stood"], ""),
    ],
    ids=["missed", "doubled", "forgotten stand"],
)
def test_a_slip_is_mended_a_round_later_in_six_taps_and_one_undo_takes_that_back(serve, visit, counted, taps, dice):
    server = serve()
    true_tokens = server.start(ABC | {"moves": TRUE_MOVES})["tokens"]
    slipped = server.start(ABC | {"moves": counted})
    assert slipped["tokens"] != true_tokens and slipped["round"] > 1
    page = visit(server, size=(390, 844))
    to_the_log, to_the_table = ["#menu", "a[href^='#game']"], ["#mend", "#resume"]
    for target in [*to_the_log, *taps, *(f"#pick-{die}" for die in dice)]:
        page.tap(target)
    page.wait_for_selector("#preview")
    check_screen(page, "mend-preview")
    for target in to_the_table:
        page.tap(target)
    expect_tokens(page, true_tokens)
    assert server.moves == TRUE_MOVES
    page.tap("#undo")
    expect_tokens(page, slipped["tokens"])
    assert server.moves == counted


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
            start(table := Table(database), **house)
            play(People(table))
        return serve()

    return serve_after


@pytest.mark.parametrize(("size", "language"), [((360, 640), "fr"), ((844, 390), "da")], ids=str)
def test_whose_throw_is_asked_with_its_picture_and_answered_in_one_tap(played, visit, size, language):
    server = played(lambda people: people.play(f"{FIRST_ROUND} ?:661 ?:643 ?:652 ?:532 ?:653"))
    asked = server.state["inquiry"]
    page = visit(server, size=size, language=language)
    expect(page.locator('.inquiry[data-topic="whose"] img')).to_be_visible()
    check_screen(page, "inquiry")
    page.tap("#answer-1")
    eventually(lambda: server.state["inquiry"] != asked)
    lines = [line for one in server.get("games/1/log")["rounds"] for line in one["lines"]]
    assert [line["by"] for line in lines if line["id"] == asked["line"]] == asked["players"][1:2]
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
    for target in ("#answer-1", "#pick-6", "#pick-1", "#pick-1"):
        page.tap(target)
    expect_tokens(page, {"A": 6})


def test_a_win_on_a_guess_is_confirmed(played, visit):
    house = {"followers": "free", "pot": 6, "empty_handed": "wins"}
    page = visit(played(lambda people: people.play("A:654 B:611 C:661").wait(30), **house), size=(390, 844))
    page.wait_for_selector('.inquiry[data-topic="win"]')
    check_screen(page, "win-to-confirm")
    page.tap("#answer-0")
    expect(page.locator(".inquiry")).to_have_count(0)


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
