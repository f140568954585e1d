import pytest

from scorekeeper.errors import IllegalMoveError
from scorekeeper.records import read_record
from scorekeeper.table import Table, describe
from scorekeeper.table.running import ChoiceNeededError


def start(table, moves, **house):
    record = {
        "rules": "french",
        "players": list("ABC"),
        "house_rules": {"starter": "A"} | house,
        "moves": moves.split(),
    }
    return table.start(read_record(record))


def test_a_correction_that_leaves_the_order_just_moves_the_tokens(table):
    start(table, "654 stand 665 322 652")
    assert table.correct(None, 0, "611", None, None)["tokens"] == {"A": 0, "B": 0, "C": 6}
    entry = table.current.entries[0]
    assert (entry.by, entry.via, entry.replaced) == ("A", "hand", "654")


def test_a_correction_that_changes_who_played_is_put_to_the_table(table):
    before = start(table, "654 stand 665 322 652")
    with pytest.raises(ChoiceNeededError) as asked:
        table.correct(None, 3, "321", None, None)
    assert table.view(table.current) == before
    assert (asked.value.choices["rewind"]["to_play"], asked.value.choices["keep"]["to_play"]) == ("B", "C")


def test_rewinding_drops_the_later_throws_and_can_be_undone(table):
    before = start(table, "654 stand 665 322 652")
    after = table.correct(None, 3, "321", "rewind", None)
    assert (after["tokens"]["B"], after["to_play"], len(table.current.moves)) == (2, "B", 4)
    assert table.step(None, -1)["hands"] == before["hands"]
    assert table.step(None, +1)["tokens"] == after["tokens"]


def test_keeping_the_play_moves_only_tokens_and_never_twice(table):
    start(table, "654 stand 665 322 652")
    kept = table.correct(None, 3, "321", "keep", None)
    assert (kept["tokens"], kept["hands"]) == ({"A": 0, "B": 2, "C": 0}, [["C", "652"]])
    assert read_record(table.current.record()).game.state.tokens == kept["tokens"]
    with pytest.raises(ChoiceNeededError):
        table.correct(None, 0, "611", None, None)
    assert table.correct(None, 0, "611", "keep", None)["tokens"] == {"A": 0, "B": 6, "C": 0}


def test_the_play_cannot_be_kept_when_a_tie_break_was_never_thrown(table):
    start(table, "654 stand 665 322 652")
    with pytest.raises(ChoiceNeededError) as asked:
        table.correct(None, 3, "665", "keep", None)
    assert list(asked.value.choices) == ["rewind"]


def test_a_tie_break_that_was_not_needed_can_be_kept(table):
    start(table, "654 stand 665 665 421 322 652")
    assert table.correct(None, 2, "664", "keep", None)["tokens"] == {"A": 0, "B": 2, "C": 0}


def test_that_was_the_next_player(table):
    start(table, "654 322")
    state = table.hand_on(None)
    assert (state["hands"], state["last_throw"]["by"]) == ([["A", "654"], ["B", "322"]], "B")
    with pytest.raises(IllegalMoveError):
        table.hand_on(None)
    assert table.step(None, -1)["hands"] == [["A", "322"]]


def test_undo_and_redo_survive_a_restart_and_a_new_move_ends_redo(table):
    start(table, "654")
    table.play(None, {"tokens": 3, "from": None, "to": "B"})
    table.step(None, -1)
    again = Table(table.database)
    assert again.step(None, +1)["tokens"]["B"] == 3
    again.step(None, -1)
    assert not again.play(None, "stand")["may"]["redo"]
    assert Table(table.database).current.moves == ["654", "stand"]


def test_going_back_keeps_an_earlier_correction_good(table):
    start(table, "421 stand 532 643 654 stand 533 665 665 stand 555 542")
    table.correct(None, 2, "652", "keep", None)
    assert table.correct(None, 6, "555", "rewind", None)["tokens"] == {"A": 0, "B": 0, "C": 10}


def test_taking_a_correction_back_leaves_no_trace(table):
    start(table, "653 stand 532 643 421 stand 533 665 611 stand 532 643")
    before = table.current
    table.correct(None, 2, "421", "keep", None)
    after = table.correct(None, 2, "532", "keep", None)
    assert (after["pot"], after["tokens"]["C"], table.current.lines) == (4, 10, before.lines)


def test_a_kept_correction_is_explained_by_the_true_dice(table):
    start(table, "654 stand 665 322 652")
    result = table.correct(None, 3, "321", "keep", None)["last_round"]
    assert (result["hands"][2], result["payments"]) == (["C", "321"], [{"tokens": 2, "from": None, "to": "B"}])
    assert describe.log(table.current)[0]["result"] == result


def test_a_record_keeps_its_date_and_its_corrections(table):
    start(table, "654 stand 665 322 652")
    table.correct(None, 3, "321", "keep", None)
    record = table.current.record() | {"started": "2024-02-29T20:15:00+00:00"}
    table.start(read_record(record))
    assert (table.current.record(), table.games.latest(9)[-1]["started"]) == (record, record["started"])
    assert table.correct(None, 3, "322", "keep", None)["tokens"] == {"A": 0, "B": 0, "C": 2}


@pytest.mark.parametrize("odd", [7, "last night", [None, {"move": "x"}, {"move": 0, "really": "6"}, {"move": 99}]])
def test_what_the_first_release_passed_over_in_a_record_is_still_no_error(table, odd):
    record = {"rules": "french", "players": ["A", "B"], "house_rules": {"starter": "A"}, "moves": ["654"]}
    table.start(read_record(record | {"started": odd, "corrections": odd}))
    assert "corrections" not in table.current.record()
