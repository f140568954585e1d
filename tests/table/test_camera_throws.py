from dataclasses import replace

import numpy as np
import pytest

from scorekeeper.errors import StaleError
from scorekeeper.records import read_record
from scorekeeper.table.unattended import BLANK
from scorekeeper.vision import Die
from scorekeeper.watcher import Doubt, Throw
from scorekeeper.watcher.throw import History, Part

from ..running import FRENCH


@pytest.fixture(autouse=True)
def game(table):
    table.start(read_record(FRENCH | {"moves": ["6", "3"]}))


def throw(hand, number, doubt=None):
    dice = tuple(
        Die(int(value), 0.9, not (doubt and place == 0), (place * 50, 9, place * 50 + 40, 49))
        for place, value in enumerate(hand)
    )
    return Throw(0, tuple(map(int, hand)), dice, doubt, number, np.zeros((90, 160, 3), np.uint8))


def question(table):
    return table.view(table.current)["question"]


def test_a_sure_throw_is_counted_with_its_picture(table):
    table.see(throw("421", 1))
    entry = table.current.entries[-1]
    assert (entry.move, entry.via, table.games.picture(entry.picture)[:2]) == ("421", "camera", b"\xff\xd8")


def test_a_doubt_is_never_guessed_and_later_throws_wait_behind_it(table):
    table.see(throw("421", 1, Doubt.UNCLEAR))
    table.see(throw("654", 2))
    asked = question(table)
    assert (table.current.moves[2:], asked["dice"], asked["waiting"]) == ([], "421", 1)
    table.answer(asked["id"], "521")
    assert table.current.moves[2:] == ["521", "654"]
    with pytest.raises(StaleError):
        table.answer(asked["id"], "521")


def test_a_better_look_answers_the_question_but_not_twice(table):
    table.see(throw("421", 1, Doubt.MISSING))
    table.see(throw("621", 1))
    table.see(throw("654", 2, Doubt.UNCLEAR))
    table.answer(question(table)["id"], "654")
    table.see(throw("654", 2))
    assert table.current.moves[2:] == ["621", "654"]


def test_an_offer_holds_nothing_up(table):
    table.see(throw("421", 1, Doubt.MOVED))
    assert not question(table)["blocking"]
    table.see(throw("654", 2))
    assert (table.current.moves[2:], question(table)) == (["654"], None)


def test_a_tap_racing_the_camera_counts_once_whichever_wins(table):
    table.play(None, "421")
    table.see(throw("421", 1))
    assert table.current.moves[2:] == ["421"]
    version = table.current.stored.version
    table.see(throw("654", 2))
    with pytest.raises(StaleError):
        table.play(None, "654", version)


def test_a_full_disk_keeps_the_throw_as_a_question(table):
    noisy = np.random.default_rng(0).integers(0, 255, (360, 640, 3), np.uint8)
    with table.database.reading() as connection:
        connection.execute("PRAGMA max_page_count=1")
        table.see(Throw(0, (4, 2, 1), (None,) * 3, None, 1, noisy))
        assert "could not be saved" in question(table)["text"]
        connection.execute("PRAGMA max_page_count=100000")
    assert table.answer(question(table)["id"], "421")["hands"] == [["A", "421"]]


def test_a_better_look_replaces_a_counted_throw_and_leaves_nothing_to_redo(table):
    table.see(throw("421", 1))
    table.see(throw("641", 1))
    assert table.current.moves[2:] == ["641"]
    table.see(throw("664", 1, Doubt.EXTRA))
    assert (table.current.moves[2:], question(table)["dice"]) == ([], "664")
    assert not table.view(table.current)["may"]["redo"]
    assert table.games.load(table.current.stored.id) == table.current.stored


def test_a_better_look_never_overturns_a_tap(table):
    table.see(throw("421", 1))
    table.play(None, "stand")
    table.see(throw("641", 1))
    assert (table.current.moves[2:], question(table)) == (["421", "stand"], None)


def test_dice_remembered_from_out_of_view_count_in_a_rethrow_but_not_in_a_first_throw(table):
    parts = (Part(6, History.THROWN), Part(2, History.KEPT), Part(1, History.KEPT))
    table.see(replace(throw("621", 1), parts=parts))
    assert question(table)["doubt"] == "missing"
    table.answer(question(table)["id"], "421")
    table.see(replace(throw("621", 2), parts=parts))
    assert table.current.moves[2:] == ["421", "621"]


def test_large_dice_played_back_without_their_pictures_are_counted(table):
    dice = tuple(Die(value, 1, True, (200 * value, 400, 200 * value + 150, 550)) for value in (4, 2, 1))
    table.see(Throw(1, (4, 2, 1), dice, None, 1, BLANK))
    assert table.current.moves[2:] == ["421"]


@pytest.mark.parametrize(("late_seconds", "moves"), [(0, ["421", "421"]), (600, ["421"])])
def test_a_tapped_throw_is_not_counted_again_by_a_machine_that_is_behind(table, monkeypatch, late_seconds, moves):
    monkeypatch.setattr("scorekeeper.table.echo.SURE_DICE_SECONDS", 0)
    table.play(None, "421")
    table.see(throw("421", 1), late_seconds)
    assert table.current.moves[2:] == moves
