"""Following the dice from one observation to the next, and the state that each is in."""

import math
from collections.abc import Sequence
from statistics import median

from ..perception.observation import Observation, Point, Seen, shifted
from ..vision.pose import degrees_between
from . import settings
from .arms import Arms
from .arrival import arrival_of, signs_of
from .tracks import Arrival, State, Track

GONE_REMEMBERED = 12
A_TRACE = 0.5  # of a sign: it was seen once
LOOKS_AFTER_HIDING = 2
DIE_PIXELS_UNKNOWN = 40.0
TURNING_CAMERA = 1 / 8  # by which share of the way far dice may move more than near ones


class Tracker:
    def __init__(self, began: float) -> None:
        self.tracks: list[Track] = []
        """The dice in view, those that are hidden, and the last few that are gone."""
        self.arms = Arms()
        self.die_pixels = DIE_PIXELS_UNKNOWN
        self._began = began
        self._stirred_at = began
        """When a legible die last came to a new place."""

    def in_state(self, *states: State) -> list[Track]:
        return [track for track in self.tracks if track.state in states]

    @property
    def is_rolling(self) -> bool:
        """A pattern that flickers in and out of looking like a die must not hold up the real ones."""
        is_stirred = self.arms.now.time - self._stirred_at < settings.ROLLING_SECONDS
        return any(
            track.seen.die.confidence > settings.LIKELY_A_DIE
            and track.seen.stands_out > settings.STANDS_OUT_SHARE
            and (track.seen.die.legible or is_stirred)
            for track in self.in_state(State.ROLLING)
        )

    def forget(self, track: Track) -> None:
        """It has turned up elsewhere, so nothing will be found at its old place."""
        track.state = State.GONE
        self.tracks = [other for other in self.tracks if other is not track]

    def update(self, observation: Observation) -> None:
        if sizes := [seen.die.size for seen in observation.dice if seen.die.sure]:
            self.die_pixels = median(sizes)
        before = self.arms.now
        self.arms.update(observation, self.die_pixels)
        self._follow_camera(observation)
        unmatched, strangers, held = list(self.tracks), [], self.in_state(State.HELD)
        for seen in observation.dice:
            if track := self._at_same_place(seen, unmatched):
                unmatched.remove(track)
                self._stay(track, seen, observation)
            else:
                strangers.append(seen)
        for seen in strangers:
            if track := self._nudged(seen, unmatched, before.time):
                self._stay(track, seen, observation)
            else:
                track = self._on_its_way(seen, unmatched, before.time)
                self._move(track, seen)
            unmatched = [other for other in unmatched if other is not track]
        for track in unmatched:
            self._miss(track, observation)
        for track in held if observation.shaken else ():
            track.was_jolted_in_a_palm = True
        for track in self.in_state(State.ROLLING):
            track.best_confidence = max(track.best_confidence, track.seen.die.confidence)
            track.stood_out = max(track.stood_out, track.seen.stands_out * track.seen.die.sure)
            if track.last == self.arms.now and self._has_stopped(track):
                self.come_to_rest(track)
        gone = sorted(self.in_state(State.GONE), key=lambda track: -track.last.time)
        forgotten = [track for track in gone if not track.arrival] + gone[GONE_REMEMBERED:]
        self.tracks = [track for track in self.tracks if track not in forgotten]

    def _has_stopped(self, track: Track) -> bool:
        seen = track.seen
        has_lain = track.last.time - track.still_since >= settings.REST_SECONDS and track.looks >= settings.REST_LOOKS
        # No die creeps along by itself for so long: it is the camera, over a cloth too plain to show it.
        creeps = track.last.time - track.came.time > settings.CREEP_SECONDS and seen.covered <= settings.LOOSE_SHARE
        return has_lain or (creeps and seen.die.legible)

    def _follow_camera(self, observation: Observation) -> None:
        if shift := observation.shift:
            for track in self.tracks:
                track.place = shifted(track.place, shift)
        elif not self.arms.present and (common := self._common_shift(observation.dice)):
            for track in self.tracks:
                track.place = (track.place[0] + common[0], track.place[1] + common[1])

    def _common_shift(self, dice: Sequence[Seen]) -> Point | None:
        """On a plain cloth only the dice show that the camera moved: all alike, and each with the same face."""
        lain = [track for track in self.tracks if track.looks > 1]
        untouched = [track for track in lain if not (track.state is State.GONE and track.was_taken)]
        ways = [
            [
                (seen.die.centre[0] - track.place[0], seen.die.centre[1] - track.place[1])
                for track in untouched
                if track.value == seen.die.value
            ]
            for seen in dice
            if seen.die.legible
        ]
        if len(ways) < 2:
            return None
        for way in sorted(ways[0], key=lambda way: math.hypot(*way)):
            within = settings.STILL_DICE * self.die_pixels + math.hypot(*way) * TURNING_CAMERA
            alike = [min(others, key=lambda other: math.dist(other, way), default=(math.inf, 0)) for others in ways]
            is_small = math.hypot(*way) < settings.BUMP_DICE * self.die_pixels
            if is_small and all(math.dist(other, way) < within for other in alike):
                return median(right for right, _ in alike), median(down for _, down in alike)
        return None

    def _at_same_place(self, seen: Seen, tracks: Sequence[Track]) -> Track | None:
        near = [track for track in tracks if self._is_same(track, seen)]
        return min(near, key=lambda track: (track.state is State.GONE, track.dice_from(seen.die.centre)), default=None)

    def _is_same(self, track: Track, seen: Seen) -> bool:
        die, distance = seen.die, track.dice_from(seen.die.centre)
        if not track.arrival:
            before = track.seen.die
            turned = degrees_between(die.lean, before.lean) > settings.TURNED_DEGREES and die.legible and before.legible
            if track.state is State.HIDDEN and die.value != track.value:
                return False
            return distance < settings.STILL_DICE + 1 / die.size and not turned
        if track.state is not State.RESTING and seen.stands_out < settings.STANDS_OUT_SHARE and not die.sure:
            return False
        if track.state is State.GONE:
            # Back where it lay, after a blur or a shadow too dark to read in.
            return distance < settings.SAME_PLACE_DICE / 2 and die.value == track.value
        # A finger over the pips, or a blur, changes the reading and not the die.
        if track.sure and die.sure and die.value != track.value and seen.covered <= settings.LOOSE_SHARE:
            return distance < settings.STILL_DICE and not track.is_settled
        return distance < settings.SAME_PLACE_DICE

    def _nudged(self, seen: Seen, tracks: Sequence[Track], before: float) -> Track | None:
        """The die that lay just beside here a frame ago, with the same face: it slid, or the camera did."""
        nudged = [
            track
            for track in tracks
            if track.arrival and track.sure and track.last.time == before and track.value == seen.die.value
            if track.dice_from(seen.die.centre) < settings.SLIP_DICE and seen.die.legible
        ]
        return min(nudged, key=lambda track: track.dice_from(seen.die.centre), default=None)

    def _on_its_way(self, seen: Seen, tracks: Sequence[Track], before: float) -> Track | None:
        moving = [
            track
            for track in tracks
            if track.state in (State.ROLLING, State.HELD) and track.last.time == before
            if track.dice_from(seen.die.centre) < settings.ROLLING_DICE
        ]
        return min(moving, key=lambda track: track.dice_from(seen.die.centre), default=None)

    def _move(self, track: Track | None, seen: Seen) -> None:
        now = self.arms.now
        if not track:
            self.tracks.append(track := Track(seen, seen.die.centre, now, now))
        # One that creeps, or whose box trembles, is not at rest yet. But it came when it came.
        elif track.dice_from(seen.die.centre) > settings.SAME_PLACE_DICE or seen.die.value != track.value:
            track.came, track.known, track.was_jolted_in_a_palm = now, None, False
            track.readings.clear()
        if track.came == now and seen.die.legible:
            self._stirred_at = now.time
        track.seen, track.place, track.last, track.still_since = seen, seen.die.centre, now, now.time
        track.looks, track.stirred_at = 1, now.time
        track.readings.append(seen)
        track.state = State.HELD if seen.covered > settings.HELD_SHARE else State.ROLLING

    def _stay(self, track: Track, seen: Seen, observation: Observation) -> None:
        if track.state is State.HIDDEN and not track.arrival:
            track.looks = min(track.looks, settings.REST_LOOKS - LOOKS_AFTER_HIDING)
        track.seen, track.looks, track.last = seen, track.looks + 1, self.arms.now
        if track.arrival:
            track.state, track.place = State.RESTING, seen.die.centre
        else:
            track.state = State.HELD if seen.covered > settings.HELD_SHARE else State.ROLLING
        if self._is_under_arm(track, observation):
            self._touch(track)
        track.stirred_at = observation.time if seen.fresh else track.stirred_at
        if seen.fresh:
            track.read(seen)
        elif seen.die.sure and not track.known and seen.covered < settings.FINGER_SHARE:
            # Perception stops reading a die once it has read it often enough.
            track.known = seen.die

    def come_to_rest(self, track: Track) -> None:
        track.clear_until = self.arms.last_clear(track.place, settings.TOUCH_DICE * track.size, track.came.time)
        track.signs = signs_of(track, self.tracks, self.arms)
        track.odds = track.signs.weighed(settings.WEIGHTS)
        arrival = arrival_of(track, self.arms, self._began)
        if self._is_in_a_palm(track, arrival):
            track.state = State.HELD
            return
        track.state, track.arrival = State.RESTING, arrival
        track.weigh_readings()

    def _is_in_a_palm(self, track: Track, arrival: Arrival) -> bool:
        """A brown palm over brown wood looks like a shadow. But a die comes along with a palm, and trembles in it."""
        seen = track.seen
        is_unstirred = track.last.time - track.stirred_at > settings.UNSTIRRED_SECONDS
        if seen.covered > settings.FINGER_SHARE and not seen.die.sure and (self.arms.present or not is_unstirred):
            return True  # a fingertip with its nail passes for an unsure die
        if track.was_jolted_in_a_palm and track.last.time - track.came.time < settings.ARM_LEAVES_SECONDS:
            return True
        has_held_neighbour = any(
            other.rides_along or other.seen.covered > settings.HELD_SHARE
            for other in self.in_state(State.HELD, State.ROLLING)
            if other.seen.die.legible and other is not track and other.dice_from(track.place) < settings.PALM_DICE
        )
        shaded = seen.shaded if track.touched == self.arms.now else 0.0
        was_carried = track.signs.carried > A_TRACE > track.signs.tumbled
        is_enclosed = shaded > settings.HELD_SHARE and arrival is not Arrival.ROLLED
        track.rides_along = shaded > settings.BESIDE_ARM_SHARE and (track.rides_along or was_carried or is_enclosed)
        lies_in_shadow = is_unstirred and not was_carried
        return (has_held_neighbour or track.rides_along) and not lies_in_shadow

    def _touch(self, track: Track) -> None:
        track.touched = self.arms.now
        track.is_settled |= track.sure and track.was_read_clean and track.arrival is not None

    def _is_under_arm(self, track: Track, observation: Observation) -> bool:
        arm = observation.arm
        return arm is not None and arm.covers(track.place, settings.TOUCH_DICE * track.size) > settings.TOUCH_SHARE

    def _miss(self, track: Track, observation: Observation) -> None:
        if track.state is State.GONE:
            return
        unseen_for, blink = observation.time - track.last.time, settings.BLINK_SECONDS
        track.state = State.HIDDEN if track.arrival else track.state
        if self._is_under_arm(track, observation) and (track.arrival or track.looks > 1):
            self._touch(track)
            track.state = State.HIDDEN
        elif not track.arrival:
            track.state = State.GONE if unseen_for > blink / 2 else track.state
        elif not observation.shaken and (unseen_for >= blink or track.was_taken):
            track.state = State.GONE
