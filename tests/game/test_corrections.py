"""Misread dice, and the stake."""

import pytest

from scorekeeper.errors import IllegalMoveError
from scorekeeper.game import view
from scorekeeper.game.corrections import ChoiceNeededError
from scorekeeper.game.events import Said, Staked
from scorekeeper.records import read_record
from scorekeeper.rules.stakes import Stake

from ..club.books import booked
from ..people import FIRST_ROUND, People, start

MONEY = {"kind": "money", "amount": 50}
# As a release that moved tokens to make up for a correction exported it: 322 was really 321.
MADE_GOOD = {
    "format": 1,
    "rules": "french",
    "players": ["A", "B", "C"],
    "house_rules": {"starter": "A"},
    "moves": ["654", "stand", "665", "322", "652", {"tokens": 2, "from": "C", "to": "B"}],
    "started": "2024-02-29T20:15:00+00:00",
    "corrections": [{"move": 3, "really": "321"}, {"move": 5, "makes_good": True}],
}


def held(view):
    return list(view["tokens"].values())


def test_a_correction_that_leaves_the_order_just_moves_the_tokens(table):
    people = start(table, "654 stand 665 322 652")
    assert held(people.correct(0, "611")) == [0, 0, 6]
    line = people.game.sheet.moves[0]
    assert (line.by, line.via, line.replaced) == ("A", "hand", "654")


def test_a_correction_that_changes_who_played_is_put_to_the_table(table):
    people = start(table, "654 stand 665 322 652")
    before = people.view
    with pytest.raises(ChoiceNeededError) as asked:
        people.correct(3, "321")
    assert people.view == before
    assert (asked.value.choices["rewind"]["to_play"], asked.value.choices["keep"]["to_play"]) == ("B", "C")


def test_rewinding_drops_the_later_throws_and_can_be_undone(table):
    people = start(table, "654 stand 665 322 652")
    before, after = people.view, people.correct(3, "321", "rewind")
    assert (held(after), after["to_play"], people.moves) == ([0, 2, 0], "B", "654 stand 665 321")
    assert (people.undo()["hands"], people.redo()["tokens"]) == (before["hands"], after["tokens"])


def test_keeping_the_play_overrules_who_leads_and_moves_no_tokens_by_hand(table):
    people = start(table, "654 stand 665 322 652")
    kept = people.correct(3, "321", "keep")
    assert (held(kept), people.told(3)) == ([0, 2, 0], "C:321 turn=C C:652")
    assert view.round_log(people.game)[0]["result"]["payments"] == [{"tokens": 2, "from": None, "to": "B"}]
    assert held(people.correct(0, "611")) == [0, 6, 0]


@pytest.mark.parametrize(
    ("stake", "owed"),
    [(MONEY, [("money", "C", 150), ("money", "A", -150)]), ({"kind": "sips", "amount": 2}, [("sips", "C", 6)])],
)
@pytest.mark.parametrize("then", ["play on", {"tokens": 1, "from": "C", "to": None}])
def test_the_debts_follow_from_the_true_dice_whatever_was_done_after_the_win(table, stake, owed, then):
    people = start(table, "654 532 643 642 532 653 542 stand 666 632", stake=stake, pot=3, first_half_throws=1)
    people.tap("play_on")
    if then != "play on":
        people.tap(then)
    people.correct(2, "422", "keep")
    assert booked(table.database) == owed


def test_corrections_that_are_taken_back_in_any_order_leave_the_game_as_it_was(table):
    moves = "541 632 611 643 622 431 662 551 621 511 552 551"
    people = start(table, moves, "danish")
    ids = [line.id for line in people.game.sheet.lines]
    for number, dice in ((8, "611"), (2, "651"), (2, "611"), (8, "621")):
        people.correct(ids[number], dice, "keep")
    assert (held(people.view), people.moves) == ([10, 3, 7], moves)


def test_where_the_true_dice_leave_tokens_in_the_pot_the_first_half_goes_on_with_the_throws_that_were_made(table):
    people = start(table, "611 532 643 652 654 stand 533 665 642 stand", "danish", pot=6)
    assert held(people.correct(0, "211", "keep")) == [3, 5, 4]
    assert people.told(3) == "turn=A extra_throw A:652 A:654 extra_throw B:533 B:665 C:642"
    assert read_record(people.record).game.state == people.game.state


def test_moves_after_an_earlier_win_stay_in_the_log_and_count_again_when_it_is_taken_back(table):
    people = start(table, "654 stand 532 643 611 stand 665 642 652 stand", pot=2, tokens_each=5)
    before = people.game.state
    assert people.correct(4, "421", "keep")["winners"] == ["B"]
    assert [line.move for line in people.game.sheet.lines if line.void] == ["652", "stand"]
    people.correct(4, "611", "keep")
    assert people.game.state == before


def test_they_stay_out_of_the_play_for_places_that_the_table_then_begins(table):
    people = start(table, "654 stand 532 643 611 stand 665 642 652 stand", pot=2, tokens_each=5)
    people.correct(4, "421", "keep")
    people.tap("play_on 533")
    people.correct(3, "644")
    assert people.moves.endswith("642 play_on 533")


def test_a_winner_who_had_not_won_sat_out_the_rounds_played_for_places(table):
    people = start(table, "654 stand 532 643 611 stand 665 642 play_on 652 stand 532 643 stand", pot=2)
    assert people.correct(4, "321", "keep")["winners"] == ["A"]
    assert people.told(8) == "A:652 A:stand turn=C C:532 skip=B play_on C:643 C:stand"


@pytest.fixture
def tied(table):
    people = start(table, "654 stand 665 322 652 stand")
    people.correct(3, "665", "keep")
    return people.restarted()


def test_a_tie_that_nobody_threw_off_is_asked_about_and_the_play_then_goes_on(tied):
    asked = tied.view["question"]
    assert (asked["doubt"], [answer["name"] for answer in asked["answers"]]) == ("tie", ["B", "C"])
    assert held(tied.view) == [0, 0, 0]
    assert held(tied.throw("?:611").answer("player-B")) == [0, 2, 0]
    assert tied.told(4) == "tie_goes_to=B turn=C C:652 C:stand A:611"
    assert tied.undo()["question"] == asked | {"waiting": 1}


def test_until_then_the_next_rounds_throws_cannot_be_taken_for_its_tie_break(tied):
    with pytest.raises(IllegalMoveError, match="who gets the place"):
        tied.tap("611")
    with pytest.raises(IllegalMoveError, match="who gets the place"):
        tied.do(Said("a_throw", tied.game.sheet.lines[4].id))
    assert (tied.view["question"]["dice"], held(tied.tap("tie_goes_to=C"))) == ("665", [0, 0, 2])


def test_a_mend_that_removes_the_tie_lets_the_play_go_on(tied):
    view = tied.do(Said("missed", 2, "532"))
    assert (view["question"], tied.moves) == (None, "654 stand 532 665 665 652 stand")


def test_the_choice_tells_what_would_no_longer_count_and_who_would_win(table):
    people = start(table, "654 stand 532 643", pot=4)
    people.tap(join := {"join": "D", "after": "C"})
    people.tap("611 stand 542 664 665")
    with pytest.raises(ChoiceNeededError) as asked:
        people.correct(0, "666")
    assert asked.value.choices["keep"]["left_over"][:2] == [join, "664"]


@pytest.mark.parametrize("before", [0, 4])
def test_play_that_was_kept_stays_so_through_an_earlier_mend_that_leaves_it_in_step(table, before):
    people = start(table, "654 stand 532 stand 643 stand 611 stand 542 stand 665 stand", followers="free")
    people.correct(4, "422", "keep")
    assert held(people.do(Said("missed", before, "321"))) == [0, 0, 8]


def test_it_is_let_go_by_a_mend_that_shifts_it_and_comes_back_when_that_is_reversed(table):
    people = start(table, "654 stand 532 643 611 stand 542 665")
    people.correct(3, "422", "keep")
    kept = people.moves
    people.do(Said("missed", 0, "321"))
    assert "turn" not in people.moves
    assert (held(people.do(Said("not_a_throw", 0))), people.moves) == ([0, 0, 8], kept)


def test_a_correction_to_the_same_dice_costs_no_undo(table, client):
    people = start(table, "654")
    for _ in range(2):
        client.put("/api/games/current/moves/0", json={"move": "653"})
    assert people.undo()["hands"] == [("A", "654")]


def test_a_tie_break_that_was_not_needed_does_not_count(table):
    people = start(table, "654 stand 665 665 421 322 652")
    assert (held(people.correct(2, "664", "keep")), people.told(4)) == ([0, 2, 0], "turn=C C:652")


def test_the_referee_goes_on_from_play_that_was_kept(table):
    people = start(table).play(f"{FIRST_ROUND} C:654")
    people.correct(8, "611", "keep")
    assert people.play("A:532 B:652").told(9) == "turn=C C:654 C:stand A:532 B:652"


def test_going_back_keeps_an_earlier_correction_good(table):
    people = start(table, "421 stand 532 643 654 stand 533 665 665 stand 555 542")
    people.correct(2, "652", "keep")
    assert held(people.correct(7, "555", "rewind")) == [0, 0, 10]


def test_a_record_keeps_its_date_and_its_corrections(table):
    people = start(table, "654 stand 665 322 652")
    people.correct(3, "321", "keep")
    people.correct(1, "643", "rewind")
    people.correct(1, "stand")
    record = people.record | {"started": MADE_GOOD["started"]}
    table.start(read_record(record))
    assert (people.record, table.games.latest(9)[-1]["started"]) == (record, record["started"])
    assert record["corrections"] == [{"move": 1, "replaced": "643"}]


def test_tokens_that_made_up_for_a_correction_stay_and_export_as_they_came(table):
    table.start(read_record(MADE_GOOD))
    people = People(table)
    assert people.record == MADE_GOOD
    people.correct(4, "653")
    assert (people.record["moves"][5], held(people.view)) == (MADE_GOOD["moves"][5], [0, 2, 0])


@pytest.mark.parametrize(("number", "dice", "tokens"), [(3, "322", [0, 0, 2]), (0, "611", [0, 6, 0])])
def test_they_give_way_to_the_true_dice_when_their_round_is_corrected_again(table, number, dice, tokens):
    table.start(read_record(MADE_GOOD))
    people = People(table)
    assert held(people.correct(number, dice, "keep")) == tokens
    assert "tokens" not in people.moves


@pytest.mark.parametrize("odd", [7, "last night", [None, {"move": "x"}, {"move": 0, "really": "6"}, {"move": 99}]])
def test_corrections_that_cannot_be_understood_in_a_record_are_passed_over(table, odd):
    table.start(read_record(MADE_GOOD | {"corrections": odd}))
    assert "corrections" not in People(table).record


def test_a_change_of_stake_is_undone_and_redone_in_its_place_like_any_tap(table):
    people = start(table, "654 stand 665 322", stake=MONEY, pot=2, empty_handed="wins")
    people.do(Staked(Stake("sips", 3)))
    people.tap({"tokens": 1, "from": "C", "to": None})
    people = people.restarted()
    steps = [people.undo(), people.undo(), people.redo()]
    assert [(view["stake"]["kind"], view["winners"]) for view in steps] == [
        (kind, ["A", "B"]) for kind in ("sips", "money", "sips")
    ]
    assert booked(table.database) == [("sips", "C", 6)]


def test_undo_and_redo_survive_a_restart_and_a_new_move_ends_redo(table):
    people = start(table, "654")
    people.tap({"tokens": 3, "from": None, "to": "B"})
    people.undo()
    again = people.restarted()
    assert held(again.redo()) == [0, 3, 0]
    again.undo()
    assert (again.tap("stand")["may"]["redo"], again.restarted().moves) == (False, "654 stand")
