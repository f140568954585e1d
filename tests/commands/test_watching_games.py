"""scorekeeper watch --game"""

import json

import pytest

from scorekeeper.assets import DEMO_FOOTAGE, DEMO_RECORD
from scorekeeper.errors import ScorekeeperError
from scorekeeper.live.reported import reported_in

from ..running import json_lines, run


@pytest.mark.parametrize("habit", ["passing", "spare-die", "kept-out-of-view", "cup", "piste"])
def test_each_habit_gives_each_throw_to_the_right_player(cases, habit):
    record = cases / "habits" / f"{habit}.json"
    truth = json.loads(record.read_bytes())["truth"]
    *throws, state = json_lines(run("watch", record.with_suffix(".mp4"), "--game", record, "--json"))
    assert [list(throw) for throw in throws] == [["time", "dice", "player", "asked"]] * len(truth["throws"])
    assert [(throw["dice"], throw["player"], throw["asked"]) for throw in throws] == [
        (throw["dice"], throw["player"], False) for throw in truth["throws"]
    ]
    assert (state["tokens"], state["pot"], state["winners"]) == (truth["tokens"], truth["pot"], truth["winners"])


THROWS = [
    {"time": 4, "thrown": "654", "kept": "", "side": 30},
    {"time": 9, "thrown": "253", "kept": "", "side": 150, "doubt": "unclear"},
    {"time": 14.32, "Thrown": 665, "side": None, "keep": ""},
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_throws_without_pixels_are_played_as_a_video_is(tmp_path, encoding):
    record = {"rules": "french", "players": list("ABC"), "house_rules": {"starter": "A"}, "sides": {"A": 30, "Z": 9}}
    (tmp_path / "game.json").write_text(json.dumps(record))
    (tmp_path / "throws.jsonl").write_text("\r\n".join([*map(json.dumps, THROWS), "", ""]), encoding)
    done = run("watch", tmp_path / "throws.jsonl", "--game", tmp_path / "game.json", "--json")
    *throws, state = json_lines(done)
    assert [tuple(throw.values()) for throw in throws] == [
        (4, "654", "A", False),
        (9, "532", "B", True),
        (14.32, "665", "C", False),
    ]
    assert (state["tokens"]["B"], "In sides" in done.stderr, "keep" in done.stderr) == (2, True, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [('{"time": 5}', "thrown is missing"), ('{"time": 5, "thrown": "7"}', "thrown cannot be"), ("[", "JSON")],
)
def test_a_line_that_is_no_throw_is_named(tmp_path, line, cause):
    (path := tmp_path / "throws.jsonl").write_text(f"{json.dumps(THROWS[0])}\n{line}")
    with pytest.raises(ScorekeeperError, match=f"line 2 .*{cause}"):
        list(reported_in(path))


@pytest.mark.parametrize("faulty", ["video", "record"])
def test_the_file_that_cannot_be_used_is_named(tmp_path, faulty):
    (bad := tmp_path / "bad").write_text("nothing")
    done = run("watch", *((bad, "--game", DEMO_RECORD) if faulty == "video" else (DEMO_FOOTAGE, "--game", bad)))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert done.stderr.startswith(f"{bad}: ")
