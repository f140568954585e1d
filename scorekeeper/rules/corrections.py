"""What correcting an old throw does to the play since."""

from collections.abc import Iterator, Mapping, Sequence

from ..errors import IllegalMoveError
from .moves import Move, Transfer, is_throw
from .overruling import GAME_OVER
from .play import after
from .state import State


def play_out(before: State, moves: Sequence[Move], states: Sequence[State]) -> State | None:
    """The state after `moves`, or None if one would be illegal or fall to another player or round than in `states`."""
    for move, was in zip(moves, states, strict=False):
        same = (before.seat_to_play, before.round, bool(before.contest)) == (
            was.seat_to_play,
            was.round,
            bool(was.contest),
        )
        if isinstance(move, str) and not same:
            return None
        try:
            before = after(before, move)
        except IllegalMoveError:
            return None
    return before


def round_end(moves: Sequence[Move], states: Sequence[State], index: int) -> State | None:
    """The end of the round that holds move `index`; None if it is not over, or needs a tie-break that nobody threw."""
    number = states[index].round
    first = next(place for place, state in enumerate(states) if state.round == number)
    state = states[first]
    unused = [place for place in range(first, len(moves)) if states[place].round == number]
    while state.round == number:
        fitting = (p for p in unused if not is_throw(moves[p]) or states[p].seat_to_play == state.seat_to_play)
        place = next(fitting, None)
        if place is None:
            return None
        unused.remove(place)
        try:
            state = after(state, moves[place])
        except IllegalMoveError:
            return None
    return state


def transfers_for(owed: Mapping[int | None, int], present: State) -> Iterator[Transfer]:
    """That give each pile what it is owed, as far as the others hold it. Raises once the game is over."""
    owed = dict(owed)
    for source in owed:
        for target in owed:
            if (count := min(-owed[source], owed[target], present.holds(source))) > 0:
                if present.phase == "over":
                    raise IllegalMoveError(GAME_OVER)
                present = after(present, transfer := Transfer(source, target, count))
                owed[source], owed[target] = owed[source] + count, owed[target] - count
                yield transfer
