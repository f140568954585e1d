"""One explanation of everything so far, and the ways in which it can take in the next event."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..rules import State
from ..rules.hands import Hand
from ..rules.moves import STAND, Join, Move, TurnOf, is_throw
from ..rules.play import after, if_legal
from . import chances
from .seats import Seats
from .throws import CameraThrow, Step, Tap

# What going against the table costs. Finite, so that some explanation always lives.
AGAINST_THE_TABLE = 1e-12
OUT_OF_TURN = 0.02  # that someone plays when it is not their turn
ASTRAY = 0.4  # a side that fits its seat less than this, beside the seat that it fits best


@dataclass(frozen=True, eq=False)
class Hypothesis:
    state: State
    seats: Seats
    step: Step = Step()
    earlier: "Hypothesis | None" = field(default=None, repr=False)
    last_throw: tuple[Hand, int, float | None] | None = None
    """The hand, seat and time of the last that counted. None after a tapped one, past which nothing is inferred."""

    def history(self) -> Iterator["Hypothesis"]:
        """As it stood after each event, latest first."""
        hypothesis = self
        while hypothesis.earlier:
            yield hypothesis
            hypothesis = hypothesis.earlier

    @property
    def key(self) -> object:
        """Hypotheses with the same have the same future."""
        state = self.state
        counts_throws = state.setup.house.equal_hands == "fewer_throws"
        hands = state.turns if counts_throws else tuple([turn.hand for turn in state.turns])
        table = (state.phase, state.pot, state.held, state.order, state.starter, state.sitting_out, state.extra_throws)
        return table, hands, state.turn, state.leader_throws, state.contest, self.last_throw


class Branch(NamedTuple):
    """How a hypothesis may go on. Most are too unlikely to be worth playing out."""

    chance: float
    hypothesis: Hypothesis
    before: State
    move: Move | None
    inferred: tuple[Move, ...] = ()
    is_astray: bool = False

    def taken(self, event: CameraThrow | Tap) -> Hypothesis:
        hypothesis, before, move = self.hypothesis, self.before, self.move
        if move is None:
            return Hypothesis(hypothesis.state, hypothesis.seats, Step(), hypothesis, hypothesis.last_throw)
        seat, state = before.seat_to_play, after(before, move)
        step = Step(move, self.inferred, seat, not before.turn, self.is_astray)
        seen, seats = event.seen if isinstance(event, Tap) else event, hypothesis.seats
        if seen and seat is not None:
            return Hypothesis(state, seats.having_seen(seat, seen.side), step, hypothesis, (str(move), seat, seen.time))
        seats = seats.with_a_latecomer() if isinstance(move, Join) else seats
        return Hypothesis(state, seats, step, hypothesis, None if is_throw(move) else hypothesis.last_throw)


def gap(earlier: float | None, later: float | None) -> float | None:
    """A restart may set the frames' clock back."""
    return later - earlier if earlier is not None and later is not None and later > earlier else None


def _handed_to(state: State, seat: int, may_stand: bool) -> tuple[State, tuple[Move, ...]] | None:
    """Make it that player's turn: by a stand if that is enough, and else by overruling."""
    if state.phase == "opening" or (state.turn and not may_stand):
        return None
    for move in (STAND, TurnOf(seat)):
        if (then := if_legal(state, move)) and then.seat_to_play == seat:
            return then, (move,)
    return None


def branch_for_tap(hypothesis: Hypothesis, chance: float, tap: Tap) -> Branch:
    state, inferred = hypothesis.state, tuple[Move, ...]()
    if tap.overrules and tap.seat is not None and tap.seat != state.seat_to_play:
        state, inferred = _handed_to(state, tap.seat, tap.may_follow_stand) or (state, inferred)
    cost = AGAINST_THE_TABLE if tap.binds else 1.0
    if not if_legal(state, tap.move):
        return Branch(chance * cost, hypothesis, hypothesis.state, None)
    if tap.seat not in (None, state.seat_to_play):
        chance *= cost
    elif isinstance(tap.move, TurnOf) and tap.move.seat != state.seat_to_play:
        chance *= OUT_OF_TURN
    return Branch(chance, hypothesis, state, tap.move, inferred)


def _standing_or_not(state: State, may_stand: bool) -> Iterator[tuple[float, State, tuple[Move, ...]]]:
    stands = chances.stands(state) if may_stand else 0.0
    yield 1 - stands, state, ()
    if stands:
        yield stands, after(state, STAND), (STAND,)


class Weighing:
    """Weighs the ways in which one hypothesis can take in one throw from the camera."""

    def __init__(self, hypothesis: Hypothesis, chance: float, seen: CameraThrow, pace: float) -> None:
        self._hypothesis, self._seen, self._pace = hypothesis, seen, pace
        self._sides = hypothesis.seats.fits(seen.side)
        self._seconds = gap(hypothesis.last_throw[2], seen.time) if hypothesis.last_throw else None
        may_stand = seen.may_follow_stand and hypothesis.last_throw is not None
        self._starts = [
            (chance * share, state, stood) for share, state, stood in _standing_or_not(hypothesis.state, may_stand)
        ]
        self.chance = chance

    def plain_branches(self) -> Iterator[Branch]:
        for chance, state, stood in self._starts:
            yield from self._counted(chance, state, stood, follows_unseen=False)
        seat, state = self._seen.seat, self._hypothesis.state
        # The table overrules only where neither a stand nor an unseen throw may give that player the turn.
        is_told = seat is not None and not self._seen.may_follow_unseen
        is_out_of_turn = is_told and all(seat != then.seat_to_play for _, then, _ in self._starts)
        if is_out_of_turn and (handed := _handed_to(state, seat or 0, self._seen.may_follow_stand)):
            yield from self._counted(self.chance * OUT_OF_TURN, *handed, follows_unseen=False)
        yield Branch(self._no_throw(), self._hypothesis, self._hypothesis.state, None)

    def branches_after_an_unseen_throw(self) -> Iterator[Branch]:
        may_have_begun = self._seen.follows_gap and not self._hypothesis.earlier
        if not (self._seen.may_follow_unseen and (self._hypothesis.last_throw or may_have_begun)):
            return
        for chance, state, stood in self._starts:
            if state.phase == "over":
                continue
            stand_ins, goes_on = chances.stand_ins(state), 0.0
            for hand, share in stand_ins:
                for choice, then, stood_again in _standing_or_not(after(state, hand), self._seen.may_follow_stand):
                    weight = chance * chances.missed(self._seen.follows_gap) * share * choice
                    if then.turn:
                        goes_on += weight
                    else:
                        yield from self._counted(weight, then, (*stood, hand, *stood_again), follows_unseen=True)
            if goes_on:
                # Thrown again, so what it showed does not matter.
                hand = stand_ins[0][0]
                yield from self._counted(goes_on, after(state, hand), (*stood, hand), follows_unseen=True)

    def _fit(self, state: State, follows_unseen: bool) -> float:
        """Tell how well what the camera saw fits the throw that comes next."""
        seen, longer = self._seen, chances.gap_before(state).value
        longer += chances.LONGER_WITH_AN_UNSEEN_THROW * follows_unseen
        return (
            self._sides[state.seat_to_play or 0]
            * chances.keeps(seen.kept, state, follows_unseen)
            * chances.takes(self._seconds, self._pace, longer)
        )

    def _counted(
        self, chance: float, state: State, inferred: tuple[Move, ...], follows_unseen: bool
    ) -> Iterator[Branch]:
        seen = self._seen
        if not (hands := [(hand, share) for hand, share in seen.hands if len(hand) == state.dice_to_throw]):
            return
        is_as_told = seen.seat in (None, state.seat_to_play) and seen.starts_turn in (None, not state.turn)
        chance *= seen.certainty * self._fit(state, follows_unseen) * (1.0 if is_as_told else AGAINST_THE_TABLE)
        is_astray = self._sides[state.seat_to_play or 0] < ASTRAY * max(self._sides)
        for hand, share in hands:
            yield Branch(chance * share, self._hypothesis, state, hand, inferred, is_astray)

    def _no_throw(self) -> float:
        """The camera's mistake, or a throw for practice."""
        hypothesis, seen = self._hypothesis, self._seen
        if seen.certainty == 1:
            return self.chance * AGAINST_THE_TABLE**2
        false = (1 - seen.certainty) * (1.0 if seen.kept is None else 0.5)
        if hypothesis.last_throw:
            hand, seat, _ = hypothesis.last_throw
            is_echo = hand == seen.hands[0][0]
            echo = is_echo / chances.luck(hand, seen.kept) * (1 + self._sides[seat]) / 2
            false *= 1 - chances.ECHO + chances.ECHO * echo
        practice = (chance * self._practice(state) for chance, state, _ in self._starts)
        return self.chance * false + seen.certainty * math.fsum(practice)

    def _practice(self, state: State) -> float:
        if state.phase == "over":
            return 1.0 if (self._seconds or 0.0) > chances.NEXT_GAME_SECONDS else chances.AFTER_THE_END
        practises = chances.practises(state)
        return practises * self._fit(state, follows_unseen=False) if practises else 0.0
