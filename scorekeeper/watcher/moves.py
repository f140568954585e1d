"""Telling dice that were only moved from dice that were thrown. A slid die keeps its face; one thrown in six does."""

from collections.abc import Iterator, Sequence
from statistics import mean

from . import settings
from .arrival import signs_beside
from .ledger import Ledger
from .throw import Reason
from .tracker import Tracker
from .tracks import Arrival, State, Track

Origins = dict[Track, Track]
"""For each new die that has one, the die that it would be if it was only moved."""


def casts(tracks: Sequence[Track]) -> Iterator[list[Track]]:
    """The dice that came together."""
    cast: list[Track] = []
    for track in sorted(tracks, key=lambda track: track.came.time):
        if cast and track.came.time - cast[-1].came.time > settings.TOGETHER_SECONDS:
            yield cast
            cast = []
        cast.append(track)
    if cast:
        yield cast


class Moves:
    """Enters in the ledger the resting dice that need no throw to explain them."""

    def __init__(self, tracker: Tracker, ledger: Ledger) -> None:
        self.left_over: list[Track] = []
        self.reason: Reason | None = None
        self._tracker, self._ledger = tracker, ledger
        self._newcomers = [track for track in tracker.in_state(State.RESTING) if not ledger.holds(track)]
        ledger.spare = [track for track in ledger.spare if track in tracker.tracks]
        for cast in casts(self._newcomers):
            self._account_for(cast)

    def _account_for(self, cast: list[Track]) -> None:
        ledger, origins = self._ledger, self._origins_of(cast)
        self._weigh(cast, origins)
        is_handed_back = ledger.was_carried_off and sum(track.sure for track in cast) < len(ledger.hand)
        for track in cast:
            # Once the whole hand has been carried off, the face of a die that comes back alone is chance.
            origin = None if is_handed_back and not track.may_have_slid else origins.get(track)
            if origin and self._was_moved(track, origin, origins):
                # One that cannot be read yet is neither that die nor another.
                if track.sure or not origin.sure:
                    ledger.carry_over(origin, track)
                    self._tracker.forget(origin)
                    self.reason = Reason.SLID if track.sure else self.reason
            elif track.arrival is Arrival.THERE:
                if track.sure:
                    (ledger.hand if ledger.time is None else ledger.spare).append(track)
                    self.reason = Reason.THERE if ledger.time is None else self.reason
            elif ledger.lies_whole and not (
                track.is_surely_a_die or (track.is_plain and track.arrival is Arrival.ROLLED)
            ):
                ledger.spare.append(track)
            else:
                self.left_over.append(track)

    def _origins_of(self, cast: Sequence[Track]) -> Origins:
        ledger = self._ledger
        known = [*ledger.hand, *(track for track in ledger.spare if track.sure)]
        away = [old for old in known if old.state is not State.RESTING]
        pairs = [(new, old) for new in cast for old in away if self._may_be(new, old)]
        # Of two with the same face, one that is known to have left goes before one that may still lie under the arm.
        pairs.sort(key=lambda pair: (pair[0].value != pair[1].value, pair[1].state is State.HIDDEN, -pair[1].last.time))
        origins: Origins = {}
        for new, old in pairs:
            if new not in origins and old not in origins.values():
                origins[new] = old
        return origins

    def _may_be(self, new: Track, old: Track) -> bool:
        away_for = new.came.time - old.last.time
        if away_for < -settings.REST_SECONDS:
            return False
        # With no arm about, nothing can have slid a die that was out of sight for longer than a blink.
        is_untouched = not any(seen.arm for seen in self._tracker.arms.between(old.last.time, new.came.time))
        if is_untouched and away_for > settings.AWAY_SECONDS and old.dice_from(new.place) > settings.NUDGE_DICE:
            return False
        if new.value == old.value:
            return True
        if new.arrival is Arrival.ROLLED:
            return False
        are_dice = min(new.seen.die.confidence, old.seen.die.confidence) > settings.LIKELY_A_DIE
        return are_dice and not (new.sure and old.sure) and away_for < settings.HANDLED_SECONDS

    def _weigh(self, cast: Sequence[Track], origins: Origins) -> None:
        for track in cast:
            track.signs = signs_beside(track, origins.get(track), self._tracker.arms)
            track.has_twin = track in origins
            track.odds = track.signs.weighed(settings.SAME_FACE_WEIGHTS if track.has_twin else settings.WEIGHTS)
        came = [track for track in cast if track.arrival is not Arrival.THERE]
        plain = [track for track in came if track.is_plain or track in origins] or came or cast
        if any(track not in origins for track in plain):
            odds = mean(track.odds for track in plain) + settings.NEW_FACE_ODDS
        else:
            # Dice that came with these, and were already found to be only moved, count too.
            since = max(plain[0].came.time - settings.TOGETHER_SECONDS, self._ledger.time or 0.0)
            together = [*plain, *(track for track in self._ledger.hand if track.came.time > since)]
            further = max(0, sum(track.may_have_slid for track in together) - 1)
            odds = mean(track.odds for track in together) + further * settings.SAME_FACES_ODDS
        for track in cast:
            track.cast_odds = odds

    def _was_moved(self, new: Track, old: Track, origins: Origins) -> bool:
        if new.arrival is Arrival.THERE:
            return new.sure
        if not old.was_taken and old.dice_from(new.place) < settings.NUDGE_DICE:
            return True
        was_in_a_hand = old.state is State.GONE and new.came.time - old.last.time > settings.ROLLING_SECONDS
        was_thrown_back = was_in_a_hand and old.was_taken and new.cast_odds > settings.SET_ASIDE_ODDS
        if old in self._ledger.spare and old.dice_from(new.place) < settings.SLIP_DICE and not was_thrown_back:
            return True
        if new.arrival is Arrival.UNSEEN:
            return False
        taken = [other for other in self._ledger.hand if other.state is State.GONE and other not in origins.values()]
        is_followed = any(one.last.time > new.clear_until.time for one in taken)
        is_followed |= any(
            other.sure and other.came.reach > new.came.reach and other.odds > new.odds for other in self._newcomers
        )
        least = settings.SET_ASIDE_ODDS if is_followed else settings.ASKED_ODDS
        return new.cast_odds < least
