"""Whether the dice that now lie still were thrown there."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from ..vision import Die
from .tracks import Track

ONE_AT_A_TIME_SECONDS = 0.55


class Verdict(Enum):
    THROW = auto()
    MAYBE = auto()
    NO_THROW = auto()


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
        read_anew = not rolled and shaken and not all(die.sure for die in gone)
        return Verdict.MAYBE if by_hand or read_anew else Verdict.THROW
    if shaken or all(track.slid and track.placed for track in arrived):
        return Verdict.MAYBE
    if rolled or (were_away and all(track.alone and not track.slid for track in arrived)):
        return Verdict.THROW
    return Verdict.MAYBE if were_away else Verdict.NO_THROW
