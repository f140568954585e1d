"""Corrections that kept the play: how their rounds truly ended, and the tokens that make up for it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ..errors import IllegalMoveError
from ..rules import State
from ..rules.corrections import play_out, round_end, transfers_for
from ..rules.moves import POT, Transfer
from ..rules.state import Settlement
from ..store import Entry
from .lines import CORRECTION, Lines, line_for
from .running import RunningGame, new_id

Ends = tuple[State, State]
"""Of one round: as it was played, and by the true dice."""


def corrected_rounds(game: RunningGame) -> dict[int, Ends | None]:
    """None for a round that is not over, or that the true dice would have taken to a tie-break."""
    rounds: dict[int, Ends | None] = {}
    corrected = {game.states[index].round: index for index, entry in enumerate(game.entries) if entry.really}
    true_moves = [game.true_move(index) for index in range(len(game.moves))] if corrected else []
    for number, index in corrected.items():
        played = round_end(game.moves, game.states, index)
        # No tokens move in the opening, and whoever started has started.
        true = round_end(true_moves, game.states, index) if number else played
        rounds[number] = (played, true) if played and true else None
    return rounds


def true_settlements(game: RunningGame) -> dict[int, Settlement]:
    ends = corrected_rounds(game).items()
    return {number: pair[1].last for number, pair in ends if number and pair and pair[1].last}


def owed(game: RunningGame) -> dict[int | None, int]:
    """To each pile, by the corrections in force, less what has been made good."""
    piles = [POT, *range(len(game.state.held))]
    gains = Counter[int | None]()
    for played, true in filter(None, corrected_rounds(game).values()):
        gains.update({pile: true.holds(pile) - played.holds(pile) for pile in piles})
    for entry, move in zip(game.entries, game.moves, strict=True):
        if entry.via == CORRECTION and isinstance(move, Transfer):
            gains.update({move.source: move.count, move.target: -move.count})
    return {pile: gains[pile] for pile in piles}


def repairs(game: RunningGame) -> Iterator[Entry]:
    """Raises IllegalMoveError where the game is over before all is paid."""
    return (line_for(game.state, transfer, CORRECTION, new_id()) for transfer in transfers_for(owed(game), game.state))


def without_repairs(game: RunningGame) -> RunningGame:
    """Unless the play since has come to rest on them: then others take them back."""
    kept = [index for index, entry in enumerate(game.entries) if entry.via != CORRECTION]
    moves, states = [game.moves[index] for index in kept], [game.states[index] for index in kept]
    if not (end := play_out(game.states[0], moves, states)):
        return game
    stripped = game.trying([line for line in game.lines if line.via != CORRECTION])
    phases = zip(stripped.states, states, strict=False)
    is_same_play = all(now.phase == then.phase for now, then in phases)
    return stripped if is_same_play and (end.phase == "over") <= (game.state.phase == "over") else game


def _plainly(line: Entry) -> Entry:
    return replace(line, move=line.really, really=None, replaced=line.move)


def made_good(before: RunningGame, lines: Lines) -> Lines:
    """These lines, with the tokens that their corrections call for and no others."""
    game = before.trying(lines)
    while unsettled := [number for number, ends in corrected_rounds(game).items() if not ends]:
        # There is no play left to keep, so the true dice simply count.
        steps = zip(game.entries, game.states, strict=False)
        ids = {entry.id for entry, state in steps if entry.really and state.round == unsettled[0]}
        first = min(map(game.place_of, ids))
        plain = [_plainly(line) if line.id in ids else line for line in game.lines]
        game = before.trying(game.dealer.dealt(plain, game.silent_seconds, first))
    if any(owed(game).values()) and any(entry.really for entry in before.entries):
        game = without_repairs(game)
    lines = list(game.lines)
    with suppress(IllegalMoveError):
        for repair in repairs(game):
            lines.append(repair)
    return lines
