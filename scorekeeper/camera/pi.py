"""The Raspberry Pi's own camera, through Picamera2."""

import os
import time
from contextlib import suppress
from typing import Any

from .protocol import HEIGHT, RATE, WIDTH, CameraError, Condition
from .shots import Shots, plain_shot

CONTINUOUS_FOCUS, MANUAL_FLICKER = 2, 1
FLICKER_MICROSECONDS = 10_000  # lamps on 50 Hz mains
FULL_WIDTH = 0.97
TIMEOUT_SECONDS = 3


def has_picamera() -> bool:
    try:
        from picamera2 import Picamera2

        return any("usb" not in str(found.get("Id")) for found in Picamera2.global_camera_info())
    except (ImportError, RuntimeError, ValueError):
        return False


def full_width_mode(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """Left to itself, libcamera takes the mode nearest to 720p, which shows only the middle of the sensor."""
    if not (modes := [mode for mode in modes if "crop_limits" in mode]):
        return {}
    widest = max(mode["crop_limits"][2] for mode in modes)
    best = min(
        (mode for mode in modes if mode["crop_limits"][2] >= FULL_WIDTH * widest),
        key=lambda mode: (mode["size"][0] < WIDTH, -min(mode["fps"], RATE), mode["size"], mode["bit_depth"]),
    )
    return {"output_size": best["size"], "bit_depth": best["bit_depth"]}


def _opened() -> Any:
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError):  # ValueError: it was built against another NumPy
        raise CameraError(Condition.NO_PICAMERA) from None
    if not Picamera2.global_camera_info():
        raise CameraError(Condition.MISSING)
    # Picamera2 opens a pipe before the camera, and leaves it open if that fails. Made in two steps, it is in reach.
    camera = Picamera2.__new__(Picamera2)
    try:
        camera.__init__()
    except (IndexError, RuntimeError):
        with suppress(AttributeError, RuntimeError):
            camera.close()
        if (pipe := getattr(camera, "notifymeread", None)) and not pipe.closed:
            pipe.close()
            os.close(camera.notifyme_w)
        raise CameraError(Condition.BUSY) from None
    return camera


def picamera() -> Shots:
    camera = _opened()
    try:
        # Picamera2's "RGB888" lies in memory as blue, green, red, which is OpenCV's order.
        main, sensor = {"size": (WIDTH, HEIGHT), "format": "RGB888"}, full_width_mode(camera.sensor_modes)
        camera.configure(
            camera.create_video_configuration(main=main, sensor=sensor, controls={"FrameRate": RATE}, queue=False)
        )
        wanted = {"AfMode": CONTINUOUS_FOCUS, "AeFlickerMode": MANUAL_FLICKER, "AeFlickerPeriod": FLICKER_MICROSECONDS}
        camera.set_controls({name: value for name, value in wanted.items() if name in camera.camera_controls})
        camera.start()
        while True:
            picture = camera.wait(camera.capture_array("main", wait=False), timeout=TIMEOUT_SECONDS)
            yield plain_shot(time.monotonic(), picture)
    except (RuntimeError, TimeoutError):
        raise CameraError(Condition.UNPLUGGED) from None
    finally:
        camera.close()
