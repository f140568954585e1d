"""A game as JSON: for the table view, the round log and the history."""

from collections import Counter
from dataclasses import asdict
from itertools import accumulate, groupby
from typing import Any

from ..rules import State
from ..rules.hands import NENETTE
from ..rules.moves import STAND, is_throw, write_move
from ..rules.setup import name_key
from ..rules.stakes import losers, owed
from ..rules.state import Settlement
from ..store import Entry, Summary
from .lines import REFEREE, guessed, is_guessed, left_over
from .making_good import true_settlements
from .mending import throw_to_hand_on
from .running import RunningGame

SHOWN = ("id", "move", "by", "via", "picture", "replaced", "really", "at", "void", "struck")


def _settlement(state: State, last: Settlement) -> dict[str, Any]:
    names = state.setup.players
    return {
        "round": last.round,
        "phase": last.phase,
        "best_hand": last.best_hand,
        "hands": [[names[turn.seat], turn.hand] for turn in last.turns],
        "payments": [write_move(state.setup, payment) for payment in last.payments],
        "nenettes": [names[seat] for seat in last.nenettes],
    }


def _move(game: RunningGame, index: int) -> dict[str, Any]:
    return _line(game, game.entries[index], index)


def _line(game: RunningGame, line: Entry, index: int) -> dict[str, Any]:
    """`index` counts the moves before it."""
    before, then = game.states[index], game.states[index + (not line.void)]
    is_followed_by_stand = game.moves[index + 1 : index + 2] == [STAND]
    return {
        **{name: getattr(line, name) for name in SHOWN},
        "index": None if line.void else index,
        "tie_break": bool(before.contest and before.round) and not line.void,
        "is_guessed": is_guessed(line),
        "may_stand": is_throw(line.move) and then.may_stand and not (line.void or is_followed_by_stand),
    }


def _call(game: RunningGame) -> str | None:
    """What the last move deserves a cheer or a groan for."""
    if not game.moves:
        return None
    state, before = game.state, game.states[-2]
    if len(state.finished) > len(before.finished):
        return "win"
    if game.moves[-1] == "421" and not before.contest:
        return "421"
    turn_ended = not before.contest and not state.turn and isinstance(game.moves[-1], str)
    final_hand = game.moves[-1] if is_throw(game.moves[-1]) else before.turn and before.turn.hand
    has_nenette = state.setup.rules == "french" and state.setup.house.nenette != "ordinary"
    return "nenette" if turn_ended and has_nenette and final_hand == NENETTE else None


def view(game: RunningGame) -> dict[str, Any]:
    state, stored = game.state, game.stored
    names, ranked, contest = state.setup.players, state.ranked_turns, state.contest
    return state.as_json() | {
        "id": stored.id,
        "version": stored.version,
        **{name: stored.setup.get(name) for name in ("rules", "players", "house_rules", "stake")},
        "round": state.round,
        "in_play": [names[seat] for seat in state.order],
        "left": [names[seat] for seat in state.left],
        "places": [[names[seat] for seat in group] for group in state.places],
        "dice_to_throw": state.dice_to_throw,
        "throws_made": state.turn.throws if state.turn else 0,
        "throws_left": state.throws_left,
        "hands": [[names[turn.seat], turn.hand] for turn in (*state.turns, *filter(None, [state.turn]))],
        "to_beat": [names[ranked[0].seat], ranked[0].hand] if ranked else None,
        "contest": contest and {
            "for": "start" if state.phase == "opening" else "best" if contest.throwers == contest.best else "worst",
            "hands": [[names[turn.seat], turn.hand] for turn in contest.thrown],
        },
        "last_throw": None if game.last_throw is None else _move(game, game.last_throw),
        "last_move": _move(game, len(game.moves) - 1) if game.moves else None,
        "last_round": state.last and _settlement(state, true_settlements(game).get(state.last.round, state.last)),
        "notice": stored.changes[stored.done - 1].notice if stored.done and not game.has_been_undone else None,
        "call": _call(game),
        "may": {
            "stand": state.may_stand,
            "hand_on": throw_to_hand_on(game) is not None,
            "play_on": state.may_play_on,
            "undo": stored.done > 0,
            "redo": game.has_been_undone,
        },
    }  # fmt: skip


def difference(game: RunningGame, mended: RunningGame) -> dict[str, Any]:
    """What a mend would do besides moving tokens."""
    lost = [line for line in left_over(game.lines, mended.lines) if line.move != STAND]
    return {
        "changes_winner": game.state.winners != mended.state.winners,
        "left_over": [line.move for line in lost],
        "guessed": [line.by for line in guessed(game.lines, mended.lines)],
        "before": game.state.as_json(),
    }


def log(game: RunningGame) -> list[dict[str, Any]]:
    """The lines by round, each round with its result by the true dice and the tokens after it. 0 is the opening."""
    rounds, truly = [], true_settlements(game)
    indices = accumulate((not line.void for line in game.lines), initial=0)
    numbered = list(zip(game.lines, indices, strict=False))
    for number, group in groupby(numbered, key=lambda pair: game.states[pair[1]].round):
        lines = list(group)
        last, index = lines[-1]
        end = game.states[index + (not last.void)]
        result = _settlement(end, truly.get(number, end.last)) if end.last and end.last.round == number else None
        shown = [_line(game, line, index) for line, index in lines]
        moves = [line for line in shown if not line["void"]]
        rounds.append(
            {"round": number, "moves": moves, "lines": shown, "result": result, "tokens": end.tokens, "pot": end.pot}
        )
    return rounds


def summary(game: RunningGame) -> Summary:
    state, stake = game.state, game.stake
    names, over = state.setup.players, state.phase == "over"
    tallies = {name: Counter(seated=1) for name in names}
    faces, truly = Counter[str](), true_settlements(game)
    for index, before in enumerate(game.states[:-1]):
        move, last = game.true_move(index), game.states[index + 1].last
        # A rethrow shows kept dice again, and those were chosen, not thrown.
        if is_throw(move) and not before.turn and game.entries[index].via != REFEREE:
            faces.update(str(move))
        if over and last and last is not before.last:
            last = truly.get(last.round, last)
            for turn in last.turns:
                tallies[names[turn.seat]].update(
                    hands_421=int(turn.hand == "421"), nenettes=int(turn.seat in last.nenettes)
                )
    for name in names if over else ():
        tallies[name].update(games=1, wins=int(name in state.winners), losses=int(name in losers(state)))
    what = "" if not stake else f"chore:{stake.chore}" if stake.kind == "chore" else stake.kind
    return state.as_json() | {
        "rules": state.setup.rules,
        "players": list(names),
        "rounds": max(0, state.round - 1),
        "stake": stake and asdict(stake),
        "faces": [faces[face] for face in "123456"],
        "tallies": {name_key(name): [name, dict(+tally)] for name, tally in tallies.items()},
        "debts": [[what, name_key(name), amount] for name, amount in (owed(state, stake) if stake else {}).items()],
    }
