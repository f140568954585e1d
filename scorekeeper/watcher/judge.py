"""Whether the dice that now lie still were thrown there."""

import math
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from ..vision import Die
from .tracks import TOUCHED, Track, apart

ONE_AT_A_TIME_SECONDS = 0.55


class Verdict(Enum):
    THROW = auto()
    MAYBE = auto()
    NO_THROW = auto()


def is_same_die(track: Track, before: Die) -> bool:
    distance, die = apart(track.die, before), track.die
    if die.value == before.value:
        return distance < (0.15 if track.rolled else 0.3)
    # A finger over the pips, or a blur, changes the reading and not the die.
    doubtful = not track.sure or not before.sure or track.around.covered > TOUCHED / 2
    return distance < (0.12 if track.rolled else 0.4) and doubtful


def _moved_as_one(arrived: Sequence[Track], gone: Sequence[Die]) -> bool:
    """A bumped camera shifts every die alike."""

    def shift(die: Die, before: Die) -> tuple[float, float]:
        return die.centre[0] - before.centre[0], die.centre[1] - before.centre[1]

    shifts = [[shift(track.die, before) for before in gone if before.value == track.die.value] for track in arrived]
    return len(arrived) > 1 and any(
        all(any(math.dist(first, other) < 0.35 * arrived[0].die.size for other in others) for others in shifts[1:])
        for first in shifts[0]
    )


def judge(arrived: Sequence[Track], gone: Sequence[Die], were_away: bool, shaken: bool) -> Verdict:
    """`gone` lay on the table before and no longer do; `were_away` says that dice were out of sight between."""
    rolled = any(track.rolled for track in arrived)
    times = [track.arrived for track in arrived]
    # Fingers over a die can make it seem to tumble, but the dice of one throw do not land long after each other.
    one_at_a_time = max(times) - min(times) > ONE_AT_A_TIME_SECONDS
    if one_at_a_time and (not rolled or all(track.placed for track in arrived)):
        return Verdict.MAYBE
    if Counter(track.die.value for track in arrived) - Counter(die.value for die in gone):
        by_hand = not rolled and all(track.slid and track.placed for track in arrived)
        return Verdict.MAYBE if by_hand else Verdict.THROW
    if _moved_as_one(arrived, gone):
        return Verdict.NO_THROW
    if shaken:
        return Verdict.MAYBE
    if rolled or (were_away and not any(track.placed or track.slid for track in arrived)):
        return Verdict.THROW
    return Verdict.MAYBE if were_away else Verdict.NO_THROW
