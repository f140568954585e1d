"""Who owes what, settling up, and past evenings."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Annotated, Any

from flask import Blueprint, request
from pydantic import Field

from ..records import Fields
from ..rules.names import person
from ..rules.stakes import settle_up
from ..store import ledger
from ..store.games import now
from ..store.ledger import Debt
from .context import fields, page_before, table

routes = Blueprint("evenings", __name__, url_prefix="/api")


class Settling(Fields):
    shown: list[Annotated[int, Field(ge=0)]] | None = Field(None, min_length=2, max_length=2)


def account(debts: Iterable[Debt]) -> dict[str, Any]:
    """Names that look the same are one player."""
    owed, called = defaultdict[str, Counter[str]](Counter), dict[str, str]()
    for what, name, amount in debts:
        owed[what][called.setdefault(person(name), name)] += amount
    lines = {what: [(name, amount) for name, amount in sums.most_common() if amount] for what, sums in owed.items()}
    chores = {what.removeprefix("chore:"): sums for what, sums in lines.items() if what.startswith("chore:")}
    return {
        "sips": lines.get("sips", []),
        "cents": lines.get("money", []),
        "payments": settle_up(owed["money"]),
        "chores": [[name, chore, count] for chore, sums in chores.items() for name, count in sums],
    }


def _owed() -> dict[str, Any]:
    return account(ledger.owed(table().database))


@routes.get("/ledger")
def whole_ledger() -> dict[str, Any]:
    database, before = table().database, page_before()
    with database.reading():
        owed, span = ledger.owed(database), ledger.open_span(database)
        changes = ledger.changes_to_settled_games(database)
        past = ledger.evenings(database, before)
    return {
        "owed": account(owed),
        "span": span,
        "changes": [{"game": game, **account(debts)} for game, debts in changes],
        "evenings": [{"id": one.id, "settled": one.settled, **account(one.paid)} for one in past],
        "more": len(past) == ledger.EVENINGS_LISTED,
    }


@routes.post("/evening/settle")
def settle() -> dict[str, Any]:
    shown = fields(Settling).shown if request.is_json else None
    ledger.settle(table().database, now(), shown)
    table().announce()
    return _owed()


@routes.post("/evenings/<int:number>/reopen")
def reopen(number: int) -> dict[str, Any]:
    ledger.reopen(table().database, number)
    table().announce()
    return _owed()
