"""Which face each class of a label file is, as the export that it came with says."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import yaml

from ..errors import UnusableFileError

FACES = range(1, 7)
USUAL = dict(enumerate(FACES))
FOLDERS_UP = 3  # A list may be beside labels/train/ or train/labels/.
DARKNET_FOLDERS = ("cfg", "data")
_NAMES_FILE = re.compile(
    r"(?!\.)(.*\.(ya?ml|names|labels|data)|((.*_)?classes|(class_?)?names|labels|label_?map)\.txt)", re.IGNORECASE
)
_WORDS = (
    "one ace un une as en et ener etter",
    "two deux to toer",
    "three trois tre treer",
    "four quatre fire firer",
    "five cinq fem femmer",
    "six seks sekser",
)
_FACE_OF_WORD = {word: face for face, words in zip(FACES, _WORDS, strict=True) for word in words.split()}
# A number word may be joined to a prefix, and be plural or definite: diceone, sixes, toeren.
_NUMBER = re.compile(rf"\b(?:dice|die|face|terning)?([0-9]{{1,9}}|{'|'.join(_FACE_OF_WORD)})(?:e?s|(?<=er)en?)?\b")
_ARTICLES = ("un", "une", "en", "et")
_JUST_A_DIE = re.compile(r"\b((6|six|seks) ?side[dt]|a (6|six) faces|un de|en terning)\b")


def read_text(path: Path) -> str:
    """Read a UTF-8 file. A stray byte, such as an accent saved by an old editor, spoils only its own letter."""
    try:
        text = path.read_text("utf-8-sig", errors="replace")
    except OSError as error:
        raise UnusableFileError(f"{path} cannot be opened ({error.strerror})") from None
    if "\0" in text:
        raise UnusableFileError(f"{path} is not text in UTF-8: save it as UTF-8")
    return text


def _names(path: Path) -> dict[int, str]:
    """Read the name of each class from a file. A YAML file about something else has none."""
    if path.suffix.lower() == ".data":
        # Darknet's settings give the names' path from wherever it was run, so the file is looked for beside them.
        named = re.search(rb"(?m)^names *=.*?([^ =/\\]+?)\s*$", path.read_bytes())
        beside = path.with_name(os.fsdecode(named[1])) if named and named[1].endswith(b".txt") else None
        return _names(beside) if beside and beside.is_file() else {}
    is_yaml = path.suffix.lower() in (".yaml", ".yml")
    is_for_names = not is_yaml or path.name.lower().startswith("data")
    if not (data := path.read_bytes()).strip() and is_for_names:
        raise UnusableFileError(f"{path} is empty, and should name the classes")
    if not is_yaml:
        return dict(enumerate(filter(None, map(str.strip, read_text(path).splitlines()))))
    try:
        settings = yaml.load(data, yaml.BaseLoader) or {}
        names = {key.lower(): value for key, value in settings.items()}.get("names", [])
        return {int(kind): name.strip() for kind, name in (enumerate(names) if type(names) is list else names.items())}
    except (ValueError, AttributeError, RecursionError, yaml.YAMLError):
        if not is_for_names and not re.search(rb"\bnames\b", data):
            return {}
        raise UnusableFileError(
            f"the names of the classes cannot be read from {path}: it must be YAML in UTF-8, with a list of `names`"
        ) from None


def _words(name: str) -> str:
    """Spell a name as plain words, so that DéDeux and d6_2 become "de deux" and "d 6 2"."""
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+", plain)).lower()


def _number(words: str, is_d_a_prefix: bool) -> int | None:
    """Find the one number that a name says."""
    if not is_d_a_prefix:
        words = re.sub(r"\bd 6\b", "", words)
        if re.search(r"\bd (4|8|10|12|20)\b", words):
            return None
    said = _NUMBER.findall(_JUST_A_DIE.sub("", words))
    numbers = {_FACE_OF_WORD.get(word) or int(word) for word in [w for w in said if w not in _ARTICLES] or said}
    return numbers.pop() if len(numbers) == 1 else None


def _faces(names: dict[int, str]) -> dict[int, int | str]:
    """Give each class its face, or leave it its name if that says none."""
    spelt = {kind: _words(name) for kind, name in names.items()}
    # Beside d1, d6 is a face. Elsewhere it is a kind of die, like d8.
    is_d_a_prefix = any(re.search(r"\bd 1\b", words) for words in spelt.values())
    numbers = {kind: _number(words, is_d_a_prefix) for kind, words in spelt.items()}
    said = set(numbers.values()) - {None}
    face_of: dict[int | None, int] = {face: face for face in FACES}
    if 0 in said and FACES[-1] not in said:
        # Tools that are given no names call the classes 0 to 5. Fewer than that could count from either end.
        face_of = dict(USUAL.items()) if said == set(USUAL) else {}
    return {kind: face_of.get(number, names[kind]) for kind, number in numbers.items()}


def _count_faces(faces: dict[int, int | str]) -> int:
    return sum(face in FACES for face in faces.values())


@lru_cache
def _names_files_in(folder: Path, changed_at: int) -> list[Path]:
    """List them once for each state of the folder, which may hold thousands of labels that each ask."""
    return [path for path in folder.glob("*") if _NAMES_FILE.fullmatch(path.name)]


def _lists_among(paths: Iterable[Path]) -> dict[Path, dict[int, str]]:
    files = sorted(path for path in paths if _NAMES_FILE.fullmatch(path.name) and path.is_file())
    return {path: names for path in files if (names := _names(path))}


def check_names(folder: Path, label_files: Sequence[Path]) -> None:
    """Refuse names that say no face, and any in that folder that lie too far from the labels to be theirs."""
    for label_file in label_files:
        faces_of_classes(label_file)
    found = [names_file(label_file) for label_file in label_files]
    homes = {path.parent for path in found if path}
    if None in found and (
        stray := [path for path in _lists_among(folder.resolve().rglob("*")) if path.parent not in homes]
    ):
        raise UnusableFileError(f"{stray[0]} names classes, but is far from the labels: put it beside their folder")


def names_file(label_file: Path) -> Path | None:
    """Find the nearest file that names classes. Of several in one folder, take the one that names most faces."""
    folders = label_file.resolve().parents
    # Labels may be sorted into folders of any depth under an export's own.
    is_exported = (re.fullmatch(r"labels|obj_.+_data", folder.name, re.IGNORECASE) for folder in folders)
    depth = next((depth for depth, is_so in enumerate(is_exported) if is_so), 0)
    for folder in folders[: max(FOLDERS_UP, depth + 2)]:
        places = filter(os.path.isdir, (folder, *(folder / name for name in DARKNET_FOLDERS)))
        if lists := _lists_among(path for place in places for path in _names_files_in(place, place.stat().st_mtime_ns)):
            return max(lists, key=lambda path: (_count_faces(_faces(lists[path])), path.stem == "data"))
    return None


def no_face(name: object, label_file: Path) -> UnusableFileError:
    """Make the refusal of a class whose name says no face."""
    return UnusableFileError(
        f"the class {name!r} in {names_file(label_file)} names no face of a die: "
        "call the classes 1 to 6, in digits or in English, French or Danish words"
    )


def faces_of_classes(label_file: Path) -> dict[int, int | str]:
    """Give each class its face, or its name if that says none. Classes without names are the faces in order."""
    if not (path := names_file(label_file)):
        return dict(USUAL)
    faces = _faces(_names(path))
    if not _count_faces(faces):
        raise no_face(next(iter(faces.values())), label_file)
    return faces
