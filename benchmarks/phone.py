"""A filmed game through Chromium as the phone, beside the same film as a local stream.

Run as root on Linux, with iproute2: `python -m benchmarks.phone`. It makes two network namespaces, one for the table
and one for the phone, joined only to each other. The phone joins by the QR code, over HTTPS, and its link is cut once
and its page reloaded once.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import click
import cv2
import numpy as np
from playwright.sync_api import Page, Playwright, sync_playwright

from scorekeeper.records import read_record
from scorekeeper.simulation.library import Film, film
from scorekeeper.vision.drawing import as_jpeg
from tests.conftest import QUIET
from tests.running import Server, eventually

from .contenders import FILMS
from .starving import HEIGHT
from .streaming import RATE, Stream
from .watching import NOTE_EACH_THROW

TABLE, PHONE = "scorekeeper-table", "scorekeeper-phone"
CUT_SECONDS, RELOAD_SECONDS, LEAD_SECONDS, LAST_SECONDS = 4.0, 1.5, 8, 15
CREEPS_SECONDS = 1.0  # A rendered die may creep on unseen for so long before its film says that it is at rest.
MARK = 8  # pixels, in a corner, that flip whenever the dice have come to rest: the fake camera keeps no exact time
NOTE_EACH_REST = """() => {
  const video = document.querySelector("video"), pixel = new OffscreenCanvas(1, 1).getContext("2d");
  let was;
  window.rests = [];
  video.requestVideoFrameCallback(function look(_, frame) {
    pixel.drawImage(video, 2, 2, 2, 2, 0, 0, 1, 1);
    const is = pixel.getImageData(0, 0, 1, 1).data[0] > 127;
    if (was === !is) rests.push((performance.timeOrigin + frame.captureTime) / 1000);
    was = is;
    video.requestVideoFrameCallback(look);
  });
}"""


def ip(command: str) -> None:
    subprocess.run(["ip", *command.split()], check=True)


@contextmanager
def two_machines() -> Iterator[None]:
    try:
        for name in (TABLE, PHONE):
            ip(f"netns add {name}")
        ip(f"link add wlan0 netns {TABLE} type veth peer wlan0 netns {PHONE}")
        for number, name in enumerate((TABLE, PHONE), 1):
            for command in (f"address add 198.51.100.{number}/24 dev wlan0", "link set wlan0 up", "link set lo up"):
                ip(f"-n {name} {command}")
        yield
    finally:
        for name in (TABLE, PHONE):
            ip(f"netns delete {name}")


def marked(shot: Film) -> list[bytes]:
    rests, jpegs = [throw.rested for throw in shot.truth], []
    for frame, _ in shot.frames():
        frame.picture[:MARK, :MARK] = 255 * (bisect(rests, frame.time) % 2)
        jpegs.append(as_jpeg(frame.picture, 80))
    return jpegs


def chromium(playwright: Playwright, program: Path | None = None, *flags: str) -> Page:
    browser = playwright.chromium.launch(executable_path=program or shutil.which("chromium"), args=[*QUIET, *flags])
    return browser.new_page(ignore_https_errors=True, permissions=["camera"], viewport={"width": 800, "height": 600})


def start(server: Server, tablet: Page, shot: Film) -> None:
    server.start(shot.record | {"moves": []})
    tablet.goto(server.url)
    tablet.wait_for_selector(".seat")
    tablet.evaluate(NOTE_EACH_THROW)


def outcome(server: Server, tablet: Page, shot: Film, rests: list[float]) -> float:
    shown, true = np.array(tablet.evaluate("shown")), read_record(shot.record).game.state
    delays = [min(shown[shown > rest - CREEPS_SECONDS] - rest, default=np.inf) for rest in rests]
    delay = median(timed := [delay for delay in delays if delay > 0])
    state = server.state
    is_right = (state["pot"], state["tokens"], state["winners"]) == (true.pot, true.tokens, true.winners)
    click.echo(f"  {len(shot.truth)} throws; right tokens: {is_right}")
    click.echo(f"  rest to screen: median {delay * 1000:.0f} ms, of {len(timed)} that were not shown before their rest")
    return delay


def by_stream(playwright: Playwright, shot: Film, jpegs: list[bytes], data: Path) -> float:
    stream, tablet = Stream(jpegs), chromium(playwright)
    with Server(data, source=stream.url) as server:
        start(server, tablet, shot)
        time.sleep(LEAD_SECONDS)
        stream.play()
        time.sleep(len(jpegs) / RATE + LAST_SECONDS)
        times = [time for time, _, _ in shot.shots]
        return outcome(server, tablet, shot, [stream.began + bisect(times, one.rested) / RATE for one in shot.truth])


def scanned(tablet: Page) -> str:
    picture = cv2.imdecode(np.frombuffer(tablet.locator(".qr").screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    return cv2.QRCodeDetectorAruco().detectAndDecode(cv2.resize(picture, None, fx=3, fy=3))[0]


def by_phone(playwright: Playwright, shot: Film, jpegs: list[bytes], scratch: Path) -> float:
    def load(frames: list[bytes]) -> None:
        """The fake camera begins its file anew with each page."""
        (scratch / "next").write_bytes(b"".join([*frames, *frames[-1:] * RATE * 2 * LAST_SECONDS]))

    program, fake = scratch / "chromium", scratch / "film.mjpeg"
    program.write_text(f'#!/bin/sh\nexec ip netns exec {PHONE} {shutil.which("chromium")} "$@"\n')
    program.chmod(0o755)
    load(jpegs[:1] * RATE * LEAD_SECONDS + jpegs)
    (scratch / "next").replace(fake)
    cut_at, reload_at = shot.truth[len(shot.truth) // 3].released - 1, shot.truth[2 * len(shot.truth) // 3].rested + 0.7
    load(jpegs[int((reload_at + RELOAD_SECONDS / 3) * RATE) :])
    phone = chromium(
        playwright, program, "--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={fake}"
    )
    tablet = chromium(playwright)
    with Server(scratch / "data", "--host", "0.0.0.0", source=None) as server:
        tablet.goto(server.url)
        tablet.click("#phone")
        address = eventually(lambda: scanned(tablet))
        click.echo(f"  the QR code leads to {address.partition('?')[0]}")
        start(server, tablet, shot)
        phone.goto(address)
        eventually(lambda: phone.evaluate("document.querySelector('video')?.videoWidth"))
        began = time.time() + LEAD_SECONDS
        phone.evaluate(NOTE_EACH_REST)
        time.sleep(began + cut_at - time.time())
        ip(f"-n {PHONE} link set wlan0 down")
        time.sleep(CUT_SECONDS)
        ip(f"-n {PHONE} link set wlan0 up")
        time.sleep(began + reload_at - time.time())
        rests = phone.evaluate("rests")
        (scratch / "next").replace(fake)
        phone.reload()
        phone.wait_for_selector("video")
        phone.evaluate(NOTE_EACH_REST)
        time.sleep(len(jpegs) / RATE - reload_at + LAST_SECONDS)
        click.echo(
            f"  the table said: {sorted({line for line in server.output.splitlines() if line.startswith('Th')})}"
        )
        return outcome(server, tablet, shot, rests + phone.evaluate("rests"))


@click.command()
@click.option("--seed", default=6010, help="Of the filmed game.")
@click.option("--throws", default=30, help="Unless the game ends sooner.")
@click.option("--inside", is_flag=True, hidden=True)
def main(seed: int, throws: int, inside: bool) -> None:
    shot = film(FILMS, seed, throws, height=HEIGHT, rate=RATE, mishaps=False)
    if not inside:
        with two_machines():
            again = [sys.executable, "-m", "benchmarks.phone", "--inside", f"--seed={seed}", f"--throws={throws}"]
            sys.exit(subprocess.run(["ip", "netns", "exec", TABLE, *again]).returncode)
    jpegs = marked(shot)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        click.echo("By phone")
        phone = by_phone(playwright, shot, jpegs, Path(scratch))
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        click.echo("By a local stream")
        click.echo(f"The phone takes {phone / by_stream(playwright, shot, jpegs, Path(scratch)):.2f} times as long.")


if __name__ == "__main__":
    main()
