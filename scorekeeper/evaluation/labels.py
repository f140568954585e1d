"""Folders of photos with labels in YOLO form."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..errors import UnusableFileError
from ..photos import photos_in
from ..picture import Picture
from ..vision import Die


def label_path(photo: Path) -> Path:
    """Under `labels` in place of the last `images`, or else beside the photo."""
    parts = list(photo.parts)
    if "images" in parts[:-1]:
        parts[len(parts) - 2 - parts[-2::-1].index("images")] = "labels"
    apart = Path(*parts).with_suffix(".txt")
    return apart if apart.exists() else photo.with_suffix(".txt")


def sources_in(folder: Path) -> dict[str, list[Path]]:
    """The photos of each source: a folder that holds `images`, or the folder itself."""
    if not folder.is_dir():
        raise UnusableFileError("there is no such folder")
    sources: dict[str, list[Path]] = {}
    for photo in photos_in(folder):
        home = next((parent.parent for parent in photo.parents if parent.name == "images"), folder)
        inside = home != folder and home.is_relative_to(folder)
        sources.setdefault(str(home.relative_to(folder)) if inside else home.resolve().name, []).append(photo)
    labelled = {name: photos for name, photos in sources.items() if any(label_path(p).exists() for p in photos)}
    if not labelled:
        raise UnusableFileError("the folder holds no photos with YOLO labels")
    return labelled


def read_labels(photo: Path, picture: Picture) -> np.ndarray:
    """Rows of pixel box and value. As in YOLO, a photo without a label file has no dice."""
    path, rows = label_path(photo), []
    try:
        data = path.read_bytes() if path.exists() else b""
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except (OSError, UnicodeError):
        raise UnusableFileError(f"its label file {path} cannot be read as text") from None
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        try:
            kind, x, y, width, height = map(float, line.split())
            if kind not in range(6) or not all(0 <= share <= 1.01 for share in (x, y, width, height)):
                raise ValueError(line)
        except ValueError:
            raise UnusableFileError(f"line {number} of {path} is not a class 0 to 5 and four shares") from None
        rows.append([x - width / 2, y - height / 2, x + width / 2, y + height / 2, kind + 1])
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
