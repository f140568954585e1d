import json
import shutil
import socket

import cv2
import pytest

from scorekeeper.assets import DEMO_FOOTAGE

from ..footage import table_with
from ..forked import unpace
from ..running import EXAMPLE, FRENCH, eventually, json_lines, run


def one_sentence(done):
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


def test_read_names_a_bad_file_and_still_does_the_rest(photos, tmp_path):
    (tmp_path / "a.jpg").write_text("no picture")
    cv2.imwrite(str(tmp_path / "b.jpg"), table_with(photos, "421"))
    original = (tmp_path / "b.jpg").read_bytes()
    done = run("read", tmp_path, "--json", "--annotate", tmp_path)
    assert "a.jpg: this is not a picture" in one_sentence(done)
    (result,) = json_lines(done)
    assert (result["file"], [die["value"] for die in result["dice"]]) == (str(tmp_path / "b.jpg"), [4, 2, 1])
    assert list(result["dice"][0]) == ["value", "confidence", "sure", "box"]
    assert (tmp_path / "b.jpg").read_bytes() == original != (tmp_path / "b-2.jpg").read_bytes()


def test_watch_lists_real_throws(photos):
    first, second = json_lines(run("watch", photos / "videos" / "one-at-a-time.mp4", "--dice", 2, "--json"))
    assert [(throw["dice"], throw["sure"]) for throw in (first, second)] == [("22", True), ("64", True)]
    assert 0 < first["time"] < second["time"]


@pytest.mark.parametrize(
    "content", [b"", b"words\n" * 2000, DEMO_FOOTAGE.read_bytes()[:5000]], ids=["empty", "text", "cut"]
)
@pytest.mark.parametrize("name", ["clip.mp4", "clip.txt"])
def test_watch_names_what_is_no_video(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert name in one_sentence(run("watch", tmp_path / name))


def test_replay_names_the_illegal_move_and_still_does_the_rest(tmp_path):
    (tmp_path / "bad.json").write_text(json.dumps(EXAMPLE | {"moves": ["6", "stand"]}))
    (tmp_path / "good.json").write_text(json.dumps(EXAMPLE))
    done = run("replay", tmp_path / "bad.json", tmp_path / "good.json", "--json")
    assert "bad.json: Move 1 (counted from 0): B cannot stand" in one_sentence(done)
    assert json_lines(done) == [
        {"phase": "first", "pot": 11, "tokens": {"A": 0, "B": 10}, "to_play": "B", "winners": []}
    ]


def test_evaluate_reports_each_source_and_draws_its_misses(photos, tmp_path):
    for source, label in (("right", "3 0.156 0.2 0.03 0.03\r\n"), ("wrong", "0 0.156 0.2 0.03 0.03")):
        for part in ("images", "labels"):
            (tmp_path / source / part).mkdir(parents=True)
        cv2.imwrite(str(tmp_path / source / "images" / "a.png"), table_with(photos, "4"))
        (tmp_path / source / "labels" / "a.txt").write_text(label)
    right, wrong = json_lines(run("evaluate", tmp_path, "--json", "--sheets", tmp_path / "sheets"))
    assert (right["source"], right["dice_right"]["count"], wrong["confusion"][1][4]) == ("right", 1, 1)
    assert cv2.imread(str(tmp_path / "sheets" / "wrong-misses.png")).std() > 0
    (tmp_path / "wrong" / "labels" / "a.txt").write_text("9 1 1")
    assert "line 1" in one_sentence(run("evaluate", tmp_path))


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--host", "127.0.0.1", "--port", taken.getsockname()[1], "--data", tmp_path)
    assert "already in use" in one_sentence(done)


def test_a_source_that_is_not_there_is_named(tmp_path):
    done = run("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path, "--source", tmp_path / "gone.mp4")
    assert "gone.mp4: there is no such file" in one_sentence(done)


def test_a_missing_camera_is_said_and_the_game_is_played_by_tapping(serve):
    server = serve(source="63")
    eventually(lambda: "No camera was found" in server.output)
    server.start(FRENCH)
    assert server.play("6")["to_play"] == "B"


def test_each_photo_in_a_folder_is_a_throw_and_a_pause_can_stand(photos, serve, tmp_path):
    (tmp_path / "throws").mkdir()
    cv2.imwrite(str(tmp_path / "throws" / "1.png"), table_with(photos, "421"))
    shutil.copy(tmp_path / "throws" / "1.png", tmp_path / "throws" / "2.png")
    server = serve(source=tmp_path / "throws", prepare=unpace)
    server.ask("PUT", "/api/camera", {"stand_after": 3})
    server.start(FRENCH | {"moves": ["6", "3"]})
    eventually(lambda: server.get("games/1/record")["moves"][2:] == ["421", "421", "stand"])


def test_dice_outside_the_zone_are_ignored(photos, serve, tmp_path):
    (tmp_path / "throws").mkdir()
    cv2.imwrite(str(tmp_path / "throws" / "1.png"), table_with(photos, "426"))
    server = serve(source=tmp_path / "throws", prepare=unpace)
    server.ask("PUT", "/api/camera", {"zone": [0.6, 0, 1, 1]})
    server.start(FRENCH)
    eventually(lambda: server.get("games/1/record")["moves"] == ["6"])


def test_doctor_reports_camera_model_and_address():
    assert {"Camera", "Model", "Address"} <= {line.split(":")[0] for line in run("doctor").stdout.splitlines()}


def test_train_refuses_to_validate_on_its_training_photos(tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), cv2.UMat(8, 8, cv2.CV_8UC3))
    (tmp_path / "a.txt").write_text("0 0.5 0.5 0.5 0.5")
    assert "must not be among" in one_sentence(run("train", "--photos", tmp_path, "--validation", tmp_path))
