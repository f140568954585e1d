"""scorekeeper train"""

import json
import math
import shutil
from dataclasses import replace
from pathlib import Path

import click
from filelock import FileLock, Timeout
from rich.progress import MofNCompleteColumn, Progress

from ..errors import ScorekeeperError, UnusableFileError
from ..evaluation.labels import read_labels, sources_in
from ..photos import open_small_photo, photos_in
from ..training.plan import WEIGHTS, Plan

MADE = ("finder.onnx", "reader.onnx", "calibration.json", *WEIGHTS)


def _labelled(folder: Path) -> dict[str, list[Path]]:
    """Every photo is opened now, and not an hour into the training."""
    name = folder
    try:
        sources = sources_in(folder)
        for name in (photo for photos in sources.values() for photo in photos):
            read_labels(name, open_small_photo(name)[0])
    except UnusableFileError as error:
        raise UnusableFileError(f"{name}: {error}") from None
    return sources


def _cut_outs(folders: tuple[Path, ...]) -> tuple[Path, ...]:
    found = {folder: [path for path in photos_in(folder) if path.suffix.lower() == ".png"] for folder in folders}
    if empty := next((folder for folder, paths in found.items() if not paths), None):
        raise UnusableFileError(f"{empty}: there is no such folder, or it holds no PNG")
    return tuple(path for paths in found.values() for path in paths)


def _check(plan: Plan, out: Path) -> None:
    validating = {photo.resolve() for photos in plan.validation.values() for photo in photos}
    if validating & {photo.resolve() for photo in plan.photos}:
        raise ScorekeeperError("The validation photos must not be among the training photos.")
    if math.isnan(plan.effort):
        raise ScorekeeperError("--effort must be a number.")
    if plan.only and not plan.start:
        raise ScorekeeperError("--only needs --start, which the other network is taken from.")
    if plan.start and not all((plan.start / name).is_file() for name in WEIGHTS):
        raise UnusableFileError(f"{plan.start}: the folder to start from must hold {' and '.join(WEIGHTS)}")
    if plan.start and plan.start.resolve() == out.resolve():
        raise ScorekeeperError("--out would overwrite the weights of --start: choose another folder.")


def _run(plan: Plan, work: Path, out: Path) -> None:
    from ..training.machine import Machine
    from ..training.recipe import Recipe, folder_for

    machine = Machine.found()
    plan = replace(plan, scale=machine.scale)
    facts = plan.as_json()
    folder = folder_for(work, facts)
    doing = "Resuming" if folder.exists() else "Starting afresh"
    click.echo(f"{doing} in {folder}, on the {machine.device.upper()} with {machine.cores} core(s).")
    click.echo("Stop it at any time: the same command resumes.")
    for needed in (folder, out):
        needed.mkdir(parents=True, exist_ok=True)
    with (
        FileLock(folder / "lock", timeout=0),
        Progress(*Progress.get_default_columns(), MofNCompleteColumn()) as progress,
    ):
        best, reports = Recipe(plan, folder, machine, progress).run()
        for name in MADE:
            shutil.copy(best / name, out)
        story = {"plan": facts, "device": machine.device, "rounds": reports, "kept": best.name}
        (out / "training.json").write_text(json.dumps(story) + "\n")
    if best.name == "round-0":
        click.echo("No round did better than the given weights, so those are what was kept.")
    click.echo(f"The models of {best.name} are in {out}. Score them with: scorekeeper evaluate --models {out} FOLDER")


def train(
    photos: tuple[Path, ...],
    validation: Path | None,
    work: Path,
    out: Path,
    seed: int,
    effort: float,
    start: Path | None,
    objects: tuple[Path, ...],
    only: str | None,
) -> None:
    training = tuple(photo for folder in photos for source in _labelled(folder).values() for photo in source)
    plan = Plan(training, _labelled(validation) if validation else {}, _cut_outs(objects), start, seed, effort, only)
    _check(plan, out)
    try:
        _run(plan, work, out)
    except Timeout:
        raise ScorekeeperError(f"The same training is running already in {work}.") from None
    except OSError as error:
        raise UnusableFileError(f"{error.filename or work}: {error.strerror or error}") from None
