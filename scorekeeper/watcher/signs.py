"""The signs by which a network tells how a die came. After any change here, train it again: see docs/training.md.

Lengths are in dice and times in seconds. These numbers only say where to look: what each sign is worth is learned.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean

from ..vision.candidate import log_odds
from ..vision.pose import degrees_between
from .tracker import MOVING_DICE, Tracker
from .tracks import FINGER_SHARE, TOGETHER_SECONDS, TOUCH_DICE, TOUCH_SHARE, State, Step, Track

REACHES = (TOUCH_DICE, 2.5)  # as far as fingertips cover, and as far as a palm or a cup does
MOMENTS = ((0.25, 0.0), (0.8, 0.25), (2.0, 0.8))  # before the die came
NEARBY_DICE = 9.0
TURNED_DEGREES = 22.0
TRACKS_REMEMBERED = 32
LONG_SECONDS, MANY = 3.0, 3  # beyond which more says nothing more


def _seconds(seconds: float) -> float:
    return math.sqrt(max(0.0, min(1.0, seconds / LONG_SECONDS)))


def _count(sightings: Iterable[object]) -> float:
    return min(MANY, sum(map(bool, sightings))) / MANY


def _near(dice: float) -> float:
    return 1 / (1 + dice)


def _turn(step: Step, track: Track) -> float:
    return min(2.0, degrees_between(step.seen.die.lean, track.seen.die.lean) / TURNED_DEGREES)


def _looks(track: Track, tracker: Tracker) -> list[float]:
    """Whether it looks like a die."""
    die, steps = track.seen.die, track.steps
    return [
        log_odds(die.confidence),
        fmean(log_odds(step.seen.die.confidence) for step in steps),
        fmean(step.seen.die.legible for step in steps),
        die.legible,
        track.value == 1,
        abs(math.log(die.size / tracker.die_pixels)),
        track.first.seen.stands_out,
        track.seen.stands_out,
        track.first.seen.likeness,
        _count(not other.seen.die.legible for other in tracker.in_view if other is not track),
    ]


def _stillness(track: Track, tracker: Tracker) -> list[float]:
    """How it has moved since it was first seen about here."""
    steps, now = list(track.steps), track.last.time
    last, before = steps[-1], steps[max(0, len(steps) - 2)]
    free = [step for step in steps if step.touch <= TOUCH_SHARE]
    handled = [step for step in steps if step.touch > TOUCH_SHARE]
    stirred = [step.time for step in steps if step.moved > MOVING_DICE / 2 or step.seen.die.value != track.value]
    return [
        _count(steps[1:]),
        _seconds(now - track.came.time),
        _seconds(last.time - before.time),
        _seconds(now - max(stirred, default=track.came.time)),
        math.sqrt(tracker.drift),
        *(
            sign
            for step in (last, before)
            for sign in (math.sqrt(step.moved), math.sqrt(1 - min(1, step.seen.likeness)))
        ),
        _turn(before, track),
        before.seen.die.value != last.seen.die.value,
        *(min(2.0, sum(step.moved for step in some)) for some in (free, handled)),
        max((_turn(step, track) for step in free), default=0.0),
        _count(step.seen.die.legible and step.seen.die.value != track.value for step in free),
        last.finger,
        last.touch,
        track.first.finger,
        track.first.touch,
        len(handled) / len(steps),
    ]


@lru_cache(TRACKS_REMEMBERED)
def _arms_before(track: Track, tracker: Tracker) -> list[float]:
    """Where arms were before it came."""
    came, signs = track.came.time, list[float]()
    for start, end in MOMENTS:
        shown = [observation.arm for observation in tracker.arms.between(came - start, came - end)]
        signs.append(fmean([arm is not None for arm in shown] or [0]))
        for dice in REACHES:
            covers = [arm.covers(track.place, dice * track.size) if arm else 0.0 for arm in shown] or [0.0]
            signs += max(covers), min(covers)
    return signs


def _arms_now(track: Track, tracker: Tracker) -> list[float]:
    return [tracker.arms.cover(track.place, dice * track.size) for dice in (1.5, REACHES[1], 5.0)]


def _way(track: Track, tracker: Tracker) -> list[float]:
    """What was glimpsed nearby just before it came."""
    came, signs = track.came.time, list[float]()
    faces = {other.value for other in tracker.tracks if other.has_lain and other.came.time < came - TOGETHER_SECONDS}
    for start, end in MOMENTS[:2]:
        glimpses = [
            step
            for step in tracker.glimpses
            if came - start <= step.time < came - end and track.dice_from(step.seen.die.centre) < NEARBY_DICE
        ]
        for is_free in (True, False):
            some = [step for step in glimpses if (step.touch <= TOUCH_SHARE) == is_free]
            legible = [step for step in some if step.seen.die.legible]
            signs += [
                min(2.0, sum(step.seen.die.confidence * step.seen.stands_out for step in some) / MANY),
                max((_near(track.dice_from(step.seen.die.centre)) for step in some), default=0.0),
                max((_turn(step, track) * step.seen.die.confidence for step in some), default=0.0),
                _count(
                    not step.seen.die.legible and step.seen.die.confidence * step.seen.stands_out > 0.1 for step in some
                ),
                _count(step.seen.die.value == track.value and _turn(step, track) < 1 for step in legible),
                _count(step.seen.die.value != track.value for step in legible),
                _count(step.seen.die.value not in faces | {track.value} for step in legible),
            ]
        signs.append(max((step.touch for step in glimpses if step.seen.die.legible), default=0.0))
    return signs


def _departed(track: Track, tracker: Tracker) -> list[Track]:
    """Return the dice that lay in the open and had left when this one came, the latest first."""
    left = [
        other
        for other in tracker.tracks
        if other.state is not State.IN_VIEW and other.has_lain and other.known and other.last.time <= track.came.time
        if min(step.finger for step in other.steps) < FINGER_SHARE
    ]
    return sorted(left, key=lambda other: -other.last.time)


def _twin(track: Track, tracker: Tracker) -> Track | None:
    return tracker.twin_of(track, _departed(track, tracker))


def _tie(track: Track, old: Track | None, tracker: Tracker) -> list[float]:
    """Whether it may be that die, moved."""
    if not old:
        return [0.0] * 7
    return [
        1.0,
        _near(track.dice_from(old.place)),
        1 - _seconds(track.came.time - old.last.time),
        old.was_taken,
        old.state is State.HIDDEN,
        old.reach_that_took >= track.came.reach,
        not tracker.arms.withdrew(old.last.time, track.came.time),
    ]


def _company(track: Track, tracker: Tracker) -> list[float]:
    """What the other dice did meanwhile, and whether the camera may have missed something."""
    came, departed = track.came.time, _departed(track, tracker)
    others = [other for other in tracker.in_view if other is not track and other.seen.die.legible]
    cast = [other for other in others if other.came_with(track)]
    lately = [other for other in departed if came - other.last.time < LONG_SECONDS]
    return [
        *_tie(track, _twin(track, tracker), tracker),
        *_tie(track, min(lately, key=lambda other: track.dice_from(other.place), default=None), tracker),
        _count(lately),
        _count(came - other.last.time < TOGETHER_SECONDS for other in departed),
        _count(cast),
        _count(not _twin(other, tracker) for other in cast),
        max((other.steps[-1].finger for other in cast), default=0.0),
        _count(other.came.time < came - TOGETHER_SECONDS for other in others),
        any(observation.lost for observation in tracker.arms.between(came - TOGETHER_SECONDS, came)),
        _seconds(came - tracker.began),
    ]


def signs_of(track: Track, tracker: Tracker) -> Sequence[float]:
    return [
        sign for kind in (_looks, _stillness, _arms_before, _arms_now, _way, _company) for sign in kind(track, tracker)
    ]
