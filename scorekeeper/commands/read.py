"""scorekeeper read"""

import itertools
import os
from pathlib import Path

from ..errors import UnusableFileError
from ..photos import open_photo, photos_in
from ..vision import DiceReader
from ..vision.drawing import as_jpeg, with_boxes
from .batch import Batch


def _photos(given: str) -> list[str]:
    if not os.path.isdir(given):
        return [given]
    if found := photos_in(Path(given)):
        return [os.path.join(given, path.relative_to(given)) for path in found]
    raise UnusableFileError("the folder holds no photos")


def _free_name(folder: Path, photo: str) -> Path:
    """Nothing is overwritten: the folder may be the photos' own."""
    names = (folder / f"{Path(photo).stem}{f'-{number}' if number > 1 else ''}.jpg" for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def read(paths: tuple[str, ...], as_json: bool, annotate: Path | None) -> int:
    batch, reader = Batch(as_json), DiceReader()
    for given in paths:
        photos: list[str] = []
        with batch.file(given):
            photos = _photos(given)
        for photo in photos:
            with batch.file(photo):
                picture = open_photo(photo)
                dice = reader.read(picture)
                values = " ".join(f"{die.value}{'' if die.sure else '?'}" for die in dice)
                batch.result(
                    {"file": photo, "dice": [die.as_json() for die in dice]}, f"{photo}: {values or 'no dice'}"
                )
                if annotate:
                    annotate.mkdir(parents=True, exist_ok=True)
                    _free_name(annotate, photo).write_bytes(as_jpeg(with_boxes(picture, dice), 90))
    return batch.exit_code
