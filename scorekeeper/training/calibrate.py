"""Setting the confidence, and the bar for "sure", on validation photos."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ..errors import UnusableFileError
from ..evaluation.labels import match, read_labels
from ..photos import open_photo
from ..vision import DiceReader
from ..vision.dice_reader import Calibration
from ..vision.reader import softmax

SURE_AND_WRONG = 1 / 1000
# A couple of thousand dice cannot vouch for one error in a thousand, so the bar never goes below this.
LOWEST_BAR = 0.9
# Public labels are wrong this often, and disagreements above HIGHEST_BAR are mostly those; they must not set the bar.
WRONG_LABELS, HIGHEST_BAR = 0.003, 0.99


def calibrate(models: Path, photos: Iterable[Path]) -> Calibration:
    """The temperature that best predicts the labels, and the lowest bar that lets through one error in a thousand."""
    model, logits, truth, pictures = DiceReader(models), [], [], []
    model.calibration = Calibration()
    for photo in photos:
        picture = open_photo(photo)
        labels, dice = read_labels(photo, picture), model.read(picture)
        pictures.append((photo, labels))
        if matched := match(labels, dice):
            logits.append(model.reader.look(picture, np.array([dice[index].box for index in matched.values()])).logits)
            truth += [int(labels[label, 4]) for label in matched]
    if not truth:
        raise UnusableFileError("The models found no labelled die in the validation photos: train with more effort.")

    def surprise(temperature: float) -> float:
        return float(
            -np.log(
                softmax(np.concatenate(logits) / temperature)[np.arange(len(truth)), truth] + WRONG_LABELS / 6
            ).mean()
        )

    model.calibration = Calibration(temperature=round(float(min(np.arange(0.5, 2.01, 0.05), key=surprise)), 2))
    wrong = []
    for photo, labels in pictures:
        dice = model.read(open_photo(photo))
        wrong += [dice[i].confidence for label, i in match(labels, dice).items() if dice[i].value != labels[label, 4]]
    let_through = int(len(truth) * SURE_AND_WRONG)
    bar = max([LOWEST_BAR, *sorted((one for one in wrong if one < HIGHEST_BAR), reverse=True)[let_through:]])
    return Calibration(model.calibration.temperature, min(HIGHEST_BAR, round(bar + 0.0005, 3)))
