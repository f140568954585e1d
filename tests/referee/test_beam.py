"""The referee alone, on throws."""

import math
from functools import reduce

import pytest

from scorekeeper.referee.beam import Beam, follow
from scorekeeper.referee.questions import Topic, question_for
from scorekeeper.referee.throws import CameraThrow, Tap
from scorekeeper.rules import Game
from scorekeeper.simulation.answering import refereed
from scorekeeper.simulation.players import FITTED_ON, GAMES, Faults, play

from ..people import FIRST_ROUND, GAP, SIDES


def read(script, **house):
    """A word without a colon is tapped. A player "?" has no side."""
    beam = Beam.starting_at(Game("french", "ABC", {"starter": "A"} | house).state)
    for number, word in enumerate(script.split()):
        name, is_seen, rest = word.partition(":")
        hand, knows_kept, kept = rest.partition("/")
        kept = kept if knows_kept or name != "?" else None
        beam = beam.then(
            CameraThrow(((hand, 1.0),), number * GAP, SIDES.get(name), kept, 0.997) if is_seen else Tap(word)
        )
    return beam


def players(beam):
    return "".join("-" if step.seat is None else "ABC"[step.seat] for step in beam.steps)


def test_an_arm_from_another_side_means_a_stand_even_on_a_poor_hand():
    assert players(read(f"{FIRST_ROUND} C:643 A:532 B:652"))[9:] == "CAB"


def test_an_arm_from_the_same_side_means_a_rethrow_even_of_a_fair_hand():
    assert players(read(f"{FIRST_ROUND} C:654 C:532"))[9:] == "CC"


def test_kept_dice_outweigh_one_arm_from_the_wrong_side():
    assert players(read(f"{FIRST_ROUND} C:641 A:421/41"))[9:] == "CC"


@pytest.mark.parametrize(("hand", "dealt"), [("421", "AB"), ("532", "AA")])
def test_with_nothing_else_to_go_on_the_hand_decides(hand, dealt):
    assert players(read(f"?:{hand} ?:643")) == dealt


def test_later_throws_revise_a_hypothesis():
    assert players(read(f"{FIRST_ROUND} C:643 C:652"))[9:] == "CC"
    assert players(read(f"{FIRST_ROUND} C:643 C:652 B:532 B:631 B:611/1 C:642"))[9:] == "CABBBC"


def test_a_doubled_throw_is_dropped():
    script = f"{FIRST_ROUND} C:631 C:631 C:511/1 C:411/11 A:642 A:542/42 A:432/42"
    assert players(read(script))[9:].replace("-", "") == "CCCAAA"


def test_a_missed_throw_in_mid_turn_is_filled_in_without_a_question():
    beam = read(f"{FIRST_ROUND} C:631 C:511/1 C:411/11 A:642 A:432/42 B:665 B:664/66 B:663/66")
    assert players(beam)[9:] == "CCCAABBB"


def test_a_missed_hand_that_tokens_rest_on_is_asked_about():
    beam = read(f"{FIRST_ROUND} C:641 C:421/41 A:661 B:652 B:653/65 A:631 A:611/1 B:642 B:542/42")
    question = question_for(beam)
    assert (question.topic, beam.steps[-1 - question.back].inferred) == (Topic.MISSED, ("322",))


def test_a_practice_throw_is_dropped():
    script = f"{FIRST_ROUND} C:532 C:631 C:511/1 C:411/11 A:642 A:542/42 A:432/42"
    assert players(read(script))[9:] == "-CCCAAA"


def test_no_stand_is_inferred_after_a_tapped_throw():
    assert players(read(f"{FIRST_ROUND} 421 A:532"))[9:] == "CC"


def test_the_last_player_stands_sooner_on_a_good_hand_and_nobody_else_by_silence():
    def seconds(script):
        beam = read(script, followers="free")
        return next((seconds for seconds in range(1, 200) if beam.has_stood(seconds)), math.inf)

    assert seconds("A:654 B:665 C:421") <= 4 < seconds("A:654 B:665 C:664") < math.inf
    assert seconds("A:654 B:421") == math.inf


def test_it_says_so_when_no_arm_fits_any_more():
    beam = Beam.starting_at(Game("french", "ABC", {"starter": "A", "first_half_throws": 1}).state)
    for number, name in enumerate("ABC" * 8 + "BCABCAB"):
        assert question_for(beam) is None or number > 24
        hand = ("653", "654", "665")[number % 3]
        beam = beam.then(CameraThrow(((hand, 1.0),), side=SIDES[name], may_follow_unseen=False))
    assert question_for(beam).topic is Topic.TURN


def test_steps_that_are_remembered_give_what_a_fresh_search_does():
    played = play(3, "le bon", FITTED_ON, Faults())
    throws, start = [report.seen for report in played.reports], played.game.states[0]
    assert len(throws) > 25
    follow(start, throws[:20] + throws[25:])
    assert follow(start, throws).steps == reduce(Beam.then, throws, Beam.starting_at(start)).steps


@pytest.mark.parametrize("game", GAMES)
def test_simulated_games_mostly_end_right_on_few_taps(game):
    outcomes = [refereed(play(seed, game, FITTED_ON, Faults()), answers=True) for seed in range(100, 115)]
    assert sum(outcome.is_right for outcome in outcomes) >= 14
    assert sum(outcome.taps for outcome in outcomes) <= 3 * len(outcomes)
