"""Following dice from frame to frame: which lie still, and how each came to be there."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..vision import Die
from .backdrop import Surroundings

REST_SECONDS, REST_LOOKS = 0.18, 3
STILL = 0.07  # of a die's size
BLINK_SECONDS = 0.12
APPROACH_SECONDS = 0.7
TOUCHED, HELD = 0.22, 0.62


def apart(a: Die, b: Die) -> float:
    """The distance between two dice, in dice."""
    return math.dist(a.centre, b.centre) / max(a.size, b.size)


def tipped(a: Die, b: Die) -> float:
    return math.dist(a.lean, b.lean)


@dataclass(eq=False)
class Track:
    """One die for as long as it stays in one place."""

    first: Die
    since: float
    around: Surroundings
    rolled: bool = False
    slid: bool = False
    placed: bool = False
    """Whether a hand was on it when it came to rest, or just before."""
    looks: deque[tuple[float, Die]] = field(default_factory=lambda: deque(maxlen=12))

    @property
    def die(self) -> Die:
        return self.looks[-1][1]

    @property
    def touched(self) -> bool:
        return self.around.covered > TOUCHED

    @property
    def held(self) -> bool:
        """Only a die that was seen to roll gets the benefit of the doubt between a shadow and a palm."""
        return (self.around.covered if self.rolled else self.around.changed) > HELD

    @property
    def seen_at(self) -> float:
        return self.looks[-1][0]

    @property
    def resting(self) -> bool:
        return len(self.looks) >= REST_LOOKS and self.seen_at - self.since >= REST_SECONDS

    @property
    def sure(self) -> bool:
        """Whether the latest looks agree, and most of them are sure."""
        latest = [die for time, die in self.looks if time >= self.seen_at - REST_SECONDS]
        latest = latest if len(latest) >= REST_LOOKS else [die for _, die in self.looks][-REST_LOOKS:]
        agreed = all(die.value == self.die.value for die in latest)
        return agreed and self.die.sure and 2 * sum(die.sure for die in latest) > len(latest)


class Tracks:
    def __init__(self) -> None:
        self.current: list[Track] = []
        self._passing: deque[Track] = deque(maxlen=150)

    def update(self, dice: Sequence[Die], surroundings: Sequence[Surroundings], now: float) -> None:
        unmatched, current = list(self.current), []
        for die, around in zip(dice, surroundings, strict=True):
            track = min(unmatched, key=lambda old: apart(old.first, die), default=None)
            # Boxes tremble by a pixel or two, which matters for small dice.
            if track and apart(track.first, die) < STILL + 1 / die.size and tipped(track.first, die) < 0.25:
                unmatched.remove(track)
            else:
                track = self._begin(die, around, now)
            track.around = around
            track.looks.append((now, die))
            current.append(track)
        for track in unmatched:
            replaced = any(apart(track.die, die) < 0.5 for die in dice)
            if track.resting and now - track.seen_at <= BLINK_SECONDS and not replaced:
                current.append(track)
            elif not track.resting:
                self._passing.append(track)
        self.current = current

    def _begin(self, die: Die, around: Surroundings, now: float) -> Track:
        track = Track(die, now, around, placed=around.covered > TOUCHED or around.changed_before > 2 * TOUCHED)
        glimpses = [
            old
            for old in (*self._passing, *self.current)
            if not old.resting and now - old.seen_at <= APPROACH_SECONDS and apart(old.die, die) < 5
        ]
        # A die that is slid or carried keeps its face and its lean; one that rolls free does not.
        tumbling = [
            old
            for old in glimpses
            if not old.touched
            and apart(old.die, die) > 0.15
            and (old.die.value != die.value or tipped(old.die, die) > 0.3)
        ]
        track.rolled = bool(tumbling) and not track.touched
        track.slid = any(old.die.value == die.value and old.around.changed > TOUCHED for old in glimpses)
        return track
