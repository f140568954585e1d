"""What a game adds to the history: its line in the list, its players' records and its debts."""

from collections import Counter
from typing import Any

from ..rules import State
from ..rules.chasing import kind_of
from ..rules.hands import NENETTE
from ..rules.moves import is_throw
from ..rules.stakes import Stake, last_ending, losers, owed_for_a_game
from .game import Game
from .lines import REFEREE

Summary = dict[str, Any]

FULL_POINTS = 5040  # For finishing ahead of everyone. Any share of one to nine opponents, ties too, is whole points.
HAND = "hand "
"""In a tally, this and a named hand count the turns that ended on it."""


def debts(game: Game) -> dict[str, int]:
    """Return the sips, cents or chores that each player owes. Money won is negative."""
    stake = game.ruling.stake
    return owed_for_a_game(game.sheet.states, stake) if stake and not game.is_history else {}


def round_buyers(game: Game) -> list[str]:
    stake = game.ruling.stake
    is_at_stake = stake and (stake.buys_round or stake.kind == "round") and not game.is_history
    return list(owed_for_a_game(game.sheet.states, Stake("round"))) if is_at_stake else []


def dues(game: Game) -> dict[str, dict[str, int]]:
    """Return all the debts by what is owed: sips, money, round, or chore: and its words."""
    if not (stake := game.ruling.stake):
        return {}
    what = f"chore:{stake.chore}" if stake.kind == "chore" else stake.kind
    return {what: debts(game), "round": dict.fromkeys(round_buyers(game), 1)}


def _faces(game: Game) -> list[int]:
    """Count how often each face came up. A rethrow shows kept dice again, and those were chosen, not thrown."""
    firsts = (line for line, state in zip(game.sheet.lines, game.sheet.states, strict=False) if not state.turn)
    dice = "".join(
        [str(line.true_move) for line in firsts if is_throw(line.move) and not line.void and line.via != REFEREE]
    )
    return [dice.count(face) for face in "123456"]


def _points(ending: State) -> dict[int, int]:
    """By seat, for the share of the others that it finished ahead of. Whoever handed their seat on has no place."""
    places = [group for group in ending.places if group[0] not in ending.relieved]
    points, behind = dict[int, int](), sum(map(len, places))
    others = behind - 1
    for group in places:
        behind -= len(group)
        points |= dict.fromkeys(group, FULL_POINTS * (2 * behind + len(group) - 1) // (2 * others))
    return points


def tallies(game: Game) -> dict[str, Counter[str]]:
    """Return what the game adds to each player's record."""
    names, states = game.state.setup.players, game.sheet.states
    counts = {name: Counter(seated=1) for name in names}
    if not (game.state.finished and (ending := last_ending(states))):
        return counts
    for paid in {state.last.round: state.last for state in states if state.last}.values():
        for turn in paid.turns:
            is_good = turn.hand != NENETTE and kind_of(ending, turn.hand) is not None
            counts[names[turn.seat]].update(
                {"hands_421": turn.hand == "421", "nenettes": turn.hand == NENETTE, HAND + turn.hand: is_good}
            )
    for seat, points in _points(ending).items():
        name = names[seat]
        counts[name].update(games=1, points=points, wins=name in ending.winners, losses=name in losers(ending))
    return {name: +tally for name, tally in counts.items()}


def summary(game: Game) -> Summary:
    state, stake = game.state, game.ruling.stake
    return dict(state.as_json()) | {
        "rules": state.setup.rules,
        "players": [state.setup.players[seat] for seat in state.clockwise],
        "losers": losers(state),
        "rounds": max(0, state.round - 1),
        "stake": stake and stake.as_json(),
        "is_history": game.is_history,
        "faces": _faces(game),
    }
