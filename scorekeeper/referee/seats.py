"""Learning from which side of the picture each seat's arm comes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from operator import mul

from ..rules.moves import Join, Move, Swap, TakeOver

SECTORS = 24
ARM_DEGREES = 18.0  # An arm points at wherever the dice land, so its side is out by about this much.
# An arm may stray: it is a neighbour's, who passes the dice, or seems to come from anywhere. At some tables few do.
STRAYS_WHERE_TIDY, STRAYS_ELSEWHERE, STRAY_IS_ANOTHERS = 0.03, 0.22, 0.6
TIDY_TABLES, LEAST_TIDY, MOST_TIDY = 0.2, 0.002, 0.98
MOVES_ELSEWHERE = 0.004  # At each throw, a player or the camera may have moved.

# Sides that the table gave are mostly right. Else they are turned as a whole, or they say nothing.
GIVEN_DEGREES, GIVEN_IS_TURNED, GIVEN_IS_WRONG = 14.0, 0.03, 0.005
# With no sides given, people sit about evenly spread in the order of their names, mostly clockwise.
EVEN_DEGREES, SITS_EVENLY, IS_MIRRORED = 28.0, 0.7, 0.1
TURNS = range(0, 360, 45)
ARMS_TO_TELL_LAYOUTS_APART = 14
RESULTS_REMEMBERED = 2000

Belief = tuple[float, ...]
"""The chance of each sector."""
ANYWHERE: Belief = (1 / SECTORS,) * SECTORS


def degrees_apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


def _around(side: float, spread: float, share: float) -> Belief:
    """Put that share of the chances near a side, and the rest anywhere."""
    near = [math.exp(-((degrees_apart(side, sector * 360 / SECTORS) / spread) ** 2) / 2) for sector in range(SECTORS)]
    return tuple(share * one / sum(near) + (1 - share) / SECTORS for one in near)


@cache
def _fit_by_sector(degrees: int) -> Belief:
    """Say how well a seat in each sector fits an arm from that side, beside an arm from anywhere."""
    return tuple(SECTORS * chance for chance in _around(degrees, ARM_DEGREES, 1.0))


class Place:
    """Where one player is believed to sit. Hypotheses mostly share these, so each is worked on only once."""

    def __init__(self, belief: Belief) -> None:
        self._belief = belief

    @lru_cache(RESULTS_REMEMBERED)  # noqa: B019
    def fit(self, degrees: int) -> float:
        return sum(map(mul, self._belief, _fit_by_sector(degrees)))

    @lru_cache(RESULTS_REMEMBERED)  # noqa: B019
    def having_seen(self, degrees: int) -> "Place":
        weights = [
            one * (fit + STRAYS_ELSEWHERE) for one, fit in zip(self._belief, _fit_by_sector(degrees), strict=True)
        ]
        share = (1 - MOVES_ELSEWHERE) / sum(weights)
        return Place(tuple([weight * share + MOVES_ELSEWHERE / SECTORS for weight in weights]))


@dataclass(frozen=True)
class Seats:
    places: tuple[Place, ...]
    layout: int = 0
    """Which first belief this grew from."""
    arms_seen: int = 0
    clockwise: tuple[int, ...] = ()
    """The seats' order by the sides that the table gave, if this grew from them."""
    tidy: float = TIDY_TABLES
    """The chance that this is a table at which few arms stray."""

    @property
    def key(self) -> int:
        """After enough arms it no longer matters what was first believed."""
        return self.layout if self.arms_seen < ARMS_TO_TELL_LAYOUTS_APART else 0

    def fits(self, side: float | None) -> list[float]:
        """Say how well the side fits each player's arm: 1 where it says nothing."""
        if side is None:
            return [1.0] * len(self.places)
        return self._fits(round(side), self.tidy * STRAYS_WHERE_TIDY + (1 - self.tidy) * STRAYS_ELSEWHERE)

    def _fits(self, degrees: int, strays: float) -> list[float]:
        own = [place.fit(degrees) for place in self.places]
        per_other = strays * STRAY_IS_ANOTHERS / (len(own) - 1)
        anyones = strays * (1 - STRAY_IS_ANOTHERS) + per_other * sum(own)
        return [(1 - strays - per_other) * mine + anyones for mine in own]

    def having_seen(self, seat: int, side: float | None) -> "Seats":
        if side is None:
            return self
        degrees = round(side)
        tidy = self.tidy * self._fits(degrees, STRAYS_WHERE_TIDY)[seat] / self.fits(side)[seat]
        places = (*self.places[:seat], self.places[seat].having_seen(degrees), *self.places[seat + 1 :])
        return Seats(places, self.layout, self.arms_seen + 1, self.clockwise, min(MOST_TIDY, max(LEAST_TIDY, tidy)))

    def after(self, move: Move) -> "Seats":
        """Follow people who sit down, or change places."""
        places = list(self.places)
        if isinstance(move, Join):
            places[move.seat : move.seat + 1] = [places[move.after] if isinstance(move, TakeOver) else Place(ANYWHERE)]
        elif isinstance(move, Swap):
            places[move.seat], places[move.other] = places[move.other], places[move.seat]
        else:
            return self
        return replace(self, places=tuple(places), clockwise=())


def layouts(clockwise: Sequence[int], given: Sequence[float | None]) -> list[tuple[float, Seats]]:
    """List the first beliefs about where everyone sits, each with its chance."""
    count = len(clockwise)
    if any(side is not None for side in given):
        sides = [*given, *[None] * (count - len(given))]
        is_whole = None not in sides
        order = (
            sorted(range(count), key=lambda seat: ((sides[seat] or 0) - (sides[0] or 0)) % 360)
            if is_whole
            else clockwise
        )
        found = [
            (GIVEN_IS_TURNED / len(TURNS) if turn else 1.0, _layout(sides, turn, GIVEN_DEGREES, 1 - GIVEN_IS_WRONG))
            for turn in TURNS
        ]
        found = [(chance, replace(seats, clockwise=tuple(order))) for chance, seats in found]
        found.append((GIVEN_IS_WRONG, Seats((Place(ANYWHERE),) * count)))
    else:
        found = [
            (
                chance,
                _layout(
                    [way * 360 * clockwise.index(seat) / count for seat in range(count)],
                    turn,
                    EVEN_DEGREES,
                    SITS_EVENLY,
                ),
            )
            for way, chance in ((1, 1 - IS_MIRRORED), (-1, IS_MIRRORED))[: 1 + (count > 2)]
            for turn in TURNS
        ]
    return [(chance, replace(seats, layout=number)) for number, (chance, seats) in enumerate(found)]


def _layout(sides: Sequence[float | None], turn: float, spread: float, share: float) -> Seats:
    return Seats(tuple(Place(ANYWHERE if side is None else _around(side + turn, spread, share)) for side in sides))
