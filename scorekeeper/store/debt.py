"""One line of what is owed, and sums of such lines."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..rules.names import person, player_key
from ..rules.stakes import settle_up

MONEY, SIPS, ROUND, CHORE = "money", "sips", "round", "chore:"


class Debt(NamedTuple):
    what: str
    """Money, sips, a round, or a chore with its words."""
    player: str
    payee: str
    """Empty for anything but money. Both are keys of `people`."""
    amount: int

    @property
    def line(self) -> tuple[str, str, str]:
        """The same for debts that add up, whichever way they are owed and however a chore is spelt."""
        return person(self.what), *self.in_order[1:3]

    @property
    def in_order(self) -> "Debt":
        return self._turned() if "" < self.payee < self.player else self

    @property
    def as_owed(self) -> "Debt":
        """With whoever has to pay as its player."""
        return self._turned() if self.payee and self.amount < 0 else self

    @property
    def opposite(self) -> "Debt":
        return self._replace(amount=-self.amount)

    def _turned(self) -> "Debt":
        return Debt(self.what, self.payee, self.player, -self.amount)


def netted(debts: Iterable[Debt]) -> list[Debt]:
    """Add up the debts of each line, and leave out those that come to nothing."""
    sums: dict[tuple[str, str, str], Debt] = {}
    for debt in (one.in_order for one in debts if one.player != one.payee):
        earlier = sums.get(debt.line)
        sums[debt.line] = earlier._replace(amount=earlier.amount + debt.amount) if earlier else debt
    return [debt for debt in sums.values() if debt.amount]


def balances(debts: Iterable[Debt]) -> list[Debt]:
    """Return what each player owes in all, to no payee. Money that they are owed is negative."""
    debts = list(debts)
    credits = (Debt(debt.what, debt.payee, "", -debt.amount) for debt in debts if debt.payee)
    return netted([*(debt._replace(payee="") for debt in debts), *credits])


def between_people(dues: Mapping[str, Mapping[str, int]]) -> list[Debt]:
    """Turn what each name owes for one game into debts, with its money going from the losers to the winners."""
    money = settle_up(dues.get(MONEY, {}))
    others = ((what, name, amount) for what, owed in dues.items() if what != MONEY for name, amount in owed.items())
    return [
        *(Debt(MONEY, player_key(payer), player_key(payee), cents) for payer, payee, cents in money),
        *(Debt(what, player_key(name), "", amount) for what, name, amount in others),
    ]


def in_fewer_payments(debts: Iterable[Debt]) -> list[Debt]:
    """Settle the same balances in as few payments as is easily found. Groups that owe each other nothing stay apart."""
    debts, groups = list(debts), list[set[str]]()
    for pair in ({debt.player, debt.payee} for debt in debts if debt.payee):
        joined = pair.union(*(group for group in groups if group & pair))
        groups = [*(group for group in groups if not group & pair), joined]
    cents = Counter({debt.player: debt.amount for debt in balances(debt for debt in debts if debt.payee)})
    payments = (one for group in groups for one in settle_up({player: cents[player] for player in sorted(group)}))
    return [*(Debt(MONEY, *payment) for payment in payments), *(debt for debt in debts if not debt.payee)]
