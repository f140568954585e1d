"""From the signs about a candidate to the chance that it is a die of that value, and so to `sure`."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ..errors import UnusableFileError
from .candidate import Candidate
from .die import Die

FILE = "calibration.json"
Weights = Mapping[str, float]
# A die that is left out makes a wrong score in silence, which is worse than several needless questions.
LISTED_FROM = 0.1


def _chance(weights: Weights, signs: Mapping[str, float]) -> float:
    return 0.5 + 0.5 * math.tanh(sum(weights.get(name, 0.0) * sign for name, sign in signs.items()) / 2)


@dataclass(frozen=True)
class Calibration:
    """The defaults take the networks at their word. A fit starts from them."""

    temperature: float = 1.0
    """Divides the odds of a value. A fit leaves it at 1, and has a weight for that."""
    sure_from: float = 0.95
    die: Weights = field(default_factory=lambda: {"finder": 1.5, "reader": 0.5, "always": -1.0})
    value: Weights = field(default_factory=lambda: {"reader": 1.0, "edge on": 0.5, "not flat": -9.0, "cut off": -5.0})

    @classmethod
    def load(cls, models: Path) -> "Calibration":
        path = models / FILE
        try:
            return cls(**json.loads(path.read_bytes())) if path.exists() else cls()
        except (OSError, ValueError, TypeError):
            raise UnusableFileError(f"the calibration {path} is damaged") from None

    def save(self, models: Path) -> None:
        (models / FILE).write_text(json.dumps(asdict(self)) + "\n")

    def chance_of_a_die(self, candidate: Candidate) -> float:
        return _chance(self.die, candidate.signs_of_a_die)

    def chance_of_its_value(self, candidate: Candidate) -> float:
        """Provided that it is a die."""
        return _chance(
            {name: weight / self.temperature for name, weight in self.value.items()}, candidate.signs_of_its_value
        )

    def listed(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Those worth telling of."""
        return [one for one in candidates if self.chance_of_a_die(one) >= LISTED_FROM]

    def judged(self, candidate: Candidate) -> Die:
        of_value = self.chance_of_its_value(candidate)
        confidence = self.chance_of_a_die(candidate) * of_value
        is_legible = of_value * (1 - candidate.chances[0]) >= self.sure_from
        return Die(candidate.value, confidence, confidence >= self.sure_from, candidate.box, candidate.lean, is_legible)
