"""The moves by which the table overrules."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.errors import IllegalMoveError
from scorekeeper.records import read_record

from .games import any_move, any_overruling, danish, french, new_games, played


def test_before_a_rounds_first_throw_that_player_leads_it():
    state = french("654 stand 532 643 turn=C 652 stand 665")
    assert (state.tokens["B"], [turn.seat for turn in state.turns], state.to_play) == (2, [2, 0], "B")


def test_later_in_a_round_those_passed_over_follow_in_their_order():
    state = french("654 stand turn=D 532 643 652", "ABCD")
    assert ([turn.seat for turn in state.last.turns], state.tokens["D"]) == ([0, 3, 1, 2], 2)


def test_a_turn_in_progress_ends_as_it_lies_and_a_leaders_binds_the_others():
    state = french("652 654 turn=C")
    assert (state.turns[0].hand, state.to_play, state.throws_left) == ("654", "C", 2)


def test_ending_the_rounds_last_turn_so_lets_that_player_lead_the_next():
    state = french("652 654 stand 643 642 532 turn=A")
    assert (state.tokens["C"], state.round, state.to_play) == (2, 2, "A")


def test_naming_the_player_in_turn_changes_nothing():
    assert french("652 turn=A") == french("652")


@pytest.mark.parametrize("move", ["turn=B", "tie_goes_to=B"])
def test_in_the_opening_that_player_starts_the_game(move):
    state = danish(f"654 {move}", starter=None)
    assert (state.phase, state.to_play, state.starter) == ("first", "B", 1)


def test_a_tie_break_can_be_thrown_in_another_order():
    assert french("654 stand 532 532 turn=C 665 322").tokens["B"] == 2


def test_a_tie_can_be_thrown_off_with_one_die_and_so_is_a_second_tie():
    assert french("654 stand 532 532 one_die 4 4 6 1").tokens["B"] == 2


def test_the_opening_can_be_begun_by_another_and_thrown_with_three_dice():
    assert french("opens=B three_dice 532 421 654", starter=None).to_play == "C"


@pytest.mark.parametrize(
    ("move", "order"),
    [
        ({"swap": "C", "with": "D"}, "ABDC"),
        ({"swap": "A", "with": "C"}, "ABDC"),
        ({"rule": "play_goes", "is": "anticlockwise"}, "ABDC"),
        ({"seats": list("ACBD")}, "ABDC"),
    ],
)
def test_after_a_change_of_seats_or_direction_play_goes_on_from_whoever_has_the_dice(move, order):
    game = played("french", "ABCD", "652 654 stand 532")
    assert "".join("ABCD"[seat] for seat in game.push(move).order) == order


@pytest.mark.parametrize(
    "move",
    [{"swap": "A", "with": "A"}, {"seats": ["A", "B"]}, {"rule": "pot", "is": 3}, {"opens": "B"}, "one die"],
)
def test_a_departure_that_makes_no_sense_is_refused(move):
    with pytest.raises(IllegalMoveError):
        played("french", "ABC", "652").push(move)


def test_whoever_sits_out_neither_pays_nor_takes_and_plays_the_next_round():
    state = french("654 stand skip=B 665")
    assert (state.tokens, state.playing) == ({"A": 0, "B": 0, "C": 2}, (2, 0, 1))
    assert french("654 stand 665 skip=C").tokens["B"] == 2
    assert french("skip=A 654 stand 665").tokens["C"] == 2


def test_whoever_sat_out_can_be_given_the_turn_after_all():
    assert french("skip=A 652 654 stand 665 turn=A 643 532").tokens["A"] == 2


def test_whoever_sits_out_plays_after_all_if_too_few_are_left():
    assert french("skip=A 654 stand leave=C 532").tokens["A"] == 2


def test_a_follower_may_be_stopped_early():
    state = french("652 653 654 421 stop")
    assert (state.turns[1].hand, state.to_play, state.throws_left) == ("421", "C", 3)


def test_an_extra_throw_binds_nobody_else():
    state = french("652 653 extra_throw 654 421")
    assert (state.turns[0].hand, state.to_play, state.throws_left) == ("421", "B", 3)
    assert french("654 stand extra_throw 532 665").throws_left == 1


def test_a_tie_for_worst_is_given_by_word():
    assert french("654 stand 532 532 tie_goes_to=C").tokens == {"A": 0, "B": 0, "C": 2}
    assert french("532 stand 532 532 665 tie_goes_to=A").tokens == {"A": 1, "B": 0, "C": 0}


def test_when_all_are_tied_in_the_second_half_the_best_place_is_given_first():
    tied = "654 stand 532 643 532 stand 532 532 tie_goes_to=B"
    assert french(tied, pot=2).contest.throwers == (2, 0)
    assert french(f"{tied} tie_goes_to=A", pot=2).tokens == {"A": 1, "B": 1, "C": 0}


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("654 stand turn=A", "A’s turn in this round is over"),
        ("652 654 stand 532 turn=A", "A’s turn in this round is over"),
        ("654 stand 532 532 turn=A", "A’s turn in this round is over"),
        ("654 stand skip=A", "A’s turn in this round is over"),
        ("skip=A skip=A", "already"),
        ("skip=A skip=B", "At least two"),
        ("stop", "before throwing"),
        ("tie_goes_to=A", "not in a tie"),
        ("654 stand 532 532 tie_goes_to=A", "not in a tie"),
        ("654 stand 532 532 extra_throw", "just once"),
        ("leave=B turn=B", "no longer"),
        ("turn=Z", "Nobody"),
    ],
)
def test_an_overruling_that_cannot_be_is_refused_with_its_cause(moves, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        french(moves)


@given(new_games(), st.integers(0, 10**6))
def test_however_the_table_overrules_tokens_are_conserved_and_the_record_replays(game, seed):
    random, total = Random(seed), game.state.pot + sum(game.state.held)
    for _ in range(80):
        move = any_overruling(game.state, random) if random.random() < 0.4 else any_move(game.state, random, "1256")
        with suppress(IllegalMoveError):
            game.push("play on" if game.state.phase == "over" else move)
        state = game.state
        assert state.pot + sum(state.held) == total
        if state.to_play and not state.contest:
            assert tuple(turn.seat for turn in state.turns) == state.playing[: len(state.turns)]
            assert len(state.playing) > 1 and state.throws_left > 0
            assert not state.turn or state.turn.seat == state.seat_to_play
    assert read_record(game.record()).game.state == game.state
