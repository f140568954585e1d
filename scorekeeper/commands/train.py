"""scorekeeper train"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import click
from rich.progress import MofNCompleteColumn, Progress

from ..errors import ScorekeeperError, UnusableFileError
from ..evaluation.labels import read_labels, sources_in
from ..photos import open_photo


def _labelled(folders: tuple[Path, ...]) -> list[Path]:
    """Every photo is opened now, and not an hour into the training."""
    found, name = [], Path()
    try:
        for name in folders:
            found += [photo for photos in sources_in(name).values() for photo in photos]
        for name in found:
            read_labels(name, open_photo(name))
    except UnusableFileError as error:
        raise UnusableFileError(f"{name}: {error}") from None
    return found


def _claim(work: Path, plan: dict[str, object]) -> None:
    path = work / "plan.json"
    if path.exists() and json.loads(path.read_text()) != plan:
        raise ScorekeeperError(
            f"{work} holds a run with another seed, effort or photos: choose a new folder with --work."
        )
    work.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(plan))


def train(photos: tuple[Path, ...], validation: Path | None, work: Path, out: Path, seed: int, effort: float) -> None:
    training, validating = _labelled(photos), _labelled((validation,) if validation else ())
    if {photo.resolve() for photo in training} & {photo.resolve() for photo in validating}:
        raise ScorekeeperError("The validation photos must not be among the training photos.")
    try:
        from ..training.calibrate import calibrate
        from ..training.recipe import Recipe
    except ImportError as error:
        raise ScorekeeperError(f"Training needs {error.name}: install Scorekeeper with its train extra.") from None
    _claim(work, {"seed": seed, "effort": effort, "photos": [photo.name for photo in training]})
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn()) as progress:
        trained = Recipe(work, training, seed, effort, progress).run()
        out.mkdir(parents=True, exist_ok=True)
        for name in ("finder.onnx", "reader.onnx"):
            shutil.copy(trained / name, out)
        (out / "calibration.json").unlink(missing_ok=True)
        if validating:
            calibration = calibrate(out, progress.track(validating, description="Calibrating"))
            (out / "calibration.json").write_text(json.dumps(asdict(calibration)) + "\n")
    click.echo(f"The models are in {out}. Score them with: scorekeeper evaluate --models {out} FOLDER")
