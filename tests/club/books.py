"""Short ways to play games for money, and to read what is owed."""

from scorekeeper.store import ledger, people
from scorekeeper.store.debt import balances

MONEY = {"stake": {"kind": "money", "amount": 10}}
THREE = {"rules": "french", "players": list("ABC"), "house_rules": {"starter": "A", "pot": 3}}
# B takes the pot, and A then has the best hand with no tokens.
WON = THREE | MONEY | {"moves": "421 stand 532 643 532 stand 643 654".split()}


def booked(database, evening=ledger.OPEN):
    """Each player's balance as what, name and amount, the largest first."""
    names, sums = people.everyone(database), balances(ledger.owed(database, evening))
    return sorted(((what, names[player].name, amount) for what, player, _, amount in sums), key=lambda one: -one[2])


def result(client, started=None, stake=MONEY["stake"], **tokens):
    answer = client.post("/api/results", json={"rules": "french", "tokens": tokens, "stake": stake, "started": started})
    assert answer.status_code == 201, answer.json
    return answer.json


def owed(client):
    return dict(client.get("/api/ledger").json["owed"]["cents"])


def lines(client):
    return sorted(map(tuple, client.get("/api/ledger").json["owed"]["payments"]))


def pay(client, payer, payee, cents, **more):
    return client.post("/api/payments", json={"from": payer, "to": payee, "cents": cents, **more})


def rename(client, old, new):
    return client.post("/api/players/rename", json={"from": old, "to": new})


def settle(client, span=None, **more):
    span = client.get("/api/ledger").json["span"] if span is None else span
    return client.post("/api/evening/settle", json={"shown": span, **more})
