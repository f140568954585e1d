"""Labels as people's tools export them."""

import numpy as np
import pytest

from scorekeeper.errors import UnusableFileError
from scorekeeper.evaluation.labels import read_labels

from ..running import json_lines, run

PICTURE = np.zeros((100, 100, 3), np.uint8)


def test_every_kind_of_export_is_scored_rightly(cases):
    reports = json_lines(run("evaluate", *sorted((cases / "labels").iterdir()), "--json"))
    assert [(report["dice_right"]["count"], report["dice_right"]["of"]) for report in reports] == [(12, 12)] * 4


def faces(folder, names, file="data.yaml"):
    (folder / file).write_text(names)
    (folder / "a.txt").write_text("0 .5 .5 .1 .1\n1 .2 .2 .1 .1\n")
    return read_labels(folder / "a.jpg", PICTURE)[:, 4].tolist()


@pytest.mark.parametrize(
    ("names", "read"),
    [
        ("names:\n  0: dice_6\n  1: Deux", [6, 2]),
        ("names: [die, '3']", [3]),
        ("names: ['0', '1', '2', '3', '4', '5']", [1, 2]),
        ("names: [a, b]", [1, 2]),
        ("nc: 6", [1, 2]),
    ],
)
def test_classes_are_the_faces_that_their_names_say(tmp_path, names, read):
    assert faces(tmp_path, names) == read


def test_a_plain_list_of_classes_is_read_and_a_broken_one_is_named(tmp_path):
    assert faces(tmp_path, "five\r\nfour\r\n", "classes.txt") == [5, 4]
    with pytest.raises(UnusableFileError, match="data.yaml"):
        faces(tmp_path, "names: [one")
