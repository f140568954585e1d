"""What differs between systems and their wheels, against stand-ins: these say nothing about a real machine."""

import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import cv2
import pytest

from scorekeeper.camera import Condition, devices, idle, webcams

from ..running import ROOT

CONSENT = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"
WITHOUT_VISUAL_CPP = """
import sys
from scorekeeper.cli import main

class Windows:
    def find_spec(self, name, *_):
        if name.endswith("onnxruntime_pybind11_state"):
            raise ImportError("DLL load failed while importing onnxruntime_pybind11_state: Module introuvable.")

sys.meta_path.insert(0, Windows())
for command in sys.argv[1:]:
    print(main(command.split(), standalone_mode=False))
"""


@pytest.fixture
def system(monkeypatch):
    """Makes the camera code take this machine for another, which lists one webcam."""
    monkeypatch.setattr(devices, "webcams", lambda: [SimpleNamespace(number=0)])
    return lambda name: monkeypatch.setattr(devices, "sys", SimpleNamespace(platform=name))


def test_a_windows_without_visual_cpp_is_told_in_one_line_what_to_install(tmp_path):
    serving = f"--host 127.0.0.1 --port 0 --data {tmp_path} --no-browser"
    commands = [
        f"serve --source none {serving}",
        f"demo {serving}",
        "read a.jpg",
        "watch a.mp4",
        "evaluate .",
        "doctor",
    ]
    command = [sys.executable, "-c", WITHOUT_VISUAL_CPP, *commands]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert done.stdout.split() == ["1"] * len(commands), done.stderr
    assert ["Visual C++ Redistributable: install" in line for line in done.stderr.splitlines()] == [True] * len(
        commands
    )


def test_an_opencv_without_its_logging_module_is_silenced_too(monkeypatch):
    levels = []
    monkeypatch.delattr(cv2.utils, "logging", raising=False)
    monkeypatch.setattr(cv2, "setLogLevel", levels.append, raising=False)
    devices.silence_opencv()
    assert levels == [0]


@pytest.mark.parametrize(
    ("name", "loop_seconds", "waits"),
    [
        ("darwin", 2, [("loop", 2), ("sleep", 0)]),
        ("darwin", 0, [("loop", 0), ("sleep", 2)]),
        ("win32", 2, [("sleep", 2)]),
    ],
)
def test_idling_runs_the_run_loop_on_a_mac_and_always_takes_its_time(monkeypatch, system, name, loop_seconds, waits):
    done = []

    def run_loop(mode, seconds, returns_early):
        assert (mode, seconds, returns_early) == ("default", 2, False)
        done.append(("loop", loop_seconds))

    clock = SimpleNamespace(
        monotonic=lambda: sum(seconds for _, seconds in done), sleep=lambda seconds: done.append(("sleep", seconds))
    )
    foundation = SimpleNamespace(CFRunLoopRunInMode=run_loop, kCFRunLoopDefaultMode="default")
    monkeypatch.setitem(sys.modules, "CoreFoundation", foundation)
    monkeypatch.setattr(devices, "time", clock)
    system(name)
    idle(2)
    assert done == waits


@pytest.mark.parametrize(
    ("switches", "condition"),
    [
        ({}, Condition.BUSY),
        ({("machine", CONSENT): "Allow", ("user", CONSENT): "Allow"}, Condition.BUSY),
        ({("machine", CONSENT): "Deny", ("user", CONSENT): "Allow"}, Condition.BLOCKED_BY_WINDOWS),
        ({("user", CONSENT): "Deny"}, Condition.BLOCKED_BY_WINDOWS),
        ({("user", CONSENT): "Allow", ("user", rf"{CONSENT}\NonPackaged"): "Deny"}, Condition.BLOCKED_BY_WINDOWS),
    ],
)
def test_windows_privacy_switches_are_told_from_another_program(monkeypatch, system, switches, condition):
    def open_key(*key):
        if key not in switches:
            raise FileNotFoundError
        return nullcontext({"Value": (switches[key], 1)})

    registry = SimpleNamespace(
        HKEY_LOCAL_MACHINE="machine", HKEY_CURRENT_USER="user", OpenKey=open_key, QueryValueEx=dict.get
    )
    monkeypatch.setitem(sys.modules, "winreg", registry)
    system("win32")
    assert [devices.why_not(0), devices.why_not(1)] == [condition, Condition.MISSING]


def test_on_a_mac_a_listed_camera_that_does_not_open_is_forbidden(system):
    system("darwin")
    assert [devices.why_not(0), devices.why_not(1)] == [Condition.FORBIDDEN, Condition.MISSING]


@pytest.mark.parametrize(
    ("name", "condition"),
    [
        ("HD Pro Webcam C920", Condition.BUSY),
        ("unicam-image", Condition.NO_PICAMERA),
        ("rp1-cfe-csi2_ch0", Condition.NO_PICAMERA),
        ("bcm2835-codec-decode", Condition.MISSING),
    ],
)
def test_on_linux_only_a_webcam_that_may_be_opened_is_called_busy(monkeypatch, system, tmp_path, name, condition):
    (tmp_path / "video0").mkdir()
    (tmp_path / "video0" / "name").write_text(f"{name}\n")
    monkeypatch.setattr(webcams, "SYSTEM_DEVICES", tmp_path)
    monkeypatch.setitem(sys.modules, "picamera2", None)
    system("linux")
    assert [devices.why_not(0, tmp_path), devices.why_not(1, tmp_path)] == [condition, Condition.MISSING]
    monkeypatch.setattr("os.access", lambda *_: False)
    assert devices.why_not(0, tmp_path) is Condition.FORBIDDEN
