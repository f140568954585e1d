"""Running this checkout's watcher, or the first release's with its own models, on a film."""

import io
import json
import os
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

from scorekeeper.watcher import Doubt, Throw
from scorekeeper.watcher.throw import NO_PICTURE

ROOT = Path(__file__).parents[1]
FILMS = ROOT / "build" / "films"
FIRST_RELEASE = "969cc2e"


@dataclass(frozen=True)
class Watched:
    reports: list[Throw]
    kept: dict[int, str | None]
    """By the throw's number."""
    seconds: list[float]
    """Of CPU, for each frame. Decoding is not counted."""


def first_release() -> Path:
    folder = ROOT / "build" / FIRST_RELEASE
    if not folder.exists():
        packed = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(folder, filter="data")
    return folder


def watch(film: Path, checkout: Path = ROOT, keep_in: Path | None = None) -> Watched:
    """With `keep_in`, an answer that is already there is used again."""
    if keep_in and keep_in.exists():
        printed = keep_in.read_bytes()
    else:
        environment = os.environ | {"PYTHONPATH": str(checkout), "OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, str(Path(__file__).with_name("peer.py")), str(film)]
        printed = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout
        if keep_in:
            keep_in.write_bytes(printed)
    answer = json.loads(printed)
    kept = {report["number"]: report["kept"] for report in answer["reports"]}
    return Watched([_throw(report) for report in answer["reports"]], kept, answer["seconds"])


def _throw(report: dict) -> Throw:
    doubt = Doubt[report["doubt"].upper()] if "doubt" in report else None
    values = tuple(map(int, report["dice"]))
    return Throw(report["time"], values, (), doubt, report["number"], NO_PICTURE, side=report["side"])
