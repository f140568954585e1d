"""A camera that is mounted askew, and a phone that turns its picture by itself."""

import numpy as np
import pytest

from scorekeeper.camera.turning import TurningBack, turned
from scorekeeper.live import CameraLoop
from scorekeeper.live.settings import Choices
from scorekeeper.picture import Frame
from scorekeeper.vision.drawing import as_jpeg

from ..footage import RATE, frames, table_with
from ..people import PICTURE, as_a_throw
from ..running import FRENCH, eventually, json_lines, run

OPENED = FRENCH | {"moves": ["6", "3"]}
ZONE, TURNED_ZONE = [0.125, 0.25, 0.5, 1.0], [0.0, 0.125, 0.75, 0.5]


def test_watch_turns_the_picture_upright(cases):
    throws = json_lines(run("watch", cases / "rooms" / "upside-down.mp4", "--rotate", 180, "--json"))
    assert [(throw["dice"], throw["sure"]) for throw in throws] == [("421", True), ("542", True), ("664", True)]


def test_each_source_remembers_its_turn_and_its_zone_turns_with_the_picture(client, table):
    for change in ({"source": "phone"}, {"zone": ZONE}, {"rotate": 90}, {"source": "none"}):
        camera = client.put("/api/camera", json=change).json
    assert (camera["rotate"], camera["zone"]) == (0, None)
    again = Choices(table.database, "phone").at_start
    assert (again.rotate, again.zone) == (90, TURNED_ZONE)
    assert client.put("/api/camera", json={"source": "phone", "rotate": 0}).json["zone"] == ZONE
    assert client.put("/api/camera", json={"rotate": 45}).status_code == 400


def test_players_keep_their_places_when_the_picture_is_turned(client):
    client.put("/api/camera", json={"rotate": 90})
    assert client.post("/api/games", json=OPENED | {"sides": {"A": 30}}).json["sides"] == {"A": 30}
    client.put("/api/camera", json={"rotate": 0})
    for route in ("/api/games/current", "/api/games/current/record"):
        assert client.get(route).json["sides"] == {"A": 300}


def test_an_arm_seen_in_a_turned_picture_is_shown_on_the_side_that_it_came_from(client, table):
    client.put("/api/camera", json={"rotate": 90})
    client.post("/api/games", json=OPENED)
    CameraLoop(table, "none")._tell(as_a_throw("A:652", 1), Frame(0, PICTURE))
    assert client.get("/api/games/current").json["sides"] == {"A": 30}


def view(seed):
    return np.random.default_rng(seed).integers(0, 255, (9, 16, 3), np.uint8).repeat(10, 0).repeat(10, 1)


@pytest.mark.parametrize("turns", [(90, 0), (270, 180), (180, 90)], ids=str)
def test_a_picture_that_turns_by_itself_is_turned_back(turns):
    turning_back = TurningBack()
    for time, degrees in enumerate((0, *turns)):
        assert np.array_equal(turning_back.steady(turned(view(0), degrees), time, is_new=False), view(0))


def test_a_phone_that_is_turned_in_the_hand_keeps_its_new_picture():
    turning_back, upright = TurningBack(), turned(view(RATE), 90)
    for number in range(RATE + 1):
        turning_back.steady(view(number), number / RATE, is_new=False)
    assert turning_back.steady(upright, 1.1, is_new=False) is upright


def test_a_phone_that_turns_in_mid_game_keeps_its_zone_and_its_last_two_minutes(photos, serve):
    server = serve("--rotate", 180, source="phone")
    server.start(OPENED)
    server.ask("PUT", "/api/camera", {"zone": [0, 0, 1, 0.9]})
    bare, first, second = table_with(photos, ""), table_with(photos, "421"), table_with(photos, "653", 1)
    for frame in frames([(bare, 0.5), (first, 1.5), (bare, 0.5), (second, 1.5)]):
        jpeg = as_jpeg(turned(frame.picture, 180 if frame.time < 1.5 else 270))
        headers = {"Content-Type": "image/jpeg", "X-Frame-Time": str(frame.time * 1000)}
        assert server.ask("POST", "/api/camera/frames", jpeg, **headers)[0] == 200
    eventually(lambda: [move for move in server.moves[2:] if move != "stand"] == ["421", "653"])
    eventually(lambda: server.get("camera")["recorded_seconds"] > 3)
    camera = server.get("camera")
    assert min(die["box"][0] for die in camera["dice"]) == pytest.approx(130, abs=25)
