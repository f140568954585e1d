"""Labels as people's tools export them."""

import json

import numpy as np
import pytest

from scorekeeper.commands.evaluate import evaluate
from scorekeeper.errors import UnusableFileError
from scorekeeper.evaluation.labels import read_labels, sources_in

PICTURE = np.zeros((100, 100, 3), np.uint8)
BOX = ".5 .5 .1 .1"


def test_every_kind_of_export_is_scored_rightly(cases, capsys):
    named = [cases / "class-names" / name for name in ("cvat-yolo11", "d6-digits", "danish-names")]
    assert evaluate((*(cases / "labels").iterdir(), *named), True, None, None) == 0
    reports = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(report["dice_right"]["count"], report["dice_right"]["of"]) for report in reports] == [(12, 12)] * 7


def test_an_export_whose_names_say_no_face_is_refused_in_one_line(cases, capsys):
    assert evaluate((cases / "class-names" / "one-class",), True, None, None) == 1
    printed = capsys.readouterr()
    (line,) = printed.err.splitlines()
    assert ("'dice'" in line, "data.yaml" in line, printed.out) == (True, True, "")


def faces(folder, files, label="a.txt", classes=2):
    """Write the files, and read a label file that has a box of each of the first classes."""
    for name, text in ({label: "".join(f"{kind} {BOX}\n" for kind in range(classes))} | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_labels((folder / label).with_suffix(".jpg"), PICTURE)[:, 4].tolist()


@pytest.mark.parametrize(
    "names",
    [
        "6, 5, 4, 3, 2, 1",
        "5, 4, 3, 2, 1, 0",
        "d6, d5, d4, d3, d2, d1",
        "d6-6, D6_5, d6 four, D6Three, 2-d6, d6_01",
        "Sixes, FIVE, dice_four, diceThree, dietwo, ace",
        "6-sided die 6, six-sided 5, face 4, 3 pips, side2, One",
        "un six, DÉ CINQ, dé à 6 faces : quatre, de_trois, de\u0301 deux, un dé à un point",
        "six, cinq, quatre, trois, deux, as",
        "seks, terning-fem, fire, terningtre, to øjne, én",
        "en sekser, femmeren, firere, 3'er, Toer, etter",
    ],
)
def test_classes_are_the_faces_that_their_names_say(tmp_path, names):
    assert faces(tmp_path, {"classes.txt": names.replace(", ", "\n")}, classes=6) == [6, 5, 4, 3, 2, 1]


@pytest.mark.parametrize(
    ("names", "refused"),
    [
        ("a, b", "a"),
        ("d6", "d6"),
        ("un dé", "un dé"),
        ("0", "0"),
        ("0, 1, 2", "0"),
        ("d4, d6, d8", "d4"),
        ("one, tow", "tow"),
        ("one, 7", "7"),
        ("one, 1-2", "1-2"),
    ],
)
def test_a_name_that_says_no_face_is_refused_with_its_file(tmp_path, names, refused):
    with pytest.raises(UnusableFileError, match=f"'{refused}' in .*obj.names names no face"):
        faces(tmp_path, {"obj.names": names.replace(", ", "\n")})


@pytest.mark.parametrize(
    ("label", "files"),
    [
        ("train/labels/a.txt", {"data.yaml": "names: ['5', '4']"}),
        ("labels/train/monday/late/a.txt", {"data.yaml": "names:\n  1: four\n  0: five"}),
        ("labels/a.txt", {"Dice.YML": "Names: [5, 4]"}),
        ("labels/a.txt", {"data.yaml": "names: [5, 4]".encode("utf-16")}),
        ("labels/a.txt", {"data.yaml": "nc: 2", "Classes.txt": "\ufefffive \r\n\r\nfour\r\n"}),
        ("labels/a.txt", {"data.yaml": "names: [1, 2]", "labels/classes.txt": "five\nfour"}),
        ("labels/a.txt", {"classes.txt": "dé cinq\ndé quatre".encode("cp1252")}),
        ("labels/a.txt", {"classes.txt": "five\nfour\nunused dog", "other.yaml": "a: 1\n---\nb: 2"}),
        ("obj_train_data/monday/late/a.txt", {"obj.names": "five\nfour", "._obj.names": b"\0\5"}),
        ("train/a.txt", {"train/_darknet.labels": "five\nfour"}),
        ("data/obj/a.txt", {"data/coco.names": "person\nfire hydrant", "data/dice.names": "five\nfour"}),
    ],
)
def test_names_are_found_wherever_an_export_writes_them(tmp_path, label, files):
    assert faces(tmp_path, files, label) == [5, 4]


@pytest.mark.parametrize(
    ("label", "files"),
    [
        ("data/obj/a.txt", {"cfg/obj.names": "six\nfive", "cfg/obj.data": "names = cfg/obj.names"}),
        ("a.txt", {"data/obj.names": "six\nfive"}),
        ("obj/a.txt", {"obj.data": "classes = 2\r\nnames = data\\des.txt\r\n", "des.txt": "six\ncinq"}),
    ],
)
def test_darknets_names_are_found_in_its_own_folders_and_by_its_settings(tmp_path, label, files):
    assert faces(tmp_path, files, label) == [6, 5]


def test_names_too_far_from_the_labels_are_refused_and_not_passed_over(tmp_path):
    faces(tmp_path, {"data.yaml": "names: [six, five]", "a/b/labels/a.jpg": ""}, "a/b/labels/a.txt")
    with pytest.raises(UnusableFileError, match="data.yaml names classes, but is far"):
        sources_in(tmp_path)


def test_classes_without_names_are_the_faces_in_order(tmp_path):
    assert faces(tmp_path, {"data.yaml": "nc: 6"}, classes=6) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("data.yaml", "names: [one", "cannot be read from .*data.yaml"),
        ("data.yaml", "", "data.yaml is empty"),
        ("classes.txt", "\n", "classes.txt is empty"),
        ("dice.yaml", "names: one two", "cannot be read from .*dice.yaml"),
        ("classes.txt", "one\ntwo".encode("utf-16"), "classes.txt is not text in UTF-8"),
        ("a.txt", f"0 {BOX}".encode("utf-16"), "a.txt is not text in UTF-8"),
        ("a.txt", f"0 {BOX}\n0 .5 .5 0 .1", "line 2 of .* no width or no height"),
        ("a.txt", "0 .5 .5 .1 -.001", "line 1 of .* no width or no height"),
        ("a.txt", "0 .1 .5 .2 .5 .3 .5", "line 1 of .* no width or no height"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(tmp_path, file, text, cause):
    with pytest.raises(UnusableFileError, match=cause):
        faces(tmp_path, {file: text})
