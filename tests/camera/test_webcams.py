"""Against stand-ins: these check our calls, and say nothing about a real camera."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from scorekeeper.camera import Condition, devices, live, open_camera, webcams
from scorekeeper.camera.protocol import CameraError
from scorekeeper.camera.shots import plain_shot
from scorekeeper.camera.sources import is_device
from scorekeeper.live import CameraLoop

from ..conftest import unavailable
from ..running import eventually

LAPTOP, INFRARED = "Integrated Camera: Integrated C", "Integrated IR Camera"
WEBCAM, OTHER_WEBCAM, VIRTUAL, NAMELESS = "HD Pro Webcam C920", "StreamCam", "OBS Virtual Camera", "USB2.0 UVC"


class Machine:
    """Its cameras by number, and the one that is being read."""

    def __init__(self):
        self.cameras, self.reading, self.read = {}, None, set()

    def listed(self, _):
        return [
            SimpleNamespace(index=number, name=name, path=f"socket {number}", vid=None, pid=None)
            for number, name in self.cameras.items()
        ]

    def webcam(self, number):
        name = self.cameras.get(number)
        try:
            while name and self.cameras.get(number) == name:
                self.reading, self.read = name, self.read | {name}
                time.sleep(0.01)
                yield plain_shot(time.monotonic(), np.random.randint(50, 250, (8, 8, 3), np.uint8))
        finally:
            self.reading = None
        raise CameraError(Condition.UNPLUGGED if name else Condition.MISSING)

    def reads(self, name):
        eventually(lambda: self.reading == name)


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(webcams, "enumerate_cameras", machine.listed)
    monkeypatch.setattr(devices, "webcam", machine.webcam)
    monkeypatch.setattr(devices, "LOOKS_ROUND_SECONDS", 0.02)
    monkeypatch.setattr(live, "RETRY_SECONDS", 0.02)
    return machine


@pytest.mark.parametrize(
    "listed",
    [[LAPTOP, WEBCAM, VIRTUAL], [LAPTOP, WEBCAM, INFRARED], [WEBCAM, "FaceTime HD Camera"], [NAMELESS, WEBCAM]],
)
def test_auto_takes_the_webcam_wherever_it_is_listed(machine, listed):
    machine.cameras = dict(enumerate(listed))
    with closing(open_camera("auto")):
        machine.reads(WEBCAM)
    assert machine.read == {WEBCAM}


@pytest.mark.parametrize("own", [LAPTOP, NAMELESS])
def test_a_knocked_cable_never_turns_auto_to_the_players(machine, own):
    machine.cameras = {0: own, 2: WEBCAM}
    with closing(open_camera("auto")) as camera:
        machine.reads(WEBCAM)
        machine.cameras = {0: own}
        eventually(lambda: camera.condition is Condition.UNPLUGGED)
        time.sleep(0.2)
        machine.cameras = {0: own, 3: WEBCAM}
        machine.reads(WEBCAM)
    assert machine.read == {WEBCAM}


@pytest.mark.parametrize("first", [LAPTOP, NAMELESS, OTHER_WEBCAM])
def test_auto_moves_to_a_webcam_that_is_plugged_in_later_and_stays(machine, first):
    machine.cameras = {0: first}
    with closing(open_camera("auto")):
        machine.reads(first)
        machine.cameras, machine.read = {0: WEBCAM, 1: first}, set()
        machine.reads(WEBCAM)
        machine.read = set()
        time.sleep(0.2)
    assert machine.read == {WEBCAM}


@pytest.mark.parametrize("choice", [{"source": "1"}, {"source": "auto"}, {"placement": "webcam"}], ids=str)
def test_a_chosen_webcam_is_found_under_another_number_after_a_restart(machine, table, choice):
    machine.cameras = {0: LAPTOP, 1: WEBCAM}
    CameraLoop(table, "none").change(**choice)
    for cameras in ({0: LAPTOP, 1: WEBCAM}, {1: LAPTOP}, {0: WEBCAM, 1: LAPTOP}):
        machine.cameras = cameras
        camera_loop = CameraLoop(table)
        wanted = Condition.OK if WEBCAM in cameras.values() else Condition.UNPLUGGED
        eventually(lambda camera_loop=camera_loop, wanted=wanted: camera_loop.condition is wanted)
        camera_loop.stop()
    assert machine.read == {WEBCAM}


def test_the_laptops_camera_is_used_when_it_is_asked_for(machine, table):
    machine.cameras = {0: WEBCAM, 1: LAPTOP}
    camera_loop = CameraLoop(table)
    camera_loop.start()
    machine.reads(WEBCAM)
    camera_loop.change(placement="laptop")
    machine.reads(LAPTOP)
    camera_loop.stop()


def test_linux_tells_a_built_in_camera_and_its_infrared_half_whatever_their_names(monkeypatch, tmp_path):
    for number, socket, removable in ((0, "1-5", "fixed"), (2, "1-5", "fixed"), (4, "1-1", "removable")):
        (interface := tmp_path / socket / f"{socket}:1.{number}").mkdir(parents=True)
        (interface.parent / "removable").write_text(f"{removable}\n")
        (tmp_path / f"video{number}").mkdir()
        (tmp_path / f"video{number}" / "device").symlink_to(interface)
    listed = [SimpleNamespace(index=number, name=NAMELESS, path="", vid=1, pid=2) for number in (4, 2, 0)]
    monkeypatch.setattr(webcams, "enumerate_cameras", lambda _: listed)
    monkeypatch.setattr(webcams, "SYSTEM_DEVICES", tmp_path)
    monkeypatch.setattr(sys, "platform", "linux")
    assert [camera.kind.name for camera in webcams.webcams()] == ["BUILT_IN", "UNFIT", "PLUGGED_IN"]


def test_a_lasting_name_is_a_camera_and_is_followed_to_its_number(machine, tmp_path):
    assert is_device("/dev/v4l/by-id/usb-046d_C920-video-index0") and not is_device("/dev/v4l/by-id/../../../etc")
    machine.cameras = {7: WEBCAM}
    (tmp_path / "link").symlink_to(tmp_path / "video7")
    next(devices.linked_webcam(tmp_path / "link"))
    assert machine.read == {WEBCAM}


def test_directshow_is_given_the_format_last(monkeypatch):
    calls = []
    monkeypatch.setattr(devices, "BACKEND", cv2.CAP_DSHOW)
    devices._set_up(SimpleNamespace(set=lambda name, _: calls.append(name)))
    assert calls[-2:] == [cv2.CAP_PROP_FPS, cv2.CAP_PROP_FOURCC]


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in is a Linux device")
def test_a_usb_2_webcam_ends_up_as_mjpg_at_thirty_frames_and_survives_a_bad_one(cases, tmp_path):
    if not shutil.which("cc"):
        unavailable("no C compiler was found")
    library, picture = tmp_path / "webcam.so", tmp_path / "picture.jpg"
    subprocess.run(["cc", "-w", "-shared", "-fPIC", "-o", library, cases / "camera" / "usb2-webcam.c"], check=True)
    cv2.imwrite(str(picture), np.full((720, 1280, 3), 99, np.uint8))
    script = (
        "from itertools import islice; from scorekeeper.camera.devices import webcam;"
        "print({shot.decode(1).shape for shot in islice(webcam(42), 12)})"
    )
    environment = os.environ | {"LD_PRELOAD": str(library), "FAKE_JPEG": str(picture), "FAKE_BAD": "6"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, timeout=60)
    assert done.stdout == "{(720, 1280, 3)}\n", done.stderr
    assert done.stderr.splitlines()[-1] == "camera streams MJPG 1280x720 at 30 fps"
