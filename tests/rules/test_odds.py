from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from scorekeeper.rules.hands import ranks
from scorekeeper.rules.odds import fairness, odds_to_beat

from .games import danish, french


def by_enumeration(state):
    """Every choice of dice to pick up and every fall of them, on ordered dice."""
    rank = ranks(state.setup.rules, state.setup.house)
    target = max(rank[turn.hand] for turn in state.turns)

    @cache
    def keeping(kept, throws):
        falls = list(product(*(die or "123456" for die in kept)))
        return Fraction(sum(chance(fall, throws - 1) for fall in falls), len(falls))

    @cache
    def chance(dice, throws):
        now = int(rank["".join(sorted(dice, reverse=True))] > target)
        options = [keeping(kept, throws) for kept in product(*((die, "") for die in dice)) if "" in kept and throws]
        return max(options + [now] * (not throws or state.setup.house.followers != "exactly"))

    left = state.throws_left
    return (chance(tuple(state.turn.hand), left) if state.turn else keeping(("", "", ""), left)), keeping


@pytest.mark.parametrize("followers", ["exactly", "at_most", "free"])
@pytest.mark.parametrize("lead", ["652 652 111", "652 654 stand", "652 652 531", "652 652 421"])
@pytest.mark.parametrize("own", ["", "421", "611", "532"])
def test_the_odds_agree_with_enumeration(followers, lead, own):
    for game in (french, danish):
        state = game(f"{lead} {own}", followers=followers, first_half_throws=3)
        odds, (best, keeping) = odds_to_beat(state), by_enumeration(state)
        assert odds.chance == best
        if len(odds.keep) < 3:
            assert keeping((*odds.keep, "", "", "")[:3], state.throws_left) == best


def test_only_a_421_beats_three_aces():
    assert odds_to_beat(french("111 stand")).chance == Fraction(6, 216)


def test_fairness_follows_the_chi_squared_table_and_declines_too_few():
    assert fairness([20, 0, 0, 0, 0, 0]) is None
    assert fairness([50] * 6) == 1
    # These counts give 11.06, and the table's 5% point for five degrees of freedom is 11.07.
    assert fairness([123, 76, 101, 100, 100, 100]) == pytest.approx(0.05, abs=0.001)
