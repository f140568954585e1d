"""Players who come late, leave, return, or hand their seat on."""

from dataclasses import replace

from ..errors import N_, IllegalMoveError
from . import overruling, rounds
from .moves import POT, Join, TakeOver, Transfer
from .names import checked_name
from .setup import MOST_PLAYERS
from .state import Contest, Seats, State, Turn

NO_LATECOMER = N_("A latecomer sits down between two rounds, while the first half lasts.")


def _seated(state: State, move: Join, tokens: int) -> State:
    """Give the newcomer a chair and tokens, but no place yet in the order of play."""
    setup, seat = state.setup, move.seat
    if seat not in state.left:
        name = checked_name(move.name, setup.players)
        if len(state.held) == MOST_PLAYERS:
            raise IllegalMoveError(N_("A table seats at most %(most)s players."), most=MOST_PLAYERS)
        if seat != len(state.held) or move.after >= seat:
            raise IllegalMoveError(NO_LATECOMER)
        setup = replace(setup, players=(*setup.players, name))
    seats = state.clockwise
    if move.after != seat:
        others = [other for other in seats if other != seat]
        place = others.index(move.after) + (setup.house.play_goes == "clockwise")
        seats = (*others[:place], seat, *others[place:])
    left, relieved, sitting_out = (
        tuple(other for other in some if other != seat) for some in (state.left, state.relieved, state.sitting_out)
    )
    held = (*state.held[:seat], tokens, *state.held[seat + 1 :])
    return state.but(setup=setup, held=held, seating=seats, left=left, relieved=relieved, sitting_out=sitting_out)


def join(state: State, move: Join) -> State:
    house, last = state.setup.house, state.order[-1]
    seated = _seated(state, move, house.tokens_each).but(order=(*state.order, move.seat))
    if state.may_be_joined:
        # In the Danish game whoever took still throws last.
        takers_go_last = state.setup.rules == "danish" and state.last and house.who_leads == "rules"
        return rounds.led_by(seated, seated.seat_after(last) if takers_go_last else state.order[0])
    if not move.waits or state.phase == "second":
        raise IllegalMoveError(NO_LATECOMER)
    return seated if state.phase == "opening" else seated.but(sitting_out=(*seated.sitting_out, move.seat))


def take_over(state: State, move: TakeOver) -> State:
    old, new = move.after, move.seat

    def seats(some: Seats) -> Seats:
        return tuple(new if seat == old else seat for seat in some)

    def turns(some: tuple[Turn, ...]) -> tuple[Turn, ...]:
        return tuple(replace(turn, seat=new) if turn.seat == old else turn for turn in some)

    state = rounds.pay(_seated(state, move, 0), Transfer(old, new, state.held[old]))
    if tie := state.contest:
        tie = Contest(seats(tie.best), seats(tie.worst), seats(tie.throwers), tie.dice, turns(tie.thrown))
    return state.but(
        order=seats(state.order),
        sitting_out=seats(state.sitting_out),
        starter=seats((state.starter,))[0],
        turns=turns(state.turns),
        turn=state.turn and turns((state.turn,))[0],
        contest=tie,
        left=(*state.left, old),
        relieved=(*state.relieved, old),
    )


def leave_and_pay(state: State, seat: int) -> State:
    return leave(state.but(forfeits=(*state.forfeits, (seat, state.held[seat]))), seat)


def leave(state: State, seat: int) -> State:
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
