"""Sips, money, a chore or a round of drinks: who owes what after a game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import dropwhile, takewhile
from typing import Literal

from .state import Settlement, State

FOR_THE_LOSER = ("chore", "round")


@dataclass(frozen=True)
class Stake:
    kind: Literal["sips", "money", "chore", "round"]
    amount: int = 1
    """Sips or cents for each token that a player is left with."""
    chore: str = ""
    each_round: bool = False
    """Sips are drunk for the tokens taken in each round, and nothing is owed at the end."""
    buys_round: bool = False
    """Whether the loser also buys a round of drinks."""

    def as_json(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if value is not False}


def losers(state: State) -> list[str]:
    """The last place among those who stayed, unless they are the winners, or a leaver pays for more tokens."""
    if state.phase != "over":
        return []
    stayed = [group for group in state.places if group[0] not in state.left]
    last = stayed[-1] if len(stayed) > 1 else ()
    paying = {seat: count for seat, count in state.forfeits if seat in state.left}
    if (most := max(paying.values(), default=0)) > max((state.held[seat] for seat in last), default=0):
        last = tuple(seat for seat, count in paying.items() if count == most)
    return [state.setup.players[seat] for seat in last]


def owed(state: State, stake: Stake) -> dict[str, int]:
    """What each player owes after a finished game. Money won is negative, and sums with the rest to zero."""
    if state.phase != "over" or stake.each_round:
        return {}
    if stake.kind in FOR_THE_LOSER:
        return dict.fromkeys(losers(state), 1)
    debts = Counter({name: count * stake.amount for name, count in state.tokens.items() if name not in state.winners})
    for seat, count in state.forfeits:
        debts[state.setup.players[seat]] += count * stake.amount
    if stake.kind == "money":
        # Odd cents go to the winners in seat order.
        share, odd = divmod(debts.total(), len(state.winners))
        debts.subtract({name: share + (place < odd) for place, name in enumerate(state.winners)})
    return {name: amount for name, amount in debts.items() if amount}


def last_ending(states: Sequence[State]) -> State | None:
    return next((state for state in reversed(states) if state.phase == "over"), None)


def owed_for_a_game(states: Sequence[State], stake: Stake) -> dict[str, int]:
    """Tokens count as they lay at the win. Playing on for places decides only who does the chore or buys the round."""
    won = list(takewhile(lambda state: state.phase == "over", dropwhile(lambda state: state.phase != "over", states)))
    ending = last_ending(states if stake.kind in FOR_THE_LOSER else won)
    return owed(ending, stake) if ending else {}


def sips_for(settlement: Settlement, stake: Stake | None) -> Counter[int]:
    """By seat."""
    sips = Counter[int]()
    for payment in settlement.payments:
        if stake and stake.each_round and payment.target is not None:
            sips[payment.target] += payment.count * stake.amount
    return sips


def settle_up(cents: Mapping[str, int]) -> list[tuple[str, str, int]]:
    """Payer, payee and cents: at most one payment fewer than there are players."""
    debts, credits, payments = +Counter(cents), -Counter(cents), []
    while debts and credits:
        (payer, owes), (payee, is_owed) = debts.most_common(1)[0], credits.most_common(1)[0]
        amount = min(owes, is_owed)
        payments.append((payer, payee, amount))
        debts, credits = debts - Counter({payer: amount}), credits - Counter({payee: amount})
    return payments
