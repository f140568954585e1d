import json
from contextlib import suppress
from random import Random

import pytest

from scorekeeper.errors import ScorekeeperError
from scorekeeper.records import MAX_BYTES, read_json, read_record

from .running import EXAMPLE

TEXT = json.dumps(EXAMPLE, indent=1)


def state_of(data):
    return read_record(read_json(data)).game.state.as_json()


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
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
