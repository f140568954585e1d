"""Which dice have come to rest, and how they came."""

from collections.abc import Sequence

from .arrival import LIKELY, Arrival, arrivals
from .signs import signs_of
from .tracker import Tracker
from .tracks import TOPPLE_SECONDS, Track

UNLIKELY, MAY_BE_A_DIE = 0.15, 0.25
# A die that is still for so long has stopped rolling. After the longer time it lies there, whatever the network thinks.
STILL_SECONDS, SURELY_STILL_SECONDS = 0.25, 1.0
LAY_THERE = Arrival(no_die=0.0, untouched=1.0)


def weigh(tracks: Sequence[Track], tracker: Tracker) -> None:
    """Give each of these dice its arrival, and say whether it is at rest."""
    now = tracker.arms.now.time
    for track, arrival in zip(tracks, arrivals([signs_of(track, tracker) for track in tracks]), strict=True):
        track.arrival = arrival = LAY_THERE if track.came.time == tracker.began and track.known else arrival
        enough = STILL_SECONDS if arrival.held + arrival.no_die < UNLIKELY else SURELY_STILL_SECONDS
        has_surely_lain = track.known and track.known.sure and track.still_for > enough
        seems_to_lie = arrival.is_at_rest and arrival.lying > MAY_BE_A_DIE
        if has_surely_lain or (seems_to_lie and track.looks > 1 and not track.has_just_turned):
            track.rested_at = track.rested_at or now
        elif arrival.lying < MAY_BE_A_DIE:
            track.rested_at = None
        # The hand that later picks a die up says nothing of how it came.
        has_lain = track.rested_at is not None and track.sure and track.still_for > STILL_SECONDS
        track.is_judged = has_lain or (now - track.came.time > TOPPLE_SECONDS and not track.known)


def is_rolling(tracker: Tracker) -> bool:
    on_their_way = (track for track in tracker.in_view if not (track.rested_at or track.is_judged))
    return any(track.arrival.rolling + track.arrival.thrown > LIKELY for track in on_their_way)


def settle(tracker: Tracker) -> None:
    """No more frames will come, so whatever can be read and is in no hand is taken to rest."""
    for track in tracker.in_view:
        if track.known and track.arrival.held + track.arrival.no_die < LIKELY:
            track.rested_at = track.rested_at or tracker.arms.now.time
