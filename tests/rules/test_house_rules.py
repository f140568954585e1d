import pytest

from scorekeeper.errors import IllegalMoveError
from scorekeeper.rules import Game, HouseRules
from scorekeeper.rules.setup import CHOICES

from .games import played

# The rule, the choice, the game, the moves, and what then differs from the sheet.
CASES = [
    ("followers", "at_most", "french", "652 653 stand 421 stand", {"to_play": "C"}),
    ("followers", "free", "french", "652 stand 653", {"to_play": "B"}),
    ("followers", "exactly", "danish", "421 221 665 221 665 654 652 653 stand 421 stand", None),
    ("first_half_throws", 1, "french", "652", {"to_play": "B"}),
    ("first_half_throws", 3, "danish", "652", {"to_play": "A"}),
    ("pot", 4, "french", "421 stand 665 322", {"phase": "second"}),
    ("tokens_each", 0, "danish", "421 221 665 221 665 654", {"winners": ["A"]}),
    ("worth_421", 8, "french", "421 stand 665 322", {"pot": 13}),
    ("worth_421", 11, "french", "421 stand 665 322", {"pot": 10}),
    ("worth_111", 6, "french", "111 stand 665 322", {"pot": 15}),
    ("ace", "low", "french", "654 stand 665 531", {"to_play": "C"}),
    ("ace", "low", "french", "1 2 3", {"to_play": "C"}),
    ("nenette", "on_top", "french", "611 stand 665 221", {"pot": 13}),
    ("nenette", "ordinary", "french", "611 stand 665 221", {"pot": 15}),
    ("opening", "lowest", "french", "1 2 3", {"to_play": "B"}),
    (
        "empty_handed",
        "wins",
        "french",
        "421 stand 665 322 322 stand 421 665 322 stand 421 665",
        {"winners": ["A", "B"]},
    ),
    (
        "equal_hands",
        "fewer_throws",
        "danish",
        "421 221 665 221 665 654 652 643 stand 532 532 643 stand",
        {"to_play": "C", "pot": 1},
    ),
    ("tie_order", "backwards", "french", "654 stand 532 532", {"to_play": "C"}),
    ("whole_pot", "loses", "french", "421 stand 665 322 322 stand 421 665 322 stand 421 665", {"winners": ["A", "B"]}),
    ("who_leads", "best", "french", "654 stand 665 532", {"to_play": "A"}),
    ("who_leads", "next", "french", "654 stand 665 532", {"to_play": "B"}),
    ("play_goes", "anticlockwise", "french", "654 stand", {"to_play": "C"}),
    ("opening_dice", 3, "french", "1 2 3", None),
    ("tie_dice", 1, "french", "654 stand 532 532 6 1", {"to_play": "B", "pot": 19}),
    ("starter", "C", "french", "", {"to_play": "C"}),
]


def outcome(rules, moves, **house):
    if moves == "1 2 3":
        house["starter"] = None
    try:
        return played(rules, "ABC", moves, **house).state.as_json()
    except IllegalMoveError:
        return None


@pytest.mark.parametrize(("rule", "choice", "rules", "moves", "expected"), CASES)
def test_a_house_rule_changes_the_outcome(rule, choice, rules, moves, expected):
    changed = outcome(rules, moves, **{rule: choice})
    assert changed != outcome(rules, moves)
    assert changed is None if expected is None else expected.items() <= changed.items()


def test_every_house_rule_has_a_case():
    assert {case[0] for case in CASES} == {*CHOICES["french"], "starter"} == set(vars(HouseRules()))


@pytest.mark.parametrize("house", [{"pot": 0}, {"pot": 100}, {"pot": True}, {"ace": "low"}, {"starter": "Z"}, {"x": 1}])
def test_an_impossible_house_rule_is_refused(house):
    with pytest.raises(IllegalMoveError, match="house rule"):
        Game("danish", list("ABC"), house)
