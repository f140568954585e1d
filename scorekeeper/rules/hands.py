"""The 56 hands: how they rank and what they are worth."""

from functools import cache
from itertools import combinations_with_replacement

from .setup import HouseRules

Hand = str
"""Dice as digits, highest first: "421". A single die is one digit."""

HANDS: tuple[Hand, ...] = tuple(map("".join, combinations_with_replacement("654321", 3)))
NENETTE = "221"
ALL_BUT_ONE = 0
"""The worth of a Danish 421, which depends on what its source holds."""


def ace_on_top(hand: Hand) -> list[str]:
    return sorted(hand.replace("1", "7"), reverse=True)


@cache
def named_hands(rules: str, house: HouseRules) -> dict[Hand, int]:
    """The hands that beat all the rest, best first, with their worth."""
    if rules == "danish":
        aces = {f"{pips}11": pips for pips in (6, 5, 4, 3, 2)}
        triples = {pips * 3: 2 for pips in "654321"}
        return {"421": ALL_BUT_ONE} | aces | triples | dict.fromkeys(("654", "543", "432", "321"), 1)
    pairs = {hand: pips for pips in (6, 5, 4, 3, 2) for hand in (f"{pips}11", f"{pips}" * 3)}
    return {"421": house.worth_421, "111": house.worth_111} | pairs | {"654": 2, "543": 2, "432": 2, "321": 1}


@cache
def ranks(rules: str, house: HouseRules) -> dict[Hand, int]:
    """Every hand, best first, with a number that is higher for a better hand."""
    named = named_hands(rules, house)
    rest = [hand for hand in HANDS if hand not in named and hand != NENETTE]
    if rules == "french" and house.ace == "high":
        rest.sort(key=ace_on_top, reverse=True)
    return {hand: len(HANDS) - place for place, hand in enumerate([*named, *rest, NENETTE])}
