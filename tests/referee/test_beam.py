"""The referee alone, on throws."""

import math
from functools import reduce

import pytest

from scorekeeper.game.evidence import Evidence
from scorekeeper.referee.beam import Beam, follow
from scorekeeper.referee.habits import Habit
from scorekeeper.referee.questions import Topic, question_for
from scorekeeper.referee.throws import CameraThrow, Prior, Tap
from scorekeeper.rules import Game
from scorekeeper.simulation.answering import refereed
from scorekeeper.simulation.friends import GAMES, habits_together, play
from scorekeeper.simulation.players import FITTED_ON
from scorekeeper.simulation.reports import Faults, watched

from ..people import FIRST_ROUND, GAP, SIDES


def read(script, **house):
    """A word without a colon is tapped. A player "?" has no side, and "-" is a throw that is missed."""
    beam = Beam.starting_at(Game("french", "ABC", {"starter": "A"} | house).state, Prior())
    for number, word in enumerate(script.split()):
        if word == "-":
            continue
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


def test_a_table_that_throws_good_dice_again_is_learned():
    hands = "651 541 632 611 641 542 421 652 531".split()
    script = " ".join(f"{name}:{hand}" for name, hand in zip("AAABBBCCC", hands, strict=True))
    assert Habit.THROWS_GOOD_DICE_AGAIN in read(script).best.habits.likely
    assert Habit.THROWS_GOOD_DICE_AGAIN not in read(FIRST_ROUND).best.habits.likely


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
    beam = read(f"{FIRST_ROUND} C:641 C:421/41 A:632 - B:652 B:653/65 B:631 B:611/1 C:642 C:542/42")
    question = question_for(beam)
    assert (question.topic, beam.steps[-1 - question.back].inferred) == (Topic.MISSED, ("654",))


@pytest.mark.parametrize(("earlier", "hand"), [("C:551", "552"), ("C:641", "532"), ("", "532")])
def test_dice_missing_from_a_rethrow_were_kept_if_the_hand_before_had_them(earlier, hand):
    seen = Evidence("552", doubtful="55", doubt="missing")
    throw = CameraThrow(seen.hands, side=SIDES["C"], kept="", out_of_view=seen.out_of_view)
    assert read(f"{FIRST_ROUND} {earlier}").then(throw).best.step.move == hand


def test_a_practice_throw_is_dropped():
    script = f"{FIRST_ROUND} B:532 C:631 C:511/1 C:411/11 A:642 A:542/42 A:432/42"
    assert players(read(script))[9:] == "-CCCAAA"


def test_the_last_player_stands_sooner_on_a_good_hand_and_nobody_else_by_silence():
    def seconds(script):
        beam = read(script, followers="free")
        return next((seconds for seconds in range(1, 200) if beam.move_in_silence(seconds)), math.inf)

    assert seconds("A:654 B:665 C:421") <= 4 < seconds("A:654 B:665 C:664") < math.inf
    assert seconds("A:654 B:421") == math.inf


def test_steps_that_are_remembered_give_what_a_fresh_search_does():
    played = play(3, ["le bon"], [3], FITTED_ON.values())
    reports, sides = watched(3, played, Faults())
    throws = [CameraThrow(one.seen.hands, one.seen.time, one.seen.side, one.seen.kept, 0.997) for one in reports]
    start, prior = played.game.states[0], Prior(sides)
    assert len(throws) > 25
    follow(start, prior, throws[:20] + throws[25:])
    assert follow(start, prior, throws).steps == reduce(Beam.then, throws, Beam.starting_at(start, prior)).steps


@pytest.mark.parametrize("is_attended", [False, True])
def test_simulated_games_with_habits_mostly_end_right_on_few_questions(is_attended):
    outcomes = []
    for seed in range(6):
        played = play(seed, GAMES, range(2, 6), FITTED_ON.values(), habits_together(seed, seed % 3))
        reports, sides = watched(seed, played, Faults())
        outcomes.append(refereed(played, reports, Prior(sides), is_attended))
    assert sum(outcome.is_right for outcome in outcomes) >= 5
    assert sum(len(outcome.questions) for outcome in outcomes) <= 2 * len(outcomes)


@pytest.mark.parametrize("seconds", [1.4, 4, 12])
def test_a_table_that_never_keeps_a_die_is_not_only_fiddling_at_any_pace(seconds):
    hands = "421 652 331 421 643 552 542 665 654 653 651 654 532 541 611 642 641 554".split()
    throws = [CameraThrow(((hand, 1.0),), number * seconds, None, "", 0.997) for number, hand in enumerate(hands)]
    beam = follow(Game("danish", "ABC").state, Prior(), throws).after_silence(math.inf)
    assert [step.move for step in beam.steps] == hands
