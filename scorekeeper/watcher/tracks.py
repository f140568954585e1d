"""One die, for as long as it can be followed."""

import math
from collections import deque
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from statistics import median_low

from ..perception.observation import Point, Seen
from ..vision import Die
from . import settings
from .arms import Moment
from .signs import Signs

READINGS_COMPARED = 3


class State(Enum):
    ROLLING = auto()
    RESTING = auto()
    HELD = auto()
    HIDDEN = auto()
    GONE = auto()


class Arrival(Enum):
    """How a die came to the place where it rests."""

    ROLLED = auto()
    APPEARED = auto()
    """With no arm near, though it was not seen on its way."""
    UNCOVERED = auto()
    """From under a cup, a hand or the fingers."""
    UNSEEN = auto()
    """While frames were lost."""
    THERE = auto()
    """Before the watching began."""


@dataclass(eq=False)
class Track:
    seen: Seen
    place: Point
    """On the table, in the pixels of the latest picture."""
    came: Moment
    """To this place."""
    last: Moment
    """When it was last seen."""
    state: State = State.ROLLING
    arrival: Arrival | None = None
    """None until it has come to rest."""
    signs: Signs = Signs()
    has_twin: bool = False
    """Whether a die with its face has left its place."""
    odds: float = 0.0
    """That it was thrown there, as a logarithm."""
    cast_odds: float = 0.0
    """The same, for all that came together with it."""
    clear_until: Moment = Moment(0.0, 0)
    """The last time before it came that its place was in plain view, and empty."""
    still_since: float = 0.0
    """It may creep for a while after it came."""
    stirred_at: float = 0.0
    """When its pixels last changed."""
    is_settled: bool = False
    """Whether an arm has been on it since its value was known: another face there is then another die."""
    rides_along: bool = False
    """Whether it came with an arm that has been round it ever since."""
    was_jolted_in_a_palm: bool = False
    """A jolt makes table of whatever lies there, a palm too."""
    best_confidence: float = 0.0
    """The reader's, on its way and at this place."""
    stood_out: float = 0.0
    """The most that it differed from the table, while it could be read. A white die fades into a white cloth."""
    looks: int = 1
    """At this place."""
    readings: deque[Seen] = field(default_factory=lambda: deque(maxlen=READINGS_COMPARED))
    """The latest that were taken at this place."""
    known: Die | None = None
    """The last reading that was beyond doubt. A shadow or a blur does not take it away."""
    touched: Moment | None = None
    """When an arm was last on its place, before it was found gone."""

    @property
    def value(self) -> int:
        return (self.known or max((seen.die for seen in self.readings), key=lambda die: die.confidence)).value

    @property
    def size(self) -> float:
        return self.seen.die.size

    @property
    def sure(self) -> bool:
        return self.known is not None

    @property
    def is_surely_a_die(self) -> bool:
        """By its looks alone. A die's reflection in a glossy table is legible, and moves as it does."""
        return any(seen.die.sure for seen in self.readings)

    @property
    def is_plain(self) -> bool:
        """Whether its value is beyond doubt, provided that it is a die."""
        return self.sure or self.seen.die.legible

    @property
    def may_have_slid(self) -> bool:
        """Whether a die with its face left under the arm that brought it."""
        return bool(self.signs.arm_stayed)

    @property
    def reading(self) -> Die:
        return replace(self.seen.die, value=self.value, sure=self.sure)

    @property
    def was_taken(self) -> bool:
        """Whether it went out of sight under an arm."""
        return self.touched is not None and self.touched.time >= self.last.time and self.state is not State.RESTING

    @property
    def tipped(self) -> float:
        return median_low(seen.tipped for seen in self.readings)

    @property
    def reach_that_took(self) -> int:
        return (self.touched if self.touched and self.was_taken else self.last).reach

    def dice_from(self, place: Point) -> float:
        return math.dist(self.place, place) / self.size

    @property
    def was_read_clean(self) -> bool:
        """With no finger beside it."""
        return any(seen.covered < settings.FINGER_SHARE for seen in self.readings)

    def read(self, seen: Seen) -> None:
        """A finger may hide a pip, so readings beside one count only until there is one without."""
        if self._is_a_worse_look(seen):
            return
        if not self.is_settled and (seen.covered < settings.FINGER_SHARE or not self.was_read_clean):
            self.readings.append(seen)
            self.weigh_readings()

    def _is_a_worse_look(self, seen: Seen) -> bool:
        """A lens that hunts for its focus can blur a 4 into a 5, long after any die could have toppled."""
        has_lain = self.last.time - self.came.time > settings.TOPPLE_SECONDS
        return has_lain and self.known is not None and seen.die.confidence < self.known.confidence

    def weigh_readings(self) -> None:
        """A value is known once the last two readings agree, and most are sure of it."""
        # What is legible is sure if it is a die, and only a die is thrown. But any small spot looks like an ace.
        is_die = self.arrival is Arrival.ROLLED or (self.odds > 0 and self.seen.die.value > 1)
        dice = [seen.die for seen in self.readings]
        last = dice[-1]
        sure = [die.value for die in dice if die.sure or (die.legible and is_die)]
        if self.known and last.sure and last.value != self.known.value:
            self.known = None
        if len(dice) > 1 and dice[-2].value == last.value and 2 * sure.count(last.value) > len(dice):
            self.known = last
