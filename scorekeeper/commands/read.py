"""scorekeeper read"""

import itertools
import os
from dataclasses import replace
from pathlib import Path

from ..errors import UnusableFileError
from ..photos import open_small_photo, photos_in
from ..picture import Picture
from ..vision import DiceReader, Die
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


def _enlarged(die: Die, picture: Picture, full_size: tuple[int, int]) -> Die:
    times = [full / small for full, small in zip(full_size, picture.shape[1::-1], strict=True)]
    left, top, right, bottom = (round(edge * by) for edge, by in zip(die.box, times * 2, strict=True))
    return replace(die, box=(left, top, right, bottom))


def read(paths: tuple[str, ...], as_json: bool, annotate: Path | None) -> int:
    batch, reader = Batch(as_json), DiceReader()
    for given in paths:
        photos: list[str] = []
        with batch.file(given):
            photos = _photos(given)
        for photo in photos:
            with batch.file(photo):
                picture, full_size = open_small_photo(photo)
                dice = reader.read(picture)
                values = " ".join(f"{die.value}{'' if die.sure else '?'}" for die in dice)
                found = [_enlarged(die, picture, full_size).as_json() for die in dice]
                batch.result({"file": photo, "dice": found}, f"{photo}: {values or 'no dice'}")
                if annotate:
                    annotate.mkdir(parents=True, exist_ok=True)
                    _free_name(annotate, photo).write_bytes(as_jpeg(with_boxes(picture, dice), 90))
    return batch.exit_code
