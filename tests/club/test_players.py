"""Players as people, and the standings."""

from datetime import timedelta

import pytest

from scorekeeper.store.periods import now
from scorekeeper.table import Table

from .books import WON, lines, pay, rename, result, settle


def records(client):
    return {player["name"]: player for player in client.get("/api/players").json["players"]}


def ranked(client, period):
    players = client.get(f"/api/standings?period={period}").json["players"]
    return [(one["place"], one["name"], one["games"]) for one in players]


def test_names_that_differ_by_an_accent_stay_apart_until_they_are_merged(client):
    result(client, Gérard=0, Bo=2)
    result(client, Gerard=0, Bo=3)
    pay(client, "Bo", "Gerard", 5)
    settle(client)
    result(client, Gerard=4, Bo=0)
    export = client.get("/api/games/2/record").json
    assert set(records(client)) == {"Gérard", "Gerard", "Bo"}
    assert rename(client, "Gerard", "gérard").json["name"] == "Gérard"
    result(client, Gerard=1, Bo=0)
    assert client.post("/api/import", json=export).json["was_there"]
    assert (records(client)["Gérard"]["games"], lines(client)) == (4, [("Gérard", "Bo", 50)])
    assert client.get("/api/ledger").json["evenings"][0]["payments"] == [["Bo", "Gérard", 45]]
    for path in ("players", "ledger", "payments", "games", "standings", "games/2/record", "games/3/log"):
        assert "Gerard" not in client.get(f"/api/{path}").text


def test_two_who_sat_at_one_table_are_not_merged(client):
    result(client, A=0, B=2)
    refused = rename(client, "A", "B")
    assert (refused.status_code, "game 1" in refused.json["error"], lines(client)) == (400, True, [("B", "A", 20)])


@pytest.mark.parametrize("name", ["", "\u200b", "x" * 41, "a\nb", "\ud800"])
def test_a_name_that_no_game_would_take_is_refused(client, name):
    result(client, A=0, B=2)
    assert (rename(client, "A", name).status_code, rename(client, name, "C").status_code) == (400, 404)


def test_a_renamed_player_keeps_their_game_and_its_undo_and_frees_the_name(client, table):
    moves = [{"turn": "B"}, "654", "stand", "532", "643", {"join": "D", "after": "B"}, {"holds": {"B": 1}}]
    client.post("/api/games", json=WON | {"moves": moves, "house_rules": {"starter": "B"}, "sides": {"B": 90}})
    client.post("/api/games/1/undo")
    rename(client, "B", "Bo")
    rename(client, "D", "Dan")
    state = client.post("/api/games/1/redo").json
    assert (state["tokens"]["Bo"], state["players"], state["sides"]) == (1, ["A", "Bo", "Dan", "C"], {"Bo": 90})
    assert table.view(Table(table.database).current) == table.view(table.current)
    assert '"B"' not in client.get("/api/games/1/log").text
    assert result(client, B=0, A=1)["winners"] == ["B"]


def test_a_hidden_player_leaves_the_standings_and_keeps_their_debts(client):
    result(client, A=0, B=2)
    client.post("/api/players/hide", json={"name": "B", "is_hidden": True})
    assert (ranked(client, "all"), lines(client)) == ([(1, "A", 1)], [("B", "A", 20)])


def test_a_players_page_has_their_games_hands_and_debts_and_counts_a_danish_221(client):
    client.post("/api/games", json=WON)
    danish = {"rules": "danish", "house_rules": {"starter": "A", "pot": 1, "tokens_each": 0}}
    client.post("/api/games", json=WON | danish | {"moves": ["611", "221", "543"], "stake": None})
    page = client.get("/api/player?name=a").json
    assert (page["best_hands"], [game["id"] for game in page["latest"]]) == (
        [["421", 1], ["611", 1], ["654", 1]],
        [2, 1],
    )
    assert (page["owed"]["payments"], records(client)["B"]["nenettes"]) == ([["B", "A", 30]], 1)


def test_playing_more_earns_nothing_and_one_lucky_game_does_not_top_the_table(client):
    for game in range(12):
        result(client, Regular=game % 2, Other=1 - game % 2)
    for _ in range(3):
        result(client, Good=0, Poor=1)
    result(client, Lucky=0, Poor=1)
    assert ranked(client, "all") == [
        (1, "Good", 3),
        (2, "Lucky", 1),
        (3, "Other", 12),
        (3, "Regular", 12),
        (5, "Poor", 4),
    ]


def test_an_evening_goes_on_past_midnight_and_ends_with_a_long_pause(client):
    for started in ("2026-03-03T20:00", "2026-03-04T21:00", "2026-03-04T23:50", "2026-03-05T02:30"):
        result(client, started, A=0, B=1)
    assert ranked(client, "tonight") == [(1, "A", 3), (2, "B", 3)]
    assert client.get("/api/standings").json["period"]["ended"]
    result(client, A=1, B=0)
    assert ranked(client, "tonight") == [(1, "B", 1), (2, "A", 1)]


def test_a_season_counts_the_games_from_its_start_to_its_end(client):
    result(client, now(-timedelta(minutes=5)), A=0, B=1)
    assert [client.post("/api/season/start").status_code for _ in range(2)] == [200, 409]
    result(client, A=1, C=0)
    assert [client.post("/api/season/end").status_code for _ in range(2)] == [200, 409]
    result(client, A=1, D=0)
    client.post("/api/season/start")
    assert (ranked(client, "season-1"), ranked(client, "season")) == ([(1, "C", 1), (2, "A", 1)], [])


def test_an_export_from_before_a_latecomer_was_renamed_is_the_same_game(client):
    client.post("/api/games", json=WON | {"moves": [*WON["moves"][:4], {"join": "Dan", "for": "B"}, *WON["moves"][4:]]})
    export = client.get("/api/games/1/record").json
    rename(client, "Dan", "Daniel")
    assert client.post("/api/import", json=export).json["was_there"]
    client.post("/api/import?keep=imported", json=export | {"stake": {"kind": "money", "amount": 20}})
    assert lines(client) == [("Daniel", "A", 60)]
