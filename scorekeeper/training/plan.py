"""Everything that a run's result depends on, and how much of each thing the run does."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..evaluation.labels import faces_of_classes, label_path
from ..simulation.library import fingerprint

PACKAGE = Path(__file__).parents[1]
CODE = (
    "training/*.py",
    "simulation/render/*.py",
    "simulation/variety/*.py",
    "simulation/lens.py",
    "simulation/scenes.py",
    "simulation/cluttered.py",
    "vision/*.py",
    "evaluation/*.py",
    "photos.py",
)
WEIGHTS = ("finder.pt", "reader.pt")

# At an effort of 1.
TABLES, ROUNDS = 36_000, 24
STEPS = {"finder": 12_000, "reader": 30_000}
FEWEST_ROUNDS = 3
RATE_FROM_NOTHING, RATE_GOING_ON = 0.003, 0.00015
# From nothing, this share of the rounds sees renders alone. Their models then box the real photos.
RENDERS_ALONE = 0.25


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(hashlib.sha256(path.read_bytes() if path.exists() else b"").digest())
    return digest.hexdigest()[:12]


def _digest_of_labelled(photos: Iterable[Path]) -> str:
    labels = {photo: label_path(photo) for photo in photos}
    faces = {folder: faces_of_classes(file) for folder, file in {file.parent: file for file in labels.values()}.items()}
    return hashlib.sha256(f"{_digest([*labels, *labels.values()])} {[*faces.values()]}".encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Plan:
    photos: tuple[Path, ...]
    validation: dict[str, list[Path]]
    """The photos of each source."""
    objects: tuple[Path, ...]
    start: Path | None
    seed: int
    effort: float
    only: str | None = None
    """The network that learns, if the other stays as it is."""
    scale: int = 1
    """Of the batches and the tables."""

    @property
    def rounds(self) -> int:
        return max(FEWEST_ROUNDS, math.ceil(ROUNDS * self.effort))

    @property
    def rounds_on_renders_alone(self) -> int:
        return 0 if self.start else math.ceil(self.rounds * RENDERS_ALONE)

    @property
    def tables_a_round(self) -> int:
        return math.ceil(TABLES * self.effort * self.scale / self.rounds)

    def steps_a_round(self, network: str) -> int:
        return math.ceil(STEPS[network] * self.effort / self.rounds)

    @property
    def rate(self) -> float:
        """Small batches are noisy, and would soon undo what given weights have settled into."""
        return RATE_GOING_ON * self.scale if self.start else RATE_FROM_NOTHING

    def as_json(self) -> dict[str, object]:
        """Two runs are the same run if this is the same."""
        code = tuple(path for pattern in CODE for path in sorted(PACKAGE.glob(pattern)))
        return {
            "code": fingerprint(code),
            "networks": _digest(sorted(PACKAGE.glob("training/*.yaml"))),
            "start": self.start and _digest(self.start / name for name in WEIGHTS),
            "photos": [len(self.photos), _digest_of_labelled(self.photos)],
            "validation": [[len(photos), _digest_of_labelled(photos)] for photos in self.validation.values()],
            "objects": [len(self.objects), _digest(self.objects)],
            "seed": self.seed,
            "effort": self.effort,
            "only": self.only,
            "scale": self.scale,
        }
