"""Who owes whom what, in names, as the pages and scripts read it."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..store import Games, ledger, people
from ..store.debt import CHORE, MONEY, ROUND, SIPS, Debt, balances, in_fewer_payments, netted
from ..store.people import Person

Names = Mapping[str, Person]


def _largest_first(debts: Iterable[Debt], names: Names) -> list[tuple[str, str, str, int]]:
    named = (
        (what, names[player].name, payee and names[payee].name, amount)
        for what, player, payee, amount in (debt.as_owed for debt in debts)
    )
    return sorted(named, key=lambda line: (-line[3], line[1:3]))


def _payments(debts: Iterable[Debt], names: Names) -> list[tuple[str, str, int]]:
    return [(payer, payee, cents) for _, payer, payee, cents in _largest_first(debts, names) if payee]


def account(debts: list[Debt], names: Names) -> dict[str, Any]:
    """`cents` is each person's balance, and `payments` is what each owes each other."""
    owed = _largest_first(balances(debts), names)

    def of(wanted: str) -> list[tuple[str, int]]:
        return [(name, amount) for what, name, _, amount in owed if what == wanted]

    return {
        "sips": of(SIPS),
        "cents": of(MONEY),
        "payments": _payments(debts, names),
        "chores": [(name, what.removeprefix(CHORE), count) for what, name, _, count in owed if what.startswith(CHORE)],
        "rounds": of(ROUND),
    }


def owed(games: Games) -> dict[str, Any]:
    with games.database.reading():
        return account(ledger.owed(games.database), people.everyone(games.database))


def payments(games: Games, before: int | None = None) -> dict[str, Any]:
    with games.database.reading():
        made, names = ledger.payments(games.database, before), people.everyone(games.database)
    listed = [{"id": one.id, "at": one.at, **account([one.paid], names)} for one in made]
    return {"payments": listed, "more": len(made) == ledger.PAYMENTS_LISTED}


def whole_ledger(games: Games, before: int | None = None) -> dict[str, Any]:
    """`before` is the evening from which the list of past ones goes on."""
    database = games.database
    with database.reading():
        debts, names, past = ledger.owed(database), people.everyone(database), ledger.evenings(database, before)
        changes = ledger.changes_to_settled_games(database)
        return {
            "owed": account(debts, names),
            "span": ledger.open_span(database),
            "changes": [
                {"game": game, **account(change, names), "is_deleted": not games.exists(game)}
                for game, change in changes.items()
            ],
            "evenings": [{"id": one.id, "settled": one.settled, **account(one.paid, names)} for one in past],
            "more": len(past) == ledger.EVENINGS_LISTED,
            "fewer_payments": _payments(in_fewer_payments(debts), names),
        }


def made_by_deleting(games: Games, game_id: int, pays_back: bool) -> dict[str, Any]:
    """Return the debts that would be new or larger without that game, as they would then stand."""
    with games.database.reading() as connection:
        now = {debt.line: debt for debt in ledger.owed(games.database)}
        more = ledger.difference(connection, game_id, [] if pays_back else games.settled_for(game_id))
        then = netted([*more, *(now[debt.line] for debt in more if debt.line in now)])
        grown = [debt for debt in then if debt.line not in now or not 0 < debt.amount / now[debt.line].amount < 1]
        return account(grown, people.everyone(games.database))
