"""Telling the dice that were only moved, or lay there already, from those that need a throw to explain them."""

from collections.abc import Sequence

from .arrival import ASKED, COUNTED, LIKELY
from .judge import has_rolled
from .ledger import Ledger
from .throw import Reason
from .tracker import SAME_PLACE_DICE, Tracker
from .tracks import TOGETHER_SECONDS, TOPPLE_SECONDS, State, Track


class Moves:
    """Enters in the ledger the resting dice that need no throw to explain them."""

    def __init__(self, tracker: Tracker, ledger: Ledger, awaited: Sequence[Track], is_throw_afoot: bool) -> None:
        """`awaited` are the dice of a verdict that is not yet ripe."""
        self.reason: Reason | None = None
        self._tracker, self._ledger, self._is_throw_afoot = tracker, ledger, is_throw_afoot
        self._awaited = [track for track in awaited if track.rested_at]
        ledger.spare = [track for track in ledger.spare if track in tracker.tracks]
        resting = [track for track in tracker.at_rest if not ledger.holds(track)]
        has_company = any(track.arrival.if_lying.thrown > COUNTED for track in resting)
        unexplained = [track for track in resting if not self._is_explained(track, has_company)]
        self.newcomers = [track for track in unexplained if track.rested_at]

    def _is_explained(self, track: Track, has_company: bool) -> bool:
        """A slid die keeps its face. Beside dice that were thrown, one with an old face was likelier set aside."""
        ledger, arrival = self._ledger, track.arrival.if_lying
        twin = self._tracker.twin_of(track, [*ledger.hand, *ledger.spare, *self._awaited])
        was_not_thrown = arrival.thrown < (LIKELY if has_company else ASKED) or arrival.untouched > LIKELY
        if twin and track.known and (was_not_thrown or self._was_overlooked(track, twin)):
            twin.state, twin.rested_at = State.GONE, None
            if not ledger.holds(twin):
                track.arrival, track.is_judged = twin.arrival, True
                return False
            ledger.carry_over(twin, track)
            self.reason = Reason.SLID
            return True
        if arrival.untouched > LIKELY and not (track.sure and self._may_be_of_a_new_hand(track)):
            if track.sure and ledger.time is None:
                ledger.hand.append(track)
                self.reason = Reason.THERE
            elif track.sure:
                ledger.spare.append(track)
            return True
        if ledger.lies_whole and not track.known and track.last.time - track.came.time > TOPPLE_SECONDS:
            ledger.spare.append(track)
            return True
        return False

    def _was_overlooked(self, track: Track, twin: Track) -> bool:
        """A faint die comes and goes in its place, though nothing rolls and no arm is there."""
        if twin.dice_from(track.place) >= SAME_PLACE_DICE or (twin.was_taken and track.is_new):
            return False
        lately = self._tracker.arms.between(track.came.time - TOGETHER_SECONDS, track.came.time)
        is_uncovered = any(seen.arm and seen.arm.covers(track.place, track.size) for seen in lately)
        return not (is_uncovered or has_rolled(track, self._tracker.in_view, self._tracker))

    def _may_be_of_a_new_hand(self, track: Track) -> bool:
        """The last defence: a die that seems to have lain there all along may stand where another is lacking."""
        ledger = self._ledger
        if track.came.time == self._tracker.began:
            return False
        is_lacking = bool(ledger.unknown) or any(
            old.state is State.GONE or (old.state is State.HIDDEN and not old.was_taken) for old in ledger.hand
        )
        return is_lacking or self._is_throw_afoot or (track.is_new and not ledger.hand)
