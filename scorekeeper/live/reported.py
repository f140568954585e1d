"""Throws that were reported without pixels, one to a line of a text file."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field

from ..errors import ScorekeeperError, UnusableFileError
from ..game.evidence import OFFERS_CERTAINTY
from ..game.pending import DICE_IN_A_HAND
from ..records import UNKNOWN_KEY, Fields
from ..rules.setup import shown
from ..vision import Die
from ..watcher.throw import SUREST, Doubt, History, Part, Reason, Throw, throw_of

SUFFIXES = (".jsonl", ".ndjson")
MOST_BYTES = 4_000_000
NOWHERE = (0, 0, 1, 1)
# A line gives no chance that its dice were thrown, so these doubts stand for one.
NOT_SEEN_TO_ROLL: dict[Doubt | None, tuple[Reason, float]] = {
    Doubt.UNSEEN: (Reason.PLACED, 0.75),
    Doubt.MOVED: (Reason.CARRIED, OFFERS_CERTAINTY),
}

Dice = Annotated[str, BeforeValidator(lambda dice: "" if dice is None else str(dice)), Field(pattern="^[1-6]{0,50}$")]


class _Line(Fields):
    time: float = Field(strict=False)
    thrown: Dice
    kept: Dice = ""
    side: float | None = Field(None, strict=False)
    doubt: Doubt | None = Field(None, strict=False)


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
    reason, chance = NOT_SEEN_TO_ROLL.get(doubt, (Reason.ROLLED, SUREST))
    side = None if line.side is None else line.side % 360
    return replace(throw_of(line.time, parts, count, doubt, reason, side), chance=chance)


def reported_in(path: Path, warn: Callable[[object], None] = lambda _: None) -> Iterator[Throw]:
    """Yield the file's throws. `warn` hears once of each key that is not known."""
    if path.stat().st_size > MOST_BYTES:
        raise UnusableFileError(f"the file is larger than the limit of {MOST_BYTES // 1_000_000} MB")
    data, unknown = path.read_bytes(), set[str]()
    if not data.strip():
        raise UnusableFileError("the file is empty")
    for number, text in enumerate(data.decode(json.detect_encoding(data), errors="replace").splitlines(), 1):
        if not text.strip():
            continue
        try:
            line = _Line.read(written := json.loads(text))
        except ScorekeeperError as error:
            raise UnusableFileError(f"line {number} is not a throw. {error}") from None
        except (ValueError, RecursionError):
            raise UnusableFileError(f"line {number} is not JSON") from None
        for key in set(_Line.unknown_keys(written)) - unknown:
            unknown.add(key)
            warn(ScorekeeperError(UNKNOWN_KEY, key=shown(key)))
        yield replace(_as_a_throw(line), number=number)
