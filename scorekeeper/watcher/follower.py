"""Observations in, throws out: when a verdict is ripe, and when a better look changes it."""

from dataclasses import dataclass, replace
from enum import Enum

from ..errors import N_
from ..perception.observation import Observation
from ..perception.perceiver import USUAL_DICE
from .arrival import COUNTED
from .judge import MISSING_SECONDS, Verdict, judge
from .ledger import Ledger
from .moves import Moves
from .resting import STILL_SECONDS, is_rolling, settle, weigh
from .throw import Doubt, History, Part, Reason, Throw, throw_of
from .tracker import Tracker
from .tracks import TOGETHER_SECONDS, TOPPLE_SECONDS, TOUCH_SHARE, State, Track

SEEN_ROLLING = 0.9  # the chance from which a die that never comes to rest is asked about
LONGEST_ROLL_SECONDS = 2.0  # from the first sight of a die until it rests
LONGEST_WAIT_SECONDS = 6.0  # for a die that is lacking, while an arm is out and may be about to throw it


class Activity(Enum):
    """What is going on at the table, in a word."""

    EMPTY = N_("Empty")
    STILL = N_("Still")
    ARM = N_("Arm")
    ROLLING = N_("Rolling")
    WAITING = N_("Waiting")


@dataclass(frozen=True)
class Told:
    """The throw last reported, while its dice lie as they fell."""

    throw: Throw
    arrived: dict[Track, int]
    """With the value that each was reported to have."""
    in_view: list[Track]
    ledger: Ledger
    """As it stood before."""


class Follower:
    """Feed it observations in order; `follow` returns a throw when one has come to rest, or turns out otherwise."""

    def __init__(self) -> None:
        self.reason: Reason | None = None
        """For the last decision."""
        self._number = 0
        self._lost_after: int | None = None
        self._begin(0.0)

    def _begin(self, now: float) -> None:
        self.tracker, self._ledger, self._now = Tracker(now), Ledger(), now
        self._ripening: Verdict | None = None
        self._told: Told | None = None
        self._rolled_at: float | None = None
        """When a die was last seen rolling that has not been accounted for."""

    @property
    def activity(self) -> Activity:
        if is_rolling(self.tracker):
            return Activity.ROLLING
        if self._ripening and self._ripening.throw:
            return Activity.WAITING
        if self.tracker.arms.present:
            return Activity.ARM
        return Activity.STILL if any(track.sure for track in self.tracker.in_view) else Activity.EMPTY

    @property
    def awaited(self) -> list[Track]:
        """The dice whose verdict is not yet ripe."""
        return self._ripening.arrived if self._ripening else []

    def next_number(self) -> int:
        self._number += 1
        return self._number

    def follow(self, observation: Observation, wanted: int) -> Throw | None:
        """`wanted` is how many dice make a hand just now. With none, it follows the dice and reports no new throw."""
        if observation.cut:
            self._begin(observation.time)
        self._now, earlier = observation.time, self._number
        self.tracker.update(observation)
        self._weigh_arrivals()
        throw = self._tell_now() if observation.lost else None
        self._told = None if observation.lost else self._told
        throw = throw or self._decide(wanted or USUAL_DICE)
        self._lost_after = earlier if observation.lost else self._lost_after
        # Dice that are asked about because of the gap are themselves what it hid.
        if throw and throw.number - 1 == self._lost_after and throw.reason is not Reason.FRAMES_LOST:
            throw = replace(throw, follows_gap=True)
        return throw if wanted or self._number == earlier else None

    def finish(self, wanted: int) -> Throw | None:
        """The footage has ended: whatever is still settling or waiting is as clear as it will get."""
        settle(self.tracker)
        throw = self._decide(wanted or USUAL_DICE, at_the_end=True)
        return throw if wanted else None

    def _weigh_arrivals(self) -> None:
        unsure = [track for track in self._told.arrived if not track.sure] if self._told else []
        new = [track for track in self.tracker.in_view if track in unsure or not self._ledger.holds(track)]
        new = [track for track in new if not track.is_judged]
        weigh(new, self.tracker)
        if any(track.arrival.rolling > SEEN_ROLLING and track.steps[-1].touch <= TOUCH_SHARE for track in new):
            self._rolled_at = self._rolled_at or self._now

    def _tell_now(self) -> Throw | None:
        """Dice that go before their doubt has cleared must be asked about at once, or the throw is lost."""
        verdict, self._ripening = self._ripening, None
        if not (verdict and (throw := verdict.throw)) or throw.doubt is Doubt.MOVED:
            return None
        is_worth_asking = throw.chance >= COUNTED or any(track.known for track in verdict.arrived)
        return self._report(verdict, self._ledger, self.next_number()) if is_worth_asking else None

    def _decide(self, wanted: int, at_the_end: bool = False) -> Throw | None:
        moves = Moves(self.tracker, self._ledger, self.awaited, bool(self._ripening or self._rolled_at))
        newcomers, self.reason = moves.newcomers, moves.reason or self.reason
        is_calm = at_the_end or self._is_calm()
        if told := self._still_open(newcomers):
            if not is_calm:
                return None
            return self._revise(told, newcomers, at_the_end) or (None if newcomers else self._rolled_away(wanted))
        verdict = judge(newcomers, self._ledger, wanted, self.tracker)
        left = [track for track in self.awaited if track.rested_at and track.state is not State.IN_VIEW]
        taken = [track for track in left if track.was_taken]
        if any(not verdict or track not in verdict.arrived for track in taken):
            return self._tell_now()
        vanished = [track.last.time for track in left if track.state is State.GONE]
        if vanished and set(newcomers) <= set(self.awaited) and (not verdict or len(verdict.hand) < wanted):
            # Another die may have knocked it, and both may yet come to rest.
            return self._tell_now() if (is_calm and self._now - max(vanished) > TOPPLE_SECONDS) or at_the_end else None
        # Dice under an arm may have been gathered, and those that come meanwhile are then another throw.
        self._ripening = self._ripening if taken else verdict
        if not is_calm:
            return None
        return self._conclude(verdict, at_the_end) if verdict else self._rolled_away(wanted)

    def _is_calm(self) -> bool:
        """Something that never stops flickering must not hold up a throw for good."""
        last_came = max((track.came.time for track in self.awaited), default=self._now)
        return self._now - last_came > LONGEST_WAIT_SECONDS or not is_rolling(self.tracker)

    def _conclude(self, verdict: Verdict, at_the_end: bool) -> Throw | None:
        self._rolled_at = None
        if not (self._is_ripe(verdict) or at_the_end):
            return None
        if verdict.throw:
            return self._report(verdict, self._ledger, self.next_number())
        self._account(verdict, self._ledger)
        return None

    def _rolled_away(self, wanted: int) -> Throw | None:
        """Ask about a die that was seen rolling, and came to rest nowhere in view."""
        if (rolled_at := self._rolled_at) is None or self._now - rolled_at < MISSING_SECONDS:
            return None
        self._rolled_at, hand = None, self._ledger.hand
        lying = [track for track in hand if track.last.time >= rolled_at]
        landings = [track.came.time for track in self.tracker.tracks if track.rested_at]
        has_come = any(-TOGETHER_SECONDS < time - rolled_at < LONGEST_ROLL_SECONDS for time in landings)
        if has_come or (len(lying) == len(hand) and wanted > 1):
            return None
        kept = [Part(track.value, History.KEPT, track.reading) for track in lying if len(lying) < wanted]
        self._told, self.reason, side = None, Reason.ROLLED_AWAY, self.tracker.arms.side_before(rolled_at)
        throw = throw_of(self._now, kept, wanted, Doubt.MISSING, self.reason, side)
        return replace(throw, number=self.next_number(), chance=COUNTED)

    def _is_ripe(self, verdict: Verdict) -> bool:
        more_may_come = verdict.throw and verdict.throw.doubt is Doubt.MISSING and self.tracker.arms.present
        patience = LONGEST_WAIT_SECONDS if more_may_come else verdict.patience
        return self._now - max(track.came.time for track in verdict.arrived) >= patience

    def _account(self, verdict: Verdict, before: Ledger) -> None:
        """The verdict's dice are the hand, and whatever else lay there then is no part of it."""
        then = verdict.throw.time if verdict.throw else self._now
        self._ledger = replace(before, hand=list(verdict.hand), unknown=0)
        self._ledger.spare = [one for one in self.tracker.at_rest if one not in verdict.hand and one.came.time <= then]
        if throw := verdict.throw:
            unknown = max(0, len(throw.values) - len(verdict.hand))
            self._ledger = replace(self._ledger, unknown=unknown, side=throw.side, time=throw.time)
        self._ripening, self._rolled_at, self.reason = None, None, verdict.reason

    def _report(self, verdict: Verdict, before: Ledger, number: int) -> Throw:
        assert verdict.throw
        throw = replace(verdict.throw, time=self._now, number=number)
        in_view = [track for track in verdict.hand if track.state is State.IN_VIEW or track in verdict.arrived]
        arrived = {track: track.value for track in verdict.arrived}
        self._told = Told(throw, arrived, in_view, before) if throw.doubt is not Doubt.MOVED else None
        self._account(verdict, before)
        return throw

    def _still_open(self, newcomers: list[Track]) -> Told | None:
        """Return the throw last reported, unless its dice have been taken up or others thrown after it."""
        if not (told := self._told):
            return None
        landed = max(track.came.time for track in told.arrived)
        is_fresh = self._now - landed < TOPPLE_SECONDS
        gone = [track for track in told.in_view if track.state is State.GONE]
        has_toppled = all(not track.was_taken and track.last.time < landed + TOPPLE_SECONDS for track in gone)
        is_taken_up = bool(gone) and not has_toppled
        awaits_a_die = told.throw.doubt is Doubt.MISSING and all(track.state is State.IN_VIEW for track in told.in_view)
        has_another_come = any(track.known or track.thrown() > COUNTED for track in newcomers)
        is_followed = has_another_come and not (is_fresh or awaits_a_die)
        if is_taken_up or is_followed:
            self._told = None
        return self._told

    def _revise(self, told: Told, newcomers: list[Track], at_the_end: bool) -> Throw | None:
        """Another die has come, or a doubt has cleared up. A finger near the dice is no reason to doubt them anew."""
        before, latecomers = told.throw, [track for track in newcomers if track.sure]
        was_misread = any(track.sure and track.value != value for track, value in told.arrived.items())
        is_hidden = any(track.state is State.HIDDEN for track in told.in_view)
        is_in_doubt_again = any(track.state is State.GONE for track in told.arrived)
        fresh = [track for track in told.arrived if self._now - track.came.time < TOPPLE_SECONDS]
        is_cocked = any(track.is_cocked and track.still_for > STILL_SECONDS for track in fresh)
        is_in_doubt_again |= is_cocked and before.sure and not self.tracker.arms.present
        if is_hidden or not (latecomers or was_misread or is_in_doubt_again or before.doubt is Doubt.UNCLEAR):
            return None
        arrived = [track for track in told.arrived if track.state is State.IN_VIEW] + latecomers
        verdict = judge(arrived, told.ledger, len(before.values), self.tracker)
        if not (verdict and (after := verdict.throw) and (self._is_ripe(verdict) or at_the_end)):
            return None
        # With no new die, a report is worth revising only if it turns sure, or if a new doubt makes it unsure.
        if not (latecomers or (not after.sure if is_in_doubt_again else after.sure)):
            return None
        throw = self._report(verdict, told.ledger, before.number)
        return throw if (after.values, after.doubt) != (before.values, before.doubt) else None
