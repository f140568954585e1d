"""Where the French game differs: the charge, the décharge and the nénette."""

from .hands import NENETTE, Hand, ace_on_top, named_hands
from .moves import POT, Transfer
from .state import Seats, State

NENETTE_TOKENS = 2


def die_rank(state: State, die: Hand) -> int:
    return int(ace_on_top(die)[0] if state.setup.house.ace == "high" else die)


def nenettes(state: State) -> Seats:
    if state.setup.house.nenette == "ordinary":
        return ()
    return tuple(turn.seat for turn in state.turns if turn.hand == NENETTE)


def _is_replayed(state: State) -> bool:
    return state.phase == "second" and len(nenettes(state)) == len(state.turns)


def _worst_takes(state: State) -> bool:
    return not nenettes(state) or state.setup.house.nenette == "on_top"


def best_matters(state: State) -> bool:
    return state.phase == "second" and not _is_replayed(state)


def worst_matters(state: State, best: int) -> bool:
    source = best if state.phase == "second" else POT
    return _worst_takes(state) and not _is_replayed(state) and state.holds(source) > 0


def dues(state: State, best: int, worst: int, best_hand: Hand) -> list[Transfer]:
    if _is_replayed(state):
        return []
    source = best if state.phase == "second" else POT
    worth = named_hands("french", state.setup.house).get(best_hand, 1)
    stake = [Transfer(source, worst, worth)] if _worst_takes(state) else []
    return stake + [Transfer(source, seat, NENETTE_TOKENS) for seat in nenettes(state)]


def next_leader(state: State, best: int, worst: int) -> int:
    return worst if _worst_takes(state) else nenettes(state)[0]


def second_half_leader(state: State) -> int:
    return state.order[0]


def winners_of_the_first_half(state: State) -> Seats:
    house = state.setup.house
    takers = [seat for seat in state.order if state.held[seat] > house.tokens_each]
    if house.whole_pot == "loses" and len(takers) == 1:
        return tuple(seat for seat in sorted(state.order) if seat not in takers)
    return state.empty_handed if house.empty_handed == "wins" else ()
