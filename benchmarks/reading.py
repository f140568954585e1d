"""Reading a 1280x720 frame of three dice: ours beside stock YOLO11n and a tuned blob counter.

Each contender runs in a process of its own, so that peak memory is its own. YOLO11n needs the train extra.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from statistics import median

import click
import cv2
import numpy as np


def contend(name: str, folder: Path, threads: int) -> None:
    cv2.setNumThreads(threads)
    if name == "yolo11n":
        os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")
        import torch
        from ultralytics import YOLO

        model = YOLO("yolo11n.yaml")

        def read(picture: np.ndarray) -> object:
            torch.set_num_threads(threads)
            return model.predict(picture, imgsz=640, verbose=False)
    elif name == "blobs":
        from blobs import SETTINGS

        read = SETTINGS[0].read
    else:
        from scorekeeper.vision import DiceReader

        read = DiceReader(threads=threads).read
    times = []
    for path in sorted(folder.iterdir()) * 4:
        picture, began = cv2.imread(str(path)), time.perf_counter()
        read(picture)
        times.append(time.perf_counter() - began)
    # Linux counts the parent's memory into a child's ru_maxrss, so its own high-water mark is read where there is one.
    status = Path("/proc/self/status")
    peak = (
        int(status.read_text().split("VmHWM:")[1].split()[0])
        if status.exists()
        else resource.getrusage(0).ru_maxrss / 1024
    )
    print(json.dumps([median(times[5:]) * 1000, peak / 1024]))


def speed(threads: int, shrink: float, stock_python: str) -> None:
    from scorekeeper.assets import DEMO_FOOTAGE
    from scorekeeper.camera.video import video_frames
    from scorekeeper.vision import DiceReader
    from scorekeeper.watcher.listing import throws_in

    throws = list(islice(throws_in(islice(video_frames(DEMO_FOOTAGE), 220, None), DiceReader()), 10))
    scale = 1280 / throws[0].picture.shape[1] * shrink
    print(
        f"{threads} thread(s), dice of {median(die.size for throw in throws for die in throw.dice) * scale:.0f} pixels"
    )
    with tempfile.TemporaryDirectory() as folder:
        for number, throw in enumerate(throws):
            small = cv2.resize(throw.picture, None, fx=scale, fy=scale)
            frame = cv2.copyMakeBorder(small, 0, 720 - small.shape[0], 0, 1280 - small.shape[1], cv2.BORDER_REPLICATE)
            cv2.imwrite(f"{folder}/{number}.png", frame)
        peer = None
        for name in ("yolo11n", "ours", "blobs"):
            python = stock_python if name == "yolo11n" else sys.executable
            command = [python, __file__, "--contender", name, folder, "--threads", str(threads)]
            milliseconds, megabytes = json.loads(subprocess.check_output(command).splitlines()[-1])
            peer = peer or (milliseconds, megabytes)
            ratios = f"{peer[0] / milliseconds:4.1f} times as fast, {megabytes / peer[1]:.2f} of the memory"
            print(f"  {name:8} {milliseconds:5.1f} ms, {megabytes:4.0f} MB: {ratios}")


def accuracy(photos: Path) -> None:
    """The blob counter is tuned on every tenth photo of the very source that it is scored on, which favours it."""
    from blobs import SETTINGS

    from scorekeeper.evaluation.labels import read_labels
    from scorekeeper.evaluation.score import Score
    from scorekeeper.photos import open_photo, photos_in
    from scorekeeper.vision import DiceReader

    def counts(reader: object, paths: list[Path]) -> dict[str, int]:
        score = Score()
        for path in paths:
            picture = open_photo(path)
            score.add(path.name, picture, read_labels(path, picture), reader.read(picture))
        return score.counts

    for source in ("desk", "strangers"):
        paths = photos_in(photos / source)
        tried = {setting: counts(setting, paths[::10]) for setting in SETTINGS}
        tuned = max(tried, key=lambda setting: tried[setting]["dice_right"] - tried[setting]["false_dice"] / 2)
        for name, reader in (("ours", DiceReader()), ("blobs", tuned)):
            found = counts(reader, paths)
            print(f"{source} {name}: {found['dice_right']} of {found['dice']} dice right, {found['false_dice']} false")


@click.command()
@click.option("--photos", type=Path, help="The real photos, to compare accuracy as well.")
@click.option("--threads", default=1)
@click.option("--stock-python", default=sys.executable, help="One with ultralytics and click, if not this one.")
@click.option("--contender", type=(str, Path), hidden=True)
def main(photos: Path | None, threads: int, stock_python: str, contender: tuple[str, Path] | None) -> None:
    if contender:
        return contend(*contender, threads)
    for shrink in (1, 0.5):
        speed(threads, shrink, stock_python)
    if photos:
        accuracy(photos)


if __name__ == "__main__":
    main()
