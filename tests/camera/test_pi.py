"""Against a stand-in for Picamera2: these check our calls, and say nothing about a Pi."""

import os
import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from scorekeeper.camera import Condition, open_camera
from scorekeeper.camera.pi import full_width_mode, picamera
from scorekeeper.camera.protocol import CameraError

from ..running import eventually


def modes(*rows):
    return [{"size": size, "crop_limits": (0, 0, width, 0), "fps": rate, "bit_depth": 10} for size, width, rate in rows]


MODULE_2 = modes(((640, 480), 1280, 206), ((1640, 1232), 3280, 41), ((1920, 1080), 1920, 47), ((3280, 2464), 3280, 21))
MODULE_3 = modes(((1536, 864), 3072, 120), ((2304, 1296), 4608, 56), ((4608, 2592), 4608, 14))
MODULE_1 = modes(((640, 480), 2560, 58), ((1296, 972), 2592, 43), ((1920, 1080), 1928, 30), ((2592, 1944), 2592, 15))


@pytest.fixture
def pi(monkeypatch):
    class Picamera2:
        """Like the real one, it opens its pipe first, is kept by its manager, and closes only what has opened."""

        cameras, is_busy, calls, manager = [{"Id": "/base/imx708"}], False, [], {}
        camera_controls, sensor_modes = dict.fromkeys(["AeFlickerMode", "AeFlickerPeriod"]), MODULE_3
        configure = set_controls = staticmethod(calls.append)
        create_video_configuration = dict

        @classmethod
        def global_camera_info(cls):
            return cls.cameras

        def __init__(self):
            reading, self.notifyme_w = os.pipe()
            self.notifymeread, self.is_open = os.fdopen(reading, "rb"), False
            self.manager[self.cameras[0]["Id"]] = self
            if self.is_busy:
                raise RuntimeError("Camera __init__ sequence did not complete.")
            self.is_open = True

        def start(self):
            self.calls.append("start")

        def capture_array(self, name, wait):
            return np.random.randint(20, 255, (720, 1280, 3), np.uint8)

        def wait(self, job, timeout):
            return job

        def close(self):
            if self.is_open:
                self.calls.append("close")
                self.notifymeread.close()
                os.close(self.notifyme_w)

    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Picamera2))
    return Picamera2


def test_it_is_asked_for_bgr_from_the_whole_sensor_without_flicker_or_a_queue_and_is_released(pi):
    with closing(open_camera("picamera")) as camera:
        assert eventually(lambda: camera.next_frame(1)).picture.shape == (720, 1280, 3)
    eventually(lambda: pi.calls[2:] == ["start", "close"])
    asked, controls = pi.calls[:2]
    assert (asked["main"]["format"], asked["queue"], asked["sensor"]["output_size"]) == ("RGB888", False, (2304, 1296))
    assert controls == {"AeFlickerMode": 1, "AeFlickerPeriod": 10_000}


def test_each_module_gets_its_fast_full_width_mode():
    assert [full_width_mode(module)["output_size"] for module in (MODULE_1, MODULE_2)] == [(1296, 972), (1640, 1232)]
    assert full_width_mode([{"format": "MJPEG"}]) == {}


@pytest.mark.skipif(sys.platform == "win32", reason="it counts file descriptors")
@pytest.mark.parametrize("trouble", [Condition.MISSING, Condition.BUSY])
def test_trying_again_leaks_no_file(pi, trouble):
    pi.is_busy, pi.cameras = True, pi.cameras if trouble is Condition.BUSY else []
    before = psutil.Process().num_fds()
    for _ in range(100):
        with pytest.raises(CameraError) as failure:
            next(picamera())
        assert failure.value.condition is trouble
    assert psutil.Process().num_fds() < before + 20
