"""Following the dice from one observation to the next."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from statistics import median

from ..perception.observation import Observation, Point, Seen, shifted
from ..perception.spotter import HARDLY_A_DIE, STILL_THERE
from .arms import SECONDS_REMEMBERED, Arms
from .tracks import FINGER_DICE, FINGER_SHARE, TOUCH_DICE, TOUCH_SHARE, State, Step, Track

SAME_PLACE_DICE = 0.35  # two dice cannot lie closer than about three times this
SLIP_DICE = 0.9  # so far may a die go between two frames and be known by its face
SNATCH_DICE, NUDGE_DICE = 2.0, 1.5  # how far off a hand may be just after it took a die, and how far a bump moves one
MOVING_DICE = 0.15  # between two frames, which is more than a still die's box trembles
BLINK_SECONDS = 0.25  # for which the finder may lose a die with nothing over it
AWAY_SECONDS = 0.4  # out of sight for so long with no arm about, a die has left the table
HANDLED_SECONDS = 1.0
DIE_PIXELS_UNKNOWN = 40.0


class Tracker:
    def __init__(self, began: float) -> None:
        self.tracks: list[Track] = []
        """The dice in view, those that are hidden, and those that have lately gone."""
        self.glimpses: deque[Step] = deque()
        """Of whatever has lately moved and looked like a die."""
        self.arms, self.began = Arms(), began
        self.die_pixels = DIE_PIXELS_UNKNOWN
        self.drift = 0.0
        """How far the dice moved together in the latest frame, in dice."""

    @property
    def in_view(self) -> list[Track]:
        return [track for track in self.tracks if track.state is State.IN_VIEW]

    @property
    def at_rest(self) -> list[Track]:
        return [track for track in self.tracks if track.rested_at and track.state is not State.GONE]

    def twin_of(self, new: Track, others: Iterable[Track]) -> Track | None:
        """Return the die that this one would be, had it only been moved: the last with its face to leave."""
        left = [old for old in others if old.state is not State.IN_VIEW and old.last.time <= new.came.time]
        twins = [old for old in left if old.value == new.value and self._may_have_gone_there(old, new)]
        return max(twins, key=lambda old: old.last.time, default=None)

    def _may_have_gone_there(self, old: Track, new: Track) -> bool:
        """With no arm about, nothing can have moved a die far that was out of sight for longer than a blink."""
        is_near = new.came.time - old.last.time < AWAY_SECONDS or old.dice_from(new.place) < NUDGE_DICE
        return is_near or old.was_taken or any(seen.arm for seen in self.arms.between(old.last.time, new.came.time))

    def update(self, observation: Observation) -> None:
        if sizes := [seen.die.size for seen in observation.dice if seen.die.sure]:
            self.die_pixels = median(sizes)
        self.arms.update(observation, self.die_pixels)
        if shift := observation.shift:
            for track in self.tracks:
                track.place = shifted(track.place, shift)
        pairs, now = self._pairs(observation), self.arms.now
        drift = self._common_way(pairs)
        self.drift = math.hypot(*drift) / self.die_pixels
        for track in self.tracks:
            track.place = (track.place[0] + drift[0], track.place[1] + drift[1])
        for seen, own in pairs:
            touch, finger = (
                self.arms.cover(seen.die.centre, dice * seen.die.size) for dice in (TOUCH_DICE, FINGER_DICE)
            )
            step = Step(now.time, seen, own.dice_from(seen.die.centre) if own else 0.0, touch, finger)
            if not own or step.moved > MOVING_DICE:
                self.glimpses.append(step)
            if not own:
                self.tracks.append(own := Track(step, now, now, seen.die.centre))
            own.add(step, now)
        for track in self.tracks:
            if track.last != now and track.state is not State.GONE:
                self._miss(track)
        self._forget(now.time - SECONDS_REMEMBERED)

    def _pairs(self, observation: Observation) -> list[tuple[Seen, Track | None]]:
        """Give each die its track, if it has one."""
        near = [
            (track.dice_from(seen.die.centre), number, track)
            for number, seen in enumerate(observation.dice)
            for track in self.tracks
            if track.state is not State.GONE and track.dice_from(seen.die.centre) < self._leeway(track, seen)
        ]
        own: dict[int, Track] = {}
        for _, number, track in sorted(near, key=lambda pair: pair[0]):
            if number not in own and track not in own.values():
                own[number] = track
        for number, track in list(own.items()):
            if self._is_another(track, observation.dice[number]):
                own.pop(number).state = State.GONE
        return [(seen, own.get(number)) for number, seen in enumerate(observation.dice)]

    @staticmethod
    def _leeway(track: Track, seen: Seen) -> float:
        """Return how far away a sighting may be that die. Where it lay, the cloth may look a little like it."""
        was_no_die = track.has_lain and all(step.seen.die.confidence < HARDLY_A_DIE for step in track.steps)
        looks_the_same = track.state is State.IN_VIEW and seen.likeness > STILL_THERE
        is_no_die = track.known and seen.die.confidence < HARDLY_A_DIE and not looks_the_same
        if is_no_die or (was_no_die and seen.die.legible):
            return 0.0
        has_same_face = track.known is not None and seen.die.legible and seen.die.value == track.value
        return SLIP_DICE if has_same_face and track.state is State.IN_VIEW else SAME_PLACE_DICE

    def _is_another(self, track: Track, seen: Seen) -> bool:
        """A finger over the pips, or a blur, changes the reading and not the die. Only an arm or a knock does that."""
        die = seen.die
        if not (track.known and track.has_lain and die.sure and die.value != track.value):
            return False
        is_plain = self.arms.cover(die.centre, FINGER_DICE * die.size) < FINGER_SHARE
        was_handled = track.touched is not None and self.arms.now.time - track.touched.time < HANDLED_SECONDS
        has_moved = any(step.moved > MOVING_DICE for step in track.steps)
        return (
            (was_handled or has_moved)
            and is_plain
            and track.readings[-1].value == die.value
            and track.readings[-1].sure
        )

    @staticmethod
    def _common_way(pairs: Sequence[tuple[Seen, Track | None]]) -> Point:
        """Dice that lie untouched and move alike show how the camera moved."""
        ways = [
            (seen.die.centre[0] - track.place[0], seen.die.centre[1] - track.place[1])
            for seen, track in pairs
            if track and track.state is State.IN_VIEW and track.looks > 1 and track.touched != track.last
        ]
        if len(ways) < 2:
            return 0.0, 0.0
        return median(right for right, _ in ways), median(down for _, down in ways)

    def _miss(self, track: Track) -> None:
        # A quick hand takes a die between two frames, and is then already a little way off.
        reach = SNATCH_DICE if track.state is State.IN_VIEW else TOUCH_DICE
        now, track.state = self.arms.now, State.HIDDEN
        was_a_fingertip = not track.known and all(step.finger >= FINGER_SHARE for step in track.steps)
        if track.looks == 1 or was_a_fingertip:
            track.state, track.rested_at = State.GONE, None
        elif self.arms.cover(track.place, reach * track.size) > TOUCH_SHARE:
            track.touched = now
        elif now.time - max(track.last.time, track.touched.time if track.touched else 0.0) >= BLINK_SECONDS:
            track.state = State.GONE

    def _forget(self, before: float) -> None:
        self.tracks = [
            track
            for track in self.tracks
            if track.state is not State.GONE or (track.has_lain and track.last.time > before)
        ]
        while self.glimpses and self.glimpses[0].time < before:
            self.glimpses.popleft()
