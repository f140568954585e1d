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
    in_steps, at_once = {tuple(read)}, _nearest({tuple(read)}, told[-1])
    for hand in told:
        in_steps = _nearest(in_steps, hand)
    faces = _beyond_doubt(read, confidences, in_steps)
    if _changes(read, min(at_once)) > 1:
        return faces
    # Where one change would have done, the steps may have been slips of the finger, or else two misread dice.
    plainly = _beyond_doubt(read, confidences, at_once)
    return [face if face == other else None for face, other in zip(faces, plainly, strict=True)]


def _beyond_doubt(read: str, confidences: Sequence[float], ways: set[Faces]) -> list[str | None]:
    doubts = [max(LEAST_DOUBT, 1 - confidence) / max(LEAST_DOUBT, confidence) for confidence in confidences]
    odds = {
        way: math.prod(doubt for doubt, old, new in zip(doubts, read, way, strict=True) if old != new) for way in ways
    }
    likeliest, enough = max(odds, key=odds.__getitem__), BEYOND_DOUBT * sum(odds.values())
    return [
        face if sum(weight for way, weight in odds.items() if way[place] == face) >= enough else None
        for place, face in enumerate(likeliest)
    ]
