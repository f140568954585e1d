import pytest

from scorekeeper.errors import IllegalMoveError

from .games import french, played


def decharge(moves, players="ABC", **house):
    """A pot of one goes to A, who leads the décharge; everyone had five."""
    charge = " ".join(["322 stand", *["665"] * (len(players) - 1)])
    return french(f"{charge} {moves}", players, **{"pot": 1, "tokens_each": 5} | house)


def test_the_ace_starts_and_only_those_tied_throw_again():
    assert french("6 1 5", starter=None).to_play == "B"
    assert french("6 2 6", starter=None).phase == "opening"
    assert french("6 2 6 3 4", starter=None).to_play == "C"


def test_follower_must_rethrow_even_a_421():
    assert french("652 653 stand 421").to_play == "B"
    with pytest.raises(IllegalMoveError, match="the leader made 2"):
        french("652 653 stand 421 stand")


def test_a_turn_ends_by_itself_on_the_third_throw():
    assert french("652 653 654").to_play == "B"


@pytest.mark.parametrize("moves", ["stand", "6", "652 stand stand", "427", "42"])
def test_illegal_moves_are_refused(moves):
    with pytest.raises(IllegalMoveError):
        french(moves)


def test_whoever_took_leads():
    assert french("654 stand 322 665").to_play == "B"


def test_each_nenette_takes_two_and_the_first_leads():
    state = french("421 stand 221 221")
    assert (state.tokens, state.to_play) == ({"A": 0, "B": 2, "C": 2}, "B")


def test_nenettes_share_a_short_pot_in_throwing_order():
    assert french("421 stand 221 221", pot=3).tokens == {"A": 0, "B": 2, "C": 1}


def test_a_tie_for_best_is_not_broken_in_the_charge():
    assert french("421 stand 421 665").tokens["C"] == 10


def test_a_tie_break_orders_but_leaves_the_stake_and_knows_no_nenette():
    assert french("611 stand 665 665 421 221").tokens == {"A": 0, "B": 0, "C": 6}


def test_best_is_broken_before_worst():
    state = decharge("665 stand 311 665 311", "ABCD")
    assert state.to_play == "B"
    assert decharge("665 stand 311 665 311 322 654 421 322", "ABCD").tokens == {"A": 6, "B": 5, "C": 8, "D": 2}


def test_when_all_are_tied_one_tie_break_decides_both_places():
    assert decharge("654 stand 654 654 665 421 322").tokens == {"A": 6, "B": 3, "C": 7}
    assert decharge("654 stand 654 654 665 421 665").to_play == "A"


def test_the_best_player_pays_the_nenettes_in_the_decharge():
    assert decharge("421 stand 221 221").tokens == {"A": 2, "B": 7, "C": 7}


def test_a_decharge_of_nothing_but_nenettes_is_replayed():
    state = decharge("221 stand 221 221")
    assert (state.tokens, state.to_play, state.contest) == ({"A": 6, "B": 5, "C": 5}, "A", None)


def test_nobody_pays_more_than_they_hold():
    state = decharge("665 stand 421 322")
    assert (state.tokens, state.winners, state.to_play) == ({"A": 6, "B": 0, "C": 10}, ["B"], None)


def test_the_empty_handed_must_still_have_a_best_hand():
    assert decharge("", tokens_each=0).phase == "second"
    assert decharge("665 stand 654 322", tokens_each=0).winners == ["B"]


def test_playing_on_leaves_one_loser():
    game = played("french", "ABC", "322 stand 665 665 665 stand 421 322", pot=1, tokens_each=5)
    assert game.state.places == [(1,), (0,), (2,)]
    assert game.push("play on").to_play == "C"
    for move in ("421", "stand", "665"):
        game.push(move)
    assert (game.state.phase, game.state.winners, game.state.places) == ("over", ["B"], [(1,), (2,), (0,)])


def test_a_leaver_returns_their_tokens_and_their_hand_no_longer_counts():
    game = played("french", "ABC", "421 stand 665", tokens_each=2)
    game.push({"leave": "A"})
    state = game.push("654")
    assert (state.tokens, state.pot) == ({"A": 0, "B": 4, "C": 2}, 21)
