"""What watching costs, and how soon a throw shows. Run as `python -m benchmarks.watching`."""

import json
import shutil
import tempfile
import threading
import time
from bisect import bisect
from collections.abc import Iterable
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import click
import cv2
import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from scorekeeper.camera import Condition
from scorekeeper.live import CameraLoop
from scorekeeper.picture import Frame
from scorekeeper.records import read_record
from scorekeeper.server import create_app
from scorekeeper.server.keys import Keys
from scorekeeper.server.listening import WebServer, listen
from scorekeeper.server.network import Ports
from scorekeeper.simulation.library import Film, film
from scorekeeper.store import Database
from scorekeeper.table import Table

from .contenders import FILMS, ROOT, first_release, watch

RATE = 30
OPENING = {"rules": "french", "players": ["A", "B"]}
GAME = {"rules": "french", "players": ["A", "B"], "house_rules": {"starter": "A", "pot": 99, "tokens_each": 20}}
NOTE_EACH_THROW = """async () => {
  const { live } = await import("/static/scripts/common/api.js");
  window.shown = [];
  live.addEventListener("change", ({ detail }) => live.state.id === detail.id && live.state.version > detail.version &&
    requestAnimationFrame(() => setTimeout(() => shown.push(Date.now() / 1000))));
}"""


def decoded(shot: Film, numbers: Iterable[int]) -> Iterable[Frame]:
    jpegs = shot.jpegs()
    for count, number in enumerate(numbers, 1):
        yield Frame(count / RATE, cv2.imdecode(np.frombuffer(jpegs[number], np.uint8), cv2.IMREAD_COLOR))


class Replay:
    """The film as a live camera gives it: a frame that is late is dropped. Unpaced, it gives every frame."""

    recorded, condition = False, Condition.OK

    def __init__(self, frames: Iterable[Frame], paced: bool) -> None:
        self.frames, self.paced, self.began, self.done = iter(frames), paced, time.time(), threading.Event()

    def next_frame(self, timeout: float) -> Frame | None:
        for frame in self.frames:
            early = self.began + frame.time - time.time() if self.paced else 0
            if early > -1 / RATE:
                time.sleep(max(0, early))
                return frame
        self.done.set()
        time.sleep(timeout)
        return None

    def close(self) -> None:
        self.done.set()


def still_table(shot: Film) -> Path:
    """The calmest quarter of a second after a throw, played to and fro for half a minute."""
    jpegs, path = shot.jpegs(), shot.path.with_name(f"still-{shot.path.name}")
    times = [time for time, _, _ in shot.shots]
    ends = [bisect(times, throw.rested + 0.5) - 1 for throw in shot.truth]
    calm = min(ends, key=lambda end: cv2.norm(*(frame.picture for frame in decoded(shot, (end - 8, end)))))
    chosen = [jpegs[number] for number in [*range(calm - 8, calm), *range(calm, calm - 8, -1)] * 60]
    path.write_bytes(b"".join(chosen))
    shots = [(count / RATE, 3, len(jpeg)) for count, jpeg in enumerate(chosen, 1)]
    path.with_suffix(".json").write_text(json.dumps({"shots": shots}))
    return path


def cost(shot: Film) -> None:
    for name, path, skipped in (("play", shot.path, 0), ("a still table", still_table(shot), 5 * RATE)):
        now, released = (np.array(watch(path, tree)[skipped:]) * 1000 for tree in (ROOT, first_release()))
        busiest = np.convolve(now, np.ones(RATE) / RATE, "valid").max()
        print(f"{name}: {now.mean() / released.mean():.2f} of the first release's CPU", end=", ")
        print(f"{now.mean():.2f} ms a frame against {released.mean():.2f}, and {busiest:.1f} in its busiest second")


def latency(table: Table, camera_loop: CameraLoop, url: str, shot: Film) -> None:
    """Each throw is played into a game that wants as many dice as the filmed one did. Questions are dismissed."""

    def frames() -> Iterable[Frame]:
        for frame, wanted in shot.frames():
            if table.game().is_asking or table.game().state.dice_to_throw != wanted:
                table.start(read_record(GAME if wanted == 3 else OPENING))
            yield frame

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"]).new_page()
        page.goto(url)
        page.wait_for_selector(".seat")
        page.evaluate(NOTE_EACH_THROW)
        camera = camera_loop._camera = Replay(frames(), paced=True)
        camera.done.wait()
        shown = np.array(page.evaluate("shown")) - camera.began
    delays = [min(shown[shown > throw.released] - throw.rested, default=np.inf) * 1000 for throw in shot.truth]
    print(f"from rest to the page: median {median(delays):.0f} ms, longest {max(delays):.0f}, {len(delays)} throws")


def memory(table: Table, camera_loop: CameraLoop, shot: Film, hours: float) -> None:
    """Each minute is two seconds of the film and 58 of the table as it then lies."""

    def frames() -> Iterable[Frame]:
        source, count = iter(decoded(shot, cycle(range(len(shot.shots))))), 0
        for minute in range(round(hours * 60)):
            if table.game().is_asking or not table.game().dice_wanted or minute % 20 == 0:
                table.start(read_record(GAME))
            for frame in islice(source, 2 * RATE):
                yield Frame((count := count + 1) / RATE, frame.picture)
            camera_loop.preview()
            for _ in range(58 * RATE):
                yield Frame((count := count + 1) / RATE, frame.picture)
            sizes.append(psutil.Process().memory_info().rss / 1e6)

    sizes: list[float] = []
    camera = camera_loop._camera = Replay(frames(), paced=False)
    camera.done.wait()
    quarters = ", ".join(f"{median(part):.0f}" for part in np.array_split(sizes, 4))
    print(f"memory over {hours} hours of frames: at most {max(sizes):.0f} MB; by quarter {quarters}")


@click.command()
@click.argument("what", type=click.Choice(["cost", "latency", "memory"]))
@click.option("--hours", default=4.0)
@click.option("--height", default=720, help="Of the film, in pixels.")
@click.option("--seed", default=700, help="Of the table. A still table needs one whose camera does not drift.")
@click.option("--throws", default=12)
def main(what: str, hours: float, height: int, seed: int, throws: int) -> None:
    cv2.setNumThreads(1)
    shot = film(FILMS, seed, throws, height=height, rate=RATE)
    if what == "cost":
        return cost(shot)
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        table, listener = Table(database), listen("127.0.0.1", 0)
        camera_loop, ports = CameraLoop(table, "none"), Ports(*listener.getsockname())
        table.start(read_record(GAME))
        camera_loop.start()
        with WebServer(create_app(table, camera_loop, Keys(database), ports), listener):
            latency(table, camera_loop, ports.own, shot) if what == "latency" else memory(
                table, camera_loop, shot, hours
            )
        camera_loop.stop()


if __name__ == "__main__":
    main()
