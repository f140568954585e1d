"""Who owes what, paying and settling up, and past evenings."""

from typing import Annotated, Any

from flask import Blueprint, request
from pydantic import Field

from ..club import debts, players
from ..errors import N_, ScorekeeperError
from ..records import Fields
from ..store import ledger
from ..store.debt import CHORE, MONEY, ROUND, SIPS, Debt
from ..store.periods import now
from ..table.table import CURRENCY, Currency
from .context import fields, page_before, request_key, table

routes = Blueprint("debts", __name__, url_prefix="/api")

LARGEST_AMOUNT = 10**12


class Settling(Fields):
    shown: list[Annotated[int, Field(ge=0)]] | None = Field(None, min_length=2, max_length=2)
    fewer_payments: bool = False


class Payment(Fields):
    payer: str = Field(alias="from")
    to: str
    cents: int = Field(ge=1, le=LARGEST_AMOUNT)
    owed: int | None = None
    """What the page showed."""


class Done(Fields):
    """Sips that were drunk, a round that was bought or a chore that was done."""

    name: str
    what: str = Field(pattern=f"^({SIPS}|{ROUND}|{CHORE}.{{0,60}})$")
    count: int = Field(ge=-LARGEST_AMOUNT, le=LARGEST_AMOUNT)
    owed: int = Field(ge=-LARGEST_AMOUNT, le=LARGEST_AMOUNT)


class Money(Fields):
    currency: Currency


def _announced() -> dict[str, Any]:
    table().announce()
    return debts.owed(table().games)


@routes.get("/ledger")
def whole_ledger() -> dict[str, Any]:
    return debts.whole_ledger(table().games, page_before()) | {"currency": table().currency}


@routes.get("/payments")
def payments() -> dict[str, Any]:
    return debts.payments(table().games, page_before())


@routes.post("/payments")
def pay() -> tuple[dict[str, Any], int]:
    payment, database = fields(Payment), table().database
    with database.writing():
        payer, payee = (players.named(database, name) for name in (payment.payer, payment.to))
        if payer == payee:
            raise ScorekeeperError(N_("A payment goes from one player to another."))
        ledger.pay(database, Debt(MONEY, payer, payee, payment.cents), now(), request_key(), payment.owed)
    return _announced(), 201


@routes.post("/payments/done")
def mark_as_done() -> tuple[dict[str, Any], int]:
    done, database = fields(Done), table().database
    if not done.owed or not 0 < done.count / done.owed <= 1:
        raise ScorekeeperError(N_("The field %(field)s cannot be %(given)s."), field="count", given=done.count)
    with database.writing():
        debt = Debt(done.what, players.named(database, done.name), "", done.count)
        ledger.pay(database, debt, now(), request_key(), done.owed)
    return _announced(), 201


@routes.delete("/payments/<int:number>")
def take_back(number: int) -> dict[str, Any]:
    ledger.take_back(table().database, number)
    return _announced()


@routes.post("/evening/settle")
def settle() -> dict[str, Any]:
    settling = fields(Settling) if request.is_json else Settling.read({})
    ledger.settle(table().database, now(), settling.shown, settling.fewer_payments)
    return _announced()


@routes.post("/evenings/<int:number>/reopen")
def reopen(number: int) -> dict[str, Any]:
    ledger.reopen(table().database, number)
    return _announced()


@routes.put("/currency")
def choose_currency() -> dict[str, Any]:
    table().database.remember(CURRENCY, fields(Money).currency)
    table().announce()
    return {"currency": table().currency}
