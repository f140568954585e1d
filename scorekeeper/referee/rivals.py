"""One explanation of everything so far, and the ways in which it can take in the next event."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import IllegalMoveError
from ..rules import State
from ..rules.hands import Hand
from ..rules.moves import STAND, Join, Move, is_throw
from ..rules.play import after
from . import habits
from .events import Sight, Step, Tap
from .seats import Seats

# What going against the table costs. Finite, so that some explanation always lives.
OVERRULED = 1e-12
ASTRAY = 0.4  # a side that fits its seat less than this, beside the seat that it fits best


@dataclass(frozen=True, eq=False)
class Rival:
    state: State
    seats: Seats
    step: Step = Step()
    earlier: "Rival | None" = field(default=None, repr=False)
    last_throw: tuple[Hand, int, float | None] | None = None
    """The hand, seat and time of the last that counted. None after a tapped one, past which nothing is inferred."""

    def history(self) -> Iterator["Rival"]:
        """As it stood after each event, latest first."""
        rival = self
        while rival.earlier:
            yield rival
            rival = rival.earlier

    @property
    def key(self) -> object:
        """Rivals with the same have the same future."""
        state = self.state
        counts_throws = state.setup.house.equal_hands == "fewer_throws"
        hands = state.turns if counts_throws else tuple([turn.hand for turn in state.turns])
        table = (state.phase, state.pot, state.held, state.order, state.starter)
        return table, hands, state.turn, state.leader_throws, state.contest, self.last_throw


class Way(NamedTuple):
    """How a rival may go on. Most are too unlikely to be worth playing out."""

    chance: float
    rival: Rival
    before: State
    move: Move | None
    inferred: tuple[Move, ...] = ()
    is_astray: bool = False

    def taken(self, event: Sight | Tap) -> Rival:
        rival, before, move = self.rival, self.before, self.move
        if move is None:
            return Rival(rival.state, rival.seats, Step(), rival, rival.last_throw)
        seat, state = before.seat_to_play, after(before, move)
        if isinstance(event, Tap):
            step = Step(move, (), seat, not before.turn)
            seats = rival.seats.with_a_latecomer() if isinstance(move, Join) else rival.seats
            return Rival(state, seats, step, rival, None if is_throw(move) else rival.last_throw)
        assert seat is not None
        step = Step(move, self.inferred, seat, not before.turn, self.is_astray)
        return Rival(state, rival.seats.having_seen(seat, event.side), step, rival, (str(move), seat, event.time))


def gap(earlier: float | None, later: float | None) -> float | None:
    """A restart may set the frames' clock back."""
    return later - earlier if earlier is not None and later is not None and later > earlier else None


def way_for_tap(rival: Rival, chance: float, tap: Tap) -> Way:
    state, overruled = rival.state, OVERRULED if tap.binds else 1.0
    try:
        after(state, tap.move)
    except IllegalMoveError:
        return Way(chance * overruled, rival, state, None)
    return Way(chance * (1.0 if tap.seat in (None, state.seat_to_play) else overruled), rival, state, tap.move)


def _standing_or_not(state: State, may_stand: bool) -> Iterator[tuple[float, State, tuple[Move, ...]]]:
    stands = habits.stands(state) if may_stand else 0.0
    yield 1 - stands, state, ()
    if stands:
        yield stands, after(state, STAND), (STAND,)


class Weighing:
    """The ways in which one rival can take in one sight."""

    def __init__(self, rival: Rival, chance: float, sight: Sight, pace: float) -> None:
        self._rival, self._sight, self._pace = rival, sight, pace
        self._sides = rival.seats.fits(sight.side)
        self._seconds = gap(rival.last_throw[2], sight.time) if rival.last_throw else None
        may_stand = sight.may_follow_stand and rival.last_throw is not None
        self._starts = [
            (chance * share, state, stood) for share, state, stood in _standing_or_not(rival.state, may_stand)
        ]
        self.chance = chance

    def plain_ways(self) -> Iterator[Way]:
        for chance, state, stood in self._starts:
            yield from self._counted(chance, state, stood, follows_unseen=False)
        yield Way(self._no_throw(), self._rival, self._rival.state, None)

    def ways_after_an_unseen_throw(self) -> Iterator[Way]:
        may_have_begun = self._sight.follows_gap and not self._rival.earlier
        if not (self._sight.may_follow_unseen and (self._rival.last_throw or may_have_begun)):
            return
        for chance, state, stood in self._starts:
            if state.phase == "over":
                continue
            stand_ins, goes_on = habits.stand_ins(state), 0.0
            for hand, share in stand_ins:
                for choice, then, stood_again in _standing_or_not(after(state, hand), self._sight.may_follow_stand):
                    weight = chance * habits.missed(self._sight.follows_gap) * share * choice
                    if then.turn:
                        goes_on += weight
                    else:
                        yield from self._counted(weight, then, (*stood, hand, *stood_again), follows_unseen=True)
            if goes_on:
                # Thrown again, so what it showed does not matter.
                hand = stand_ins[0][0]
                yield from self._counted(goes_on, after(state, hand), (*stood, hand), follows_unseen=True)

    def _fit(self, state: State, follows_unseen: bool) -> float:
        """Of the sight, to the throw that comes next."""
        sight, longer = self._sight, habits.gap_before(state).value
        longer += habits.LONGER_WITH_AN_UNSEEN_THROW * follows_unseen
        return (
            self._sides[state.seat_to_play or 0]
            * habits.keeps(sight.kept, state, follows_unseen)
            * habits.takes(self._seconds, self._pace, longer)
        )

    def _counted(self, chance: float, state: State, inferred: tuple[Move, ...], follows_unseen: bool) -> Iterator[Way]:
        sight = self._sight
        if not (hands := [(hand, share) for hand, share in sight.hands if len(hand) == state.dice_to_throw]):
            return
        is_as_told = sight.seat in (None, state.seat_to_play) and sight.starts_turn in (None, not state.turn)
        chance *= sight.certainty * self._fit(state, follows_unseen) * (1.0 if is_as_told else OVERRULED)
        is_astray = self._sides[state.seat_to_play or 0] < ASTRAY * max(self._sides)
        for hand, share in hands:
            yield Way(chance * share, self._rival, state, hand, inferred, is_astray)

    def _no_throw(self) -> float:
        """The camera's mistake, or a throw for practice."""
        rival, sight = self._rival, self._sight
        if sight.certainty == 1:
            return self.chance * OVERRULED**2
        false = (1 - sight.certainty) * (1.0 if sight.kept is None else 0.5)
        if rival.last_throw:
            hand, seat, _ = rival.last_throw
            is_echo = hand == sight.hands[0][0]
            echo = is_echo / habits.luck(hand, sight.kept) * (1 + self._sides[seat]) / 2
            false *= 1 - habits.ECHO + habits.ECHO * echo
        practice = (chance * self._practice(state) for chance, state, _ in self._starts)
        return self.chance * false + sight.certainty * math.fsum(practice)

    def _practice(self, state: State) -> float:
        if state.phase == "over":
            return 1.0 if (self._seconds or 0.0) > habits.NEXT_GAME_SECONDS else habits.AFTER_THE_END
        practises = habits.practises(state)
        return practises * self._fit(state, follows_unseen=False) if practises else 0.0
