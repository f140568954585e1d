import pytest

from scorekeeper.errors import IllegalMoveError
from scorekeeper.records import read_record
from scorekeeper.rules import Game
from scorekeeper.rules.chasing import kind_of, tokens_at_stake, turn_to_beat
from scorekeeper.rules.odds import odds_to_beat

from .games import danish, french, played

FEWER = {"equal_hands": "fewer_throws", "followers": "free"}


def test_of_equal_hands_the_one_made_in_fewer_throws_is_better_and_then_they_are_thrown_off():
    assert french("654 stand 322 532 stand 532 stand", **FEWER).tokens == {"A": 0, "B": 2, "C": 0}
    assert french("654 stand 532 stand 532 stand", **FEWER).contest.throwers == (1, 2)
    assert french("654 stand 322 532 stand 532 stand", followers="free").contest.throwers == (1, 2)


def test_the_first_nenette_leads_however_many_throws_it_took():
    assert french("654 stand 221 stand 322 221 stand", **FEWER).to_play == "B"


def test_the_odds_count_an_equal_hand_made_in_fewer_throws():
    moves = "322 322 421"
    assert odds_to_beat(french(moves, followers="free")).chance == 0
    assert odds_to_beat(french(f"{moves} 421", **FEWER)).chance == 1
    assert odds_to_beat(french(f"{moves} 642 642", **FEWER)).chance == 0


def test_the_last_to_tie_throws_first_each_time():
    tied = "654 stand 532 532"
    orders = [french(moves, tie_order="backwards").to_play for moves in (tied, f"{tied} 643", f"{tied} 643 643")]
    assert orders == ["C", "B", "B"]
    assert french(f"{tied} 322 665", tie_order="backwards").tokens == {"A": 0, "B": 0, "C": 2}


def test_backwards_one_tie_break_still_decides_both_places():
    state = french("421 stand 532 643 532 stand 532 532 322 654 665", pot=10, tokens_each=5, tie_order="backwards")
    assert (state.contest, state.tokens) == (None, {"A": 6, "B": 15, "C": 4})


def test_whoever_takes_the_whole_pot_loses_and_the_others_share_the_win():
    house = {"pot": 4, "whole_pot": "loses"}
    assert french("654 stand 532 643 532 stand 643 654", **house).winners == ["A", "C"]
    assert french("654 stand 532 643 643 stand 532 654", **house).phase == "second"
    assert french("654 stand 532 643 532 stand 643 654", pot=4).phase == "second"


def test_a_latecomer_takes_any_seat_with_the_starting_tokens_and_the_record_replays():
    game = played("french", "ABC", "654 stand 532 643", tokens_each=2)
    state = game.push({"join": "D", "after": "B"})
    assert ([state.setup.players[seat] for seat in state.order], state.tokens["D"]) == (list("BDCA"), 2)
    for move in ("654", "stand", "322", "643", "665", {"tokens": 1, "from": "D", "to": "A"}):
        state = game.push(move)
    assert (state.to_play, state.tokens["D"], game.record()["players"]) == ("D", 3, list("ABC"))
    assert read_record(game.record()).game.state == state
    assert [game.pop() for _ in range(7)][-1] == {"join": "D", "after": "B"}


def test_in_the_danish_game_whoever_took_still_throws_last():
    game = played("danish", "ABC", "654 532 643")
    assert game.push({"join": "D", "after": "B"}).order == (3, 2, 0, 1)


@pytest.mark.parametrize(
    ("players", "moves", "name", "cause"),
    [
        ("ABC", "654", "D", "between two rounds"),
        ("ABC", "421 stand 532 643 421 stand 532 643 421 stand 532 643", "D", "first half"),
        ("ABC", "", " a ", "both called"),
        ("ABCDEFGHIJ", "", "K", "at most 10"),
    ],
)
def test_a_latecomer_is_refused_with_the_reason(players, moves, name, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        played("french", players, moves).push({"join": name, "after": "A"})


@pytest.mark.parametrize(
    "names", [["O'Neil", "O’Neil"], ["An ne", "An  ne"], ["Bo", "B\u200bo"], ["A", "\u200b\u3164"]]
)
def test_names_that_look_the_same_or_like_nothing_are_refused_but_an_old_record_opens(names):
    with pytest.raises(IllegalMoveError):
        Game("french", names)
    old = {"rules": "french", "players": names, "house_rules": {"starter": names[1]}, "moves": ["421"]}
    assert read_record(old).game.state.to_play == names[1]


def test_the_hand_to_beat_is_the_worst_in_the_first_half_and_the_best_in_the_second():
    charge = french("611 stand 532", pot=4)
    assert (turn_to_beat(charge).hand, tokens_at_stake(charge)) == ("532", 4)
    second = french("611 stand 532 643 555 stand 532", pot=4)
    assert (turn_to_beat(second).hand, tokens_at_stake(second)) == ("555", 4)
    assert tokens_at_stake(danish("421")) == 10


def test_hands_have_their_games_names():
    hands = ("421", "611", "111", "321", "221", "665")
    assert [kind_of(french(""), hand) for hand in hands] == ["421", "aces", "triple", "straight", "nenette", None]
    assert kind_of(danish(""), "221") is None
