import pytest

from scorekeeper.errors import IllegalMoveError
from scorekeeper.records import read_record
from scorekeeper.table import Table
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
