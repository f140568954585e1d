"""Live devices: webcams, network streams and the Pi camera. Each yields pictures until it fails."""

import os
import sys
import threading
from collections.abc import Callable, Generator
from pathlib import Path

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from ..picture import Picture
from .protocol import CameraError, Condition

Pictures = Generator[Picture, None, None]
Device = Callable[[], Pictures]

WIDTH, HEIGHT, RATE = 1280, 720, 30
STREAM_TIMEOUT_MS = 4000
BACKEND = {"linux": cv2.CAP_V4L2, "darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_DSHOW}.get(sys.platform, cv2.CAP_ANY)
# A Pi lists its codecs and its raw sensor as video devices; none of them is a webcam.
_NOT_WEBCAMS = ("bcm2835", "unicam", "rp1-cfe", "pispbe", "rpivid", "rpi-hevc")


def silence_opencv() -> None:
    """Its warnings, and FFmpeg's, quote a stream's address with the password in it."""
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def webcams() -> dict[int, str]:
    try:
        listed = enumerate_cameras(BACKEND)
    except (OSError, NotImplementedError):
        return {}
    return {found.index: found.name for found in listed if not found.name.lower().startswith(_NOT_WEBCAMS)}


def ask_for_access() -> None:
    """macOS shows its permission prompt only if a camera is opened on the main thread, and ours are read on another."""
    if sys.platform == "darwin" and threading.current_thread() is threading.main_thread():
        silence_opencv()
        cv2.VideoCapture(0, BACKEND).release()


def has_picamera() -> bool:
    try:
        from picamera2 import Picamera2

        return any("usb" not in str(found.get("Id")) for found in Picamera2.global_camera_info())
    except (ImportError, RuntimeError, ValueError):
        return False


def why_not(number: int, devices: Path = Path("/dev")) -> Condition:
    """OpenCV says only that a camera did not open."""
    if sys.platform != "linux":
        # macOS shares cameras between programs, so there a listed one that will not open is forbidden.
        refused = Condition.FORBIDDEN if sys.platform == "darwin" else Condition.BUSY
        return refused if number in webcams() else Condition.MISSING
    node = devices / f"video{number}"
    if not node.exists():
        return Condition.MISSING
    return Condition.BUSY if os.access(node, os.R_OK | os.W_OK) else Condition.FORBIDDEN


def _captured(capture: cv2.VideoCapture, at_first: Callable[[], Condition], later: Condition) -> Pictures:
    try:
        read, picture = capture.read()
        if not read:
            raise CameraError(at_first())
        while read:
            yield picture
            read, picture = capture.read()
        raise CameraError(later)
    finally:
        capture.release()


def webcam(number: int) -> Pictures:
    silence_opencv()
    capture = cv2.VideoCapture(number, BACKEND)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
    capture.set(cv2.CAP_PROP_FPS, RATE)
    # Uncompressed 720p does not fit through USB 2 at 30 frames a second.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    yield from _captured(capture, lambda: why_not(number), Condition.UNPLUGGED)


def stream(url: str) -> Pictures:
    silence_opencv()
    options = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, STREAM_TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, STREAM_TIMEOUT_MS]
    # Each decoding thread would hold a frame back.
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, [*options, cv2.CAP_PROP_N_THREADS, 1])
    yield from _captured(capture, lambda: Condition.UNREACHABLE, Condition.UNREACHABLE)


def picamera() -> Pictures:
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError):  # ValueError: it was built against another NumPy
        raise CameraError(Condition.NO_PICAMERA) from None
    try:
        camera = Picamera2()
    except (IndexError, RuntimeError):
        raise CameraError(Condition.BUSY if has_picamera() else Condition.MISSING) from None
    try:
        # Picamera2's "RGB888" lies in memory as blue, green, red, which is OpenCV's order.
        main = {"size": (WIDTH, HEIGHT), "format": "RGB888"}
        camera.configure(camera.create_video_configuration(main=main, controls={"FrameRate": RATE}, queue=False))
        if "AfMode" in camera.camera_controls:
            camera.set_controls({"AfMode": 2})  # continuous
        camera.start()
        while True:
            yield camera.wait(camera.capture_array("main", wait=False), timeout=3)
    except (RuntimeError, TimeoutError):
        raise CameraError(Condition.UNPLUGGED) from None
    finally:
        camera.close()


def any_camera() -> Pictures:
    """The Pi's own camera, or else the webcam plugged in last: a built-in one faces the players."""
    if has_picamera():
        yield from picamera()
    failure = Condition.MISSING
    for number in sorted(webcams(), reverse=True) or [0]:
        try:
            yield from webcam(number)
        except CameraError as error:
            failure = error.condition
            if failure is Condition.UNPLUGGED:
                break
    raise CameraError(failure)
