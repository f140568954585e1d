"""Where the Danish game differs: tokens go back to the pot, and a 421 moves all but one."""

from .hands import Hand, named_hands
from .moves import POT, Transfer
from .state import Seats, State


def die_rank(state: State, die: Hand) -> int:
    return int(die)


def nenettes(state: State) -> Seats:
    return ()


def best_matters(state: State) -> bool:
    return state.phase == "second"


def worst_matters(state: State, best: int) -> bool:
    return state.pot > 0 if state.phase == "first" else state.ranked_turns[0].hand == "421"


def dues(state: State, best: int, worst: int, best_hand: Hand) -> list[Transfer]:
    source = best if state.phase == "second" else POT
    if best_hand == "421":
        return [Transfer(source, worst, max(1, state.holds(source) - 1))]
    worth = named_hands("danish", state.setup.house).get(best_hand, 1)
    return [Transfer(source, POT if state.phase == "second" else worst, worth)]


def next_leader(state: State, best: int, worst: int) -> int:
    # In the first phase the player who took throws last.
    return best if state.phase == "second" else state.seat_after(worst)


def second_half_leader(state: State) -> int:
    return state.starter if state.setup.house.who_leads == "rules" else state.order[0]


def winners_of_the_first_half(state: State) -> Seats:
    return state.empty_handed
