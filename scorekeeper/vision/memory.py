"""What the reader learns of one table's dice.

The network never changes. For each look of dice, the lessons only decide how much to trust each colour filter. So a
lesson on a three also helps with the sixes, a wrong lesson cannot teach a wrong value, and other dice are untouched.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..picture import Picture
from .candidate import Candidate
from .crops import crop as crop_of
from .filters import FILTERS, MIDDLE, filtered
from .pose import Pose
from .reader import NO_HINT, Hint, Reader, hint_at, softmax

LATEST_LESSONS, FEWEST_LESSONS = 80, 3
ALIKE = 0.7
MOST_VIEWS = 5
CLEAR = 0.995
# View 0 is the crop as it is, and view N is through filter N - 1.
UNTAUGHT = np.array([0.6, 0.2, 0.2, *[0.0] * (len(FILTERS) - 2)])


def _look(crop: Picture) -> np.ndarray:
    """A unit vector of the die's colours; the dot product of two says how alike they are."""
    counts = np.sqrt(cv2.calcHist([crop[MIDDLE]], [0, 1, 2], None, [5] * 3, [0, 256] * 3)).ravel()
    return counts / np.linalg.norm(counts)


def _view(crop: Picture, number: int) -> Picture:
    return filtered(crop, number - 1) if number else crop


def _weights(logits: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Logistic regression over the views, held near UNTAUGHT. A lesson that no view supports counts for little."""
    weights = UNTAUGHT.copy()
    for _ in range(300):
        odds = softmax(np.einsum("v,nvc->nc", weights, logits))
        belief = odds[np.arange(len(values)), values]
        errors = (odds - np.eye(7)[values]) * (belief / (belief + 0.02))[:, None]
        slope = np.einsum("nc,nvc->v", errors, logits) * min(1, 10 / len(values)) + 4 * (weights - UNTAUGHT)
        weights = (weights - 0.004 * slope).clip(0)
    kept = weights * (weights >= np.sort(weights)[-MOST_VIEWS])
    return kept * min(weights.sum(), 1.8) / (kept.sum() + 1e-9)


@dataclass(frozen=True)
class _Style:
    looks: np.ndarray
    weights: np.ndarray


class Memory:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._styles: list[_Style] = []
        self._logits: dict[bytes, np.ndarray] = {}

    def learn(self, lessons: Sequence[tuple[Picture, int]]) -> None:
        """Another thread may go on reading meanwhile."""
        lessons, known = lessons[-LATEST_LESSONS:], self._logits
        keys = [crop.tobytes() for crop, _ in lessons]
        self._logits = {
            key: known[key] if key in known else self._read(crop, range(len(UNTAUGHT)))
            for key, (crop, _) in zip(keys, lessons, strict=True)
        }
        looks, groups = np.array([_look(crop) for crop, _ in lessons]), np.arange(len(lessons))
        for a, b in np.argwhere(looks @ looks.T > ALIKE) if lessons else ():
            groups[groups == groups[a]] = groups[b]
        styles = []
        for members in (np.flatnonzero(groups == group) for group in set(groups)):
            if len(members) >= FEWEST_LESSONS:
                logits, values = [self._logits[keys[i]] for i in members], [lessons[int(i)][1] for i in members]
                styles.append(_Style(looks[members], _weights(np.array(logits), np.array(values))))
        # Lessons that contradict every view leave none to trust.
        self._styles = [style for style in styles if style.weights.any()]

    def _read(self, crop: Picture, views: Sequence[int], hint: Hint = NO_HINT) -> np.ndarray:
        return self._reader.read([_view(crop, view) for view in views], [hint] * len(views)).logits

    def reconsidered(self, candidate: Candidate, picture: Picture, pose: Pose | None) -> Candidate:
        """Filters can confirm a reading. Where they say otherwise the die is unsure, whichever is right."""
        if not (styles := self._styles) or max(candidate.chances) > CLEAR:
            return candidate
        box = np.array(candidate.box)
        crop = crop_of(picture, box)
        alike = [float((style.looks @ _look(crop)).max()) for style in styles]
        if max(alike) <= ALIKE:
            return candidate
        weights = styles[int(np.argmax(alike))].weights
        views = np.flatnonzero(weights).tolist()
        chances = softmax(weights[views] @ self._read(crop, views, hint_at(box, pose)))
        if chances[1:].argmax() + 1 != candidate.value:
            chances = (chances + candidate.chances) / 2
        return replace(candidate, chances=tuple(chances.tolist()))
