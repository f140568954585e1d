"""Fits the weights of the signs in `watcher/settings.py`, and prints them. Run as `python -m benchmarks.signs`.

It needs pixels only once: each film's observations are kept beside it. Delete them after a change to perception.
Which dice get weighed depends a little on the weights, so put the new ones in and run it once more.
"""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple, fields

import cv2
import numpy as np

from scorekeeper.perception.log import Logged, read_log, write_log
from scorekeeper.perception.perceiver import Perceiver
from scorekeeper.simulation.library import Film, film
from scorekeeper.vision import DiceReader
from scorekeeper.watcher.follower import Follower
from scorekeeper.watcher.signs import Signs
from scorekeeper.watcher.tracks import Arrival

from .contenders import FILMS

PLAY = [(seed, 22, 0) for seed in range(72)]
IDLE = [(seed, 0, 60) for seed in range(500, 514)]
NAMES = [field.name for field in fields(Signs)]
LOOSE, FIRM, FAST = 0.3, 3.0, 1e4  # how hard a weight is drawn to its prior
SETTLING_SECONDS = 0.5
# Few filmed dice with a new face were not thrown, so their weights lean on those of dice with an old one. And no film
# shows a new face that is carried into place, as real people do, so those signs are borrowed outright.
BORROWED, NOT_SHARED = ("carried", "fingered"), ("same_reach", "arm_stayed", "left_just_now", "always")

Example = tuple[tuple[float, ...], bool, bool]
"""A die's signs, whether it was thrown, and whether a die with its face had left its place."""


def observations(shot: Film) -> list[Logged]:
    path = shot.path.with_suffix(".jsonl")
    if not path.exists():
        perceiver = Perceiver(DiceReader())
        observed = ((perceiver.observe(frame), wanted) for frame, wanted in shot.frames())
        path.write_bytes(write_log(Logged(observation, wanted) for observation, wanted in observed if observation))
    return list(read_log(path.read_bytes().splitlines()))


def examples(job: tuple[int, int, int]) -> list[Example]:
    cv2.setNumThreads(1)
    shot, follower, found = film(FILMS, *job), Follower(), {}
    for entry in observations(shot):
        follower.follow(entry.observation, entry.wanted)
        for track in follower.tracker.tracks:
            is_weighed = track.cast_odds != 0 and track.arrival not in (Arrival.UNSEEN, Arrival.THERE)
            if track.sure and is_weighed and track not in found:
                came = track.came.time
                was_thrown = any(throw.released <= came <= throw.rested + SETTLING_SECONDS for throw in shot.truth)
                found[track] = (astuple(track.signs), was_thrown, track.has_twin)
    return list(found.values())


def fitted(chosen: list[Example], held: dict[str, float]) -> dict[str, float]:
    """Logistic regression, by Newton's method."""
    signs, thrown = np.array([one[0] for one in chosen], float), np.array([one[1] for one in chosen])
    prior = np.array([held.get(name, 0.0) for name in NAMES])
    stiffness = np.diag([LOOSE if name not in held else FAST if name in BORROWED else FIRM for name in NAMES])
    weights = prior.copy()
    for _ in range(30):
        chance = 1 / (1 + np.exp(-signs @ weights))
        slope = signs.T @ (thrown - chance) - stiffness @ (weights - prior)
        weights += np.linalg.solve((signs.T * chance * (1 - chance)) @ signs + stiffness, slope)
    print(f"{len(thrown)} dice, {thrown.sum()} of them thrown; {((chance > 0.5) != thrown).sum()} told wrongly alone")
    return {name: round(weight, 1) for name, weight in zip(NAMES, weights.tolist(), strict=True) if weight}


def main() -> None:
    with ProcessPoolExecutor() as pool:
        every = [example for table in pool.map(examples, PLAY + IDLE) for example in table]
    same_face = fitted([example for example in every if example[2]], {})
    shared = {name: weight for name, weight in same_face.items() if name not in NOT_SHARED}
    new_face = fitted([example for example in every if not example[2]], shared)
    for name, weights in (("WEIGHTS", new_face), ("SAME_FACE_WEIGHTS", same_face)):
        print(f"{name} = Signs({', '.join(f'{sign}={weight}' for sign, weight in weights.items())})")


if __name__ == "__main__":
    main()
