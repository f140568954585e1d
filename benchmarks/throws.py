"""How well the watcher follows rendered play. The videos are kept under build/, so a second run only watches.

Seeds below 1000 are for tuning; the figures in the manual come from the default ones.
"""

import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import click
import cv2

from scorekeeper.camera.footage import video_frames
from scorekeeper.picture import Frame
from scorekeeper.training.film.evening import random_play, strangers_table, table_life
from scorekeeper.training.film.marking import mark
from scorekeeper.training.film.players import Truth
from scorekeeper.vision import DiceReader
from scorekeeper.vision.drawing import as_jpeg
from scorekeeper.watcher import Doubt, Throw, Watcher

FILMS = Path("build/films")


def film(seed: int, kind: str, length: int) -> Path:
    path = FILMS / f"{kind}-{seed}-{length}.mjpeg"
    if not path.with_suffix(".json").exists():
        FILMS.mkdir(parents=True, exist_ok=True)
        players, wanted = strangers_table(seed), []
        with path.open("wb") as video:
            for frame in (random_play if kind == "play" else table_life)(players, length):
                video.write(as_jpeg(frame.picture, 80))
                wanted.append(players.dice_wanted)
        facts = {"rate": players.rate, "wanted": wanted, "truth": [asdict(throw) for throw in players.truth]}
        path.with_suffix(".json").write_text(json.dumps(facts))
    return path


def watch(path: Path, reader: DiceReader) -> tuple[list[Truth], list[Throw]]:
    facts, watcher, reports = json.loads(path.with_suffix(".json").read_text()), Watcher(reader), []
    for number, (frame, watcher.dice) in enumerate(zip(video_frames(path), facts["wanted"], strict=True), 1):
        if throw := watcher.see(Frame(number / facts["rate"], frame.picture)):
            reports.append(throw)
    return [Truth(**throw) for throw in facts["truth"]], reports


@click.command()
@click.option("--seed", default=1000, help="The first table's seed.")
@click.option("--tables", default=52)
@click.option("--throws", default=20, help="At each table.")
@click.option("--idle-tables", default=10, help="Tables with a minute of life and no throw.")
def main(seed: int, tables: int, throws: int, idle_tables: int) -> None:
    cv2.setNumThreads(1)
    reader, marks, idle = DiceReader(), {}, Counter()
    for table in range(seed, seed + tables):
        truth, reports = watch(film(table, "play", throws), reader)
        for throw, word in zip(truth, mark(truth, reports), strict=True):
            marks.setdefault(throw.trouble or "fair throws", Counter())[word] += 1
            if word != ("asked" if throw.trouble else "right"):
                near = [report.as_json() for report in reports if 0 <= report.time - throw.released < 6]
                print(
                    f"seed {table}, {throw.rested:.1f} s, {throw.hand} {throw.trouble or ''}: {word} {near}", flush=True
                )
    for table in range(seed + 500, seed + 500 + idle_tables):
        for report in watch(film(table, "life", 60), reader)[1]:
            idle["counted" if report.sure else "offered" if report.doubt is Doubt.MOVED else "asked"] += 1
            if report.doubt is not Doubt.MOVED:
                print(f"seed {table}, idle: {report.as_json()}", flush=True)
    for kind, counts in marks.items():
        print(f"{kind}: {counts.total()}, of which {dict(counts.most_common())}")
    print(f"{idle_tables} minutes without a throw: {dict(idle)}")


if __name__ == "__main__":
    main()
