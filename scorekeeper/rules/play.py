"""The state before any move, and the state after each."""

from dataclasses import replace

from ..errors import N_, IllegalMoveError
from . import rounds
from .hands import Hand
from .moves import PLAY_ON, POT, STAND, Join, Leave, Move, Transfer
from .names import checked_name
from .setup import MOST_PLAYERS, Setup
from .state import Contest, State, Turn

GAME_OVER = N_("The game is over.")
NO_LATECOMER = N_("A latecomer sits down between two rounds, while the first half lasts.")


def start(setup: Setup) -> State:
    seats, house = tuple(range(len(setup.players))), setup.house
    state = State(setup, "opening", house.pot, (house.tokens_each,) * len(seats), seats)
    if house.starter is not None:
        return rounds.begin(state, setup.seat(house.starter))
    return _opening(state)


def after(state: State, move: Move) -> State:
    if move == PLAY_ON:
        if not state.may_play_on:
            raise IllegalMoveError(N_("Playing on takes a won game with two players still in it."))
        return replace(state, phase="second")
    if isinstance(move, Transfer):
        return _transfer(state, move)
    if state.phase == "over":
        raise IllegalMoveError(GAME_OVER)
    if isinstance(move, Leave):
        return _leave(state, move.seat)
    if isinstance(move, Join):
        return _join(state, move)
    return _stand(state) if move == STAND else _throw(state, move)


def _opening(state: State) -> State:
    dice = rounds.VARIANTS[state.setup.rules].OPENING_DICE
    return replace(state, contest=Contest(state.order, (), state.order, dice))


def _throw(state: State, hand: Hand) -> State:
    if len(hand) != state.dice_to_throw:
        one, three = (
            N_("%(name)s must throw one die here, not three."),
            N_("%(name)s must throw three dice here, not one."),
        )
        raise IllegalMoveError(one if state.dice_to_throw == 1 else three, name=state.to_play)
    turn = Turn(state.seat_to_play or 0, hand, state.turn.throws + 1 if state.turn else 1)
    if state.contest:
        return _go_on(state, replace(state.contest, thrown=(*state.contest.thrown, turn)))
    return _end_turn(state, turn) if state.throws_left == 1 else replace(state, turn=turn)


def _go_on(state: State, contest: Contest) -> State:
    if len(contest.thrown) < len(contest.throwers):
        return replace(state, contest=contest)
    return rounds.close_contest(state, contest)


def _stand(state: State) -> State:
    if not state.turn:
        raise IllegalMoveError(N_("%(name)s cannot stand before throwing."), name=state.to_play)
    if not state.may_stand:
        raise IllegalMoveError(
            N_("%(name)s cannot stand yet: the leader made %(count)s throws."),
            name=state.to_play,
            count=state.leader_throws,
        )
    return _end_turn(state, state.turn)


def _end_turn(state: State, turn: Turn) -> State:
    state = replace(state, turns=(*state.turns, turn), turn=None, leader_throws=state.leader_throws or turn.throws)
    return rounds.close_round(state) if len(state.turns) == len(state.order) else state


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
    state = rounds.pay(state, move)
    if state.phase == "second" and state.setup.rules == "danish":
        return rounds.go_out(state, state.empty_handed)
    return state if state.turns or state.turn else rounds.open_second_half(state)


def _join(state: State, move: Join) -> State:
    if len(state.held) == MOST_PLAYERS:
        raise IllegalMoveError(N_("A table seats at most %(most)s players."), most=MOST_PLAYERS)
    if not state.may_be_joined or move.seat != len(state.held):
        raise IllegalMoveError(NO_LATECOMER)
    setup, seats, last = state.setup, state.clockwise, state.order[-1]
    place = seats.index(move.after) + 1
    seated = replace(
        state,
        setup=replace(setup, players=(*setup.players, checked_name(move.name, setup.players))),
        held=(*state.held, setup.house.tokens_each),
        order=(*state.order, move.seat),
        seating=(*seats[:place], move.seat, *seats[place:]),
    )
    # In the Danish game whoever took still throws last.
    return rounds.led_by(seated, seated.seat_after(last) if setup.rules == "danish" and state.last else state.order[0])


def _leave(state: State, seat: int) -> State:
    """The leaver's tokens go to the pot and their hand no longer counts."""
    _check_in_play(state, seat)
    state = replace(
        rounds.pay(state, Transfer(seat, POT, state.held[seat])),
        order=tuple(other for other in state.order if other != seat),
        turns=tuple(turn for turn in state.turns if turn.seat != seat),
        turn=None if state.turn and state.turn.seat == seat else state.turn,
        left=(*state.left, seat),
    )
    if len(state.order) == 1:
        return rounds.go_out(state, state.order)
    if contest := state.contest:
        best, worst, throwers = (
            tuple(other for other in seats if other != seat)
            for seats in (contest.best, contest.worst, contest.throwers)
        )
        if len(throwers) > 1 and best and (worst or state.phase == "opening"):
            thrown = tuple(turn for turn in contest.thrown if turn.seat != seat)
            return _go_on(state, Contest(best, worst, throwers, contest.dice, thrown))
        if state.phase == "opening":
            return rounds.begin(state, throwers[0])
    return rounds.close_round(state) if len(state.turns) == len(state.order) else state
