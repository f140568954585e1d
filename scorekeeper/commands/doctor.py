"""scorekeeper doctor"""

import platform
import time
from contextlib import closing
from importlib.metadata import version
from itertools import islice

import click
import cv2
import numpy as np

from ..assets import DEMO_FOOTAGE
from ..camera import Condition, open_camera
from ..camera.devices import why_not
from ..camera.pi import has_picamera
from ..camera.protocol import HEIGHT, WIDTH
from ..camera.shots import encoded_shot
from ..camera.video import video_frames
from ..camera.webcams import webcams
from ..picture import Frame
from ..server import network
from ..store.database import default_data
from ..vision import DiceReader
from ..vision.crops import resized
from ..vision.drawing import as_jpeg
from ..watcher import Watcher

FRAMES_TIMED, ENOUGH_RATE = 150, 10


def _try_camera(source: str) -> str:
    with closing(open_camera(source)) as camera:
        for _ in range(25):
            if frame := camera.next_frame(0.2):
                return f"{frame.picture.shape[1]}x{frame.picture.shape[0]}. {camera.condition.value}"
            if camera.condition is not Condition.STARTING:
                break
        return str(camera.condition.value)


def _milliseconds_a_frame() -> tuple[float, float]:
    """To decode a frame of play, and to watch it."""
    frames = islice(video_frames(DEMO_FOOTAGE), FRAMES_TIMED)
    shots = [encoded_shot(frame.time, as_jpeg(resized(frame.picture, WIDTH, HEIGHT))) for frame in frames]
    watcher, decoding, watching = Watcher(DiceReader()), 0.0, 0.0
    for shot in shots:
        began = time.perf_counter()
        frame = Frame(shot.time, np.asarray(shot.decode(1)))
        decoded = time.perf_counter()
        watcher.see(frame)
        decoding, watching = decoding + decoded - began, watching + time.perf_counter() - decoded
    return decoding / len(shots) * 1000, watching / len(shots) * 1000


def doctor() -> None:
    click.echo(f"Scorekeeper {version('scorekeeper')}, Python {platform.python_version()}, {platform.platform()}")
    cameras = {"picamera": "Raspberry Pi camera"} if has_picamera() else {}
    cameras |= {str(camera.number): f"{camera.name}, {camera.kind.value}" for camera in webcams()}
    for source, name in cameras.items():
        click.echo(f"Camera: --source {source} ({name}): {_try_camera(source)}")
    if not cameras:
        click.echo(f"Camera: {why_not(0).value}")
    cv2.setNumThreads(1)
    decoding, watching = _milliseconds_a_frame()
    rate = 1000 / (decoding + watching)
    verdict = "enough" if rate >= ENOUGH_RATE else "too slow to see dice roll; a smaller throwing zone helps"
    click.echo(f"Decoding: {decoding:.1f} ms for a {WIDTH}x{HEIGHT} JPEG.")
    click.echo(f"Model: {watching:.1f} ms for a frame of play. Together {rate:.0f} a second on one core ({verdict}).")
    for host in network.reachable_at("0.0.0.0") or ["localhost"]:
        click.echo(f"Address: {network.url(host, network.DEFAULT_PORT)}")
    click.echo(f"Data: {default_data()}")
