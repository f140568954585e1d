"""Debts, settling, imports and spreadsheets, through their routes."""

import csv
import io
import json
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from scorekeeper.live import CameraLoop
from scorekeeper.records import read_record
from scorekeeper.server import create_app
from scorekeeper.server.keys import Keys
from scorekeeper.server.network import Ports
from scorekeeper.store import Database
from scorekeeper.table import Table

from ..rules.games import any_move
from ..running import FRENCH, run

MONEY = {"stake": {"kind": "money", "amount": 10}}
THREE = {"rules": "french", "players": list("ABC"), "house_rules": {"starter": "A", "pot": 3}}
# B takes the pot, and A then has the best hand with no tokens.
WON = THREE | MONEY | {"moves": "421 stand 532 643 532 stand 643 654".split()}


def owed(client):
    return dict(client.get("/api/ledger").json["owed"]["cents"])


def settle(client, span=None):
    span = client.get("/api/ledger").json["span"] if span is None else span
    return client.post("/api/evening/settle", json={"shown": span})


@pytest.fixture
def won(client):
    assert client.post("/api/games", json=WON).json["winners"] == ["A"]


def test_a_debt_and_a_win_stay_through_playing_on(client, won):
    for move in ("play on", "421", "stand", "532"):
        state = client.post("/api/games/1/moves", json={"move": move}).json
        assert owed(client) == {"B": 30, "A": -30}
        assert {player["name"] for player in client.get("/api/players").json["players"] if player.get("wins")} == {"A"}
    assert state["phase"] == "over"


def test_a_change_to_a_settled_game_shows_the_difference(client, won):
    settle(client)
    client.put("/api/games/1/stake", json={"stake": {"kind": "money", "amount": 25}})
    ledger = client.get("/api/ledger").json
    assert ledger["owed"]["payments"] == ledger["changes"][0]["payments"] == [["B", "A", 45]]
    assert ledger["evenings"][0]["payments"] == [["B", "A", 30]]


def test_settling_clears_only_what_the_page_showed_once_and_can_be_undone(client, won):
    shown = client.get("/api/ledger").json["span"]
    client.post("/api/games", json=WON)
    assert [settle(client, shown).status_code for _ in range(2)] == [200, 409]
    assert owed(client)["B"] == 30
    assert [client.post("/api/evenings/1/reopen").status_code for _ in range(2)] == [200, 409]
    assert (owed(client)["B"], client.get("/api/ledger").json["evenings"]) == (60, [])


def test_tokens_moved_in_a_finished_game_change_its_debts(client, won):
    state = client.post("/api/games/1/moves", json={"move": {"tokens": 1, "from": "B", "to": "C"}}).json
    assert (state["winners"], state["ending"]["owed"]) == (["A"], [["B", 20], ["C", 10]])


def test_sips_for_each_round_are_drunk_at_once_and_not_owed(client):
    stake = {"kind": "sips", "amount": 2, "each_round": True}
    state = client.post("/api/games", json=WON | {"stake": stake, "moves": WON["moves"][:4]}).json
    assert state["last_round"]["sips"] == [["B", 6]]
    client.post("/api/games", json=WON | {"stake": stake})
    assert not any(client.get("/api/ledger").json["owed"].values())


@pytest.mark.parametrize("date", [{}, {"started": "2020-02-03T20:00:00+00:00"}], ids=["undated", "dated"])
def test_an_import_keeps_its_date_charges_nothing_and_is_noticed_the_second_time(client, date):
    client.post("/api/games", json=FRENCH)
    first, second = (client.post("/api/import", json=WON | date) for _ in range(2))
    assert (first.status_code, second.json["was_there"], second.json["id"]) == (201, True, first.json["id"])
    games = client.get("/api/games").json["games"]
    assert (owed(client), [game["id"] for game in games]) == ({}, [1, 2] if date else [2, 1])
    assert not date or games[1]["started"] == date["started"]


def test_a_games_own_export_is_noticed(client, won):
    assert client.post("/api/import", json=client.get("/api/games/1/record").json).json["was_there"]


def test_an_export_from_the_middle_of_a_game_is_noticed(client, won):
    record = client.get("/api/games/1/record").json
    assert client.post("/api/import", json=record | {"moves": record["moves"][:-1]}).json["was_there"]


def test_undo_takes_back_a_corrected_stake_and_only_then_a_throw(client, won):
    client.put("/api/games/1/stake", json={"stake": {"kind": "money", "amount": 500}})
    assert (client.post("/api/games/1/undo").json["winners"], owed(client)["B"]) == (["A"], 30)
    assert (client.post("/api/games/1/undo").json["winners"], owed(client)) == ([], {})


def test_an_evening_that_was_not_paid_is_owed_again_though_its_game_is_gone(client, won):
    settle(client)
    client.delete("/api/games/1")
    assert owed(client) == {}
    client.post("/api/evenings/1/reopen")
    assert owed(client)["B"] == 30


def test_names_that_look_the_same_are_one_player(client):
    for name in ("O'Neil", "O’Neil\u200b"):
        client.post("/api/games", json=WON | {"players": ["A", name, "C"]})
    assert sorted(owed(client).values()) == [-60, 60]
    assert [player["games"] for player in client.get("/api/players").json["players"]] == [2, 2, 2]
    assert client.post("/api/games", json=FRENCH | {"players": ["A", "\u200b"]}).status_code == 400


@pytest.mark.parametrize("summary", ["{cut", "[]", '{"tallies": 1}'])
def test_a_damaged_summary_is_worked_out_again(client, table, won, summary):
    with table.database.writing() as connection:
        connection.execute("UPDATE games SET summary = ?", (summary,))
    assert client.get("/api/games").json["games"][0]["winners"] == ["A"]
    assert [client.get("/api/fairness").status_code, client.delete("/api/games/1").status_code] == [200, 200]
    assert owed(client) == {}


@pytest.mark.parametrize("name", ["a;=1+1;", 'a,"+1', "a; @x", "-1"])
def test_no_cell_starts_a_formula_under_either_separator(client, name):
    moves = ["6", "3", {"tokens": 1, "from": None, "to": name}]
    client.post("/api/games", json=FRENCH | {"players": [name, "Bo"], "moves": moves})
    for language in ("en", "fr"):
        text = client.get("/api/games/1/spreadsheet", headers={"Accept-Language": language}).data.decode("utf-8-sig")
        cells = [cell for sign in ",;" for row in csv.reader(io.StringIO(text), delimiter=sign) for cell in row]
        assert not [cell for cell in cells if cell.strip(' "').startswith(tuple("=+-@"))]


def test_the_spreadsheet_is_in_the_readers_language(client, won):
    french = client.get("/api/games/1/spreadsheet", headers={"Accept-Language": "fr"}).data.decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(french), delimiter=";"))
    assert (rows[0][:2], rows[2][3]) == (["Coup", "Manche"], "garde")


def test_keys_are_read_in_any_spelling_and_unknown_ones_are_named(cases, client):
    camel, misspelt = (cases / "records" / f"{name}.json" for name in ("camel-case", "misspelt-moves"))
    state = client.post("/api/games", data=camel.read_bytes()).json
    assert (state["pot"], state["to_play"], "warnings" in state) == (11, "B", False)
    assert "'move'" in client.post("/api/games", data=misspelt.read_bytes()).json["warnings"][0]
    done = run("replay", misspelt, "--json")
    assert (done.returncode, "'move'" in done.stderr, json.loads(done.stdout)["pot"]) == (0, True, 21)
    assert read_record(FRENCH | {"House Rules": {"tokens-each": 2}}).game.state.held == (2, 2)


def test_french_names_a_field_in_french(client):
    refused = client.post("/api/games", json=FRENCH | {"stake": {"kind": "x"}}, headers={"Accept-Language": "fr"})
    assert "le type d’enjeu" in refused.json["error"]


def cents_by_its_record(client, game):
    """Worked out here from the tokens at the win, and not by the ledger's code."""
    record = read_record(client.get(f"/api/games/{game}/record").json)
    states = record.game.states
    end = record.game.moves.index("play on") if "play on" in record.game.moves else -1
    if not (record.stake and (state := states[end]).winners):
        return Counter()
    cents = Counter({name: count * record.stake.amount for name, count in state.tokens.items()})
    cents.subtract({name: cents[name] for name in state.winners})
    share, odd = divmod(cents.total(), len(state.winners))
    cents.subtract({name: share + (place < odd) for place, name in enumerate(state.winners)})
    return cents


class Evening:
    def __init__(self, client, table, random):
        self.client, self.table, self.random = client, table, random
        self.games, self.paid, self.shown = [], {}, None

    def play(self):
        if not self.games or self.random.random() < 0.15:
            house = {"starter": "A", "pot": 3, "empty_handed": self.random.choice(["wins", "plays"])}
            self.games.append(self.client.post("/api/games", json=THREE | MONEY | {"house_rules": house}).json["id"])
        game = self.random.choice(self.games)
        for _ in range(self.random.randrange(25)):
            state = self.table.game(game).state
            move = "play on" if state.phase == "over" else any_move(state, self.random)
            self.client.post(f"/api/games/{game}/moves", json={"move": move})

    def change(self, game):
        random, path = self.random, f"/api/games/{game}"
        dice, index = "".join(random.choices("123456", k=3)), random.randrange(12)
        method, tail, body = random.choice(
            [
                ("PUT", f"/moves/{index}", {"move": dice, "choice": random.choice(["keep", "rewind"])}),
                ("POST", "/mend", {"not_a_throw": index}),
                ("POST", random.choice(["/undo", "/redo"]), {}),
                ("POST", "/moves", {"move": {"join": "D", "after": "A"}}),
                ("POST", "/moves", {"move": {"tokens": 1, "from": "B", "to": "C"}}),
                ("PUT", "/stake", {"stake": random.choice([None, {"kind": "money", "amount": random.randint(1, 99)}])}),
            ]
        )
        assert self.client.open(path + tail, method=method, json=body).status_code < 500

    def delete(self, game):
        self.games.remove(game)
        self.client.delete(f"/api/games/{game}?pay_back=true")

    def bring_in(self, game):
        record = self.client.get(f"/api/games/{game}/record").json
        self.client.post("/api/import", json=record | {"started": f"{self.random.randint(2001, 2003)}-01-01"})

    def look(self, _):
        self.shown = self.client.get("/api/ledger").json

    def settle(self, _):
        """People pay what a page showed, however old that is."""
        if self.shown and settle(self.client, self.shown["span"]).status_code == 200:
            self.paid[self.client.get("/api/ledger").json["evenings"][0]["id"]] = dict(self.shown["owed"]["cents"])
        self.shown = None

    def reopen(self, _):
        if self.paid:
            evening = self.random.choice(list(self.paid))
            self.client.post(f"/api/evenings/{evening}/reopen")
            del self.paid[evening]


@settings(max_examples=12)
@given(some.integers(0, 10_000))
def test_what_was_paid_plus_what_is_owed_is_always_what_the_games_say(seed):
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        with database.reading() as connection:
            connection.execute("PRAGMA synchronous=OFF")
        table, random = Table(database), Random(seed)
        client = create_app(table, CameraLoop(table, "none"), Keys(database), Ports("localhost", 80)).test_client()
        evening = Evening(client, table, random)
        acts = (
            [evening.change] * 4
            + [evening.look, evening.settle] * 3
            + [evening.delete, evening.bring_in, evening.reopen]
        )
        for _ in range(60):
            if not evening.games or random.random() < 0.25:
                evening.play()
            else:
                random.choice(acts)(random.choice(evening.games))
            balance = Counter(owed(client))
            for paid in evening.paid.values():
                balance.update(paid)
            for game in evening.games:
                balance.subtract(cents_by_its_record(client, game))
            assert not any(balance.values())
