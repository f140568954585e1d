"""What a game adds to the history: its line in the list, its players' records and its debts."""

from collections import Counter

from ..records import write_stake
from ..rules.moves import is_throw
from ..rules.names import name_key
from ..rules.stakes import last_ending, losers, owed_for_a_game
from ..store import Summary
from .lines import REFEREE
from .making_good import true_settlements
from .running import RunningGame


def debts(game: RunningGame) -> dict[str, int]:
    return owed_for_a_game(game.states, game.stake) if game.stake and not game.is_history else {}


def summary(game: RunningGame) -> Summary:
    state, stake, ending = game.state, game.stake, last_ending(game.states)
    names = state.setup.players
    tallies = {name: Counter(seated=1) for name in names}
    faces, truly = Counter[str](), true_settlements(game)
    for index, before in enumerate(game.states[:-1]):
        move, last = game.true_move(index), game.states[index + 1].last
        # A rethrow shows kept dice again, and those were chosen, not thrown.
        if is_throw(move) and not before.turn and game.entries[index].via != REFEREE:
            faces.update(str(move))
        if ending and last and last is not before.last:
            last = truly.get(last.round, last)
            for turn in last.turns:
                tallies[names[turn.seat]].update(
                    hands_421=int(turn.hand == "421"), nenettes=int(turn.seat in last.nenettes)
                )
    for name in names if ending else ():
        tallies[name].update(games=1, wins=int(name in state.winners), losses=int(name in losers(ending or state)))
    what = "" if not stake else f"chore:{stake.chore}" if stake.kind == "chore" else stake.kind
    return dict(state.as_json()) | {
        "rules": state.setup.rules,
        "players": [names[seat] for seat in state.clockwise],
        "rounds": max(0, state.round - 1),
        "stake": write_stake(stake).get("stake"),
        "is_history": game.is_history,
        "faces": [faces[face] for face in "123456"],
        "tallies": {name_key(name): [name, dict(+tally)] for name, tally in tallies.items()},
        "debts": [[what, name_key(name), amount] for name, amount in debts(game).items()],
    }
