"""Sips, money or a chore: who owes what after a game, and who pays whom after an evening."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from .state import State


@dataclass(frozen=True)
class Stake:
    kind: Literal["sips", "money", "chore"]
    amount: int = 1
    """Sips or cents for each token that a player is left with."""
    chore: str = ""


def losers(state: State) -> list[str]:
    """The last place among those who stayed, unless they are the winners."""
    stayed = [group for group in state.places if group[0] not in state.left]
    return [state.setup.players[seat] for seat in stayed[-1]] if state.phase == "over" and len(stayed) > 1 else []


def owed(state: State, stake: Stake) -> dict[str, int]:
    """What each player owes after a finished game. Money won is negative, and sums with the rest to zero."""
    if state.phase != "over":
        return {}
    if stake.kind == "chore":
        return dict.fromkeys(losers(state), 1)
    debts = {name: count * stake.amount for name, count in state.tokens.items() if count and name not in state.winners}
    if stake.kind == "money" and debts:
        # Odd cents go to the winners in seat order.
        share, odd = divmod(sum(debts.values()), len(state.winners))
        debts |= {name: -share - (place < odd) for place, name in enumerate(state.winners)}
    return debts


def settle_up(cents: Mapping[str, int]) -> list[tuple[str, str, int]]:
    """Payer, payee and cents: at most one payment fewer than there are players."""
    debts, credits, payments = +Counter(cents), -Counter(cents), []
    while debts and credits:
        (payer, owes), (payee, is_owed) = debts.most_common(1)[0], credits.most_common(1)[0]
        amount = min(owes, is_owed)
        payments.append((payer, payee, amount))
        debts, credits = debts - Counter({payer: amount}), credits - Counter({payee: amount})
    return payments
