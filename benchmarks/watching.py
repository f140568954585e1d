"""What watching costs, and how soon a throw shows. Run as `python -m benchmarks.watching`."""

import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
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
from scorekeeper.picture import Frame
from scorekeeper.records import read_record
from scorekeeper.server import create_app
from scorekeeper.server.keys import Keys
from scorekeeper.server.listening import listen, wsgi_server
from scorekeeper.store import Database
from scorekeeper.table import Lookout, Table
from scorekeeper.vision import DiceReader
from scorekeeper.watcher import Watcher

RATE = 30
FILM = Path("build/films/720p.npz")
GAME = {"rules": "french", "players": ["A", "B"], "house_rules": {"starter": "A", "pot": 99, "tokens_each": 20}}
NOTE_EACH_THROW = """async () => {
  const { live } = await import("/static/scripts/api.js");
  window.shown = [];
  live.addEventListener("change", ({ detail }) => live.state.version > detail.version &&
    requestAnimationFrame(() => setTimeout(() => shown.push(Date.now() / 1000))));
}"""


def film() -> None:
    """Twelve throws at 720p, kept as JPEGs as a webcam sends them."""
    from scorekeeper.training.film.evening import scripted_play, strangers_table

    players, rng = strangers_table(2000, RATE, (1280, 720)), np.random.default_rng(0)
    hands = [("".join(rng.choice(list("123456"), 3)), number % 3 > 0) for number in range(12)]
    jpegs = {
        str(n): cv2.imencode(".jpg", frame.picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
        for n, frame in enumerate(scripted_play(players, hands))
    }
    FILM.parent.mkdir(parents=True, exist_ok=True)
    np.savez(FILM, rested=[throw.rested for throw in players.truth], **jpegs)


def decoded(numbers: Iterable[int]) -> Iterable[Frame]:
    with np.load(FILM) as saved:
        for count, number in enumerate(numbers, 1):
            yield Frame(count / RATE, cv2.imdecode(saved[str(number)], cv2.IMREAD_COLOR))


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


def cpu_milliseconds(act: Callable[[Frame], object], frames: Iterable[Frame]) -> list[float]:
    spent = []
    for frame in frames:
        began = time.process_time()
        act(frame)
        spent.append((time.process_time() - began) * 1000)
    return spent


def cost(length: int) -> None:
    reader, still = DiceReader(), list(range(length - 25, length)) + list(range(length - 2, length - 25, -1))
    every = np.mean(cpu_milliseconds(lambda frame: reader.read(frame.picture), decoded(still * 3)))
    resting = np.mean(cpu_milliseconds(Watcher(reader).see, decoded(still * 20))[30:])
    playing = cpu_milliseconds(Watcher(reader).see, decoded(range(length)))
    busiest = np.convolve(playing, np.ones(RATE) / RATE, "valid").max()
    print(f"a still table: {resting:.2f} ms a frame, {resting / every:.3f} of reading every frame ({every:.1f} ms)")
    print(f"play: {np.mean(playing):.1f} ms a frame, {busiest:.1f} in its busiest second, of {1000 / RATE:.0f} allowed")


def latency(lookout: Lookout, url: str, length: int, rested: np.ndarray) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"]).new_page()
        page.goto(url)
        page.wait_for_selector(".seat")
        page.evaluate(NOTE_EACH_THROW)
        camera = lookout._camera = Replay(decoded(range(length)), paced=True)
        camera.done.wait()
        shown = np.array(page.evaluate("shown")) - camera.began
    delays = [min(shown[shown > rest - 0.3] - rest, default=9) * 1000 for rest in rested]
    print(f"from rest to the page: median {median(delays):.0f} ms, longest {max(delays):.0f}, {len(delays)} throws")


def memory(table: Table, lookout: Lookout, length: int, hours: float) -> None:
    """Each minute is two seconds of the film and 58 of the table as it then lies."""

    def frames() -> Iterable[Frame]:
        source, count = iter(decoded(cycle(range(length)))), 0
        for minute in range(round(hours * 60)):
            if table.is_asking or not table.dice_wanted or minute % 20 == 0:
                table.start(read_record(GAME))
            for frame in islice(source, 2 * RATE):
                yield Frame((count := count + 1) / RATE, frame.picture)
            lookout.preview()
            for _ in range(58 * RATE):
                yield Frame((count := count + 1) / RATE, frame.picture)
            sizes.append(psutil.Process().memory_info().rss / 1e6)

    sizes: list[float] = []
    camera = lookout._camera = Replay(frames(), paced=False)
    camera.done.wait()
    quarters = ", ".join(f"{median(part):.0f}" for part in np.array_split(sizes, 4))
    print(f"memory over {hours} hours of frames: at most {max(sizes):.0f} MB; by quarter {quarters}")


@click.command()
@click.argument("what", type=click.Choice(["film", "cost", "latency", "memory"]))
@click.option("--hours", default=4.0)
def main(what: str, hours: float) -> None:
    """Run `film` first."""
    cv2.setNumThreads(1)
    if what == "film":
        return film()
    with np.load(FILM) as saved:
        length, rested = len(saved) - 1, saved["rested"]
    if what == "cost":
        return cost(length)
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        table, listener = Table(database), listen("127.0.0.1", 0)
        lookout, url = Lookout(table, "none"), f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server = wsgi_server(create_app(table, lookout, Keys(database), [url], set()), listener)
        threading.Thread(target=server.run, daemon=True).start()
        table.start(read_record(GAME))
        lookout.start()
        latency(lookout, url, length, rested) if what == "latency" else memory(table, lookout, length, hours)
        lookout.stop()


if __name__ == "__main__":
    main()
