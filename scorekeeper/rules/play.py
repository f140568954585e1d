"""The state before any move, and the state after each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..errors import N_, IllegalMoveError
from . import overruling, rounds
from .hands import Hand
from .moves import (
    DICE_WORDS,
    EXTRA_THROW,
    PLAY_ON,
    POT,
    STAND,
    STOP,
    AboutAPlayer,
    Join,
    Leave,
    Move,
    NewRule,
    Opens,
    Recount,
    Seating,
    Skip,
    Swap,
    TieGoesTo,
    Transfer,
    TurnOf,
)
from .names import checked_name
from .setup import MOST_PLAYERS, Setup
from .state import Contest, State, Turn

NO_LATECOMER = N_("A latecomer sits down between two rounds, while the first half lasts.")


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
    if isinstance(move, Join):
        return _join(state, move)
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


def _join(state: State, move: Join) -> State:
    if len(state.held) == MOST_PLAYERS:
        raise IllegalMoveError(N_("A table seats at most %(most)s players."), most=MOST_PLAYERS)
    if not state.may_be_joined or move.seat != len(state.held):
        raise IllegalMoveError(NO_LATECOMER)
    setup, seats, last = state.setup, state.clockwise, state.order[-1]
    place = seats.index(move.after) + (setup.house.play_goes == "clockwise")
    seated = state.but(
        setup=replace(setup, players=(*setup.players, checked_name(move.name, setup.players))),
        held=(*state.held, setup.house.tokens_each),
        order=(*state.order, move.seat),
        seating=(*seats[:place], move.seat, *seats[place:]),
    )
    # In the Danish game whoever took still throws last.
    takers_go_last = setup.rules == "danish" and state.last and setup.house.who_leads == "rules"
    return rounds.led_by(seated, seated.seat_after(last) if takers_go_last else state.order[0])


def _leave(state: State, seat: int) -> State:
    """The leaver's tokens go to the pot and their hand no longer counts."""
    state = replace(
        rounds.pay(state, Transfer(seat, POT, state.held[seat])),
        order=tuple(other for other in state.order if other != seat),
        turns=tuple(turn for turn in state.turns if turn.seat != seat),
        turn=None if state.turn and state.turn.seat == seat else state.turn,
        left=(*state.left, seat),
        extra_throws=0 if state.seat_to_play == seat else state.extra_throws,
    )
    if len(state.playing) < overruling.FEWEST_HANDS:
        # Those who were sitting out have to play after all.
        others = tuple(other for other in state.order if other in state.sitting_out)
        state = state.but(order=state.playing + others, sitting_out=())
    if len(state.order) == 1:
        return rounds.go_out(state, state.order)
    if contest := state.contest:
        best, worst, throwers = (
            tuple(other for other in seats if other != seat)
            for seats in (contest.best, contest.worst, contest.throwers)
        )
        if len(throwers) > 1 and best and (worst or state.phase == "opening"):
            thrown = tuple(turn for turn in contest.thrown if turn.seat != seat)
            return rounds.continue_contest(state, Contest(best, worst, throwers, contest.dice, thrown))
        if state.phase == "opening":
            return rounds.begin(state, throwers[0])
    return rounds.close_round_if_all_have_played(state.but(contest=None))


_WORDS: dict[str, Callable[[State], State]] = {
    STAND: _stand,
    STOP: overruling.stop,
    EXTRA_THROW: overruling.extra_throw,
    **{word: partial(overruling.with_dice, count=count) for count, word in DICE_WORDS.items()},
}
_ABOUT_A_PLAYER: dict[type[AboutAPlayer], Callable[[State, int], State]] = {
    Leave: _leave,
    TurnOf: overruling.turn_of,
    Skip: overruling.skip,
    TieGoesTo: overruling.tie_goes_to,
    Opens: overruling.opens,
}
