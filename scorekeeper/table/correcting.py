"""Correcting a misread throw. People may have played on from what the screen showed, so the table chooses."""

from dataclasses import replace

from ..errors import N_, IllegalMoveError, StaleError
from ..rules.corrections import play_out
from ..rules.moves import Move, is_throw, read_move
from ..rules.play import after
from ..store import Entry
from .lines import CORRECTION, DICE, HAND, REFEREE, Lines, line_for, replacing, saying
from .making_good import corrected_rounds, made_good, repairs, without_repairs
from .running import ChoiceNeededError, Named, RunningGame

REWIND, KEEP, DEAL = "rewind", "keep", "deal"


def corrected(game: RunningGame, named: Named, written: object, choice: str | None, was: str | None = None) -> Lines:
    """`was` is the throw as the tap saw it."""
    place = game.place_of(named)
    old, index = game.lines[place], game.index_at(place)
    if old.void or was not in (None, old.really or old.move):
        raise StaleError(N_("That move has been changed in the meantime."))
    before = game.states[index]
    move = read_move(before.setup, written)
    after(before, move)
    lines = replacing(game.lines, place, _in_place_of(game, place, move))
    # In a round whose tokens were made good, the throws as played are no longer the true ones.
    is_plain = before.round not in corrected_rounds(game)
    if is_plain and play_out(before, [move, *game.moves[index + 1 :]], game.states[index:]):
        return made_good(game, lines)
    ways = {REWIND: made_good(game, lines[: place + 1])}
    if keeping := _keeping(game, place, move):
        ways[KEEP] = keeping
    if any(line.open for line in game.lines[place + 1 :]):
        ways[DEAL] = made_good(game, game.dealer.dealt(lines, game.silent_seconds, place))
    if choice in ways:
        return ways[choice]
    previews = {name: game.trying(way).state.as_json() for name, way in ways.items()}
    previews[REWIND]["moves_lost"] = sum(entry.via != CORRECTION for entry in game.entries[index + 1 :])
    raise ChoiceNeededError(previews)


def _in_place_of(game: RunningGame, place: int, move: Move) -> Entry:
    old = game.lines[place]
    was = old.really or old.move
    new = line_for(game.states[game.index_at(place)], move, HAND, old.id)
    new = replace(new, picture=old.picture, at=old.at, replaced=was if isinstance(was, str) else None)
    if not (is_throw(move) and is_throw(old.move) and (old.seen or old.open)):
        return new
    said = saying(old, **{DICE: True}).said
    return replace(new, seen=old.seen, said=said, open=old.open, replaced=None if old.via == REFEREE else was)


def _keeping(game: RunningGame, place: int, move: Move) -> Lines | None:
    """None where tokens alone cannot put it right."""
    old = game.lines[place]
    if not (isinstance(move, str) and is_throw(move) and is_throw(old.move)):
        return None
    amended = replace(old, really=None if move == old.move else move)
    if old.seen or old.open:
        amended = replace(saying(amended, **{DICE: True}), via=HAND if old.via == REFEREE else old.via)
    kept = game.trying(replacing(game.lines, place, amended))
    if None in corrected_rounds(kept).values():
        return None
    if old.really:
        kept = without_repairs(kept)
    try:
        return [*kept.lines, *repairs(kept)]
    except IllegalMoveError:
        return None
