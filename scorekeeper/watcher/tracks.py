"""One die, for as long as it can be followed from frame to frame."""

import math
from collections import deque
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from statistics import median_low

from ..perception.observation import Point, Seen
from ..vision import Die
from .arms import Moment
from .arrival import LIKELY, Arrival

STEPS_REMEMBERED, READINGS_COMPARED = 12, 3
TOUCH_DICE, TOUCH_SHARE = 0.8, 0.1  # an arm touches a die if it covers this share of the square that reaches so far
FINGER_DICE, FINGER_SHARE = 0.5, 0.25  # likewise, a finger may hide a pip
LAIN_SECONDS = 0.2
TOGETHER_SECONDS = 0.6  # the dice of one cast come to rest within this of each other
TOPPLE_SECONDS = 1.0  # after a die came, in which it may still fall over, and another roll in
COCKED_DEGREES = 20.0  # a die against a token leans by about 30
STILL_LIKENESS, STILL_DICE = 0.85, 0.07
NEW_FROM, HARDLY_EVER = 0.4, 0.1


class State(Enum):
    IN_VIEW = auto()
    HIDDEN = auto()
    GONE = auto()


@dataclass(frozen=True)
class Step:
    """A die in one frame."""

    time: float
    seen: Seen
    moved: float
    """Dice since the frame before, beside the others."""
    touch: float
    """The share of the table round it that an arm covers."""
    finger: float
    """The share of the die itself."""


@dataclass(eq=False)
class Track:
    first: Step
    came: Moment
    last: Moment
    """When it was last seen."""
    place: Point
    steps: deque[Step] = field(default_factory=lambda: deque(maxlen=STEPS_REMEMBERED))
    looks: int = 0
    state: State = State.IN_VIEW
    touched: Moment | None = None
    """When an arm was last on its place."""
    readings: deque[Die] = field(default_factory=lambda: deque(maxlen=READINGS_COMPARED))
    known: Die | None = None
    """The last reading that was beyond doubt. A shadow or a blur does not take it away."""
    arrival: Arrival = Arrival()
    is_judged: bool = False
    """Whether its `arrival` is final."""
    stirred_at: float = 0.0
    rested_at: float | None = None

    @property
    def seen(self) -> Seen:
        return self.steps[-1].seen

    @property
    def size(self) -> float:
        return self.seen.die.size

    @property
    def value(self) -> int:
        return (self.known or max(self.readings, key=lambda die: die.confidence, default=self.seen.die)).value

    @property
    def sure(self) -> bool:
        """A die's reflection in a glossy table is legible too, so something must say that it is a die."""
        return self.known is not None and (self.known.sure or self.arrival.is_surely_a_die)

    @property
    def is_likely_a_die(self) -> bool:
        return self.known is not None or self.arrival.no_die < LIKELY

    @property
    def reading(self) -> Die:
        return replace(self.seen.die, value=self.value, sure=self.sure)

    @property
    def is_cocked(self) -> bool:
        return median_low([step.seen.tipped for step in self.steps][-READINGS_COMPARED:]) > COCKED_DEGREES

    @property
    def has_just_turned(self) -> bool:
        """Whether it plainly showed two faces in its last two frames, as a die does that spins in its place."""
        return len({step.seen.die.value for step in list(self.steps)[-2:] if step.seen.die.sure}) > 1

    @property
    def has_lain(self) -> bool:
        return self.last.time - self.came.time >= LAIN_SECONDS or self.rested_at is not None

    @property
    def still_for(self) -> float:
        """The seconds for which it has looked the same, with no arm on it."""
        return self.last.time - max(self.stirred_at, self.touched.time if self.touched else 0.0)

    @property
    def is_new(self) -> bool:
        """Whether it lies where the table was bare a moment before."""
        return self.first.seen.stands_out > NEW_FROM

    def thrown(self, new_dice: int = 1, may_be_placed: bool = True) -> float:
        """Return the chance of that. A new die hardly lay there all along, and still less if several are new."""
        arrival = self.arrival
        ruled_out = arrival.untouched * self.is_new + arrival.no_die * self.seen.die.sure
        ruled_out += 0 if may_be_placed else arrival.placed
        return (arrival.rolling + arrival.thrown) / (1 - ruled_out * (1 - HARDLY_EVER**new_dice))

    @property
    def lies_in_the_open(self) -> bool:
        return self.state is State.IN_VIEW and self.steps[-1].finger < FINGER_SHARE

    @property
    def was_taken(self) -> bool:
        """Whether it went out of sight under an arm."""
        return self.state is not State.IN_VIEW and self.touched is not None and self.touched.time >= self.last.time

    @property
    def reach_that_took(self) -> int:
        return (self.touched if self.touched and self.was_taken else self.last).reach

    def came_with(self, other: "Track") -> bool:
        return abs(self.came.time - other.came.time) <= TOGETHER_SECONDS

    def dice_from(self, place: Point) -> float:
        return math.dist(self.place, place) / self.size

    def lay_at(self, time: float) -> bool:
        return self.state is State.IN_VIEW or (self.state is State.HIDDEN and self.last.time >= time)

    def add(self, step: Step, now: Moment) -> None:
        self.is_judged &= self.known is not None or not step.seen.die.legible
        self.steps.append(step)
        self.place, self.last, self.looks, self.state = step.seen.die.centre, now, self.looks + 1, State.IN_VIEW
        if step.touch > TOUCH_SHARE:
            self.touched = now
        # In a poor picture a die never looks quite the same, but it keeps its place and its face.
        has_kept_both = (
            step.moved < STILL_DICE
            and self.known is not None
            and step.seen.die.sure
            and step.seen.die.value == self.value
        )
        if self.looks == 1 or not (step.seen.likeness > STILL_LIKENESS or has_kept_both):
            self.stirred_at = now.time
        # What is taken for a finger may be none, so a sure reading under one counts until there is a better.
        if step.finger < FINGER_SHARE or (step.seen.die.sure and not self.known):
            self._read(step.seen.die)

    def _read(self, die: Die) -> None:
        """A value is known once the last two readings agree on it, and most are legible."""
        self.readings.append(die)
        legible = [one for one in self.readings if one.legible and one.value == die.value]
        is_agreed = len(self.readings) > 1 and self.readings[-2].value == die.value
        if is_agreed and die.legible and 2 * len(legible) > len(self.readings):
            if not self.known or die.confidence >= self.known.confidence or not self.has_lain:
                self.known = die
        elif self.known and not self.has_lain and die.value != self.known.value:
            self.known = None
