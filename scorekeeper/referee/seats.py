"""Learning from which side of the picture each seat's arm comes."""

import math
from dataclasses import dataclass
from functools import cache
from operator import mul

SECTORS = 24
SPREAD_DEGREES = 19.0  # an arm points at wherever the dice land
SIDE_IS_RIGHT = 0.88  # and not just anywhere
ANOTHERS_ARM = 0.12  # a neighbour's, who passes the dice
MOVES_ELSEWHERE = 0.01  # at each throw, the chance that a player or the camera has
SITS_IN_ORDER, SEATING_DEGREES = 0.55, 32.0  # clockwise and about evenly spread, unless the picture is mirrored

Belief = tuple[float, ...]
"""The chance of each sector."""


def _nearness(sector: int, spread: float) -> list[float]:
    apart = (min((other - sector) % SECTORS, (sector - other) % SECTORS) * 360 / SECTORS for other in range(SECTORS))
    return [math.exp(-((degrees / spread) ** 2) / 2) for degrees in apart]


_NEAR = [_nearness(sector, SPREAD_DEGREES) for sector in range(SECTORS)]
# For an arm seen in each sector, how well a seat in each fits, beside an arm from anywhere.
_FIT = [[SIDE_IS_RIGHT * SECTORS * near / sum(row) + 1 - SIDE_IS_RIGHT for near in row] for row in _NEAR]


def degrees_apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


def _sector(side: float) -> int:
    return round(side * SECTORS / 360) % SECTORS


def _scaled(weights: list[float]) -> Belief:
    share = (1 - MOVES_ELSEWHERE) / sum(weights)
    return tuple([weight * share + MOVES_ELSEWHERE / SECTORS for weight in weights])


@cache
def _round_the_table(sector: int, seats_on: int, seats: int) -> Belief:
    """Where a player is likely to sit who comes so many seats after one in that sector."""
    bump = _nearness((sector + round(seats_on * SECTORS / seats)) % SECTORS, SEATING_DEGREES)
    return _scaled([SITS_IN_ORDER * near / sum(bump) + (1 - SITS_IN_ORDER) / SECTORS for near in bump])


@dataclass(frozen=True)
class Seats:
    beliefs: tuple[Belief, ...]
    unseen: frozenset[int]

    @classmethod
    def unknown(cls, count: int) -> "Seats":
        return cls(((1 / SECTORS,) * SECTORS,) * count, frozenset(range(count)))

    def with_a_latecomer(self) -> "Seats":
        return Seats((*self.beliefs, *Seats.unknown(1).beliefs), self.unseen)

    def fits(self, side: float | None) -> list[float]:
        """For each seat, how well the side fits its throw: 1 where it says nothing."""
        if side is None:
            return [1.0] * len(self.beliefs)
        fit = _FIT[_sector(side)]
        own = [sum(map(mul, belief, fit)) for belief in self.beliefs]
        total, others = sum(own), len(own) - 1
        return [(1 - ANOTHERS_ARM) * mine + ANOTHERS_ARM * (total - mine) / others for mine in own]

    def having_seen(self, seat: int, side: float | None) -> "Seats":
        if side is None:
            return self
        sector, beliefs, unseen = _sector(side), list(self.beliefs), self.unseen - {seat}
        beliefs[seat] = _scaled(list(map(mul, beliefs[seat], _FIT[sector])))
        for other in unseen if seat in self.unseen else ():
            beliefs[other] = _scaled(
                list(map(mul, beliefs[other], _round_the_table(sector, other - seat, len(beliefs))))
            )
        return Seats(tuple(beliefs), unseen)
