"""scorekeeper watch --game"""

import json

import pytest

from scorekeeper.assets import DEMO_FOOTAGE, DEMO_RECORD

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


@pytest.mark.parametrize("faulty", ["video", "record"])
def test_the_file_that_cannot_be_used_is_named(tmp_path, faulty):
    (bad := tmp_path / "bad").write_text("nothing")
    done = run("watch", *((bad, "--game", DEMO_RECORD) if faulty == "video" else (DEMO_FOOTAGE, "--game", bad)))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert done.stderr.startswith(f"{bad}: ")
