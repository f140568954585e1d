"""Whatever a café does, the books are what its games and payments say."""

from collections import Counter
from random import Random

import pytest

from scorekeeper.records import read_record

from ..rules.games import any_move
from .books import MONEY, lines, owed, pay, rename, result, settle

STEPS = 70
GROUPS = (["Anne", "Bo", "Gérard", "Dan"], ["Anne", "Bob", "Gerard", "Eva"], ["Ida", "Jon", "Kim"])


def cents_by_its_record(written):
    """Worked out here from the tokens at the win, and not by the ledger's code."""
    record = read_record(written)
    moves, states = written["moves"], record.game.states
    end = moves.index("play on") if "play on" in moves else len(moves)
    if not (record.stake and (state := states[end]).winners):
        return Counter()
    cents = Counter({name: count for name, count in state.tokens.items() if name not in state.winners})
    for move, before in zip(moves[:end], states, strict=False):
        if isinstance(move, dict) and move.get("pays"):
            cents[move["leave"]] += before.tokens[move["leave"]]
    cents = Counter({name: count * record.stake.amount for name, count in cents.items()})
    share, odd = divmod(cents.total(), len(state.winners))
    cents.subtract({name: share + (place < odd) for place, name in enumerate(state.winners)})
    return cents


class Cafe:
    def __init__(self, client, table, random):
        self.client, self.table, self.random = client, table, random
        self.games, self.exports, self.shown, self.done = [], [], None, set()
        self.paid = {}
        """What each evening and each payment took off people's balances."""

    def play(self, game=None):
        random = self.random
        if not game or random.random() < 0.3:
            house = {"pot": 3, "empty_handed": random.choice(["wins", "plays"])}
            record = {"rules": "french", "players": random.sample(random.choice(GROUPS), 3), "house_rules": house}
            self.games.append(game := self.client.post("/api/games", json=record | MONEY).json["id"])
        for _ in range(random.randrange(25)):
            state = self.table.game(game).state
            move = "play on" if state.phase == "over" else any_move(state, random)
            self.client.post(f"/api/games/{game}/moves", json={"move": move})

    def enter_a_result(self, _):
        tokens = {name: self.random.randrange(4) for name in self.random.choice(GROUPS)}
        self.games.append(result(self.client, **tokens)["id"])

    def change(self, game):
        random, path = self.random, f"/api/games/{game}"
        dice, index = "".join(random.choices("123456", k=3)), random.randrange(12)
        one, other = random.sample(self.table.game(game).state.setup.players, 2)
        method, tail, body = random.choice(
            [
                ("PUT", f"/moves/{index}", {"move": dice, "choice": random.choice(["keep", "rewind"])}),
                ("POST", "/mend", {"not_a_throw": index}),
                ("POST", random.choice(["/undo", "/redo"]), {}),
                ("POST", "/moves", {"move": {"join": random.choice(["Zoë", other]), "after": one, "waits": True}}),
                ("POST", "/moves", {"move": {"join": "Zoe", "for": one}}),
                ("POST", "/moves", {"move": {"leave": one, "pays": random.random() < 0.7}}),
                ("POST", "/moves", {"move": {"tokens": 1, "from": one, "to": other}}),
                ("PUT", "/stake", {"stake": random.choice([None, {"kind": "money", "amount": random.randint(1, 99)}])}),
            ]
        )
        assert self.client.open(path + tail, method=method, json=body).status_code < 500

    def delete(self, game):
        self.games.remove(game)
        self.client.delete(f"/api/games/{game}?pay_back=true")

    def export(self, game):
        self.exports.append(self.client.get(f"/api/games/{game}/record").json)

    def bring_in(self, _):
        if self.exports:
            keep = self.random.choice(["", "imported", "stored"])
            answer = self.client.post(f"/api/import?keep={keep}", json=self.random.choice(self.exports))
            self.games += [answer.json["id"]] * (answer.status_code == 201)
            self.done.add(f"import {answer.status_code}")

    def two_players(self):
        return self.random.sample([one["name"] for one in self.client.get("/api/players").json["players"]], 2)

    def merge(self, _):
        old, new = self.two_players()
        if (answer := rename(self.client, old, self.random.choice([new, new, f"{old}e"]))).status_code == 200:
            for cents in self.paid.values():
                cents[answer.json["name"]] += cents.pop(old, 0)
            self.shown = None
            self.done.add("merge" if answer.json["name"] == new else "rename")

    def pay(self, _):
        (payer, payee), cents = self.two_players(), self.random.randint(1, 60)
        assert pay(self.client, payer, payee, cents).status_code == 201
        number = self.client.get("/api/payments").json["payments"][0]["id"]
        self.paid[f"payments/{number}"] = Counter({payer: cents, payee: -cents})

    def look(self, _):
        self.shown = self.client.get("/api/ledger").json

    def settle(self, _):
        """People pay what a page showed, however old that is."""
        is_shortened = self.random.random() < 0.5
        if self.shown and settle(self.client, self.shown["span"], fewer_payments=is_shortened).status_code == 200:
            evening = self.client.get("/api/ledger").json["evenings"][0]["id"]
            self.paid[f"evenings/{evening}/reopen"] = Counter(dict(self.shown["owed"]["cents"]))
            self.done.add("settle")
        self.shown = None

    def take_back(self, _):
        if self.paid:
            del self.paid[path := self.random.choice(list(self.paid))]
            # A payment between two names that have since been merged is gone.
            self.client.open(f"/api/{path}", method="POST" if "reopen" in path else "DELETE")

    def check(self):
        balances, by_lines, wins = Counter(owed(self.client)), Counter(), Counter()
        for payer, payee, cents in lines(self.client):
            by_lines.update({payer: cents, payee: -cents})
        assert balances.total() == 0 and balances == by_lines
        for paid in self.paid.values():
            balances.update(paid)
        for game in map(self.table.game, self.games):
            wins.update(game.state.winners)
            if not game.is_history:
                balances.subtract(cents_by_its_record(self.table.record(game)))
        assert not any(balances.values())
        for period in ("all", "tonight"):
            players = self.client.get(f"/api/standings?period={period}").json["players"]
            assert Counter({one["name"]: one["wins"] for one in players}) == wins


@pytest.mark.parametrize("seed", range(6))
def test_the_balances_sum_to_zero_and_are_what_the_games_and_payments_say(client, table, seed):
    with table.database.reading() as connection:
        connection.execute("PRAGMA synchronous=OFF")
    cafe = Cafe(client, table, random := Random(seed))
    acts = [cafe.play, cafe.change] * 3 + [cafe.look, cafe.settle, cafe.merge, cafe.bring_in] * 2
    acts += [cafe.delete, cafe.export, cafe.enter_a_result, cafe.pay, cafe.take_back]
    for _ in range(STEPS):
        random.choice(acts)(random.choice(cafe.games)) if cafe.games else cafe.play()
        cafe.check()
    assert cafe.done & {"merge", "rename"} and cafe.done - {"merge", "rename"}
