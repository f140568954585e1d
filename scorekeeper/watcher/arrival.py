"""Reading the signs of how a die came to rest from the moments before: did it tumble, and was an arm on it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..perception.observation import Observation, Seen
from ..vision.pose import degrees_between
from . import settings
from .arms import Arms
from .signs import Signs
from .tracks import Arrival, Track

# How often a sign must be seen to be plain: one that passes, and one that lasts.
SIGHTINGS, LONG_SIGHTINGS = 2, 3


@dataclass(frozen=True)
class Glimpse:
    """Something die-like, on its way."""

    seen: Seen
    is_free: bool
    """Of any arm, and of its shadow."""
    is_handled: bool
    """Whether an arm, or something as plain as a finger, is at it."""


def glimpses_in(observation: Observation, tracks: Sequence[Track]) -> Iterator[Glimpse]:
    """What lies where one of the `tracks` has lain still is not on its way."""
    since = observation.time - settings.SLIDE_SECONDS
    lain = [track for track in tracks if track.looks > 1 and track.last.time >= since]
    for seen in observation.dice if not observation.shaken else ():
        die, arm = seen.die, observation.arm
        is_new = seen.fresh and seen.stands_out > settings.STANDS_OUT_SHARE
        if is_new and all(track.dice_from(die.centre) > settings.TRAVEL_DICE for track in lain):
            touch = arm.covers(die.centre, settings.TOUCH_DICE * die.size) if arm else 0.0
            is_touched = touch > settings.TOUCH_SHARE
            is_free = not is_touched and seen.covered <= settings.LOOSE_SHARE
            yield Glimpse(seen, is_free, is_touched or seen.covered > settings.FINGER_SHARE)


def _plainly(sightings: Iterable[object], times: int = SIGHTINGS) -> float:
    return min(1.0, sum(map(bool, sightings)) / times)


def signs_of(track: Track, tracks: Sequence[Track], arms: Arms) -> Signs:
    """`tracks` are the dice that lie on the table, or lately did."""
    came = track.came.time
    faces = {other.value for other in tracks if other.looks > 1 and other.last.time > came - settings.SLIDE_SECONDS}
    glimpses = [
        glimpse
        for observation in arms.between(came - settings.ROLLING_SECONDS, came)
        for glimpse in glimpses_in(observation, tracks)
        if track.dice_from(glimpse.seen.die.centre) < settings.ROLLING_DICE
    ]
    on_its_way = [glimpse.seen for glimpse in glimpses if glimpse.seen.covered < settings.HELD_SHARE]
    with_the_arm = [glimpse.seen for glimpse in glimpses if glimpse.is_handled and glimpse.seen in on_its_way]
    at_its_place = [
        seen
        for seen in arms.sightings_since(came - settings.STEP_SECONDS, track.last.time)
        if track.dice_from(seen.die.centre) <= settings.TRAVEL_DICE
    ]

    def loose(sightings: Sequence[Seen]) -> list[Seen]:
        return [seen for seen in sightings if seen.covered <= settings.LOOSE_SHARE]

    def is_turned(seen: Seen) -> bool:
        is_tipped = degrees_between(seen.die.lean, track.seen.die.lean) > settings.TURNED_DEGREES
        return is_tipped and seen.die.confidence > settings.LIKELY_A_DIE and seen.shaded < settings.HELD_SHARE

    def shows_other_than(seen: Seen, values: set[int]) -> bool:
        return seen.die.legible and seen.die.value not in values and seen.shaded < settings.HELD_SHARE

    def keeps_its_face(seen: Seen) -> bool:
        return seen.die.legible and seen.die.value in faces and not is_turned(seen)

    def covered(dice: float, seconds: float) -> float:
        return arms.most_covered(track.place, dice * track.size, came - seconds, came)

    return Signs(
        tumbled=_plainly(is_turned(seen) or shows_other_than(seen, faces) for seen in loose(on_its_way)),
        showed_other_face=_plainly(shows_other_than(seen, faces) for seen in on_its_way),
        blurred=_plainly(not seen.die.legible for seen in loose(on_its_way)),
        ran_free=_plainly(glimpse.is_free for glimpse in glimpses),
        toppled=any(is_turned(seen) or shows_other_than(seen, {track.value}) for seen in loose(at_its_place)),
        skidded=any(track.dice_from(seen.die.centre) > settings.SKID_DICE for seen in loose(at_its_place)),
        came_clear=covered(settings.TOUCH_DICE, settings.STEP_SECONDS) <= settings.TOUCH_SHARE,
        buried=covered(settings.CUP_DICE, settings.ROLLING_SECONDS),
        long_covered=min(1.0, (came - track.clear_until.time) / settings.CUP_SECONDS),
        carried=_plainly(map(keeps_its_face, with_the_arm), LONG_SIGHTINGS),
        fingered=_plainly((seen.covered > settings.LOOSE_SHARE for seen in at_its_place), LONG_SIGHTINGS),
    )


def signs_beside(track: Track, origin: Track | None, arms: Arms) -> Signs:
    """With those that tie it to a die of the same face that has left its place."""
    if not origin:
        return replace(track.signs, same_reach=0.0, arm_stayed=0.0, left_just_now=0.0)
    return replace(
        track.signs,
        same_reach=origin.reach_that_took >= track.clear_until.reach,
        arm_stayed=not arms.withdrew(origin.last.time, track.clear_until.time),
        left_just_now=max(0.0, min(1.0, 1 - (track.came.time - origin.last.time) / settings.HANDLED_SECONDS)),
    )


def arrival_of(track: Track, arms: Arms, began: float) -> Arrival:
    signs, came = track.signs, track.came.time
    # A jolt makes table of whatever lies there, even of dice that have only just come.
    was_jolted = any(observation.shaken for observation in arms.between(came - settings.STEP_SECONDS, track.last.time))
    has_rolled = signs.tumbled + signs.showed_other_face + signs.ran_free * signs.came_clear >= 1
    least = settings.STANDS_OUT_SHARE if track.seen.die.legible else settings.UNSURE_STANDS_OUT_SHARE
    least = settings.SURE_STANDS_OUT_SHARE if track.seen.die.sure else least
    is_table = max(track.seen.stands_out, track.stood_out) < least
    if is_table and not was_jolted:
        return Arrival.THERE
    if has_rolled:
        return Arrival.ROLLED
    if any(observation.lost for observation in arms.between(came - settings.ROLLING_SECONDS, came)):
        return Arrival.UNSEEN
    if came == began:
        return Arrival.THERE
    return Arrival.APPEARED if signs.came_clear else Arrival.UNCOVERED
