import time
from contextlib import closing

import numpy as np
import pytest

from scorekeeper.camera import Condition, feed, live, open_camera
from scorekeeper.camera.address import without_secrets
from scorekeeper.camera.protocol import CameraError
from scorekeeper.camera.shots import plain_shot

from ..running import FRENCH, eventually
from .streams import Mjpeg, Phone, Rtsp


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(live, "RETRY_SECONDS", 0.05)
    monkeypatch.setattr(feed, "GLANCE_SECONDS", 0.05)


def noise(is_frozen=False):
    while True:
        time.sleep(0.01)
        yield plain_shot(
            time.monotonic(), np.full((8, 8, 3), 99 if is_frozen else np.random.randint(50, 250), np.uint8)
        )


def level(camera):
    return int(eventually(lambda: camera.next_frame(1)).picture[60, 80, 1])


@pytest.mark.parametrize(("scheme", "handler"), [("http", Mjpeg), ("rtsp", Rtsp)])
def test_a_phones_stream_is_followed_and_is_picked_up_again(scheme, handler):
    with Phone(handler) as phone, closing(open_camera(f"{scheme}://me:hunter2@127.0.0.1:{phone.port}/video")) as camera:
        assert level(camera) == pytest.approx(100, abs=4)
        phone.level = 200
        eventually(lambda: level(camera) == pytest.approx(200, abs=4))
        phone.level = 0
        eventually(lambda: camera.condition is Condition.BLACK)
        phone.switched_on = False
        eventually(lambda: camera.condition is Condition.UNREACHABLE)
        phone.level, phone.switched_on = 100, True
        eventually(lambda: camera.condition is Condition.OK)


def test_a_streams_password_is_never_shown_and_play_goes_on(serve):
    with Phone(Mjpeg) as phone:
        server = serve(source=f"http://me:wrong-secret@127.0.0.1:{phone.port}/video?password=wrong-secret")
        server.start(FRENCH)
        eventually(lambda: server.state["camera"]["condition"] == "wrong_password" and "user name" in server.output)
        assert server.play("6")["to_play"] == "B"
        assert "secret" not in f"{server.output} {server.get('camera')} {server.get('health')} {server.state}"


@pytest.mark.parametrize(
    "address",
    ["rtsp://a:se@cret@h/x", "rtsp://a:se/cret@h", "http://h/?p=secret", "http://h/secret/x", "http://h?p=se@cret"],
)
def test_no_part_of_a_secret_is_left_in_an_address(address):
    assert "cret" not in without_secrets(address)


@pytest.mark.parametrize("trouble", [Condition.BUSY, Condition.FORBIDDEN, Condition.UNPLUGGED, Condition.FROZEN])
def test_a_camera_in_trouble_is_named_and_comes_back(trouble, monkeypatch):
    monkeypatch.setattr(live, "SAME_PICTURE_SECONDS", 0.2)
    mended = []

    def device():
        healthy = bool(mended)
        if not healthy and trouble is not Condition.FROZEN:
            raise CameraError(trouble)
        yield from noise(is_frozen=not healthy)

    with closing(live.LiveCamera(device)) as camera:
        eventually(lambda: camera.condition is trouble)
        mended.append(True)
        eventually(lambda: camera.condition is Condition.OK)


def test_the_first_frames_after_opening_are_cut_off_from_what_went_before():
    with Phone(Mjpeg) as phone, closing(open_camera(f"http://me:hunter2@127.0.0.1:{phone.port}/")) as camera:
        assert eventually(lambda: camera.next_frame(1)).cut
        eventually(lambda: (frame := camera.next_frame(1)) and not frame.cut)


def test_an_unexpected_error_does_not_end_the_cameras_thread(caplog):
    faults = [KeyError("driver")] * 3

    def device():
        if faults:
            raise faults.pop()
        yield from noise()

    with closing(live.LiveCamera(device)) as camera:
        eventually(lambda: camera.condition is Condition.OK)
    assert caplog.text.count("driver") == 1
