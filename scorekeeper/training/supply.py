"""Making each round's scenes, on every core. What is on disk already is not made again."""

import json
import multiprocessing
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from rich.progress import Progress

from ..simulation.scenes import NO_DIE, Scene, load_shard, save_shard
from ..simulation.variety.tables import varied_tables
from ..vision import DiceReader
from ..vision.crops import overlaps
from .backdrops import backdrops, cut_out
from .plan import Plan
from .real import real_scene

SHARD = 100
TEMPTING_SCALES = (0.45, 0.9)
NEAR_A_DIE = 0.2

Job = TypeVar("Job")
Done = TypeVar("Done")
_reader = cache(DiceReader)


def _with_decoys(scene: Scene, models: Path | None) -> Scene:
    """Marked as no die wherever that finder is tempted, since those are the crops that the reader will be shown."""
    if not models:
        return scene
    boxes = np.concatenate([_reader(models).finder.find(scene.picture, scale)[:, :4] for scale in TEMPTING_SCALES])
    boxes = boxes[(overlaps(boxes, scene.dice)[0] < NEAR_A_DIE).all(1)]
    decoys = np.column_stack([boxes, np.tile([NO_DIE, 1, np.nan, np.nan], (len(boxes), 1))])
    return Scene(scene.picture, np.concatenate([scene.marks, decoys], dtype=np.float32))


@cache
def _cut_outs(paths: tuple[Path, ...]) -> list[np.ndarray]:
    return [picture for path in paths if (picture := cut_out(path)) is not None]


def _render(objects: tuple[Path, ...], models: Path | None, shard: tuple[Path, list[int], int]) -> None:
    path, seed, count = shard
    tables = varied_tables(seed, count, backdrops(), _cut_outs(objects))
    save_shard(path, [_with_decoys(table, models) for table in tables])


def _box(models: Path, photo: Path) -> tuple[Scene, list[int]]:
    return real_scene(_reader(models), photo)


class Supply:
    def __init__(self, plan: Plan, cores: int, progress: Progress) -> None:
        self._plan, self._cores, self._progress = plan, cores, progress

    def _each(self, work: Callable[[Job], Done], jobs: Sequence[Job], description: str) -> list[Done]:
        # A fork would copy PyTorch's threads in whatever state they are in.
        fresh, task = multiprocessing.get_context("spawn"), self._progress.add_task(description)
        pool = ProcessPoolExecutor(self._cores, fresh, cv2.setNumThreads, (0,))
        try:
            results: Iterable[Done] = pool.map(work, jobs)
            return list(self._progress.track(results, len(jobs), task_id=task))
        finally:
            pool.shutdown(cancel_futures=True)
            self._progress.remove_task(task)

    def rendered(self, folder: Path, round_number: int, count: int, models: Path | None) -> list[Scene]:
        shards = [
            (folder / f"{start:06}.npz", [self._plan.seed, round_number, start], min(SHARD, count - start))
            for start in range(0, count, SHARD)
        ]
        lacking = [shard for shard in shards if not shard[0].exists()]
        self._each(partial(_render, self._plan.objects, models), lacking, "Rendering")
        return [scene for path, _, _ in shards for scene in load_shard(path)]

    def real(self, folder: Path, models: Path) -> list[Scene]:
        """The training photos, as those models box them."""
        path, photos = folder / "real.npz", self._plan.photos
        if not path.exists():
            boxed = self._each(partial(_box, models), photos, "Boxing real photos")
            names = ("/".join(photo.parts[-3:]) for photo in photos)
            disputed = {name: lines for name, (_, lines) in zip(names, boxed, strict=True) if lines}
            (folder / "disputed.json").write_text(json.dumps(disputed))
            if disputed:
                told = f"Labels that the model disputes, in {len(disputed)} photo(s), are left out: see disputed.json."
                self._progress.console.print(told, soft_wrap=True, highlight=False)
            save_shard(path, [scene for scene, _ in boxed])
        return load_shard(path)

    @staticmethod
    def empty(models: Path | None) -> list[Scene]:
        return [_with_decoys(Scene(picture, np.zeros((0, 8), np.float32)), models) for picture in backdrops()]
