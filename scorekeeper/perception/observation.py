"""What one frame showed, as a value that can be written to a file and played back."""

import math
from dataclasses import dataclass
from functools import cached_property

from ..vision import Die

Point = tuple[float, float]
Shift = tuple[float, float, float, float, float, float]
"""The two rows of an affine map, from the pixels of the observation before to those of this one."""


def shifted(point: Point, shift: Shift) -> Point:
    return shift[0] * point[0] + shift[1] * point[1] + shift[2], shift[3] * point[0] + shift[4] * point[1] + shift[5]


@dataclass(frozen=True)
class Seen:
    """A die in one frame."""

    die: Die
    likeness: float = 1.0
    """How well its pixels match those that were last read at about this place: 0 where nothing was."""
    stands_out: float = 1.0
    """How unlike the table of a moment ago it is: little for a pattern in the cloth, or a die that has long lain."""
    tipped: float = 0.0
    """Degrees from lying flat, or 0 if that cannot be told."""


@dataclass(frozen=True)
class Arm:
    """Whatever reaches over the table: an arm, with the cup or the dice that it holds."""

    side: float
    """Where the largest comes from, in degrees clockwise from the top of the picture."""
    cell: float
    """The side of one cell of `rows`, in pixels."""
    rows: tuple[int, ...]
    """Bit N of a row is set where its cell N is covered."""

    @cached_property
    def area(self) -> float:
        """In square pixels."""
        return sum(row.bit_count() for row in self.rows) * self.cell**2

    def covers(self, centre: Point, reach: float) -> float:
        """The share of the square that reaches that many pixels each way."""
        left, top = (max(0, round((middle - reach) / self.cell)) for middle in centre)
        right, bottom = (max(0, round((middle + reach) / self.cell)) for middle in centre)
        columns, rows = max(1, right - left), self.rows[top : max(bottom, top + 1)]
        window = ((1 << columns) - 1) << left
        return sum((row & window).bit_count() for row in rows) / (columns * max(1, len(rows)))


@dataclass(frozen=True)
class Observation:
    time: float
    dice: tuple[Seen, ...] = ()
    arm: Arm | None = None
    shift: Shift | None = None
    """How the whole picture moved, if it did."""
    upside_down: bool = False
    """Whether the dice say that the picture is."""
    lost: bool = False
    """Whether frames were lost before it."""
    cut: bool = False
    """Whether it has nothing to do with the observation before."""


def bearing(right: float, down: float) -> float:
    """In degrees clockwise from the top of the picture."""
    return math.degrees(math.atan2(right, -down)) % 360


def degrees_apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)
