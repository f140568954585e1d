"""Latecomers, leavers and seats that are handed on."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.errors import IllegalMoveError
from scorekeeper.records import read_record
from scorekeeper.rules.stakes import Stake, losers, owed

from .games import any_move, any_overruling, new_games, played

B_HOLDS_TEN = "421 stand 532 643"


def after(script, *moves, players="ABC", **house):
    game = played("french", players, script, **house)
    for move in moves:
        game.push(move)
    assert read_record(game.record()).game.state == game.state
    return game.state


def test_a_latecomer_who_waits_plays_from_the_next_round():
    with pytest.raises(IllegalMoveError):
        after("654 stand", {"join": "D", "after": "B"})
    state = after("654 stand", {"join": "D", "after": "B", "waits": True}, "532", "643", "654", "stand")
    assert (len(state.last.turns), state.tokens["B"], state.to_play) == (3, 2, "D")


def test_a_latecomer_who_comes_during_the_opening_plays_the_first_round():
    state = after("6", {"join": "D", "after": "A", "waits": True}, "3", "2", "654", "stand", starter=None)
    assert state.to_play == "D"


def test_a_leaver_returns_as_a_latecomer_and_to_their_own_name():
    state = after(f"{B_HOLDS_TEN} leave=B", {"join": "b", "after": "C"}, tokens_each=1)
    assert (state.tokens, state.left, state.order) == ({"A": 1, "B": 1, "C": 1}, (), (2, 1, 0))
    with pytest.raises(IllegalMoveError, match="both called"):
        after(B_HOLDS_TEN, {"join": "B", "after": "C"})


@pytest.mark.parametrize(("pays", "cents", "loser"), [(True, {"B": 100, "A": -100}, "B"), (False, {}, None)])
def test_a_leaver_owes_the_tokens_held_only_if_the_table_says_so(pays, cents, loser):
    state = after("421 stand 532", {"leave": "B", "pays": pays}, players="AB")
    assert (owed(state, Stake("money", 10)), losers(state)) == (cents, [loser] * pays)


def test_whoever_takes_over_a_seat_has_its_tokens_its_turn_and_its_hand():
    state = after(f"{B_HOLDS_TEN} 654", {"join": "D", "for": "B"})
    assert (state.tokens, state.to_play, state.turn.hand) == ({"A": 0, "B": 0, "C": 0, "D": 10}, "D", "654")


@given(new_games(), st.integers(0, 10_000))
def test_however_people_come_and_go_the_game_goes_on_and_its_record_replays(game, seed):
    random = Random(seed)
    for _ in range(60):
        state = game.state
        name, other = random.choice([*state.setup.players, "Y", "Z"]), random.choice(state.setup.players)
        moves = [{"join": name, "after": other, "waits": True}, {"join": name, "for": other}]
        moves += [{"leave": other, "pays": True}, any_overruling(state, random), *[any_move(state, random)] * 8]
        with suppress(IllegalMoveError):
            game.push(random.choice(moves))
        state = game.state
        everyone = [*state.order, *state.left, *(seat for group in state.finished for seat in group)]
        assert sorted(everyone) == sorted(state.clockwise) and min(state.pot, *state.held) >= 0
        assert state.phase == "over" or state.seat_to_play in state.order
        assert sum(owed(state, Stake("money", 7)).values()) == 0
    assert read_record(game.record()).game.state == game.state
