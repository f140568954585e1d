"""What a game adds to the history: its line in the list, its players' records and its debts."""

from collections import Counter
from typing import Any

from ..rules.moves import is_throw
from ..rules.names import name_key
from ..rules.stakes import last_ending, losers, owed_for_a_game
from .game import Game
from .lines import REFEREE

Summary = dict[str, Any]
"""Free JSON, but for `tallies` (player key to name and counts) and `debts` (rows of what, key and amount)."""


def debts(game: Game) -> dict[str, int]:
    stake = game.ruling.stake
    return owed_for_a_game(game.sheet.states, stake) if stake and not game.is_history else {}


def _faces(game: Game) -> list[int]:
    """Count how often each face came up. A rethrow shows kept dice again, and those were chosen, not thrown."""
    firsts = (line for line, state in zip(game.sheet.lines, game.sheet.states, strict=False) if not state.turn)
    dice = "".join(
        [str(line.true_move) for line in firsts if is_throw(line.move) and not line.void and line.via != REFEREE]
    )
    return [dice.count(face) for face in "123456"]


def _tallies(game: Game) -> dict[str, Counter[str]]:
    names, states = game.state.setup.players, game.sheet.states
    tallies = {name: Counter(seated=1) for name in names}
    if not (game.state.finished and (ending := last_ending(states))):
        return tallies
    for paid in {state.last.round: state.last for state in states if state.last}.values():
        for turn in paid.turns:
            tallies[names[turn.seat]].update(
                hands_421=int(turn.hand == "421"), nenettes=int(turn.seat in paid.nenettes)
            )
    for name in names:
        tallies[name].update(games=1, wins=int(name in game.state.winners), losses=int(name in losers(ending)))
    return tallies


def summary(game: Game) -> Summary:
    state, stake = game.state, game.ruling.stake
    what = "" if not stake else f"chore:{stake.chore}" if stake.kind == "chore" else stake.kind
    return dict(state.as_json()) | {
        "rules": state.setup.rules,
        "players": [state.setup.players[seat] for seat in state.clockwise],
        "rounds": max(0, state.round - 1),
        "stake": stake and stake.as_json(),
        "is_history": game.is_history,
        "faces": _faces(game),
        "tallies": {name_key(name): [name, dict(+tally)] for name, tally in _tallies(game).items()},
        "debts": [[what, name_key(name), amount] for name, amount in debts(game).items()],
    }
