"""Folders of photos with labels in YOLO form."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..errors import UnusableFileError
from ..photos import photos_in
from ..picture import Picture
from ..vision import Die
from .classes import check_names, faces_of_classes, no_face, read_text

FEWEST_CORNERS, ROUNDING = 3, 0.01


def _images_folder(photo: Path) -> Path | None:
    return next((folder for folder in photo.parents if folder.name.lower() == "images"), None)


def label_path(photo: Path) -> Path:
    """Under `labels` in place of the last `images`, or else beside the photo."""
    if images := _images_folder(photo):
        beside = [folder for folder in images.parent.glob("*") if folder.name.lower() == "labels"]
        for apart in ((folder / photo.relative_to(images)).with_suffix(".txt") for folder in beside):
            if apart.exists():
                return apart
    return photo.with_suffix(".txt")


def sources_in(folder: Path) -> dict[str, list[Path]]:
    """The photos of each source: a folder that holds `images`, or the folder itself."""
    if not folder.is_dir():
        raise UnusableFileError(
            "this is a file: give a folder, unzipped" if folder.exists() else "there is no such folder"
        )
    sources: dict[str, list[Path]] = {}
    for photo in photos_in(folder):
        home = images.parent if (images := _images_folder(photo)) else folder
        inside = home != folder and home.is_relative_to(folder)
        sources.setdefault(str(home.relative_to(folder)) if inside else home.resolve().name, []).append(photo)
    labelled = {name: photos for name, photos in sources.items() if any(label_path(p).exists() for p in photos)}
    if not labelled:
        raise UnusableFileError("the folder holds no photos with YOLO labels")
    check_names(folder, [label_path(photos[0]) for photos in labelled.values()])
    return labelled


def _box(shares: list[float]) -> list[float]:
    """Of a centre and a size, or of a polygon's corners. An odd number at the end is a confidence."""
    shares = shares[: len(shares) // 2 * 2]
    if not all(-ROUNDING <= share <= 1 + ROUNDING for share in shares):
        raise ValueError(shares)
    if len(shares) >= 2 * FEWEST_CORNERS:
        return [min(shares[::2]), min(shares[1::2]), max(shares[::2]), max(shares[1::2])]
    x, y, width, height = shares
    return [x - width / 2, y - height / 2, x + width / 2, y + height / 2]


def read_labels(photo: Path, picture: Picture) -> np.ndarray:
    """Rows of pixel box and value. As in YOLO, a photo without a label file has no dice."""
    path, rows = label_path(photo), []
    faces = faces_of_classes(path)
    for number, line in enumerate(read_text(path).splitlines() if path.exists() else (), 1):
        if not line.strip():
            continue
        try:
            kind, *shares = map(float, line.split())
            box, face = _box(shares), faces[int(kind) if kind.is_integer() else -1]
        except (ValueError, KeyError):
            raise UnusableFileError(
                f"line {number} of {path} is not a class 0 to {max(faces)} and then a box or a polygon, "
                "in numbers from 0 to 1 with a decimal point"
            ) from None
        if isinstance(face, str):
            raise no_face(face, path)
        if box[2] <= box[0] or box[3] <= box[1]:
            raise UnusableFileError(f"line {number} of {path} is a box with no width or no height")
        rows.append([*box, face])
    return np.array(rows).reshape(-1, 5) * [*picture.shape[1::-1] * 2, 1]


def match(labels: np.ndarray, dice: Sequence[Die]) -> dict[int, int]:
    """Label to die. A label is found when its centre lies in a box, nearest first, each box used once."""
    pairs = []
    for label, (x, y) in enumerate((labels[:, :2] + labels[:, 2:4]) / 2):
        for index, die in enumerate(dice):
            if die.box[0] <= x <= die.box[2] and die.box[1] <= y <= die.box[3]:
                pairs.append((np.hypot(x - die.centre[0], y - die.centre[1]), label, index))
    matched: dict[int, int] = {}
    for _, label, index in sorted(pairs):
        if label not in matched and index not in matched.values():
            matched[label] = index
    return matched
