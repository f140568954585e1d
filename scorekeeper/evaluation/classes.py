"""Which face each class of a label file is, as the export that it came with says."""

import re
from pathlib import Path

import yaml

from ..errors import UnusableFileError

USUAL = {kind: kind + 1 for kind in range(6)}
LISTS = ("data.yaml", "data.yml", "dataset.yaml", "classes.txt")
FOLDERS_UP = 3  # from labels/train/, or from train/labels/
_WORDS = ("one un une en et ace", "two deux to", "three trois tre", "four quatre fire", "five cinq fem", "six seks")
_FACES = {word: face for face, words in enumerate(_WORDS, 1) for word in (str(face), *words.split())}


def _names(path: Path) -> dict[int, object]:
    try:
        if path.suffix == ".txt":
            return dict(enumerate(path.read_text("utf-8-sig").strip().splitlines()))
        names = yaml.safe_load(path.read_bytes()).get("names", [])
        return {int(kind): name for kind, name in (names.items() if isinstance(names, dict) else enumerate(names))}
    except (OSError, ValueError, TypeError, AttributeError, yaml.YAMLError):
        raise UnusableFileError(f"the names of the classes cannot be read from {path}") from None


def _face(name: object) -> int | None:
    faces = {_FACES[word] for word in re.findall(r"[a-z]+|[0-9]+", str(name).lower()) if word in _FACES}
    return faces.pop() if len(faces) == 1 else None


def faces_of_classes(label_file: Path) -> dict[int, int | None]:
    """None for a class that is no face. Names that tell nothing, or count from 0, leave the usual order."""
    lists = (folder / name for folder in label_file.resolve().parents[:FOLDERS_UP] for name in LISTS)
    names = _names(found) if (found := next(filter(Path.is_file, lists), None)) else {}
    faces = {kind: _face(name) for kind, name in names.items()}
    counts_from_0 = any(re.search(r"(?<![0-9])0", str(name)) for name in names.values()) and 6 not in faces.values()
    return faces if any(faces.values()) and not counts_from_0 else dict(USUAL)
