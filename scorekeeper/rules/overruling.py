"""The moves by which the table overrules the rules. The people decide, and the scorekeeper keeps their score."""

from dataclasses import replace

from ..errors import N_, IllegalMoveError
from . import rounds
from .moves import NewRule, Seating, Swap
from .state import Contest, Seats, State

FEWEST_HANDS = 2
GAME_OVER = N_("The game is over.")
TURN_IS_OVER = N_("%(name)s’s turn in this round is over.")


def _without(seats: Seats, seat: int) -> Seats:
    return tuple(other for other in seats if other != seat)


def _moved_up(seats: Seats, seat: int, played: int) -> Seats:
    """Put that seat next after those who have played. Those passed over follow in their order."""
    return (*seats[:played], seat, *_without(seats[played:], seat))


def _check_yet_to_play(state: State, seat: int) -> None:
    contest = state.contest
    if contest and seat in contest.throwers[len(contest.thrown) :]:
        return
    if contest or any(turn.seat == seat for turn in state.turns):
        raise IllegalMoveError(TURN_IS_OVER, name=state.setup.players[seat])


def stop(state: State) -> State:
    """End the turn as it lies."""
    if not state.turn:
        raise IllegalMoveError(N_("%(name)s cannot stand before throwing."), name=state.to_play)
    return rounds.end_turn(state, state.turn)


def extra_throw(state: State) -> State:
    """Let the player in turn make one more throw than the rules allow."""
    if state.contest:
        raise IllegalMoveError(N_("Each player throws just once here."))
    return state.but(extra_throws=state.extra_throws + 1)


def turn_of(state: State, seat: int) -> State:
    """Make it that player's turn. In the opening they start the game, and before a round's first throw they lead it."""
    if state.phase == "opening":
        return rounds.begin(state, seat)
    if seat == state.seat_to_play:
        return state
    # A player who was sitting out joins in again, so the round must wait for them.
    state = state.but(sitting_out=_without(state.sitting_out, seat), order=state.playing + state.sitting_out)
    state = stop(state) if state.turn else state.but(extra_throws=0)
    if state.phase == "over" or seat not in state.order:
        raise IllegalMoveError(GAME_OVER)
    _check_yet_to_play(state, seat)
    if contest := state.contest:
        return state.but(contest=replace(contest, throwers=_moved_up(contest.throwers, seat, len(contest.thrown))))
    if not state.turns:
        return rounds.led_by(state, seat)
    return state.but(order=_moved_up(state.order, seat, len(state.turns)))


def skip(state: State, seat: int) -> State:
    """Let that player sit the round out. Any throws that they have made in it no longer count."""
    name, contest = state.setup.players[seat], state.contest
    if seat in state.sitting_out:
        raise IllegalMoveError(N_("%(name)s is already sitting this round out."), name=name)
    if contest and state.phase != "opening":
        raise IllegalMoveError(TURN_IS_OVER, name=name)
    _check_yet_to_play(state, seat)
    if len(contest.throwers if contest else state.playing) <= FEWEST_HANDS:
        raise IllegalMoveError(N_("At least two must play a round."))
    if contest:
        throwers = _without(contest.throwers, seat)
        return rounds.continue_contest(state, replace(contest, best=throwers, throwers=throwers))
    if seat == state.seat_to_play:
        state = state.but(turn=None, extra_throws=0)
    return rounds.close_round_if_all_have_played(state.but(sitting_out=(*state.sitting_out, seat)))


def is_for_the_best(state: State, contest: Contest) -> bool:
    """Tell whether the best place is in question. When both places are tied, it comes first."""
    return contest.is_between(contest.best) and rounds.VARIANTS[state.setup.rules].best_matters(state)


def tie_goes_to(state: State, seat: int) -> State:
    """Give that player the place in question, with no tie-break."""
    if not (contest := state.contest) or seat not in contest.throwers:
        raise IllegalMoveError(N_("%(name)s is not in a tie."), name=state.setup.players[seat])
    if state.phase == "opening":
        return rounds.begin(state, seat)
    if is_for_the_best(state, contest):
        return rounds.decide(state, (seat,), _without(contest.worst, seat))
    return rounds.decide(state, _without(contest.best, seat), (seat,))


def with_dice(state: State, count: int) -> State:
    """Let the opening or the tie-break be thrown with so many dice."""
    if not state.contest or state.contest.thrown:
        raise IllegalMoveError(N_("The number of dice can change only before the opening or a tie-break."))
    return state.but(contest=replace(state.contest, dice=count))


def opens(state: State, seat: int) -> State:
    """Let that player make the opening's first throw."""
    if state.phase != "opening" or not state.contest or state.contest.thrown or seat not in state.contest.throwers:
        raise IllegalMoveError(N_("The opening has already begun."))
    throwers = _going_on(state, state.contest.throwers, (seat,))
    return state.but(contest=replace(state.contest, throwers=throwers))


def _going_on(state: State, seats: Seats, played: Seats) -> Seats:
    """Order those seats: first those who have played, and then the others round the table from the last of them."""
    return (*played, *(seat for seat in state.going_round(played[-1]) if seat in seats and seat not in played))


def _reordered(state: State) -> State:
    """Let those yet to play follow as they now sit. Whoever has the dice or leads keeps the turn."""
    if state.phase == "opening" and (contest := state.contest):
        throwers = _going_on(state, contest.throwers, contest.throwers[: len(contest.thrown) or 1])
        return state.but(contest=replace(contest, throwers=throwers))
    played = state.playing[: len(state.turns) + bool(state.turn) or 1]
    return state.but(order=_going_on(state, state.order, played))


def swap(state: State, move: Swap) -> State:
    if move.seat == move.other:
        raise IllegalMoveError(N_("It takes two players to swap seats."))
    exchange = {move.seat: move.other, move.other: move.seat}
    return _reordered(state.but(seating=tuple(exchange.get(seat, seat) for seat in state.clockwise)))


def seated(state: State, move: Seating) -> State:
    if sorted(move.seats) != sorted(state.clockwise):
        raise IllegalMoveError(N_("Name each player once, clockwise."))
    return _reordered(state.but(seating=move.seats))


def with_rule(state: State, move: NewRule) -> State:
    house = replace(state.setup.house, **{move.rule: move.choice})  # type: ignore[arg-type]
    then = state.but(setup=replace(state.setup, house=house))
    if house.play_goes != state.setup.house.play_goes:
        return _reordered(then)
    if house.who_leads != state.setup.house.who_leads and state.last and state.is_between_rounds and not state.contest:
        leaders = rounds.leaders_by(house.who_leads, state, state.last.turns[0].seat, state.last.best)
        return then if not leaders or state.seat_to_play in leaders else rounds.led_by(then, leaders[0])
    # A follower who was free to throw more than the leader may already have done so.
    return stop(then) if then.turn and then.throws_left < 1 else then
