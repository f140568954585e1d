"""What may happen between two throws that no camera sees: a stand, and departures from the rules."""

from collections import defaultdict
from collections.abc import Iterator

from ..rules import State
from ..rules.moves import (
    DICE_WORDS,
    STAND,
    STOP,
    Move,
    NewRule,
    Opens,
    Seating,
    Skip,
    TieGoesTo,
    TurnOf,
    other_number_of_dice,
)
from ..rules.overruling import FEWEST_HANDS
from . import chances
from .habits import ANTICLOCKWISE, Habit, Habits, leaders_by_habit
from .seats import Seats

SITS_AS_THE_SIDES_SAY = 0.4  # where the names say otherwise
FIRST_NAME_STARTS = 0.5  # where the opening is skipped
ANOTHER_OPENS = 0.08
ANYONE_STARTS, ANYONE_LEADS = 0.02, 0.004
OUT_OF_TURN, OUT_OF_TURN_IN_A_TIE = 0.001, 0.03
DIRECTION_TURNS = 0.001
STOPS_ON_ANY_HAND = 0.15  # beside stopping on a good one
STAYS_AWAY = 0.3  # after sitting out the round before
CLOCKWISE = NewRule("play_goes", "clockwise")

Options = Iterator[tuple[float, Move]]


def options(state: State, habits: Habits, seats: Seats, last: Move | None) -> Options:
    """Yield the moves that may come next instead of a throw, each with its chance. `last` was just made."""
    if state.turn:
        yield ending(state, habits)
    elif state.phase == "over" or isinstance(last, TurnOf | Opens):
        return
    elif (
        last is None and seats.clockwise and not seats.arms_seen and not _is_same_ring(seats.clockwise, state.clockwise)
    ):
        yield SITS_AS_THE_SIDES_SAY, Seating(seats.clockwise)
    elif state.phase == "opening":
        yield from _in_the_opening(state, habits, seats, last)
    elif state.contest:
        yield from _in_a_tie(state, habits, last)
    # At a game's first throw, nothing could show that it is another's unless it is known where people sit.
    elif state.last or state.turns or seats.arms_seen or seats.clockwise:
        yield from _in_a_round(state, habits, last)


def ending(state: State, habits: Habits) -> tuple[float, Move]:
    """Return the chance that the turn in progress ends as it lies, and the move that would end it."""
    content = chances.is_content(state)
    if state.may_stand:
        return content, STAND
    return max(content, STOPS_ON_ANY_HAND) * habits.chance(Habit.STOPS_EARLY), STOP


def _is_same_ring(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    first = other.index(one[0])
    return one == other[first:] + other[:first]


def _shared(chance: float, kind: type[TurnOf | Opens | TieGoesTo], seats: tuple[int, ...]) -> Options:
    return ((chance / len(seats), kind(seat)) for seat in seats)


def _in_the_opening(state: State, habits: Habits, seats: Seats, last: Move | None) -> Options:
    assert state.contest
    throwers, thrown = state.contest.throwers, len(state.contest.thrown)
    if thrown == 1 and len(throwers) > FEWEST_HANDS:
        yield from _other_direction(state, habits, last)
    if thrown:
        return
    if last not in DICE_WORDS.values():
        skips = habits.chance(Habit.SKIPS_THE_OPENING)
        yield skips * FIRST_NAME_STARTS, TurnOf(throwers[0])
        yield from _shared(skips * (1 - FIRST_NAME_STARTS), TurnOf, throwers[1:])
        yield (
            (1 - skips) * habits.chance(Habit.OTHER_OPENING_DICE),
            DICE_WORDS[other_number_of_dice(state.dice_to_throw)],
        )
    # Unless it is known where people sit, nothing could ever show that another began.
    if seats.clockwise:
        yield from _shared(ANOTHER_OPENS, Opens, throwers[1:])


def _in_a_tie(state: State, habits: Habits, last: Move | None) -> Options:
    assert state.contest
    if state.contest.thrown:
        return
    if last not in DICE_WORDS.values():
        gives = habits.chance(Habit.GIVES_TIES)
        yield from _shared(gives, TieGoesTo, state.contest.throwers)
        yield (1 - gives) * habits.chance(Habit.OTHER_TIE_DICE), DICE_WORDS[other_number_of_dice(state.dice_to_throw)]
    yield from _shared(OUT_OF_TURN_IN_A_TIE, TurnOf, state.contest.throwers[1:])


def _in_a_round(state: State, habits: Habits, last: Move | None) -> Options:
    playing, played = state.playing, len(state.turns)
    if played:
        yield from _shared(OUT_OF_TURN, TurnOf, playing[played + 1 :])
    elif not state.sitting_out:
        yield from _leaders(state, habits)
    if len(playing) > FEWEST_HANDS:
        was_away = state.last and all(turn.seat != playing[played] for turn in state.last.turns)
        yield STAYS_AWAY if was_away else habits.chance(Habit.SITS_OUT), Skip(playing[played])
        if played == 1:
            yield from _other_direction(state, habits, last)


def _leaders(state: State, habits: Habits) -> Options:
    others, leads = state.playing[1:], defaultdict[int, float](float)
    for habit, seats in leaders_by_habit(state).items():
        for seat in seats:
            leads[seat] += habits.chance(habit) / len(seats)
    # Two habits may both have become likely while they named the same leader.
    scale, anyone = max(1.0, sum(leads.values())), ANYONE_LEADS if state.last else ANYONE_STARTS
    return ((leads[seat] / scale + anyone / len(others), TurnOf(seat)) for seat in others)


def _other_direction(state: State, habits: Habits, last: Move | None) -> Options:
    """The direction shows only when the second player throws."""
    if isinstance(last, NewRule):
        return
    if state.setup.house.play_goes != "clockwise":
        yield DIRECTION_TURNS, CLOCKWISE
    else:
        yield DIRECTION_TURNS if state.last else habits.chance(Habit.PLAYS_ANTICLOCKWISE), ANTICLOCKWISE
