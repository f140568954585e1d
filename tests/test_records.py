import json
import time
from contextlib import suppress
from random import Random

import pytest

from scorekeeper.errors import ScorekeeperError
from scorekeeper.records import MAX_BYTES, MAX_DEPTH, read_json, read_record

from .running import EXAMPLE, FRENCH

TEXT = json.dumps(EXAMPLE, indent=1)


def state_of(data):
    return read_record(read_json(data)).game.state.as_json()


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.upper().encode(),
        json.dumps(EXAMPLE | {"moves": [6, 3, 256, 124.0, " Stand ", 544, [4, 5, 6]]}).encode(),
        json.dumps(EXAMPLE | {"moves": ["6", "3", "6-5-2", "4-2-1", "stand", "5 4 4", "6, 5, 4"]}).encode(),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(data):
    assert state_of(data) == {"phase": "first", "pot": 11, "tokens": {"A": 0, "B": 10}, "to_play": "B", "winners": []}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players": ["A"]}, "2 to 10 players, not 1"),
        ({"players": list("ABCDEFGHIJK")}, "2 to 10 players, not 11"),
        ({"rules": "danish"}, "3 to 10 players, not 2"),
        ({"players": ["Ann", "ANN"]}, "both called"),
        ({"players": ["A", "x" * 41]}, "1 to 40 characters"),
        ({"players": ["A", "B\nforged log line"]}, "on one line"),
        ({"players": ["A", 7]}, "players.1"),
        ({"format": 2}, "format 1, not 2"),
        ({"rules": "swiss"}, "french or danish"),
        ({"moves": ["6", "7"]}, "Move 1 .* is not a move"),
        ({"moves": [-6]}, "is not a move"),
        ({"moves": [True]}, "is not a move"),
        ({"moves": ["6"] * 10_001}, "at most 10000 moves"),
        ({"stake": {"kind": "money", "amount": 0.5}}, "stake.amount"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(change, cause):
    with pytest.raises(ScorekeeperError, match=cause):
        state_of(json.dumps(EXAMPLE | change).encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[" * 100_000, "nested"),
        (b" " * (MAX_BYTES + 1), "larger"),
        (b"\xff\xd8\xff", "not text"),
        (b"9" * 9000, "not JSON"),
    ],
    ids=["deep", "large", "binary", "long number"],
)
def test_input_past_a_limit_is_refused(data, cause):
    with pytest.raises(ScorekeeperError, match=cause):
        read_json(data)


@pytest.mark.parametrize(("opening", "closing"), [(b"[", b"]"), (b'{"[": ', b"}")])
def test_json_may_be_nested_to_the_limit_and_no_deeper(opening, closing):
    assert read_json(opening * MAX_DEPTH + b"1" + closing * MAX_DEPTH)
    with pytest.raises(ScorekeeperError, match="nested more than 8 deep"):
        read_json(opening * MAX_DEPTH + b"[]" + closing * MAX_DEPTH)


@pytest.fixture
def in_paris(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change a program's time zone")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("2026-03-04T20:15", "2026-03-04T19:15:00+00:00"),
        ("2026-07-04 20:15:00", "2026-07-04T18:15:00+00:00"),
        ("2026-03-04", "2026-03-03T23:00:00+00:00"),
        ("2026-03-04t20:15z ", "2026-03-04T20:15:00+00:00"),
        ("2026-03-04T20:15-05:00", "2026-03-05T01:15:00+00:00"),
        (None, None),
    ],
)
def test_a_start_is_local_time_unless_it_has_a_zone(in_paris, given, kept):
    record = read_record(FRENCH | {"started": given})
    assert (record.started, record.warnings) == (kept, ())


@pytest.mark.parametrize("given", ["last night", "04/03/2026", "0001-01-01T00:00+01:00", "", 7, []])
def test_a_start_that_cannot_be_read_gets_a_warning(given):
    record = read_record(FRENCH | {"Started": given})
    (warning,) = record.warnings
    assert record.started is None
    assert f"started holds {given!r}" in str(warning)


@pytest.mark.parametrize(
    "stray",
    [
        {"house_rule": {"pot": 11}},
        {"house_rule": {"pott": 11}},
        {"houseRule": "pot=11"},
        {"options": {"First-Half Throws": 1, "colour": "red"}},
        {"règles": {"nénette": "on_top"}},
        {"settings": {"houseRules": {"starter": "B"}}},
        {"variants": [{"ace": "low"}]},
        {"pot": 11},
        {"Starter": "B"},
        {"tokensEach": 2},
    ],
    ids=str,
)
def test_house_rules_under_another_key_are_refused_with_the_key_and_the_remedy(stray):
    (key,) = stray
    with pytest.raises(ScorekeeperError, match=f"'{key}' .* house_rules"):
        read_record(EXAMPLE | stray)


@pytest.mark.parametrize(
    "other",
    [
        {"note": "pot"},
        {"house_rule": {}},
        {"seats": {"Ace": 1, "B": 2}},
        {"result": {"phase": "first", "pot": 11, "tokens": {"Ace": 0, "B": 10}}},
        {"phase": "first", "pot": 11},
    ],
    ids=str,
)
def test_any_other_unknown_key_is_only_a_warning(other):
    record = read_record(FRENCH | {"players": ["Ace", "B"]} | other)
    assert [warning.values["key"] for warning in record.warnings] == list(map(repr, other))


@pytest.mark.parametrize("more", ['"houseRules": {}', '"house_rules": {}', '"stake": {"kind": "sips", "pot": 9}'])
def test_no_house_rule_is_passed_over_for_another_set_or_inside_the_stake(client, more):
    record = f'{{"rules": "french", "players": ["A", "B"], "house_rules": {{"pot": 11}}, {more}}}'
    assert "house_rules" in client.post("/api/games", data=record).json["error"]


def test_an_exported_record_can_be_posted_back(client):
    game = client.post("/api/games", json=EXAMPLE | {"house_rules": {"pot": 15}}).json
    again = client.post("/api/games", json=client.get(f"/api/games/{game['id']}/record").json).json
    assert (again["pot"], again["started"], "warnings" in again) == (game["pot"], game["started"], False)


def test_a_mangled_record_is_read_or_refused_and_never_crashes():
    random, read = Random(1), 0
    pieces = [
        b"null",
        b"[]",
        b"{}",
        b"1e999",
        b"NaN",
        b'"\\ud800"',
        b"-1",
        b'"',
        b"\x00",
        b"true",
        b'{"leave":[]}',
        b"5",
    ]
    for _ in range(4000):
        data = bytearray(json.dumps(EXAMPLE).encode())
        for _ in range(random.randint(1, 2)):
            at = random.randrange(len(data))
            data[at : at + random.choice([0, 1, 3, 5])] = random.choice(pieces)
        with suppress(ScorekeeperError):
            state = state_of(bytes(data))
            assert state["pot"] + sum(state["tokens"].values()) == 21
            read += 1
    assert 10 < read < 2000
