"""From a plan to models: round after round of fresh tables, each scored, and the best kept."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

import torch
from rich.progress import Progress

from ..vision.calibration import Calibration
from .calibrate import cross_validate
from .fit import Learner
from .machine import Machine
from .material import Material
from .networks import NETWORKS, export, load_weights, part_way
from .plan import Plan
from .quantize import quantize_reader
from .supply import Supply

REPORT = "report.json"
TOLD = ("dice", "dice_right", "false_dice", "photos", "photos_asked", "photos_sure_and_wrong")
# A photo read wrongly with no question is as bad as this many questions or misread dice.
SURE_AND_WRONG_COSTS = 5


def _cost(report: dict[str, Any]) -> float:
    if not (counts := report["validation"]):
        return float("inf")
    misread = counts["dice"] - counts["dice_right"]
    return SURE_AND_WRONG_COSTS * counts["photos_sure_and_wrong"] + counts["photos_asked"] + misread


def _in_words(report: dict[str, Any]) -> str:
    name = f"Round {report['round']}" if report["round"] else "The given weights"
    if not (counts := report["validation"]):
        return f"{name}: not scored."
    return (
        f"{name}: {counts['dice_right']} of {counts['dice']} dice right; of {counts['photos']} photos, "
        f"{counts['photos_asked']} asked about and {counts['photos_sure_and_wrong']} sure and wrong."
    )


def folder_for(work: Path, facts: dict[str, object]) -> Path:
    """Named for the plan, so that a changed one starts afresh and leaves the earlier run as it is."""
    return work / f"run-{hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:10]}"


class Recipe:
    def __init__(self, plan: Plan, folder: Path, machine: Machine, progress: Progress) -> None:
        self._plan, self._folder, self._machine, self._progress = plan, folder, machine, progress
        self._supply = Supply(plan, machine.cores, progress)
        torch.manual_seed(plan.seed)
        self._learners = [self._learner(kind()) for kind in NETWORKS]

    def _learner(self, network: Any) -> Learner:
        plan, checkpoint = self._plan, self._folder / f"{network.name}.checkpoint"
        if plan.start:
            load_weights(network, plan.start)
        steps = plan.rounds * plan.steps_a_round(network.name)
        learner = Learner(network, self._machine, checkpoint, steps, plan.rate, plan.seed)
        if plan.start:
            learner.keep_statistics()
        return learner

    def run(self) -> tuple[Path, list[dict[str, Any]]]:
        """Returns the folder of the best round, and every round's report. Round 0 is the given weights."""
        reports = []
        for number in range(0 if self._plan.start else 1, self._plan.rounds + 1):
            if not (self._models(number) / REPORT).exists():
                self._play_round(number)
            reports.append(json.loads((self._models(number) / REPORT).read_text()))
            self._progress.console.print(_in_words(reports[-1]), soft_wrap=True, highlight=False)
        return self._models(min(reversed(reports), key=_cost)["round"]), reports

    def _models(self, number: int) -> Path:
        return self._folder / f"round-{number}"

    def _play_round(self, number: int) -> None:
        models, start = self._models(number), self._plan.start
        if number:
            material = self._material(number)
            for learner in self._learners:
                if self._plan.only in (None, learner.network.name):
                    self._learn(learner, material, number)
        for learner in self._learners:
            export(part_way(learner.network, start) if start else learner.network, models)
        quantize_reader(models, self._plan.seed)
        Calibration().save(models)
        counts = None
        if self._plan.validation:
            calibration, score = cross_validate(models, self._plan.validation)
            calibration.save(models)
            counts = {name: score.counts[name] for name in TOLD}
        shutil.rmtree(models / "tables", ignore_errors=True)
        (models / "report.partial").write_text(json.dumps({"round": number, "validation": counts}))
        (models / "report.partial").replace(models / REPORT)

    def _material(self, number: int) -> Material:
        plan, supply = self._plan, self._supply
        # Early models are tempted by everything, which would teach the reader nothing.
        is_early = number <= plan.rounds_on_renders_alone
        latest = None if is_early else self._models(number - 1)
        rendered = supply.rendered(self._models(number) / "tables", number, plan.tables_a_round, latest)
        real = [] if is_early else supply.real(self._folder, self._models(plan.rounds_on_renders_alone))
        return Material(rendered, real, supply.empty(latest))

    def _learn(self, learner: Learner, material: Material, number: int) -> None:
        name, progress = f"Round {number} of {self._plan.rounds}: {learner.network.name}", self._progress
        task = progress.add_task(name, total=learner.steps, completed=learner.done)
        learner.learn(
            material,
            number * learner.steps // self._plan.rounds,
            lambda done, loss: progress.update(task, completed=done, description=f"{name}, loss {loss:.3f}"),
        )
        progress.remove_task(task)
