"""Tidy players filmed from low down, with no pose given to the watcher. Run as `python -m benchmarks.angles`."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click
import cv2

from scorekeeper.simulation.library import film
from scorekeeper.simulation.marking import mark
from scorekeeper.simulation.observing import observed, room_for
from scorekeeper.watcher.listing import played_back

from .contenders import FILMS

TILTS, SEEDS_FOR_EACH_TILT, RATE = (70, 75), 20, 12


def marked(seed: int, tilt: int, throws: int) -> list[str]:
    cv2.setNumThreads(1)
    shot = film(FILMS, seed, throws, rate=RATE, mishaps=False, tilt=tilt)
    return [one.word for one in mark(shot.truth, list(played_back(observed(shot, room_for(seed, 0)))))]


@click.command()
@click.option("--seed", default=11_100, help="Seeds below 10,000 are for training.")
@click.option("--tables", default=10, type=click.IntRange(1, SEEDS_FOR_EACH_TILT), help="For each tilt.")
@click.option("--throws", default=20, help="At each table, unless its game ends sooner.")
def main(seed: int, tables: int, throws: int) -> None:
    with ProcessPoolExecutor() as pool:
        for number, tilt in enumerate(TILTS):
            first = seed + number * SEEDS_FOR_EACH_TILT
            marks = list(pool.map(partial(marked, tilt=tilt, throws=throws), range(first, first + tables)))
            words = Counter(word for table in marks for word in table)
            click.echo(f"{tilt} degrees: {words.total()}, right {words['right'] / words.total():.1%}: {dict(words)}")
            click.echo(f"  not right, by table: {[len(table) - table.count('right') for table in marks]}")


if __name__ == "__main__":
    main()
