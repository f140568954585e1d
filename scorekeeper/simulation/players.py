"""Kinds of simulated player: when they stand, and which dice they keep."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ..rules import State
from ..rules.hands import HANDS, Hand, ranks


def _standing(state: State) -> tuple[float, list[float]]:
    """The share of all hands that the one in turn beats, and the same for those already thrown."""
    assert state.turn
    rank = ranks(state.setup.rules, state.setup.house)
    return rank[state.turn.hand] / len(HANDS), [rank[turn.hand] / len(HANDS) for turn in state.turns]


def _stands_from(share: float) -> Callable[[Random, State], bool]:
    return lambda random, state: _standing(state)[0] > random.gauss(share, 0.08)


def _stands_when_safe(random: Random, state: State) -> bool:
    """Plays only not to lose in the first half, and only to win in the second."""
    own, others = _standing(state)
    if not others:
        return own > random.gauss(0.5 if state.turn and state.turn.throws == 1 else 0.65, 0.05)
    return own > (min(others) if state.phase == "first" else max(others))


def _stands_on_a_whim(random: Random, state: State) -> bool:
    return random.random() < 0.05 + 0.85 * _standing(state)[0] ** 2


def _keeps_for_421(random: Random, hand: Hand) -> str:
    aces, towards = "1" * hand.count("1"), "".join(value for value in "124" if value in hand)
    pair = hand[:2] if hand[:2] in ("66", "55") else ""
    return (aces if len(aces) > 1 else towards if len(towards) > 1 else aces or pair)[:2]


def _keeps_aces(random: Random, hand: Hand) -> str:
    return "1" * min(2, hand.count("1"))


def _keeps_high_dice(random: Random, hand: Hand) -> str:
    return "".join(value for value in hand[::-1] if value in "156")[:2]


def _keeps_any(random: Random, hand: Hand) -> str:
    return "".join(random.sample(hand, random.randrange(3)))


@dataclass(frozen=True)
class Kind:
    stands: Callable[[Random, State], bool]
    keeps: Callable[[Random, Hand], str]


FITTED_ON = {"sensible": Kind(_stands_from(0.68), _keeps_for_421)}
OTHER_KINDS = {
    "timid": Kind(_stands_from(0.45), _keeps_high_dice),
    "greedy": Kind(_stands_from(0.85), _keeps_aces),
    "calculating": Kind(_stands_when_safe, _keeps_for_421),
    "whimsical": Kind(_stands_on_a_whim, _keeps_any),
}
