"""A die that was seen rolling, and came to rest nowhere in view."""

from ..perception.observation import Observation
from . import settings
from .arrival import glimpses_in
from .ledger import Ledger
from .throw import Doubt, History, Part, Reason, Throw, throw_of
from .tracker import Tracker
from .tracks import State


class Runaway:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._rolled_at: float | None = None

    def note(self, observation: Observation, ledger: Ledger) -> None:
        """A die that is slid out of view also moves. But it keeps its face, and goes with the reach that took it."""
        arms = self._tracker.arms
        lately = arms.between(observation.time - settings.ROLLING_SECONDS, observation.time)
        is_any_in_hand = not ledger.hand or any(track.state is not State.RESTING for track in ledger.hand)
        if not (is_any_in_hand and any(earlier.arm for earlier in lately)):
            return
        away = [track for track in ledger.hand if track.state is State.GONE]
        is_new_reach = all(track.reach_that_took < arms.now.reach for track in away)
        faces = {track.value for track in ledger.hand}
        for glimpse in glimpses_in(observation, self._tracker.tracks):
            die = glimpse.seen.die
            has_new_face = die.legible and die.value not in faces
            if glimpse.is_free and die.confidence > settings.LIKELY_A_DIE and (is_new_reach or has_new_face):
                self._rolled_at = observation.time

    def question(self, ledger: Ledger, wanted: int, now: float) -> Throw | None:
        if (rolled_at := self._rolled_at) is None or now - rolled_at < settings.MISSING_SECONDS:
            return None
        self._rolled_at = None
        since = rolled_at - settings.ROLLING_SECONDS
        if any(track.sure and track.came.time > since for track in (*self._tracker.tracks, *ledger.hand)):
            return None
        lying = [track for track in ledger.hand if track.state is not State.GONE]
        if len(lying) == len(ledger.hand):
            return None
        kept = [Part(track.value, History.KEPT, track.reading) for track in lying if len(lying) < wanted]
        return throw_of(now, kept, wanted, Doubt.MISSING, Reason.ROLLED_AWAY, self._tracker.arms.side_before(rolled_at))

    def forget(self) -> None:
        self._rolled_at = None
