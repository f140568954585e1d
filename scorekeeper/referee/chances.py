"""How people play and how the camera errs, as chances. All are wide, since every table differs.

They were set on simulated sensible players with seeds below 10,000, and on no other kind.
"""

import math
from collections import Counter
from enum import Enum
from functools import cache

from ..rules import State
from ..rules.hands import HANDS, Hand, ranks

MISSED, MISSED_IN_A_GAP = 0.004, 0.2
"""That a throw goes unseen."""
FIDDLES_BEFORE_THE_OPENING = 0.005
FIDDLES_WITHIN_A_ROUND = 0.12  # beside between two rounds
FIDDLES_ON = (0.45, 0.75, 0.75, 0.75, 0.6, 0.45, 0.3)
"""After one roll, two and so on. People soon tire of it, so a long run of throws is a game, however oddly played."""
FIDDLER_IS_IN_TURN, FIDDLER_KEEPS_DICE, FIDDLER_HAS_ONE_DIE = 0.4, 0.04, 0.1
AFTER_THE_END, NEXT_GAME_SECONDS = 0.03, 40.0  # that people go on throwing at once, and from when it is no surprise
GOES_ON_AFTER_THE_END = 0.3
FOR_A_FRIEND, FOR_THE_SAME_FRIEND = 0.01, 0.5
COCKED_IS_THROWN_AGAIN = 0.6
LIKELIEST_STAND_IN = 0.45
ECHO = 0.5
"""The share of false throws that repeat the hand before."""

CONTENT_WITH, WHIM = 0.68, 0.13  # the share of all hands that one must beat for half of leaders to stand on it
STANDS_AT_LEAST, STANDS_AT_MOST = 0.03, 0.96
STANDS_ON_THE_BEST, STANDS_ABOVE_THE_WORST = 0.6, 0.25

KEEPS_IN_A_FIRST_THROW = 0.02  # only by the camera's mistake
KEEPS_UNKNOWN_DICE = 0.6
KEEPS_POOR_DICE = 0.42  # beside keeping good ones
GUESSES_KEPT_DICE = 0.5  # that the camera knows which dice were set aside out of view, where it is unsure
LUCK_OF_A_REPEAT = 0.1  # that a rethrow shows the same hand, where it is not known what was kept

USUAL_SECONDS = 5.0
USUAL_GAPS, MOST_GAPS = 2, 10  # The pace is a mean in which the usual counts as so many gaps, and of the last so many.
# The gaps between throws, as logarithms round the table's pace. Now and then people stop to talk.
GAP_SPREAD, TALK_SHARE, TALK_LONGER, TALK_SPREAD = 0.42, 0.12, 0.5, 1.1
LONGER_WITH_AN_UNSEEN_THROW = 0.68
BREAKS_OFF, BREAKS_OFF_BETWEEN_ROUNDS = 0.01, 0.025  # that a table leaves its game there, for a long while


class Gap(Enum):
    """How much longer each kind is than the table's pace, as a logarithm."""

    SAME_TURN = -0.1
    NEXT_TURN = 0.1
    NEXT_ROUND = 0.25


LONGER = (*(gap.value for gap in Gap), LONGER_WITH_AN_UNSEEN_THROW)


def missed(follows_gap: bool) -> float:
    return MISSED_IN_A_GAP if follows_gap else MISSED


def gap_before(state: State) -> Gap:
    return Gap.SAME_TURN if state.turn else Gap.NEXT_ROUND if state.is_between_rounds else Gap.NEXT_TURN


def is_content(state: State) -> float:
    """That the player in turn would stand, if the rules let them."""
    assert state.turn
    rank = ranks(state.setup.rules, state.setup.house)
    own, others = rank[state.turn.hand], [rank[turn.hand] for turn in state.turns]
    chance = 1 / (1 + math.exp((CONTENT_WITH - own / len(HANDS)) / WHIM))
    if others and own > min(others):
        chance = max(chance, STANDS_ON_THE_BEST if own > max(others) else STANDS_ABOVE_THE_WORST)
    return min(STANDS_AT_MOST, max(STANDS_AT_LEAST, chance))


def fiddles(state: State, so_far: int, between_rounds: float, seconds: float | None) -> float:
    """That the next throw is only fiddling, after so many that were."""
    if state.phase == "over":
        return 1.0 if (seconds or 0.0) > NEXT_GAME_SECONDS else GOES_ON_AFTER_THE_END if so_far else AFTER_THE_END
    if so_far:
        return FIDDLES_ON[min(so_far, len(FIDDLES_ON)) - 1]
    if not state.is_between_rounds:
        return between_rounds * FIDDLES_WITHIN_A_ROUND
    return FIDDLES_BEFORE_THE_OPENING if state.contest else between_rounds


def fiddles_with(hand: Hand, kept: str | None) -> float:
    if len(hand) == 1:
        return FIDDLER_HAS_ONE_DIE
    return 1.0 if kept is None else FIDDLER_KEEPS_DICE if kept else 1 - FIDDLER_KEEPS_DICE


@cache
def arms_of_a_fiddler(players: int, in_turn: int) -> tuple[float, ...]:
    return tuple((1 - FIDDLER_IS_IN_TURN) / players + FIDDLER_IS_IN_TURN * (seat == in_turn) for seat in range(players))


@cache
def arms_at_a_turns_start(players: int, in_turn: int, usual_friend: int | None) -> tuple[float, ...]:
    """That each player makes the throws of the one in turn."""
    arms = [1 - FOR_A_FRIEND if seat == in_turn else FOR_A_FRIEND / (players - 1) for seat in range(players)]
    usual = FOR_THE_SAME_FRIEND * (usual_friend is not None)
    return tuple((1 - usual) * arm + usual * (seat == usual_friend) for seat, arm in enumerate(arms))


def has_good_dice(hand: Hand) -> bool:
    return "1" in hand or "42" in hand or hand[:2] in ("66", "55")


def keeps(kept: str | None, state: State, follows_unseen: bool, keeps_good_dice: float) -> float:
    """That some dice, or none, are seen to be kept in the throw that comes next."""
    if kept is None:
        return 1.0
    if state.dice_to_throw == 1:
        return 1 - KEEPS_UNKNOWN_DICE
    if not state.turn:
        some = KEEPS_IN_A_FIRST_THROW
    elif follows_unseen:
        some = KEEPS_UNKNOWN_DICE
    else:
        some = keeps_good_dice * (1.0 if has_good_dice(state.turn.hand) else KEEPS_POOR_DICE)
    return some if kept else 1 - some


def luck(hand: Hand, kept: str | None) -> float:
    """That the dice which were thrown fall just so."""
    if kept is None:
        return LUCK_OF_A_REPEAT
    thrown = Counter(hand) - Counter(kept)
    orders = math.factorial(thrown.total()) / math.prod(map(math.factorial, thrown.values()))
    return float(orders / 6 ** thrown.total())


def _bell(off: float, spread: float) -> float:
    return math.exp(-((off / spread) ** 2) / 2) / spread


def takes(pace: float, seconds: float | None, longer: float) -> float:
    """How well a gap fits, beside one that has nothing to do with the play."""
    if seconds is None:
        return 1.0
    off = math.log(seconds) - pace
    # Far out, a gap says nothing: the camera may have been paused.
    off = max(-2 * TALK_SPREAD, min(2 * TALK_SPREAD, off))
    usual, talk = _bell(off - longer, GAP_SPREAD), _bell(off - longer - TALK_LONGER, TALK_SPREAD)
    return ((1 - TALK_SHARE) * usual + TALK_SHARE * talk) / _bell(off, TALK_SPREAD)


def still_to_throw(seconds: float, pace: float) -> float:
    """That a player who means to throw has not yet done so."""
    off = math.log(seconds) - pace - Gap.SAME_TURN.value
    usual, talk = (math.erfc(z / math.sqrt(2)) / 2 for z in (off / GAP_SPREAD, (off - TALK_LONGER) / TALK_SPREAD))
    return (1 - TALK_SHARE) * usual + TALK_SHARE * talk


def stays_silent(state: State, seconds: float, pace: float) -> float:
    """That nobody throws for so long, in a state in which nobody stands."""
    if state.phase == "over":
        return 1.0
    return max(BREAKS_OFF_BETWEEN_ROUNDS if state.is_between_rounds else BREAKS_OFF, still_to_throw(seconds, pace))


def paced(pace: float, gaps: int, seconds: float | None) -> tuple[float, int]:
    """The table's pace after one more gap, and how many it is the mean of. A long talk moves it little."""
    if seconds is None:
        return pace, gaps
    gaps = min(MOST_GAPS, gaps + 1)
    return pace + max(-1.0, min(1.0, math.log(seconds) - pace)) / gaps, gaps


def stand_ins(state: State) -> tuple[tuple[Hand, float], ...]:
    """For a hand that nobody saw: a middling, a poor and a good one, none worth much, each with its chance."""
    if state.dice_to_throw == 1:
        return ("4", 0.34), ("2", 0.33), ("6", 0.33)
    return ("653", LIKELIEST_STAND_IN), ("322", 0.25), ("654", 0.3)
