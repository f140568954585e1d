"""Observations as JSON, one to a line, so that decisions can be tested and fitted without pixels."""

import codecs
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from ..errors import UnusableFileError
from .observation import Observation

MOST_DICE, MOST_SEEN, MOST_PIXELS, SMALLEST_CELL = 50, 500, 100_000, 0.1


@dataclass(frozen=True)
class Logged:
    observation: Observation
    wanted: int = 3
    """How many dice the game wanted just then."""


_LINE = TypeAdapter(Logged)


def write_log(entries: Iterable[Logged]) -> bytes:
    return b"".join(_LINE.dump_json(entry, exclude_defaults=True) + b"\n" for entry in entries)


def _is_possible(entry: Logged, earlier: float) -> bool:
    observation, arm = entry.observation, entry.observation.arm
    dice = [seen.die for seen in observation.dice]
    numbers = [*(observation.shift or ()), *(number for die in dice for number in (*die.box, *die.lean))]
    return (
        earlier <= observation.time < math.inf
        and 0 <= entry.wanted <= MOST_DICE
        and len(dice) <= MOST_SEEN
        and all(abs(number) < MOST_PIXELS for number in numbers)
        and all(1 <= die.value <= 6 and die.size > 0 for die in dice)
        and (not arm or (SMALLEST_CELL < arm.cell < MOST_PIXELS and 0 <= arm.side <= 360))
    )


def read_log(lines: Iterable[bytes]) -> Iterator[Logged]:
    earlier = -math.inf
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            entry = _LINE.validate_json(line.removeprefix(codecs.BOM_UTF8))
        except ValidationError:
            entry = None
        if not entry or not _is_possible(entry, earlier):
            raise UnusableFileError(f"line {number} of the observations is damaged")
        earlier = entry.observation.time
        yield entry
    if earlier == -math.inf:
        raise UnusableFileError("it holds no observations")
