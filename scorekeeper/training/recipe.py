"""From a seed to the shipped models. Every step leaves a file, and is skipped if that file is there."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress

from ..simulation.render import props
from ..simulation.render.tables import training_tables
from ..simulation.scenes import Scene, load_shard, save_shard
from ..vision import DiceReader
from .backdrops import backdrops
from .batches import Material
from .fit import fit
from .networks import FinderNetwork, Network, ReaderNetwork, export
from .real import decoys, real_scene

SHARD, SCENE_PIXELS = 250, 256
SHARD_STYLES = [props.die_style] * 80 + [props.awkward_style] * 40 + [props.dark_style] * 20


@dataclass(frozen=True)
class Round:
    shards: int
    finder_steps: int
    reader_steps: int
    rate: float


# The first round sees only renders. Each later one starts from the last, which also prepares its real photos.
ROUNDS = (Round(20, 2500, 3000, 0.004), Round(120, 10_000, 9000, 0.003), Round(140, 6000, 17_000, 0.002))


@dataclass
class Recipe:
    work: Path
    photos: Sequence[Path]
    seed: int
    effort: float
    progress: Progress

    def run(self) -> Path:
        """Returns the folder of the last round's models."""
        for number in range(1, len(ROUNDS) + 1):
            for name in ("finder", "reader"):
                self.train(number, name)
        return self.folder(len(ROUNDS))

    def folder(self, number: int) -> Path:
        return self.work / f"round-{number}"

    def train(self, number: int, name: str) -> None:
        plan, folder = ROUNDS[number - 1], self.folder(number)
        if (folder / f"{name}.onnx").exists():
            return
        material = self._material(number)
        torch.manual_seed(self.seed)
        network: Network = FinderNetwork() if name == "finder" else ReaderNetwork()
        steps = max(2, round(getattr(plan, f"{name}_steps") * self.effort))
        task = self.progress.add_task(f"Round {number}: {name}", total=steps)

        def report(step: int, loss: float) -> None:
            self.progress.update(task, completed=step, description=f"Round {number}: {name}, loss {loss:.3f}")

        earlier = self.folder(number - 1) / f"{name}.pt" if number > 1 else None
        fit(network, material, folder / f"{name}.pt", steps, plan.rate, self.seed + number, report, earlier)
        export(network, folder / f"{name}.onnx")

    def _material(self, number: int) -> Material:
        rendered = self._rendered(ROUNDS[number - 1].shards)
        if number == 1:
            return Material(rendered, empty=[Scene(picture, np.zeros((0, 8), np.float32)) for picture in backdrops()])
        return Material(rendered, *self.prepared(self.folder(number - 1)))

    def _rendered(self, shards: int) -> list[Scene]:
        scenes, photos = [], backdrops()
        for index in self.progress.track(range(shards), description="Rendering"):
            path = self.work / "rendered" / f"{index:04}.npz"
            if not path.exists():
                count = max(1, round(SHARD * self.effort))
                save_shard(path, training_tables([self.seed, index], count, SCENE_PIXELS, photos, SHARD_STYLES[index]))
            scenes += load_shard(path)
        return scenes

    def prepared(self, models: Path) -> tuple[list[Scene], list[Scene]]:
        """The real photos and the pictures without dice, as these models mark them."""
        if not (models / "real.npz").exists():
            model, scenes, disputed = DiceReader(models), [], {}
            for photo in self.progress.track(self.photos, description="Boxing real photos"):
                scene, lines = real_scene(model, photo)
                scenes.append(scene)
                if lines:
                    disputed[f"{photo.parent.parent.name}/{photo.name}"] = lines
            (models / "disputed.json").write_text(json.dumps(disputed))
            save_shard(models / "empty.npz", decoys(model, backdrops()))
            save_shard(models / "real.npz", scenes)
        return load_shard(models / "real.npz"), load_shard(models / "empty.npz")
