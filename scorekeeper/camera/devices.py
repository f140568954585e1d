"""Reading webcams. Each function yields shots until its camera fails."""

import os
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2

from .pi import has_picamera, picamera
from .protocol import HEIGHT, RATE, WIDTH, CameraError, Condition
from .shots import Shots, encoded_shot, is_whole_jpeg, plain_shot
from .webcams import BACKEND, NOT_WEBCAMS, PI_SENSORS, Kind, WebcamChoice, linux_name, webcams

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
SHORTEST_STEP_SECONDS = 0.025  # between two pictures that are worth converting
LOOKS_ROUND_SECONDS = 3.0
MOST_BAD_FRAMES = 30  # in a row
LOG_NOTHING = 0
WINDOWS_CONSENT = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"


def silence_opencv() -> None:
    """Stop OpenCV from printing a warning at each retry of a missing camera."""
    # Up to OpenCV 4.12 the function is in cv2 itself.
    logging: Any = getattr(cv2.utils, "logging", cv2)
    logging.setLogLevel(LOG_NOTHING)


def ask_for_access() -> None:
    """macOS shows its permission prompt only if a camera is opened on the main thread, and ours are read on another."""
    if sys.platform == "darwin" and threading.current_thread() is threading.main_thread():
        silence_opencv()
        cv2.VideoCapture(0, BACKEND).release()


def idle(seconds: float) -> None:
    """Wait on the main thread, where macOS takes note of cameras that are plugged in or pulled out.

    On macOS, Ctrl-C is noticed only when the time is up, so call it in a loop with a fraction of a second.
    """
    until = time.monotonic() + seconds
    if sys.platform == "darwin":
        import CoreFoundation  # It comes with cv2-enumerate-cameras.

        CoreFoundation.CFRunLoopRunInMode(CoreFoundation.kCFRunLoopDefaultMode, seconds, False)
    # A run loop that has nothing to listen to returns at once.
    time.sleep(max(0, until - time.monotonic()))


def _is_blocked_by_windows() -> bool:
    """Tell whether Windows' privacy switch for the machine, for the user or for desktop apps is off."""
    if sys.platform == "win32":
        import winreg

        for root in (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER):
            for path in (WINDOWS_CONSENT, rf"{WINDOWS_CONSENT}\NonPackaged"):
                with suppress(OSError), winreg.OpenKey(root, path) as switch:
                    if winreg.QueryValueEx(switch, "Value")[0] == "Deny":
                        return True
    return False


def why_not(number: int, devices: Path = Path("/dev")) -> Condition:
    """Find the reason that a webcam gave no picture, since OpenCV tells none."""
    if sys.platform != "linux":
        if not any(camera.number == number for camera in webcams()):
            return Condition.MISSING
        # macOS shares cameras between programs, so there a listed one that will not open is forbidden.
        if sys.platform == "darwin":
            return Condition.FORBIDDEN
        return Condition.BLOCKED_BY_WINDOWS if _is_blocked_by_windows() else Condition.BUSY
    node, name = devices / f"video{number}", linux_name(number)
    if not node.exists():
        return Condition.MISSING
    if not os.access(node, os.R_OK | os.W_OK):
        return Condition.FORBIDDEN
    if name.startswith(PI_SENSORS) and not has_picamera():
        return Condition.NO_PICAMERA
    return Condition.MISSING if name.startswith(NOT_WEBCAMS) else Condition.BUSY


def _set_up(capture: cv2.VideoCapture) -> bool:
    """Returns whether it now hands over its JPEGs as they are."""
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
    capture.set(cv2.CAP_PROP_FPS, RATE)
    # Uncompressed 720p does not fit through USB 2 at 30 frames a second.
    capture.set(cv2.CAP_PROP_FOURCC, MJPG)
    if BACKEND != cv2.CAP_V4L2:
        return False  # DirectShow forgets the format when the rate is set
    # The driver had cut the rate down to what the old format allowed.
    capture.set(cv2.CAP_PROP_FPS, RATE)
    return int(capture.get(cv2.CAP_PROP_FOURCC)) == MJPG and capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)


def webcam(number: int) -> Shots:
    silence_opencv()
    capture = cv2.VideoCapture(number, BACKEND)
    try:
        gives_jpegs, last, bad_frames = _set_up(capture), None, 0
        while bad_frames < MOST_BAD_FRAMES and capture.grab():
            now = time.monotonic()
            if last and now - last < SHORTEST_STEP_SECONDS:
                continue
            is_read, picture = capture.retrieve()
            jpeg = picture.tobytes() if is_read and gives_jpegs else b""
            if is_read and (not gives_jpegs or is_whole_jpeg(jpeg)):
                last, bad_frames = now, 0
                yield encoded_shot(now, jpeg) if gives_jpegs else plain_shot(now, picture)
            else:
                bad_frames += 1
        raise CameraError(Condition.UNPLUGGED if last else why_not(number))
    finally:
        capture.release()


def _following(find: Callable[[], int | None], absent: Condition) -> Shots:
    """The webcam that `find` gives, for as long as it gives one."""
    while (number := find()) is not None:
        with closing(webcam(number)) as shots:
            yield replace(next(shots), cut=True)
            looked_at = time.monotonic()
            for shot in shots:
                yield shot
                if shot.time - looked_at > LOOKS_ROUND_SECONDS:
                    looked_at = shot.time
                    if find() != number:
                        break
    raise CameraError(absent)


def numbered_webcam(number: int, choice: WebcamChoice) -> Shots:
    if (number_now := choice.by_number(number, webcams())) is None:
        raise CameraError(Condition.UNPLUGGED)
    yield from webcam(number_now)


def linked_webcam(link: Path) -> Shots:
    """One of Linux's lasting names, which points to whatever number the camera has now."""
    if not (number := re.fullmatch(r"video([0-9]+)", link.resolve().name)):
        raise CameraError(Condition.MISSING)
    yield from webcam(int(number[1]))


def any_camera(choice: WebcamChoice, only: Kind | None = None) -> Shots:
    if only is None and has_picamera():
        yield from picamera()

    def find() -> int | None:
        cameras = webcams()
        # Not every system can list its cameras.
        return choice.best(cameras, only) if cameras or choice.chosen else 0

    yield from _following(find, Condition.UNPLUGGED if choice.chosen else Condition.MISSING)
