"""What the arms have done lately: where they were, when they came and went, and from which side."""

import math
from collections import deque
from dataclasses import dataclass, replace

from ..perception.observation import Arm, Observation, Point, Seen, Shift, bearing, shifted
from . import settings

SECONDS_REMEMBERED = 6.0


@dataclass(frozen=True)
class Moment:
    """When something happened, by the clock and by the arm."""

    time: float
    reach: int
    """Counts the times that an arm has drawn back and stretched out anew."""


class Arms:
    def __init__(self) -> None:
        self.now = Moment(0.0, 0)
        self.present = False
        self._past: deque[Observation] = deque()
        self._moments: deque[Moment] = deque()
        self._largest = self._least = 0.0
        self._drawn_back = True

    def update(self, observation: Observation, die_pixels: float) -> None:
        self._past.append(observation)
        while observation.time - self._past[0].time > SECONDS_REMEMBERED and len(self._past) > 2:
            self._past.popleft()
            self._moments.popleft()
        share, reach = settings.DRAWN_BACK_SHARE, self.now.reach
        area = observation.arm.area / die_pixels**2 if observation.arm else 0.0
        if not observation.shaken:
            self.present = area > settings.ARM_DICE
            self._largest, self._least = max(self._largest, area), min(self._least, area)
            if self._drawn_back and self.present and self._least < share * area:
                reach, self._largest, self._drawn_back = reach + 1, area, False
            elif not self._drawn_back and area < share * self._largest:
                self._least, self._drawn_back = area, True
        self.now = Moment(observation.time, reach)
        self._moments.append(self.now)

    def between(self, start: float, end: float) -> list[Observation]:
        return [observation for observation in self._past if start <= observation.time <= end]

    def sightings_since(self, start: float, end: float) -> list[Seen]:
        """Each where it would be in the picture at `end`, had it lain still under a moving camera."""
        sightings: list[Seen] = []
        for observation in self.between(start, end):
            if shift := observation.shift:
                sightings = [_shifted(seen, shift) for seen in sightings]
            sightings += observation.dice
        return sightings

    def most_covered(self, place: Point, reach: float, start: float, end: float) -> float:
        arms = (observation.arm for observation in self.between(start, end))
        return max((arm.covers(place, reach) for arm in arms if arm), default=0.0)

    def last_clear(self, place: Point, reach: float, before: float) -> Moment:
        """When no arm was last at that place, and the reach that then came to it."""
        reach_after = self.now.reach
        for observation, moment in zip(reversed(self._past), reversed(self._moments), strict=True):
            arm = observation.arm
            if observation.time < before and (not arm or arm.covers(place, reach) <= settings.TOUCH_SHARE):
                return Moment(moment.time, reach_after)
            reach_after = moment.reach
        return self._moments[0]

    def withdrew(self, start: float, end: float) -> bool:
        """Whether the arm that was out at `start` had all but left the picture by `end`."""
        if start < self._past[0].time:
            return True
        areas = [seen.arm.area if seen.arm else 0.0 for seen in self.between(start, end) if not seen.shaken]
        largest = 0.0
        for area in areas:
            largest = max(largest, area)
            if area < settings.WITHDRAWN_SHARE * largest:
                return True
        return False

    def side_before(self, time: float) -> float | None:
        """Of the last reach before then: an earlier one may be the neighbour's, who passed the dice."""
        past = zip(self._past, self._moments, strict=True)
        sightings = [(moment, seen.arm) for seen, moment in past if seen.arm and moment.time <= time]
        if not sightings:
            return None
        last = sightings[-1][0]
        since = last.time - settings.SIDE_SECONDS
        return _mean_side([arm for moment, arm in sightings if moment.reach == last.reach and moment.time >= since])


def _shifted(seen: Seen, shift: Shift) -> Seen:
    right, down = (round(new - old) for new, old in zip(shifted(seen.die.centre, shift), seen.die.centre, strict=True))
    return replace(seen, die=seen.die.shifted(right, down))


def _mean_side(arms: list[Arm]) -> float:
    """A whole arm shows its side better than fingertips do."""
    right = sum(arm.area**2 * math.sin(math.radians(arm.side)) for arm in arms)
    down = -sum(arm.area**2 * math.cos(math.radians(arm.side)) for arm in arms)
    return round(bearing(right, down), 1)
