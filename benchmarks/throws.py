"""How well the watcher follows filmed play, beside the first release's. Run as `python -m benchmarks.throws`.

Seeds below 3000 are for fitting; the figures in the manual come from the default ones. Films and the first release's
reports are kept under build/, so it can be stopped and run again.
"""

from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

import click
import cv2

from scorekeeper.simulation.library import Film, film
from scorekeeper.simulation.marking import SILENT_FAULTS, final, has_right_side, mark
from scorekeeper.watcher import Doubt

from .contenders import FILMS, FIRST_RELEASE, Watched, first_release, watch

IDLE_SEEDS_FROM, IDLE_SECONDS = 500, 60
NOW = "this checkout"


def watched(seed: int, throws: int, peer: bool) -> tuple[Film, dict[str, Watched]]:
    cv2.setNumThreads(1)
    shot = film(FILMS, seed, throws, 0 if throws else IDLE_SECONDS)
    kept_in = shot.path.with_suffix(f".{FIRST_RELEASE}")
    released = {FIRST_RELEASE: watch(shot.path, first_release(), kept_in)} if peer else {}
    return shot, {NOW: watch(shot.path), **released}


def tell_of_play(name: str, films: list[tuple[Film, Watched]]) -> None:
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    delays, sides, kept, tables, corrected = [], [], [], [], []
    for shot, seen in films:
        marks = mark(shot.truth, seen.reports)
        tables.append(sum(one.word in SILENT_FAULTS for one in marks))
        for one in marks:
            kind = (one.truth.trouble or "fair throws") if one.truth else "before the first throw"
            for row in (kind, "all", *(f"fair, {habit}" for habit in shot.habits if kind == "fair throws")):
                kinds[row][one.word] += 1
            if one.word == "right" and one.truth:
                counted = next(report for report in one.reports if report.sure)
                delays.append(counted.time - one.truth.rested)
                sides.append(has_right_side(counted, one.truth, shot.truth))
                corrected.append(sum(report.number == counted.number for report in seen.reports) > 1)
                kept.append(seen.kept[counted.number] == one.truth.kept)
            elif name == NOW and not (one.word == "asked" and one.truth and one.truth.trouble):
                told = [report.as_json() for report in one.reports]
                print(f"{shot.path.stem} {shot.habits}: {one.word} {one.truth} {told}")
    print(f"\n{name}")
    for kind, words in sorted(kinds.items()):
        silent = sum(words[word] for word in SILENT_FAULTS)
        print(f"  {kind}: {words.total()}, right {words['right'] / words.total():.1%}, silent {silent}: {dict(words)}")
    print(f"  of {len(delays)} right: side {sum(sides)}, kept dice {sum(kept)}, median delay {median(delays):.3f} s")
    print(f"  of those, first counted otherwise and then corrected unasked: {sum(corrected)}")
    print(f"  tables with no silent fault: {tables.count(0)} of {len(tables)}; the worst have {sorted(tables)[-5:]}")
    print(f"  CPU: {sum(sum(seen.seconds) for _, seen in films):.0f} s")


def tell_of_idling(name: str, films: list[Watched]) -> None:
    words = {None: "counted", Doubt.MOVED: "offered"}
    reports = Counter(words.get(report.doubt, "asked") for seen in films for report in final(seen.reports))
    print(f"{name}, {len(films)} minutes without a throw: {dict(reports)}")


@click.command()
@click.option("--seed", default=4000, help="The first table's seed.")
@click.option("--tables", default=62)
@click.option("--throws", default=25, help="At each table, unless its game ends sooner.")
@click.option("--idle-tables", default=20, help="Tables with a minute of life and no throw.")
@click.option("--peer/--no-peer", default=True, help="Also run the first release.")
def main(seed: int, tables: int, throws: int, idle_tables: int, peer: bool) -> None:
    if peer:
        first_release()
    idle_seeds = range(seed + IDLE_SEEDS_FROM, seed + IDLE_SEEDS_FROM + idle_tables)
    with ProcessPoolExecutor() as pool:
        play = list(pool.map(partial(watched, throws=throws, peer=peer), range(seed, seed + tables)))
        idle = list(pool.map(partial(watched, throws=0, peer=peer), idle_seeds))
    for name in (NOW, FIRST_RELEASE) if peer else (NOW,):
        tell_of_play(name, [(shot, seen[name]) for shot, seen in play])
        tell_of_idling(name, [seen[name] for _, seen in idle])


if __name__ == "__main__":
    main()
