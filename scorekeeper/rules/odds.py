"""Exact chances of beating a hand, and whether the dice look fair."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, product

from .hands import Hand, ranks
from .state import State, Turn

FEWEST_DICE_TO_JUDGE = 150
UNFAIR_BELOW = 0.01


@dataclass(frozen=True)
class Odds:
    chance: Fraction
    keep: str
    """The dice to keep. All three means stand."""


@cache
def _outcomes(kept: str) -> Counter[Hand]:
    return Counter("".join(sorted([*kept, *dice], reverse=True)) for dice in product("123456", repeat=3 - len(kept)))


Tie = tuple[Hand, int] | None
"""A hand that wins too, if it is made with at least so many throws to spare."""


@lru_cache(maxsize=20_000)
def _after_keeping(kept: str, throws: int, winning: frozenset[Hand], may_stand: bool, tie: Tie) -> Fraction:
    outcomes = _outcomes(kept)
    total = sum(ways * best_play(hand, throws - 1, winning, may_stand, tie).chance for hand, ways in outcomes.items())
    return Fraction(total, outcomes.total())


@lru_cache(maxsize=20_000)
def best_play(hand: Hand, throws: int, winning: frozenset[Hand], may_stand: bool, tie: Tie = None) -> Odds:
    """The best chance of ending on a winning hand. `hand` is empty before the first throw."""
    wins = hand in winning or (tie is not None and hand == tie[0] and throws >= tie[1])
    if not throws or (may_stand and wins):
        return Odds(Fraction(wins), hand)
    keeps = ("".join(kept) for count in (2, 1, 0) for kept in combinations(hand, count))
    plays = (Odds(_after_keeping(kept, throws, winning, may_stand, tie), kept) for kept in keeps)
    return max(plays, key=lambda odds: odds.chance)


def odds_to_beat(state: State, rival: Turn | None = None) -> Odds | None:
    """For the player in turn, against that turn or else the round's best so far. A tie does not beat it."""
    if state.contest or not state.turns:
        return None
    rank, rival = ranks(state.setup.rules, state.setup.house), rival or state.ranked_turns[0]
    winning = frozenset(hand for hand in rank if rank[hand] > rank[rival.hand])
    hand, made = (state.turn.hand, state.turn.throws) if state.turn else ("", 0)
    to_spare = made + state.throws_left - rival.throws + 1
    tie = (rival.hand, to_spare) if state.setup.house.equal_hands == "fewer_throws" else None
    return best_play(hand, state.throws_left, winning, not state.must_use_all_throws, tie)


def fairness(faces: Sequence[int]) -> float | None:
    """How often fair dice give six counts at least this uneven (chi-squared, five degrees); None for too few."""
    if sum(faces) < FEWEST_DICE_TO_JUDGE:
        return None
    expected = sum(faces) / 6
    x = sum((count - expected) ** 2 for count in faces) / expected
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
