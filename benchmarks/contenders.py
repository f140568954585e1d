"""Timing this checkout's watcher, or the first release's with its own models, on a film."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
FILMS = ROOT / "build" / "films"
FIRST_RELEASE = "969cc2e"


def first_release() -> Path:
    folder = ROOT / "build" / FIRST_RELEASE
    if not folder.exists():
        packed = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(folder, filter="data")
    return folder


def watch(film: Path, checkout: Path) -> list[float]:
    """Return the seconds of CPU for each frame. Decoding is not counted."""
    environment = os.environ | {"PYTHONPATH": str(checkout), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, str(Path(__file__).with_name("peer.py")), str(film)]
    return json.loads(subprocess.check_output(command, env=environment))
