"""One explanation of everything so far, and what becomes of it with one more event."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import mul

from ..rules import State
from ..rules.hands import Hand
from ..rules.moves import EXTRA_THROW, Move, Opens, TurnOf, is_throw
from ..rules.play import after
from . import chances
from .habits import Habit, Habits
from .seats import Seats
from .throws import COCKED, FIDDLING, CameraThrow, Step

SURELY_A_FRIEND = 0.65
LONG_FIDDLE = 2

Arms = tuple[float, ...]
"""For each seat, the chance that its player has the dice in hand."""


@dataclass(eq=False, slots=True)
class Hypothesis:
    """It is never changed, but is not frozen, since thousands are made and that is slower."""

    state: State
    seats: Seats
    habits: Habits
    step: Step = Step()
    earlier: "Hypothesis | None" = field(default=None, repr=False)
    before: State | None = field(default=None, repr=False)
    """The state before the step's throw, if that was from the camera and an extra throw may be inferred there."""
    last_roll: tuple[Hand, float | None] | None = None
    """The dice last seen to be thrown, and when. None after a tapped throw."""
    arms: Arms = ()
    fiddles: int = 0
    """How many of the latest rolls were only fiddling."""
    is_named: bool = False
    """Whether the next thrower is certain: the table has named them, or they have a cocked die to throw again."""
    helped: tuple[int, int] | None = None
    """The player for whom a friend last threw, and that friend."""

    def history(self) -> Iterator["Hypothesis"]:
        """Yield it as it stood after each event, latest first."""
        hypothesis = self
        while hypothesis.earlier:
            yield hypothesis
            hypothesis = hypothesis.earlier

    @property
    def key(self) -> object:
        """Hypotheses with the same key have the same future."""
        state, house = self.state, self.state.setup.house
        hands = state.turns if house.equal_hands == "fewer_throws" else tuple([turn.hand for turn in state.turns])
        table = (state.phase, state.pot, state.held, state.order, state.starter, state.seating, house.play_goes)
        play = (hands, state.turn, state.leader_throws, state.contest, state.sitting_out, state.extra_throws)
        dice = (self.last_roll, min(self.fiddles, LONG_FIDDLE), self.is_named)
        return table, play, dice, self.seats.key, self.habits.likely

    def arms_for(self, state: State) -> Arms:
        """Say who is likely to make the next throw that counts."""
        seat = state.seat_to_play or 0
        if self.arms and (self.step.dropped_as == COCKED or (state.turn and state.turn.seat == self.step.seat)):
            return self.arms
        friend = self.helped[1] if self.helped and self.helped[0] == seat else None
        return chances.arms_at_a_turns_start(len(state.held), seat, friend)

    def arms_for_fiddling(self, state: State) -> Arms:
        return self.arms if self.fiddles else chances.arms_of_a_fiddler(len(state.held), state.seat_to_play or 0)

    def _habits_after(self, moves: tuple[Move, ...]) -> Habits:
        habits, state = self.habits, self.state
        for move in moves:
            habits, state = habits.after(state, move), after(state, move)
        return habits

    def counting(self, inferred: tuple[Move, ...], before: State, move: Move, seen: CameraThrow | None) -> "Hypothesis":
        """Play a move in the state that the inferred ones lead to."""
        state, habits = after(before, move), self._habits_after(inferred).after(before, move)
        seat = before.seat_to_play
        if not seen or seat is None:
            step, last_roll = Step(move, inferred, seat, not before.turn), None if is_throw(move) else self.last_roll
            is_named = isinstance(move, TurnOf | Opens) or (self.is_named and not is_throw(move))
            seats = self.seats.after(move)
            return Hypothesis(state, seats, habits, step, self, None, last_roll, (), 0, is_named, self.helped)
        if before.turn and seen.kept is not None and chances.has_good_dice(before.turn.hand):
            habits = habits.having_seen(Habit.THROWS_GOOD_DICE_AGAIN, is_done=not seen.kept)
        arms, arm, seats = self._having_seen(self.arms_for(before), seen)
        friend = arm if arm != seat and arms[arm] > SURELY_A_FRIEND else None
        helped = (seat, arm) if arm != seat else self.helped
        step = Step(move, inferred, seat, not before.turn, friend=friend)
        open_before, roll = None if EXTRA_THROW in seen.denied else before, (str(move), seen.time)
        return Hypothesis(state, seats, habits, step, self, open_before, roll, arms, 0, False, helped)

    def dropping(self, inferred: tuple[Move, ...], state: State, seen: CameraThrow, why: str) -> "Hypothesis":
        """Take in dice that were really thrown, and do not count."""
        is_fiddling, habits = why == FIDDLING, self._habits_after(inferred)
        arms, _, seats = self._having_seen((self.arms_for_fiddling if is_fiddling else self.arms_for)(state), seen)
        if is_fiddling and not self.fiddles:
            habits = habits.having_seen(Habit.FIDDLES, is_done=True)
        step, roll = Step(None, inferred, dropped_as=why), (seen.hands[0][0], seen.time)
        fiddles, is_named = (self.fiddles + 1) * is_fiddling, self.is_named or not is_fiddling
        return Hypothesis(state, seats, habits, step, self, None, roll, arms, fiddles, is_named, self.helped)

    def passing_over(self) -> "Hypothesis":
        """Take in an event that changes nothing: the camera's mistake, or a tap that does not fit."""
        same = (self.last_roll, self.arms, self.fiddles, self.is_named, self.helped)
        return Hypothesis(self.state, self.seats, self.habits, Step(), self, None, *same)

    def _having_seen(self, arms: Arms, seen: CameraThrow) -> tuple[Arms, int, Seats]:
        weights = list(map(mul, arms, self.seats.fits(seen.side)))
        total, arm = sum(weights), weights.index(max(weights))
        return tuple([weight / total for weight in weights]), arm, self.seats.having_seen(arm, seen.side)

    @property
    def may_have_an_extra_throw(self) -> bool:
        return self.before is not None and not (self.state.turn or self.before.contest)

    def with_an_extra_throw(self) -> "Hypothesis":
        """Take back the end of the last turn. The rules want an extra throw granted before the last ordinary one."""
        assert self.before and self.step.move
        before, step = after(self.before, EXTRA_THROW), self.step
        step = Step(step.move, (*step.inferred, EXTRA_THROW), step.seat, step.starts_turn)
        state, habits = after(before, self.step.move), self.habits.after(before, EXTRA_THROW)
        return Hypothesis(
            state, self.seats, habits, step, self.earlier, before, self.last_roll, self.arms, 0, True, self.helped
        )
