"""Train the watcher's networks. Run as `python -m scorekeeper.training.watching arms`, or `arrival`."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np

from ...simulation.library import film
from ...simulation.observing import observed, room_for
from .arm_network import train_arm_network
from .arrival_examples import arrival_examples
from .arrival_network import train_arrival

PLAYING, IDLE = {"lively": True}, {"throws": 0, "lively": True}
LOW = {"rate": 12, "mishaps": False}
# How the table of each seed is filmed. The benchmarks report on other seeds.
TABLES: dict[int, dict[str, Any]] = {
    **dict.fromkeys(range(100), PLAYING | {"throws": 14}),
    **dict.fromkeys(range(8000, 8062), PLAYING | {"throws": 25}),
    **dict.fromkeys(range(500, 534), IDLE | {"idle_seconds": 40}),
    **dict.fromkeys(range(8500, 8520), IDLE | {"idle_seconds": 60}),
    **dict.fromkeys(range(600, 610), LOW | {"throws": 14, "tilt": 70}),
    **dict.fromkeys(range(9000, 9010), LOW | {"throws": 20, "tilt": 70}),
    **dict.fromkeys(range(9020, 9030), LOW | {"throws": 20, "tilt": 75}),
}


def _examples(films: Path, seed: int) -> tuple[np.ndarray, np.ndarray]:
    cv2.setNumThreads(1)
    shot, room = film(films, seed, **TABLES[seed]), room_for(seed, 0) if "tilt" in TABLES[seed] else room_for(seed)
    return arrival_examples(shot, room, observed(shot, room), seed)


@click.command()
@click.argument("network", type=click.Choice(["arms", "arrival"]))
@click.option("--out", type=Path, default="build/models", help="The folder for the model.")
@click.option("--films", type=Path, default="build/films", help="Films are kept here, so a second run is quicker.")
@click.option("--seed", default=421)
def main(network: str, out: Path, films: Path, seed: int) -> None:
    out.mkdir(parents=True, exist_ok=True)
    if network == "arms":
        train_arm_network(out / "arms.onnx", seed)
        return
    with ProcessPoolExecutor() as pool:
        tables = [table for table in pool.map(partial(_examples, films), TABLES) if len(table[1])]
    signs, answers = (np.concatenate(kind) for kind in zip(*tables, strict=True))
    train_arrival(signs, answers, out / "arrival.onnx", seed)


if __name__ == "__main__":
    main()
