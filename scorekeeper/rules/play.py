"""The state before any move, and the state after each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..errors import N_, IllegalMoveError
from . import coming_and_going, overruling, rounds
from .hands import Hand
from .moves import (
    DICE_WORDS,
    EXTRA_THROW,
    PLAY_ON,
    STAND,
    STOP,
    AboutAPlayer,
    Join,
    Leave,
    LeaveAndPay,
    Move,
    NewRule,
    Opens,
    Recount,
    Result,
    Seating,
    Skip,
    Swap,
    TakeOver,
    TieGoesTo,
    Transfer,
    TurnOf,
)
from .setup import Setup
from .state import Contest, State, Turn

MOST_TOKENS = 999
BAD_RESULT = N_("A result gives each player from 0 to %(most)s tokens.")


def start(setup: Setup) -> State:
    seats, house = tuple(range(len(setup.players))), setup.house
    state = State(setup, "opening", house.pot, (house.tokens_each,) * len(seats), seats)
    if house.starter is not None:
        return rounds.begin(state, setup.seat(house.starter))
    throwers = state.going_round(0)
    return state.but(contest=Contest(throwers, (), throwers, house.opening_dice))


def after(state: State, move: Move) -> State:
    if move == PLAY_ON:
        if not state.may_play_on:
            raise IllegalMoveError(N_("Playing on takes a won game with two players still in it."))
        return state.but(phase="second")
    if isinstance(move, Transfer):
        return _transfer(state, move)
    if isinstance(move, Recount):
        return _recount(state, move)
    if state.phase == "over":
        raise IllegalMoveError(overruling.GAME_OVER)
    if isinstance(move, str):
        return _WORDS[move](state) if move in _WORDS else _throw(state, move)
    if isinstance(move, Result):
        return _result(state, move)
    if isinstance(move, TakeOver):
        _check_in_play(state, move.after)
        return coming_and_going.take_over(state, move)
    if isinstance(move, Join):
        return coming_and_going.join(state, move)
    if isinstance(move, Seating):
        return overruling.seated(state, move)
    if isinstance(move, NewRule):
        return overruling.with_rule(state, move)
    _check_in_play(state, move.seat)
    if isinstance(move, Swap):
        _check_in_play(state, move.other)
        return overruling.swap(state, move)
    return _ABOUT_A_PLAYER[type(move)](state, move.seat)


def if_legal(state: State, move: Move) -> State | None:
    """Return the state after a move, or None if the rules do not allow it."""
    try:
        return after(state, move)
    except IllegalMoveError:
        return None


def _throw(state: State, hand: Hand) -> State:
    if len(hand) != state.dice_to_throw:
        one, three = (
            N_("%(name)s must throw one die here, not three."),
            N_("%(name)s must throw three dice here, not one."),
        )
        raise IllegalMoveError(one if state.dice_to_throw == 1 else three, name=state.to_play)
    turn = Turn(state.seat_to_play or 0, hand, state.turn.throws + 1 if state.turn else 1)
    if state.contest:
        return rounds.continue_contest(state, replace(state.contest, thrown=(*state.contest.thrown, turn)))
    return rounds.end_turn(state, turn) if state.throws_left == 1 else state.but(turn=turn)


def _stand(state: State) -> State:
    if state.turn and not state.may_stand:
        raise IllegalMoveError(
            N_("%(name)s cannot stand yet: the leader made %(count)s throws."),
            name=state.to_play,
            count=state.leader_throws,
        )
    return overruling.stop(state)


def _check_in_play(state: State, seat: int | None) -> None:
    if seat is not None and not 0 <= seat < len(state.held):
        raise IllegalMoveError(N_("That player is not at the table yet."))
    if seat is not None and seat not in state.order:
        raise IllegalMoveError(N_("%(name)s is no longer in the game."), name=state.setup.players[seat])


def _transfer(state: State, move: Transfer) -> State:
    _check_in_play(state, move.source)
    _check_in_play(state, move.target)
    if move.source == move.target or move.count < 1:
        raise IllegalMoveError(N_("Move at least one token, from one pile to another."))
    if move.count > state.holds(move.source):
        raise IllegalMoveError(N_("That pile holds only %(count)s."), count=state.holds(move.source))
    return _after_tokens_moved_by_hand(rounds.pay(state, move))


def _recount(state: State, move: Recount) -> State:
    counts = dict(move.held)
    for seat in counts:
        _check_in_play(state, seat)
    held, total = tuple(counts.get(seat, count) for seat, count in enumerate(state.held)), state.pot + sum(state.held)
    if sum(held) > total:
        raise IllegalMoveError(N_("The game has %(count)s tokens in all."), count=total)
    return _after_tokens_moved_by_hand(state.but(held=held, pot=total - sum(held)))


def _after_tokens_moved_by_hand(state: State) -> State:
    if state.phase == "second" and state.setup.rules == "danish":
        return rounds.go_out(state, state.empty_handed)
    return state if state.turns or state.turn else rounds.open_second_half(state)


def _result(state: State, move: Result) -> State:
    counts = dict(move.held)
    if state.finished or sorted(counts) != sorted(state.order) or max(counts.values()) > MOST_TOKENS:
        raise IllegalMoveError(BAD_RESULT, most=MOST_TOKENS)
    held = tuple(counts.get(seat, count) for seat, count in enumerate(state.held))
    pot = max(0, state.pot + sum(state.held) - sum(held))
    winners = tuple(seat for seat in sorted(counts) if counts[seat] == min(counts.values()))
    return rounds.go_out(state.but(held=held, pot=pot, round=state.round or 1), winners)


_WORDS: dict[str, Callable[[State], State]] = {
    STAND: _stand,
    STOP: overruling.stop,
    EXTRA_THROW: overruling.extra_throw,
    **{word: partial(overruling.with_dice, count=count) for count, word in DICE_WORDS.items()},
}
_ABOUT_A_PLAYER: dict[type[AboutAPlayer], Callable[[State, int], State]] = {
    Leave: coming_and_going.leave,
    LeaveAndPay: coming_and_going.leave_and_pay,
    TurnOf: overruling.turn_of,
    Skip: overruling.skip,
    TieGoesTo: overruling.tie_goes_to,
    Opens: overruling.opens,
}
