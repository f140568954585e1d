"""The lines of a game after one more move: a tapped one, or a throw from the camera."""

from dataclasses import asdict, replace

from ..referee.questions import is_surely_a_throw
from ..rules import State
from ..rules.moves import STAND, Join, Leave, is_throw, read_move
from ..rules.play import after
from ..store import Entry
from .evidence import OFFERS_CERTAINTY
from .lines import CAMERA, DICE, HAND, Lines, closed, is_a_join, line_for, saying, struck, with_last_stand_closed
from .running import RunningGame, new_id
from .sightings import Sighting


def with_tap(game: RunningGame, written: object, via: str = HAND) -> Lines:
    state = game.state
    move = read_move(state.setup, written)
    after(state, move)
    lines, line = with_last_stand_closed(game.lines), line_for(state, move, via, new_id())
    if isinstance(move, Join):
        # One that a mend left over would take this one's seat number.
        lines = [struck(old) if old.void and is_a_join(old) else old for old in lines]
    if isinstance(move, Leave) and _binds_the_others(state, move.seat):
        return _leaving_before_the_round(game, lines, line)
    return [*lines, line]


def _leaving_before_the_round(game: RunningGame, lines: Lines, leaving: Entry) -> Lines:
    """The leader's turn is struck out. The rules themselves cannot change, since old records are replayed by them."""
    this_round = [index for index, state in enumerate(game.states) if state.round == game.state.round]
    last_of_turn = next(index for index in this_round if game.states[index].turns) - 1
    start, stop = game.place_of(this_round[0]), game.place_of(last_of_turn) + 1
    if not all(map(_is_part_of_a_turn, lines[stop:])):
        return [*lines, leaving]
    turn = [struck(line) if _is_part_of_a_turn(line) else line for line in closed(lines[start:stop])]
    return [*with_last_stand_closed(lines[:start]), *turn, leaving, *lines[stop:]]


def _binds_the_others(state: State, seat: int) -> bool:
    """Whether that player led the round, and nobody else has yet had to do with as few throws."""
    return [turn.seat for turn in state.turns] == [seat] and len(state.order) > 2 and not state.contest


def _is_part_of_a_turn(line: Entry) -> bool:
    return is_throw(line.move) or line.move == STAND


def may_stand_by_pause(game: RunningGame) -> bool:
    """Not where the table has just said that the player did not stand."""
    return game.state.may_stand and not (game.lines[-1].struck and game.lines[-1].move == STAND)


def is_for_the_referee(game: RunningGame, sighting: Sighting) -> bool:
    """Where no arm is ever seen, as in photos, there is too little to go on."""
    return game.is_refereed or sighting.evidence.side is not None


def with_sighting(
    game: RunningGame, sighting: Sighting, infers: bool, answer: object = None, picture: int | None = None
) -> Lines:
    """Without an `answer` from the table, it is taken as the camera saw it."""
    state = game.state
    move = read_move(state.setup, sighting.hand if answer is None else answer)
    line = replace(line_for(state, move, CAMERA, sighting.id), picture=picture, seen=asdict(sighting.evidence))
    if answer is not None:
        line = saying(line, **{DICE: True})
        line = line if move == sighting.hand else replace(line, via=HAND, replaced=sighting.hand)
    if infers and is_for_the_referee(game, sighting) and is_throw(move):
        lines = game.dealer.dealt([*game.lines, replace(line, open=True)])
        if answer is None or not lines[-1].void:
            return lines
    after(state, move)
    return [*closed(game.lines), line]


def fitted(game: RunningGame, sighting: Sighting, infers: bool) -> Sighting:
    """To the moment of the game at which it would be thrown: a stand may come first."""
    state = game.state
    if infers and is_for_the_referee(game, sighting):
        then = game.trying(with_sighting(game, sighting, infers))
        if not then.lines[-1].void:
            state = then.states[-2]
            if sighting.may_have_been_placed and is_surely_a_throw(then.dealer.reading(then.lines)):
                sighting = sighting.borne_out()
        elif state.phase == "over" or sighting.evidence.certainty <= OFFERS_CERTAINTY and not sighting.doubt:
            return replace(sighting, doubt=None)
    fit = sighting.fitted(state.dice_to_throw, is_rethrow=state.turn is not None)
    return replace(fit, evidence=replace(fit.evidence, was_asked=fit.doubt is not None))
