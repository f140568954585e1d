"""Real photos made fit to train on.

Their published boxes disagree (whole die, top face, loose) and some photos were turned. A model trained on renders
sets each photo upright and boxes each labelled die anew. The values stay the publishers'.
"""

from pathlib import Path

import numpy as np

from ..evaluation.labels import match, read_labels
from ..photos import open_small_photo
from ..picture import Picture
from ..simulation.scenes import Scene
from ..vision import DiceReader, Die
from ..vision.crops import CROP, overlaps, resized
from ..vision.reader import softmax

DIE_PIXELS = 60
DISPUTED = 0.02
UNREAD = 0.5  # a share showing at which the finder trains on a die and the reader does not


def _turned(picture: Picture, labels: np.ndarray) -> tuple[Picture, np.ndarray]:
    """A quarter turn against the clock."""
    width, (left, top, right, bottom, value) = picture.shape[1], labels.T
    return np.ascontiguousarray(np.rot90(picture)), np.column_stack([top, width - right, bottom, width - left, value])


def _marks(model: DiceReader, picture: Picture, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """Marks, the model's belief in each published value, and how upright the dice look."""
    size = max(1.0, float(np.median((labels[:, 2:4] - labels[:, :2]).max(1))))
    found = model.finder.find(picture, min(1.25, 26 / size))
    found = found[((found[:, 2:4] - found[:, :2]).max(1) > 0.55 * size) & (found[:, 4] > 0.2)]
    matched = match(labels, [Die(1, 1, True, tuple(row[:4])) for row in found])
    boxes = np.array([found[matched[i], :4] if i in matched else row[:4] for i, row in enumerate(labels)])
    readings = model.reader.look(picture, boxes)
    belief = softmax(readings.logits)[np.arange(len(labels)), labels[:, 4].astype(int)]
    spare = np.delete(found, list(matched.values()), 0)
    spare = spare[(spare[:, 4] > 0.5) & (overlaps(spare, boxes)[0].max(1) < 0.25)]
    showing = np.where(belief < DISPUTED, UNREAD, 1)
    marks = np.column_stack([boxes, labels[:, 4], showing, np.full((len(labels), 2), np.nan)])
    unlabelled = np.column_stack([spare[:, :4], np.tile([1, UNREAD, np.nan, np.nan], (len(spare), 1))])
    # An upright photo has its top faces leaning towards the top of the picture.
    return np.concatenate([marks, unlabelled]), belief, float(-readings.lean[:, 1].mean())


def real_scene(model: DiceReader, photo: Path) -> tuple[Scene, list[int]]:
    """The scene, and the line numbers of the labels that the model disputes."""
    picture = open_small_photo(photo)[0]
    labels = read_labels(photo, picture)
    if not len(labels):
        return Scene(picture, np.zeros((0, 8), np.float32)), []
    if picture.shape[:2] == (CROP, CROP) and len(labels) == 1:
        # A table's own lesson is upright and boxed, and is there just because the model disputed it.
        return Scene(picture, np.array([[*labels[0], 1, np.nan, np.nan]], np.float32)), []
    ways = []
    for _ in range(4):
        marks, belief, upward = _marks(model, picture, labels)
        ways.append((belief.mean() + 0.5 * upward, picture, marks))
        picture, labels = _turned(picture, labels)
    _, picture, marks = max(ways, key=lambda way: way[0])
    scale = min(1.0, DIE_PIXELS / max(1.0, float(np.median(marks[:, 2:4] - marks[:, :2]))))
    marks[:, :4] *= scale
    picture = resized(picture, round(picture.shape[1] * scale), round(picture.shape[0] * scale))
    return Scene(picture, marks.astype(np.float32)), (np.flatnonzero(marks[: len(labels), 5] < 1) + 1).tolist()
