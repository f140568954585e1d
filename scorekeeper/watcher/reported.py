"""Throws that were reported without pixels, one to a line of a text file."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ..errors import UnusableFileError
from ..vision import Die
from .throw import Doubt, History, Part, Reason, Throw, throw_of

SUFFIXES = (".jsonl", ".ndjson")
MOST_BYTES = 4_000_000
DICE_IN_A_HAND = 3
NOWHERE = (0, 0, 1, 1)

Dice = Annotated[str, BeforeValidator(lambda dice: "" if dice is None else str(dice)), Field(pattern="^[1-6]{0,50}$")]


class _Line(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    time: float
    thrown: Dice
    kept: Dice = ""
    side: float | None = None
    doubt: Doubt | None = None


def _as_a_throw(line: _Line) -> Throw:
    # The line does not say which die is in doubt, so the first that was thrown stands for it.
    is_in_doubt = line.doubt in (Doubt.UNCLEAR, Doubt.COCKED)
    dice = [(value, History.THROWN) for value in line.thrown] + [(value, History.KEPT) for value in line.kept]
    parts = [
        Part(int(value), history, Die(int(value), 1.0, not (is_in_doubt and place == 0), NOWHERE))
        for place, (value, history) in enumerate(dice)
    ]
    count = 1 if len(parts) == 1 and line.doubt is not Doubt.MISSING else DICE_IN_A_HAND
    doubt = line.doubt or (Doubt.MISSING if len(parts) < count else Doubt.EXTRA if len(parts) > count else None)
    reason = {Doubt.UNSEEN: Reason.PLACED, Doubt.MOVED: Reason.CARRIED}.get(doubt or Doubt.UNCLEAR, Reason.ROLLED)
    return throw_of(line.time, parts, count, doubt, reason, None if line.side is None else line.side % 360)


def reported_in(path: Path) -> Iterator[Throw]:
    if path.stat().st_size > MOST_BYTES:
        raise UnusableFileError(f"the file is larger than the limit of {MOST_BYTES // 1_000_000} MB")
    data = path.read_bytes()
    lines = data.decode(json.detect_encoding(data), errors="replace").splitlines()
    for number, text in enumerate(lines, 1):
        try:
            if text.strip():
                yield replace(_as_a_throw(_Line.model_validate_json(text)), number=number)
        except ValidationError as error:
            first = error.errors()[0]
            cause = f"its {first['loc'][0]} cannot be used" if first["loc"] else "it is not a JSON object"
            cause = f"it has no {first['loc'][0]}" if first["type"] == "missing" else cause
            raise UnusableFileError(f"line {number} is not a throw: {cause}") from None
