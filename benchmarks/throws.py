"""How well the watcher follows filmed play. Run as `python -m benchmarks.throws`.

Seeds below 10,000 are for training; the figures in the manual come from the default ones. Films are kept under build/,
so it can be stopped and run again.
"""

from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import median

import click
import cv2

from scorekeeper.simulation.library import Film, film
from scorekeeper.simulation.marking import SILENT_FAULTS, final, has_right_side, mark
from scorekeeper.simulation.observing import observed, room_for
from scorekeeper.watcher import Doubt, Throw
from scorekeeper.watcher.listing import played_back

from .contenders import FILMS

IDLE_SEEDS_FROM, IDLE_SECONDS = 500, 60
CHANCES = (0.0, 0.06, 0.5, 0.85, 0.99)


def watched(seed: int, throws: int) -> tuple[Film, list[Throw]]:
    """Return the film, with its room's conditions among its habits, and what the watcher reported."""
    cv2.setNumThreads(1)
    shot, room = film(FILMS, seed, throws, 0 if throws else IDLE_SECONDS, lively=True), room_for(seed)
    habits = [*shot.habits, *(room.conditions or ["a plain room"])]
    return replace(shot, habits=habits, dice=()), list(played_back(observed(shot, room)))


def tell_of_chances(films: list[tuple[Film, list[Throw]]]) -> None:
    """A report is true if it is the first after a throw was released."""
    bands: dict[float, list[bool]] = defaultdict(list)
    for shot, reports in films:
        for one in mark(shot.truth, reports):
            for place, report in enumerate(one.reports):
                bands[max(band for band in CHANCES if band <= report.chance)].append(bool(one.truth) and not place)
    print(
        *(f"from a chance of {band}: {sum(were)} of {len(were)} thrown" for band, were in sorted(bands.items())),
        sep="\n",
    )


def tell_of_play(films: list[tuple[Film, list[Throw]]]) -> None:
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    delays, sides, kept, tables, corrected = [], [], [], [], []
    for shot, reports in films:
        marks = mark(shot.truth, reports)
        tables.append(sum(one.word in SILENT_FAULTS for one in marks))
        for one in marks:
            kind = (one.truth.trouble or "fair throws") if one.truth else "before the first throw"
            for row in (kind, "all", *(f"fair, {habit}" for habit in shot.habits if kind == "fair throws")):
                kinds[row][one.word] += 1
            if one.word == "right" and one.truth:
                counted = next(report for report in one.reports if report.sure)
                delays.append(counted.time - one.truth.rested)
                sides.append(has_right_side(counted, one.truth, shot.truth))
                corrected.append(sum(report.number == counted.number for report in reports) > 1)
                kept.append(counted.kept == one.truth.kept)
            elif not (one.word == "asked" and one.truth and one.truth.trouble):
                told = [report.as_json() for report in one.reports]
                print(f"{shot.path.stem} {shot.habits}: {one.word} {one.truth} {told}")
    print()
    for kind, words in sorted(kinds.items()):
        silent = sum(words[word] for word in SILENT_FAULTS)
        print(f"  {kind}: {words.total()}, right {words['right'] / words.total():.1%}, silent {silent}: {dict(words)}")
    print(f"  of {len(delays)} right: side {sum(sides)}, kept dice {sum(kept)}")
    print(f"  median delay, of those not reported before their rest: {median(one for one in delays if one > 0):.3f} s")
    print(f"  of those, first counted otherwise and then corrected unasked: {sum(corrected)}")
    print(f"  tables with no silent fault: {tables.count(0)} of {len(tables)}; the worst have {sorted(tables)[-5:]}")


def tell_of_idling(films: list[tuple[Film, list[Throw]]]) -> None:
    words = {None: "counted", Doubt.MOVED: "offered"}
    told = Counter(words.get(report.doubt, "asked") for _, reports in films for report in final(reports))
    print(f"{len(films)} minutes without a throw: {dict(told)}")


@click.command()
@click.option("--seed", default=10_000, help="The first table's seed.")
@click.option("--tables", default=62)
@click.option("--throws", default=25, help="At each table, unless its game ends sooner.")
@click.option("--idle-tables", default=10, help="Tables with a minute of life and no throw.")
def main(seed: int, tables: int, throws: int, idle_tables: int) -> None:
    idle_seeds = range(seed + IDLE_SEEDS_FROM, seed + IDLE_SEEDS_FROM + idle_tables)
    with ProcessPoolExecutor() as pool:
        playing = list(pool.map(partial(watched, throws=throws), range(seed, seed + tables)))
        idle = list(pool.map(partial(watched, throws=0), idle_seeds))
    tell_of_play(playing)
    tell_of_idling(idle)
    tell_of_chances(playing + idle)


if __name__ == "__main__":
    main()
