"""Which die was meant. People correct a hand, and a lesson is about one die."""

import math
from collections.abc import Sequence
from itertools import permutations

BEYOND_DOUBT = 0.9
LEAST_DOUBT = 0.001
Faces = tuple[str, ...]


def _changes(before: Sequence[str], after: Sequence[str]) -> int:
    return sum(old != new for old, new in zip(before, after, strict=True))


def _nearest(ways: set[Faces], hand: str) -> set[Faces]:
    """The ways to give that hand to the dice that change the fewest."""
    costs = {(way, new): _changes(way, new) for way in ways for new in permutations(hand)}
    return {new for (_, new), cost in costs.items() if cost == min(costs.values())}


def true_faces(read: str, confidences: Sequence[float], told: Sequence[str]) -> list[str | None]:
    """Of each die, or None where that cannot be known. `told` is each hand that the throw was corrected to."""
    ways = _nearest({tuple(read)}, told[-1])
    # Where several dice were wrong, the order of the corrections tells which became which.
    if _changes(read, min(ways)) > 1:
        ways = {tuple(read)}
        for hand in told:
            ways = _nearest(ways, hand)
    doubts = [max(LEAST_DOUBT, 1 - confidence) / max(LEAST_DOUBT, confidence) for confidence in confidences]
    odds = {
        way: math.prod(doubt for doubt, old, new in zip(doubts, read, way, strict=True) if old != new) for way in ways
    }
    likeliest, enough = max(odds, key=odds.__getitem__), BEYOND_DOUBT * sum(odds.values())
    return [
        face if sum(weight for way, weight in odds.items() if way[place] == face) >= enough else None
        for place, face in enumerate(likeliest)
    ]
