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
    """A die, and the table round it."""

    die: Die
    fresh: bool = True
    """Whether it was read in this frame. If not, its pixels are as they were, and its value is no new evidence."""
    covered: float = 0.0
    """The share of the ring round it that has another colour than the table: 1 in a palm, some beside a finger."""
    shaded: float = 0.0
    """The share of that ring that has changed in any way: a shadow too, or a brown hand over brown wood."""
    stands_out: float = 1.0
    """The share of the die that differs from the table: little for a pattern in the cloth."""
    tipped: float = 0.0
    """Degrees from lying flat, or 0 while flat dice have not agreed on what that looks like."""


@dataclass(frozen=True)
class Arm:
    """Whatever reaches over the table: arms, a cup, and their shadows."""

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
    shaken: bool = False
    """Whether the whole picture changed in a way that could not be followed, so that no arm can be told from it."""
    lost: bool = False
    """Whether frames were lost before it."""
    cut: bool = False
    """Whether it has nothing to do with the observation before."""


def bearing(right: float, down: float) -> float:
    """In degrees clockwise from the top of the picture."""
    return math.degrees(math.atan2(right, -down)) % 360


def degrees_apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)
