"""Following dice from frame to frame: which lie still, and how each came to be there."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..vision import Die
from .backdrop import Surroundings

REST_SECONDS, REST_LOOKS = 0.18, 3
STILL = 0.07  # of a die's size
BLINK_SECONDS = 0.3
APPROACH_SECONDS = 0.7
HIDDEN_SECONDS = 4.0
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
    arrived: float
    """When the die first lay here: before `since`, if a hand has passed over it."""
    rolled: bool = False
    slid: bool = False
    placed: bool = False
    """Whether a hand was on it when it came to rest, or just before."""
    ever_sure: bool = False
    proven: bool = False
    """Whether it was ever seen to roll, as only a die does."""
    alone: bool = False
    """Whether nothing at all was near it when it came to rest, or just before."""
    lookalike: bool = False
    looks: deque[tuple[float, Die]] = field(default_factory=lambda: deque(maxlen=12))

    @property
    def die(self) -> Die:
        return self.looks[-1][1]

    @property
    def reading(self) -> Die:
        return replace(self.die, sure=self.sure)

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
        sure = [die.sure or (die.legible and self.proven) for die in latest]
        return agreed and sure[-1] and 2 * sum(sure) > len(sure)


class Tracks:
    def __init__(self) -> None:
        self.current: list[Track] = []
        self._passed: deque[Track] = deque(maxlen=100)
        self._lain: deque[Track] = deque(maxlen=20)

    def update(self, dice: Sequence[Die], surroundings: Sequence[Surroundings], now: float) -> None:
        unmatched, current, settling = list(self.current), [], []
        for die, around in zip(dice, surroundings, strict=True):
            track = min(unmatched, key=lambda old: apart(old.first, die), default=None)
            # Boxes tremble by a pixel or two, which matters for small dice.
            if track and apart(track.first, die) < STILL + 1 / die.size and tipped(track.first, die) < 0.25:
                unmatched.remove(track)
            else:
                track = Track(
                    die, now, around, now, placed=around.covered > TOUCHED or around.changed_before > 2 * TOUCHED
                )
                track.alone = around.changed_before < TOUCHED / 2
            was_resting, track.around = track.resting, around
            track.looks.append((now, die))
            track.ever_sure |= die.sure
            current.append(track)
            if track.resting and not was_resting:
                settling.append(track)
        for track in unmatched:
            replaced = any(apart(track.die, die) < 0.5 for die in dice)
            if track.resting and now - track.seen_at <= BLINK_SECONDS and not replaced:
                current.append(track)
            else:
                (self._lain if track.resting else self._passed).append(track)
        self.current = current
        for track in settling:
            self._explain(track)

    def forget_glimpses(self) -> None:
        """What a shaking camera saw is no sign that a die rolled."""
        self._passed.clear()

    def _explain(self, track: Track) -> None:
        """Work out how a die that has just come to rest got there."""
        die = track.die
        lain = [old for old in self._lain if track.since - old.seen_at < HIDDEN_SECONDS]
        for old in reversed(lain):
            if apart(old.die, die) < 0.2 and old.die.value == die.value:
                track.arrived, track.rolled, track.slid, track.placed = old.arrived, old.rolled, old.slid, old.placed
                track.lookalike, track.proven, track.alone = old.lookalike, old.proven, old.alone
                return
        glimpses = [
            old for old in self._passed if 0 < track.since - old.seen_at <= APPROACH_SECONDS and apart(old.die, die) < 7
        ]
        lying = [other.die for other in self.current if other.resting]

        def is_tumbling(glimpse: Die) -> bool:
            # A die that is slid, carried or shaken with the camera keeps its face and its lean.
            if any(apart(glimpse, other) < 0.2 for other in (*lying, *(old.die for old in lain))):
                return False
            return all(glimpse.value != other.value or tipped(glimpse, other) > 0.25 for other in lying)

        track.proven = track.rolled = any(
            not old.touched and old.around.changed < HELD and is_tumbling(old.die) for old in glimpses
        )
        track.slid = any(
            old.die.value == die.value and apart(old.die, die) < 1.5 and TOUCHED < old.around.changed < HELD
            for old in glimpses
        )
