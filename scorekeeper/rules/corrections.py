"""What correcting an old throw does to the play since."""

from collections.abc import Sequence

from ..errors import IllegalMoveError
from .moves import POT, Move, Transfer, is_throw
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


def _round_result(moves: Sequence[Move], states: Sequence[State], index: int) -> State | None:
    """The end of the round that holds move `index`; None if it needs a tie-break that nobody threw."""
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


def token_repair(
    was: Sequence[Move], now: Sequence[Move], states: Sequence[State], index: int
) -> list[Transfer] | None:
    """Transfers that make good one round's payment while the play stands; None where no transfers can."""
    if states[index].phase == "opening":
        return []
    wrong, right, present = _round_result(was, states, index), _round_result(now, states, index), states[-1]
    if wrong is None or right is None:
        return None
    piles = [POT, *range(len(present.held))]
    gain = {pile: right.holds(pile) - wrong.holds(pile) for pile in piles}
    transfers = []
    for source in piles:
        for target in piles:
            if (count := min(-gain[source], gain[target], present.holds(source))) > 0:
                transfers.append(Transfer(source, target, count))
                gain[source], gain[target] = gain[source] + count, gain[target] - count
                try:
                    present = after(present, transfers[-1])
                except IllegalMoveError:
                    return None
    return transfers
