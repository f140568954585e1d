"""What the player in turn is playing against, and for how much."""

from .hands import NENETTE, Hand, named_hands
from .moves import POT, STAND, Transfer
from .play import after
from .rounds import VARIANTS
from .state import State, Turn


def turn_to_beat(state: State) -> Turn | None:
    """In the first half only the worst hand takes, so that is the one to beat. Later it is the best."""
    if state.contest or not state.turns:
        return None
    return state.ranked_turns[-1 if state.phase == "first" else 0]


def tokens_at_stake(state: State) -> int:
    """What would move if the round ended as it stands."""
    if not state.turns:
        return 0
    best, worst = state.ranked_turns[0], state.ranked_turns[-1]
    dues = VARIANTS[state.setup.rules].dues(state, best.seat, worst.seat, best.hand)
    return min(sum(due.count for due in dues), state.holds(POT if state.phase == "first" else best.seat))


def may_end_the_round(state: State) -> bool:
    """Tell whether the round's last player has thrown, and could throw again."""
    return state.turn is not None and len(state.turns) == len(state.playing) - 1


def payments_on_a_stand(state: State) -> tuple[Transfer, ...]:
    """List the tokens that move if the round's last player stands now."""
    paid = after(state, STAND).last if state.may_stand and may_end_the_round(state) else None
    return paid.payments if paid and paid is not state.last else ()


def kind_of(state: State, hand: Hand) -> str | None:
    """For the hands that have a name."""
    rules, house = state.setup.rules, state.setup.house
    if hand == NENETTE and rules == "french" and house.nenette != "ordinary":
        return "nenette"
    if hand not in named_hands(rules, house):
        return None
    return "421" if hand == "421" else "triple" if len(set(hand)) == 1 else "aces" if hand[1:] == "11" else "straight"
