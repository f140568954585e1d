"""How a sensible player keeps and stands."""

from collections.abc import Sequence

from numpy.random import Generator

from ...rules import State
from ...rules.hands import HANDS, ranks

CONTENT_WITH = 0.68  # the share of all hands that one must beat for half of players to stand on it
WHIM = 0.08


def stands(rng: Generator, state: State) -> bool:
    if not (state.turn and state.may_stand):
        return False
    return ranks(state.setup.rules, state.setup.house)[state.turn.hand] / len(HANDS) > rng.normal(CONTENT_WITH, WHIM)


def keeps(values: Sequence[int], already: Sequence[int]) -> list[int]:
    """Which dice to keep, those `already` set aside among them: aces, else two of 421, else a high pair."""
    aces = [index for index, value in enumerate(values) if value == 1]
    towards_421 = [values.index(value) for value in (1, 4, 2) if value in values]
    pair = [index for index, value in enumerate(values) if value >= 5 and values.count(value) > 1]
    wanted = aces if len(aces) > 1 else towards_421 if len(towards_421) > 1 else aces or pair
    return list(dict.fromkeys([*already, *wanted]))[: len(values) - 1]
