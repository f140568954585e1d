"""Where the dice lay when they were last at rest."""

import math
from collections.abc import Sequence

from ..vision import Die
from .tracks import TOUCHED, Track, apart

AWAY_SECONDS = 0.25
TOPPLE_SECONDS = 0.8
PLACES_REMEMBERED = 6


def _is_same_die(track: Track, before: Die) -> bool:
    distance = apart(track.die, before)
    if track.die.value == before.value:
        return distance < (0.15 if track.rolled else 0.3)
    # A finger over the pips, or a blur, changes the reading and not the die.
    doubtful = not track.sure or not before.sure or track.around.covered > TOUCHED / 2
    return distance < (0.12 if track.rolled else 0.4) and doubtful


class Layout:
    def __init__(self, now: float) -> None:
        self.were_away = False
        """Whether some of the dice have been out of sight since."""
        self._dice: list[Die] = []
        self._whole, self._whole_at, self._settled_at = 0, now, float("-inf")

    def holds(self, track: Track) -> bool:
        return any(_is_same_die(track, before) for before in self._dice)

    def gone(self, tracks: Sequence[Track]) -> list[Die]:
        return [before for before in self._dice if not any(_is_same_die(track, before) for track in tracks)]

    def count(self, in_sight: int, now: float) -> None:
        if in_sight >= self._whole:
            self._whole_at = now
        self.were_away |= now - self._whole_at > AWAY_SECONDS

    def unchanged(self, tracks: Sequence[Track]) -> None:
        self.were_away &= len(tracks) < self._whole

    def shifted_as_one(self, tracks: Sequence[Track]) -> bool:
        """A bumped camera moves every die alike."""
        dice = [track.die for track in tracks if track.die.legible]
        shifts = [
            [
                (die.centre[0] - old.centre[0], die.centre[1] - old.centre[1])
                for old in self._dice
                if old.value == die.value
            ]
            for die in dice
        ]
        unread_roll = any(track.rolled and not track.die.legible for track in tracks)
        return (
            not unread_roll
            and len(dice) >= max(2, self._whole)
            and any(
                all(any(math.dist(first, shift) < 0.3 * dice[0].size for shift in others) for others in shifts[1:])
                for first in shifts[0]
            )
        )

    def toppled(self, arrived: Sequence[Track], gone: Sequence[Die]) -> bool:
        """Whether a die that seemed at rest fell over a moment later."""
        soon = arrived[0].since - self._settled_at < TOPPLE_SECONDS and not self.were_away
        return soon and len(arrived) == 1 and any(0.1 < apart(arrived[0].die, before) < 1 for before in gone)

    def settle(self, tracks: Sequence[Track], dice_in_a_throw: int, now: float) -> None:
        dice = [track.reading for track in tracks]
        if dice_in_a_throw <= 1:
            # A die under someone's arm is still there, and must not pass for a new one when the arm lifts.
            dice += [before for before in self._dice if all(apart(before, die) > 0.5 for die in dice)]
            dice = dice[: max(len(tracks), PLACES_REMEMBERED)]
        self._dice, self._whole = dice, sum(track.ever_sure for track in tracks)
        self._settled_at, self._whole_at, self.were_away = now, now, False
        for track in tracks:
            track.rolled = False
