"""Learning a table's habits. Tables are consistent, so what they have done once or twice becomes likely."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from ..rules import State
from ..rules.moves import DICE_WORDS, EXTRA_THROW, STOP, Move, NewRule, Skip, TieGoesTo, TurnOf, is_throw
from ..rules.rounds import leaders_by
from ..rules.state import Seats
from .chances import is_content

LEAST_BELIEF, MOST_BELIEF = 0.005, 0.995  # People can always change their ways.
PLAIN = 0.97
FADES_BETWEEN_GAMES = 0.15
ANTICLOCKWISE = NewRule("play_goes", "anticlockwise")


class Habit(IntEnum):
    BEST_LEADS = 0
    NEXT_LEADS = 1
    STOPS_EARLY = 2
    THROWS_EXTRA = 3
    SITS_OUT = 4
    FIDDLES = 5
    GIVES_TIES = 6
    OTHER_TIE_DICE = 7
    SKIPS_THE_OPENING = 8
    OTHER_OPENING_DICE = 9
    PLAYS_ANTICLOCKWISE = 10
    THROWS_GOOD_DICE_AGAIN = 11


class Rates(NamedTuple):
    tables: float
    """The share of tables that have the habit."""
    with_it: float
    without: float
    """How often each kind of table does it, when it could."""


RATES = {
    Habit.BEST_LEADS: Rates(0.04, 0.95, 0.01),
    Habit.NEXT_LEADS: Rates(0.04, 0.95, 0.01),
    Habit.STOPS_EARLY: Rates(0.06, 0.7, 0.02),
    Habit.THROWS_EXTRA: Rates(0.03, 0.1, 0.002),
    Habit.SITS_OUT: Rates(0.03, 0.04, 0.002),
    Habit.FIDDLES: Rates(0.03, 0.3, 0.015),
    Habit.GIVES_TIES: Rates(0.04, 0.9, 0.02),
    Habit.OTHER_TIE_DICE: Rates(0.04, 0.9, 0.02),
    Habit.SKIPS_THE_OPENING: Rates(0.08, 0.9, 0.02),
    Habit.OTHER_OPENING_DICE: Rates(0.05, 0.9, 0.01),
    Habit.PLAYS_ANTICLOCKWISE: Rates(0.04, 0.95, 0.005),
    Habit.THROWS_GOOD_DICE_AGAIN: Rates(0.05, 0.97, 0.15),
}


@dataclass(frozen=True)
class Habits:
    beliefs: tuple[float, ...] = tuple(rates.tables for rates in RATES.values())
    """For each habit, the chance that this table has it."""

    @classmethod
    def named(cls, beliefs: Mapping[str, float]) -> "Habits":
        return cls(tuple(float(beliefs.get(habit.name.lower(), rates.tables)) for habit, rates in RATES.items()))

    def by_name(self) -> dict[str, float]:
        return {habit.name.lower(): self.beliefs[habit] for habit in Habit}

    def for_the_next_game(self) -> "Habits":
        """Let each belief fade a little towards what is believed of any table."""
        pairs = zip(self.beliefs, Habits().beliefs, strict=True)
        return Habits(tuple(belief + FADES_BETWEEN_GAMES * (usual - belief) for belief, usual in pairs))

    def chance(self, habit: Habit) -> float:
        """Say how likely the table is to do it at its next opportunity."""
        rates, belief = RATES[habit], self.beliefs[habit]
        return belief * rates.with_it + (1 - belief) * rates.without

    @cached_property
    def likely(self) -> frozenset[Habit]:
        return frozenset(habit for habit, belief in zip(RATES, self.beliefs, strict=True) if belief > 1 / 2)

    def is_plain(self, habit: Habit) -> bool:
        return self.beliefs[habit] >= PLAIN

    def having_seen(self, habit: Habit, is_done: bool) -> "Habits":
        belief, with_it, chance = self.beliefs[habit], RATES[habit].with_it, self.chance(habit)
        belief *= with_it / chance if is_done else (1 - with_it) / (1 - chance)
        belief = min(MOST_BELIEF, max(LEAST_BELIEF, belief))
        if belief == self.beliefs[habit]:
            return self
        return Habits((*self.beliefs[:habit], belief, *self.beliefs[habit + 1 :]))

    def after(self, state: State, move: Move) -> "Habits":
        """Learn from a move that is made in that state."""
        habits = self
        for habit in _passed_up(state) if is_throw(move) else ():
            habits = habits.having_seen(habit, is_done=False)
        for habit in () if is_throw(move) else shown_by(state, move):
            habits = habits.having_seen(habit, is_done=True)
        return habits


def leaders_by_habit(state: State) -> dict[Habit, Seats]:
    """Say who would lead by each habit, where that is not the player in turn."""
    if not state.last or state.contest or not state.is_between_rounds:
        return {}
    last_leader, best = state.last.turns[0].seat, state.last.best
    rules = {Habit.BEST_LEADS: "best", Habit.NEXT_LEADS: "next"}
    leaders = {habit: leaders_by(rule, state, last_leader, best) for habit, rule in rules.items()}
    return {habit: seats for habit, seats in leaders.items() if seats and state.seat_to_play not in seats}


def shown_by(state: State, move: Move) -> Iterator[Habit]:
    is_opening = state.phase == "opening"
    match move:
        case TurnOf() | TieGoesTo() if is_opening:
            yield Habit.SKIPS_THE_OPENING
        case TurnOf(seat):
            yield from (habit for habit, seats in leaders_by_habit(state).items() if seat in seats)
        case TieGoesTo():
            yield Habit.GIVES_TIES
        case Skip():
            yield Habit.SITS_OUT
        case NewRule() if move == ANTICLOCKWISE:
            yield Habit.PLAYS_ANTICLOCKWISE
        case str() if move in DICE_WORDS.values():
            yield Habit.OTHER_OPENING_DICE if is_opening else Habit.OTHER_TIE_DICE
        case str() if move == EXTRA_THROW:
            yield Habit.THROWS_EXTRA
        case str() if move == STOP and not state.may_stand:
            yield Habit.STOPS_EARLY


def _passed_up(state: State) -> Iterator[Habit]:
    """Yield the habits that the table could have shown, instead of the throw that it makes in that state."""
    house, contest = state.setup.house, state.contest
    if state.turn:
        if not (state.may_stand or state.extra_throws) and is_content(state) > 1 / 2:
            yield Habit.STOPS_EARLY
    elif not contest:
        yield from (Habit.SITS_OUT, Habit.THROWS_EXTRA, *leaders_by_habit(state))
        if not state.turns:
            yield Habit.FIDDLES
        if state.round == len(state.turns) == 1 and house.play_goes == "clockwise":
            yield Habit.PLAYS_ANTICLOCKWISE
    elif state.phase == "opening" and len(contest.thrown) == 1 and house.play_goes == "clockwise":
        yield Habit.PLAYS_ANTICLOCKWISE
    elif not contest.thrown:
        is_opening = state.phase == "opening"
        yield Habit.SKIPS_THE_OPENING if is_opening else Habit.GIVES_TIES
        if contest.dice == (house.opening_dice if is_opening else house.tie_dice):
            yield Habit.OTHER_OPENING_DICE if is_opening else Habit.OTHER_TIE_DICE
