"""Observations in, throws out: when a verdict is ripe, and when a better look changes it."""

from dataclasses import dataclass, replace
from enum import Enum

from ..errors import N_
from ..perception.observation import Observation
from . import settings
from .judge import Verdict, judge
from .ledger import Ledger
from .moves import Moves
from .runaway import Runaway
from .throw import Doubt, Reason, Throw
from .tracker import Tracker
from .tracks import State, Track

USUAL_DICE = 3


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
        self._runaway = Runaway(self.tracker)
        self._ripening: Verdict | None = None
        self._told: Told | None = None

    @property
    def activity(self) -> Activity:
        if self.tracker.is_rolling:
            return Activity.ROLLING
        if self.unreported:
            return Activity.WAITING
        if self.tracker.arms.present:
            return Activity.ARM
        return Activity.STILL if any(track.sure for track in self.tracker.in_state(State.RESTING)) else Activity.EMPTY

    @property
    def unreported(self) -> Throw | None:
        """The throw as it was last seen, while its verdict ripens."""
        return self._ripening.throw if self._ripening else None

    def next_number(self) -> int:
        self._number += 1
        return self._number

    def follow(self, observation: Observation, wanted: int) -> Throw | None:
        """`wanted` is how many dice make a hand just now. With none, it follows the dice and reports no new throw."""
        if observation.cut:
            self._begin(observation.time)
        self._now, earlier = observation.time, self._number
        self.tracker.update(observation)
        self._runaway.note(observation, self._ledger)
        throw = self._gathered_too_soon()
        if not throw and not self.tracker.is_rolling:
            throw = self._decide(wanted or USUAL_DICE)
        self._lost_after = earlier if observation.lost else self._lost_after
        # Dice that are asked about because of the gap are themselves what it hid.
        if throw and throw.number - 1 == self._lost_after and throw.reason is not Reason.FRAMES_LOST:
            throw = replace(throw, follows_gap=True)
        return throw if wanted or self._number == earlier else None

    def finish(self, wanted: int) -> Throw | None:
        """The footage has ended: whatever is still settling or waiting is as clear as it will get."""
        for track in self.tracker.in_state(State.ROLLING):
            if track.last.time == self._now:
                self.tracker.come_to_rest(track)
        throw = self._decide(wanted or USUAL_DICE, at_the_end=True)
        return throw if wanted else None

    def _gathered_too_soon(self) -> Throw | None:
        """Dice that are taken up before their doubt has cleared must be asked about now, or the throw is lost."""
        verdict = self._ripening
        if not verdict or not any(track.state is State.GONE and track.was_taken for track in verdict.arrived):
            return None
        self._ripening = None
        was_thrown = any(track.cast_odds > settings.GATHERED_ODDS for track in verdict.arrived)
        if verdict.throw and verdict.throw.doubt is not Doubt.MOVED and was_thrown and self._ever_lay(verdict.arrived):
            return self._report(verdict, self._ledger, self.next_number())
        return None

    def _ever_lay(self, gone: list[Track]) -> bool:
        """Not if they went from a palm straight into a roll, nor if they were older dice misread under the fingers."""
        if self.tracker.is_rolling and not any(track.signs.tumbled for track in gone):
            return False
        older = [track for track in self._ledger.hand if track.state is State.RESTING]
        return not all(any(old.dice_from(new.place) < settings.SAME_PLACE_DICE for old in older) for new in gone)

    def _decide(self, wanted: int, at_the_end: bool = False) -> Throw | None:
        moves = Moves(self.tracker, self._ledger)
        newcomers, self.reason = moves.left_over, moves.reason or self.reason
        if told := self._still_open(newcomers):
            return self._revise(told, newcomers, at_the_end)
        if not self._is_hidden_for_now(newcomers):
            self._ripening = self._judge(newcomers, wanted)
        elif not at_the_end:
            return None
        verdict = self._ripening
        if not verdict:
            if throw := self._runaway.question(self._ledger, wanted, self._now):
                self.reason = throw.reason
                return replace(throw, number=self.next_number())
            return None
        self._runaway.forget()
        if not (self._is_ripe(verdict) or at_the_end):
            return None
        if verdict.throw:
            return self._report(verdict, self._ledger, self.next_number())
        self._account(verdict, self._ledger)
        return None

    def _is_hidden_for_now(self, newcomers: list[Track]) -> bool:
        """A verdict stands while an arm is over its dice, unless others have come."""
        awaited = self._ripening.arrived if self._ripening else []
        is_hidden = any(track.state is State.HIDDEN for track in awaited)
        return is_hidden and all(track in awaited or not track.sure for track in newcomers)

    def _judge(self, newcomers: list[Track], wanted: int) -> Verdict | None:
        if not newcomers:
            return None
        landed = max(newcomers, key=lambda track: (track.sure, track.came.time)).came.time
        return judge(newcomers, self._ledger, wanted, self.tracker.arms.side_before(landed), self._now)

    def _is_ripe(self, verdict: Verdict) -> bool:
        more_may_come = verdict.throw and verdict.throw.doubt is Doubt.MISSING and self.tracker.arms.present
        patience = settings.LONGEST_WAIT_SECONDS if more_may_come else verdict.patience
        return self._now - max(track.came.time for track in verdict.arrived) >= patience

    def _account(self, verdict: Verdict, before: Ledger) -> None:
        """The verdict's dice are the hand, and whatever else lies there is no part of it."""
        for track in self.tracker.in_state(State.GONE):
            if track not in verdict.hand and (track.was_taken or track not in before.spare):
                self.tracker.forget(track)
        spare = [track for track in self.tracker.tracks if track.arrival and track not in verdict.hand]
        self._ledger = replace(before, hand=list(verdict.hand), spare=spare, unknown=0)
        if throw := verdict.throw:
            unknown = max(0, len(throw.values) - len(verdict.hand))
            self._ledger = replace(self._ledger, unknown=unknown, side=throw.side, time=throw.time)
        self._ripening, self.reason = None, verdict.reason
        self._runaway.forget()

    def _report(self, verdict: Verdict, before: Ledger, number: int) -> Throw:
        assert verdict.throw
        throw = replace(verdict.throw, time=self._now, number=number)
        in_view = [track for track in verdict.hand if track.state is State.RESTING or track in verdict.arrived]
        arrived = {track: track.value for track in verdict.arrived}
        self._told = Told(throw, arrived, in_view, before) if throw.doubt is not Doubt.MOVED else None
        self._account(verdict, before)
        return throw

    def _still_open(self, newcomers: list[Track]) -> Told | None:
        """The throw last reported, unless its dice have been taken up or others thrown after it."""
        if not (told := self._told):
            return None
        is_fresh = self._now - max(track.came.time for track in told.arrived) < settings.TOPPLE_SECONDS
        gone = [track for track in told.in_view if track.state is State.GONE]
        has_toppled = is_fresh and not any(track.was_taken for track in gone)
        is_taken_up = bool(gone) and not has_toppled
        awaits_a_die = None in told.throw.dice and all(track.state is State.RESTING for track in told.in_view)
        is_followed = any(track.is_plain for track in newcomers) and not (is_fresh or awaits_a_die)
        if is_taken_up or is_followed:
            self._told = None
        return self._told

    def _revise(self, told: Told, newcomers: list[Track], at_the_end: bool) -> Throw | None:
        """Another die has come, or a doubt has cleared up. A finger near the dice is no reason to doubt them anew."""
        before, latecomers = told.throw, [track for track in newcomers if track.sure]
        was_misread = any(track.sure and track.value != value for track, value in told.arrived.items())
        is_hidden = any(track.state is State.HIDDEN for track in told.in_view)
        if is_hidden or not (latecomers or was_misread or before.doubt is Doubt.UNCLEAR):
            return None
        arrived = [track for track in told.arrived if track.state is State.RESTING] + latecomers
        verdict = judge(arrived, told.ledger, len(before.values), before.side, self._now)
        if not (verdict and (after := verdict.throw) and (self._is_ripe(verdict) or at_the_end)):
            return None
        if not (latecomers or after.sure):
            return None
        throw = self._report(verdict, told.ledger, before.number)
        return throw if (after.values, after.doubt) != (before.values, before.doubt) else None
