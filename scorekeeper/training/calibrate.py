"""Fitting `sure` on labelled photos, and scoring each of their sources with a fit that never saw it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from ..evaluation.labels import match, read_labels
from ..evaluation.score import Score
from ..photos import open_small_photo
from ..picture import Picture
from ..simulation.cluttered import ClutteredTable, cluttered_tables
from ..simulation.render import cloths
from ..simulation.scenes import NO_DIE
from ..simulation.variety import grounds
from ..vision import DiceReader
from ..vision.calibration import Calibration, Weights
from ..vision.candidate import Candidate

Sources = Mapping[str, Sequence[Path]]
# Good models make too few mistakes on a few hundred photos to place a bar by. So it is the highest at which people
# would still put up with the questions.
ASKED_SHARE = 0.04
LOWEST_BAR, HIGHEST_BAR = 0.9, 0.99
# For the same reason the weights are drawn towards taking the networks at their word.
PULL, NEWTON_STEPS = 4.0, 40
# People photograph dice on bare tables, so what only looks like a die is learnt from rendered ones.
RENDERED_FOR_EACH_PHOTO, RENDERED_SEED = 2, 7
BUSY_CLOTHS = (cloths.dotted, cloths.dotted, cloths.speckled, cloths.printed, grounds.fallen_leaves, grounds.squared)


@dataclass(frozen=True)
class Case:
    """One photo's candidates, and the true value of each, or NO_DIE."""

    candidates: list[Candidate]
    truths: list[int]


def _labelled(photos: Sequence[Path]) -> Iterator[tuple[Path, Picture, np.ndarray]]:
    for photo in photos:
        picture, _ = open_small_photo(photo)
        yield photo, picture, read_labels(photo, picture)


@cache
def _rendered(count: int) -> list[ClutteredTable]:
    return list(islice(cluttered_tables(RENDERED_SEED, BUSY_CLOTHS), count))


def _case(reader: DiceReader, candidates: list[Candidate], labels: np.ndarray) -> Case:
    dice, truths = [reader.calibration.judged(one) for one in candidates], [NO_DIE] * len(candidates)
    # The likely ones choose first, or a die's shadow could take its label.
    for is_likely in (True, False):
        group = [index for index, die in enumerate(dice) if (die.confidence > 0.5) == is_likely]
        matched = match(labels, [dice[index] for index in group])
        for label, place in matched.items():
            truths[group[place]] = int(labels[label, 4])
        labels = np.delete(labels, list(matched), 0)
    return Case(candidates, truths)


def _logistic(examples: Sequence[tuple[Mapping[str, float], bool]], usual: Weights) -> Weights:
    """Every example counts, and a confident mistake counts most."""
    if not examples:
        return usual
    names = list(examples[0][0])
    signs = np.array([[example[name] for name in names] for example, _ in examples])
    outcomes, start = np.array([outcome for _, outcome in examples]), np.array([usual.get(name, 0.0) for name in names])
    weights = start.copy()
    for _ in range(NEWTON_STEPS):
        chances = 0.5 + 0.5 * np.tanh(signs @ weights / 2)
        slope = signs.T @ (chances - outcomes) + PULL * (weights - start)
        step = np.linalg.solve((signs.T * chances * (1 - chances)) @ signs + PULL * np.eye(len(names)), slope)
        weights -= step / max(1.0, float(np.abs(step).max()))
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def fit(cases: Sequence[Case], rendered: Sequence[Case]) -> Calibration:
    """The bar is set by the real photos alone."""
    usual = Calibration()
    pairs = [pair for case in (*cases, *rendered) for pair in zip(case.candidates, case.truths, strict=True)]
    fitted = Calibration(
        die=_logistic([(one.signs_of_a_die, truth != NO_DIE) for one, truth in pairs], usual.die),
        value=_logistic([(one.signs_of_its_value, truth == one.value) for one, truth in pairs if truth], usual.value),
    )
    weakest = [
        min((fitted.judged(one).confidence for one in fitted.listed(case.candidates)), default=1) for case in cases
    ]
    bar = np.quantile(weakest, ASKED_SHARE).clip(LOWEST_BAR, HIGHEST_BAR) if cases else usual.sure_from
    return replace(fitted, sure_from=round(float(bar), 3))


def cross_validate(models: Path, sources: Sources) -> tuple[Calibration, Score]:
    """The fit on all the sources, and the score of each with the fit on the others."""
    reader, score = DiceReader(models), Score()
    reader.calibration = Calibration()
    cases = {
        name: [_case(reader, reader._candidates_in(picture), labels) for _, picture, labels in _labelled(photos)]
        for name, photos in sources.items()
    }
    rendered = [
        _case(reader, [one for one in reader._candidates_in(table.picture) if table.counts(one.box)], table.labels)
        for table in _rendered(RENDERED_FOR_EACH_PHOTO * sum(map(len, sources.values())))
    ]
    for left_out, photos in sources.items():
        reader.calibration = fit([case for name, own in cases.items() if name != left_out for case in own], rendered)
        for photo, picture, labels in _labelled(photos):
            score.add(f"{left_out[:8]} {photo.stem}", picture, labels, reader.read(picture))
    return fit([case for own in cases.values() for case in own], rendered), score
