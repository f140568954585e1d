"""scorekeeper doctor"""

import platform
import time
from contextlib import closing
from importlib.metadata import version
from itertools import islice
from statistics import median

import click

from ..assets import DEMO_FOOTAGE
from ..camera import Condition, open_camera
from ..camera.devices import has_picamera, webcams
from ..camera.footage import video_frames
from ..server import network
from ..vision import DiceReader
from ..vision.crops import resized
from .serve import default_data


def _try_camera(source: str) -> str:
    with closing(open_camera(source)) as camera:
        for _ in range(25):
            if frame := camera.next_frame(0.2):
                return f"{frame.picture.shape[1]}x{frame.picture.shape[0]}. {camera.condition.value}"
            if camera.condition is not Condition.STARTING:
                break
        return str(camera.condition.value)


def _milliseconds_a_frame() -> float:
    reader, times = DiceReader(), []
    for frame in islice(video_frames(DEMO_FOOTAGE), 0, 150, 5):
        picture, began = resized(frame.picture, 1280, 720), time.perf_counter()
        reader.read(picture, die_pixels=60)
        times.append(time.perf_counter() - began)
    return median(times) * 1000


def doctor() -> None:
    click.echo(f"Scorekeeper {version('scorekeeper')}, Python {platform.python_version()}, {platform.platform()}")
    cameras = {"picamera": "Raspberry Pi camera"} if has_picamera() else {}
    cameras |= {str(number): name for number, name in webcams().items()}
    for source, name in cameras.items():
        click.echo(f"Camera: --source {source} ({name}): {_try_camera(source)}")
    if not cameras:
        click.echo(f"Camera: {Condition.MISSING.value}")
    speed = _milliseconds_a_frame()
    verdict = "enough" if speed < 100 else "too slow to see dice roll; a smaller throwing zone helps"
    click.echo(f"Model: {speed:.1f} ms for a 1280x720 frame on one core, {1000 / speed:.0f} a second ({verdict}).")
    for host in network.reachable_at("0.0.0.0") or ["localhost"]:
        click.echo(f"Address: {network.url(host, network.DEFAULT_PORT)}")
    click.echo(f"Data: {default_data()}")
