"""Evenings as each storage format had them, beside what was then shown.

They have camera games, corrections that kept the play, undone moves and a settled debt. Format 4 also has a question
with a throw waiting behind it, and a stake that can still be undone.
Format 5 has every kind of event, and format 6 has results, a payment, a season, a merged name and a hidden one.
Never regenerate them.
"""

import json
import lzma
import sqlite3
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from scorekeeper.live import CameraLoop
from scorekeeper.server import create_app
from scorekeeper.server.keys import Keys
from scorekeeper.server.network import Ports
from scorekeeper.store import Database
from scorekeeper.table import Table

HERE = Path(__file__).parent


def sample(name):
    return lzma.decompress((HERE / f"{name}.xz").read_bytes()).decode()


@pytest.fixture
def opened(tmp_path):
    """Store a sample, do any harm to it, and start on it as `serve` does."""
    with ExitStack() as stack:

        def start(format, harm="", after_upgrading=False):
            with closing(sqlite3.connect(tmp_path / "scorekeeper.db")) as connection:
                connection.executescript(sample(f"evening-{format}.sql"))
                if after_upgrading:
                    Database(tmp_path).close()
                connection.executescript(harm)
            table = Table(stack.enter_context(closing(Database(tmp_path))))
            app = create_app(table, CameraLoop(table, "none"), Keys(table.database), Ports("localhost", 80))
            return app.test_client()

        yield start


@pytest.mark.parametrize("format", [1, 4, 5])
def test_an_old_evening_opens_the_same_and_is_undone_and_redone_the_same(opened, monkeypatch, format):
    monkeypatch.setattr("scorekeeper.game.dealing.follow", None)  # Nothing may be inferred again.
    client, was = opened(format), json.loads(sample(f"evening-{format}.json"))
    asked = client.get("/api/games/current").json["question"]
    assert (asked and {key: asked[key] for key in was["question"]}) == was["question"]
    for game, step, then in was["steps"]:
        state = (client.post(f"/api/games/{game}/{step}") if step else client.get(f"/api/games/{game}")).json
        record = client.get(f"/api/games/{game}/record").json
        assert (state["tokens"], state["to_play"]) == (then["tokens"], then["to_play"])
        assert {key: record[key] for key in then["record"]} == then["record"]
        assert format == 1 or record == then["record"]
        # Format 1 took no account of a change to a game that was settled, which is now owed as the difference.
        if format > 1 or (game, step) == (1, None):
            assert dict(client.get("/api/ledger").json["owed"]["cents"]) == dict(then["owed"])


@pytest.mark.parametrize(
    ("format", "settled", "payment"), [(1, None, ["C", "A", 175]), (4, "2026-12-29T20:52:24+00:00", ["B", "C", 150])]
)
def test_a_past_evening_shows_what_was_then_paid(opened, format, settled, payment):
    (evening,) = opened(format).get("/api/ledger").json["evenings"]
    payer, payee, cents = payment
    assert (evening["settled"], evening["payments"]) == (settled, [payment])
    assert evening["cents"] == [[payer, cents], [payee, -cents]]


def test_the_books_of_format_6_open_the_same(opened):
    client = opened(6)
    for path, then in json.loads(sample("evening-6.json")).items():
        now = client.get(f"/api/{path}").json
        assert {key: now[key] for key in then} == then
    assert client.get("/api/player?name=Gerard").json["name"] == "Gérard"


def test_an_old_question_can_be_answered_and_the_answer_undone(opened):
    client = opened(4)
    before = client.get("/api/games/current").json
    asked = before["question"]
    assert client.get(f"/api/pictures/{asked['picture']}").data.startswith(b"\xff\xd8")
    after = client.post("/api/question", json={"id": asked["id"], "move": asked["dice"]}).json
    assert after["last_throw"]["index"] >= before["last_throw"]["index"] + 2
    assert client.post("/api/games/current/undo").json["question"] == asked


def stored(folder, text):
    """Tell whether that text is still somewhere in the database."""
    with closing(sqlite3.connect(folder / "scorekeeper.db")) as connection:
        return any(text in line for line in connection.iterdump())


@pytest.mark.parametrize(
    ("harm", "after_upgrading"),
    [
        (
            """UPDATE changes SET entries = '[{"move": "rubbish", "via": "hand"}]' WHERE game = 3 AND number = 0""",
            False,
        ),
        ("UPDATE changes SET entries = '[rubbish' WHERE game = 3 AND number = 2", False),
        ("UPDATE changes SET start = 'rubbish' WHERE game = 3 AND number = 2", False),
        ("UPDATE games SET setup = 'rubbish' WHERE id = 3", False),
        ("UPDATE events SET kind = 'rubbish' WHERE game = 3 AND number = 2", True),
        ("""UPDATE events SET ruling = '{"start": "rubbish"}' WHERE game = 3 AND number = 2""", True),
    ],
)
def test_a_damaged_current_game_is_named_and_left_alone_and_the_others_open(opened, tmp_path, harm, after_upgrading):
    client = opened(4, harm, after_upgrading)
    assert "Game 3 in" in client.get("/api/health").json["damage"][0] and stored(tmp_path, "rubbish")
    assert [client.get(f"/api/games/{game}").status_code for game in (1, 2, 3, "current")] == [200, 200, 507, 404]
    assert [game["is_damaged"] for game in client.get("/api/games").json["games"]] == [True, None, None]
    assert client.post("/api/games", json={"rules": "french", "players": ["A", "B"]}).status_code == 201


@pytest.mark.parametrize("facts", ["rubbish", '["rubbish"]', '{"id": "rubbish", "dice": 3}'])
def test_a_damaged_waiting_throw_is_set_aside_and_the_one_before_it_is_still_asked_about(opened, tmp_path, facts):
    client = opened(4, f"UPDATE waiting SET facts = '{facts}' WHERE place = 1")
    assert "waiting throw of game 3" in client.get("/api/health").json["damage"][0] and stored(tmp_path, "rubbish")
    assert client.get("/api/games/current").json["question"]["waiting"] == 0


@pytest.mark.parametrize("name", ["camera", "access", "current_game", "other_zone", "guided", "stream"])
@pytest.mark.parametrize("value", ["{rubbish", '["rubbish"]', '{"zone": "rubbish", "key": ""}'])
def test_a_setting_of_the_wrong_shape_is_set_aside_and_named(opened, tmp_path, name, value):
    client = opened(1, f"REPLACE INTO settings VALUES ('{name}', '{value}')")
    assert [client.get(path).status_code for path in ("/", "/api/camera", "/api/games/1")] == [200] * 3
    assert f"settings: {name}" in client.get("/api/health").json["damage"][0] and stored(tmp_path, "rubbish")


@pytest.mark.parametrize("format", [1, 4, 5])
def test_every_old_game_is_counted_in_the_players_records(opened, format):
    client = opened(format)
    winners = Counter(name for game in client.get("/api/games").json["games"] for name in game["winners"])
    wins = Counter({one["name"]: one["wins"] for one in client.get("/api/standings?period=all").json["players"]})
    assert winners and wins == winners


def test_a_damaged_past_game_is_named_once_it_is_opened(opened):
    client = opened(4, "UPDATE changes SET entries = '[5]' WHERE game = 1")
    assert [client.get("/api/games/1").status_code for _ in range(2)] == [507, 507]
    assert ["Game 1 in" in text for text in client.get("/api/health").json["damage"]] == [True]
