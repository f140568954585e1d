"""Debts, settling, imports and spreadsheets, through their routes."""

import csv
import io
import json

import pytest

from scorekeeper.records import read_record

from ..running import FRENCH, run
from .books import WON, lines, owed, pay, result, settle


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


@pytest.mark.parametrize("query", ["", "?pay_back=true"])
def test_a_deleted_games_debt_does_not_come_back_with_its_evening(client, won, query):
    result(client, A=0, D=4)
    settle(client)
    client.delete(f"/api/games/1{query}")
    assert lines(client) == [("A", "B", 30)] * bool(query)
    assert [note["is_deleted"] for note in client.get("/api/ledger").json["changes"]] == [True] * bool(query)
    client.post("/api/evenings/1/reopen")
    assert (lines(client), client.get("/api/ledger").json["changes"]) == ([("D", "A", 40)], [])


def test_names_that_look_the_same_are_one_player(client):
    for name in ("O'Neil", "O’Neil\u200b"):
        client.post("/api/games", json=WON | {"players": ["A", name, "C"]})
    assert sorted(owed(client).values()) == [-60, 60]
    assert [player["games"] for player in client.get("/api/players").json["players"]] == [2, 2, 2]
    assert client.post("/api/games", json=FRENCH | {"players": ["A", "\u200b"]}).status_code == 400


@pytest.mark.parametrize("summary", ["{cut", "[]", '{"tokens": 1}'])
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


def test_only_those_who_played_together_pay_each_other(client):
    result(client, Ida=0, Jon=9, Kim=2)
    result(client, Liv=0, Max=5, Noa=7)
    assert lines(client) == [("Jon", "Ida", 90), ("Kim", "Ida", 20), ("Max", "Liv", 50), ("Noa", "Liv", 70)]
    assert sorted(map(tuple, client.get("/api/ledger").json["fewer_payments"])) == lines(client)


def test_fewer_payments_are_a_choice_and_the_evening_shows_those_that_were_made(client):
    result(client, A=0, B=3)
    result(client, B=0, C=3)
    assert (lines(client), client.get("/api/ledger").json["fewer_payments"]) == (
        [("B", "A", 30), ("C", "B", 30)],
        [["C", "A", 30]],
    )
    settle(client, fewer_payments=True)
    assert (lines(client), client.get("/api/ledger").json["evenings"][0]["payments"]) == ([], [["C", "A", 30]])


def test_a_part_payment_counts_once_and_can_be_taken_back(client, won):
    body, retry = {"from": "b", "to": "A", "cents": 12}, {"Idempotency-Key": "once"}
    assert [client.post("/api/payments", json=body, headers=retry).status_code for _ in range(2)] == [201, 201]
    assert (pay(client, "B", "A", 30, owed=30).status_code, lines(client)) == (409, [("B", "A", 18)])
    assert [client.delete("/api/payments/1").status_code for _ in range(2)] == [200, 409]
    assert (lines(client), client.get("/api/payments").json["payments"]) == ([("B", "A", 30)], [])


@pytest.mark.parametrize("wrong", [("B", "B", 5), ("B", "Nobody", 5), ("B", "A", 0), ("B", "A", -5), ("B", "A", 1.5)])
def test_a_payment_that_cannot_be_is_refused(client, won, wrong):
    assert (pay(client, *wrong).status_code // 100, lines(client)) == (4, [("B", "A", 30)])


def test_a_page_that_missed_a_payment_cannot_settle(client, won):
    shown = client.get("/api/ledger").json["span"]
    pay(client, "B", "A", 30)
    assert (settle(client, shown).status_code, lines(client)) == (409, [])


def test_the_note_of_a_change_goes_once_it_is_paid(client, won):
    settle(client)
    client.put("/api/games/1/stake", json={"stake": {"kind": "money", "amount": 25}})
    pay(client, "B", "A", 45)
    client.post("/api/games", json=WON)
    assert (lines(client), client.get("/api/ledger").json["changes"]) == ([("B", "A", 30)], [])


def test_deleting_one_game_of_an_even_evening_is_warned_of(client):
    result(client, A=0, B=3)
    assert client.get("/api/games/1/deleting").json["new_debts"]["payments"] == []
    result(client, A=3, B=0)
    assert client.get("/api/games/1/deleting").json["new_debts"]["payments"] == [["A", "B", 30]]


def test_the_loser_buys_a_round_beside_the_money(client):
    result(client, stake={"kind": "money", "amount": 10, "buys_round": True}, A=0, B=3, C=5)
    result(client, stake={"kind": "round"}, A=0, B=3, C=5)
    account = client.get("/api/ledger").json["owed"]
    assert (account["rounds"], dict(account["cents"])) == ([["C", 2]], {"A": -80, "B": 30, "C": 50})
    done = client.post("/api/payments/done", json={"name": "C", "what": "round", "count": 1, "owed": 2})
    assert done.json["rounds"] == [["C", 1]]


def test_a_chore_is_one_chore_however_it_is_spelt(client):
    for chore in ("The washing-up", "the  washing-up"):
        result(client, stake={"kind": "chore", "chore": chore}, A=0, B=3)
    assert client.get("/api/ledger").json["owed"]["chores"] == [["B", "The washing-up", 2]]


def test_a_second_table_leaves_the_current_game_where_it_is(client):
    client.post("/api/games", json=FRENCH)
    beside = client.post("/api/games", json=WON | {"beside": True}).json
    assert (result(client, D=2, E=2, F=5)["winners"], "warnings" in beside) == (["D", "E"], False)
    assert (client.get("/api/games/current").json["id"], owed(client)) == (
        1,
        {"A": -30, "B": 30, "D": -25, "E": -25, "F": 50},
    )


@pytest.mark.parametrize("keep", ["stored", "imported"])
def test_an_export_that_differs_adds_nothing_until_someone_chooses(client, won, keep):
    export = client.get("/api/games/1/record").json
    client.put("/api/games/1/moves/3", json={"move": "322", "choice": "keep"})
    corrected = owed(client)
    asked = client.post("/api/import", json=export)
    assert (asked.status_code, asked.json["choices"], owed(client)) == (409, ["stored", "imported"], corrected)
    assert client.post(f"/api/import?keep={keep}", json=export).json["id"] == 1
    assert (client.get("/api/games/current/record").json == export) is (keep == "imported")
    assert owed(client) == ({"A": -30, "B": 30} if keep == "imported" else corrected) and "B" not in corrected
    assert sum(player.get("wins", 0) for player in client.get("/api/players").json["players"]) == 1


def test_a_later_export_is_asked_about_and_a_game_finished_elsewhere_charges_nothing(client):
    dated = WON | {"started": "2026-01-02T20:00:00+00:00"}
    client.post("/api/import", json=dated | {"moves": WON["moves"][:3]})
    assert client.post("/api/import", json=dated).status_code == 409
    assert (client.post("/api/import?keep=imported", json=dated).json["is_history"], owed(client)) == (True, {})


def test_an_import_keeps_what_a_throw_replaced(client):
    corrections = [{"move": 2, "replaced": "stand"}, {"move": 3, "replaced": "654"}]
    client.post("/api/import", json=WON | {"corrections": corrections})
    assert client.get("/api/games/1/record").json["corrections"] == corrections
