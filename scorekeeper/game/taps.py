"""The scoresheet after one more tapped move."""

from dataclasses import replace

from ..errors import N_, IllegalMoveError
from ..rules import State
from ..rules.moves import STAND, STOP, Join, Leave, Move, TieGoesTo, is_part_of_a_turn, read_move
from ..rules.play import after
from .events import Tapped
from .keeping import IN_A_TIE_BREAK, with_play_kept
from .lines import HAND, Line, Lines, closed, closed_from, is_inferred, line_for, struck
from .scoresheet import Scoresheet

TIE_COMES_FIRST = N_("Say who gets the place that is tied.")


def with_tap(sheet: Scoresheet, tap: Tapped, new_id: str) -> Lines:
    state, lines = sheet.state, closed_from(sheet.lines, len(sheet.lines))
    move = read_move(state.setup, tap.move)
    if (place := sheet.held_up_at) is not None:
        return _with_tie_given(sheet, place, move, new_id)
    if move == STAND and tap.keep_if_illegal and state.turn and not state.may_stand:
        move = STOP
    if move in (STAND, STOP) and tap.keep_if_illegal and not state.turn:
        was_inferred = bool(lines) and is_inferred(sheet.lines[-1])
        return lines if was_inferred else [*lines, Line(new_id, STAND, tap.via, void=True)]
    if isinstance(move, Join) and state.may_be_joined:
        move = replace(move, waits=False)
    after(state, move)
    line = line_for(state, move, tap.via, new_id)
    if isinstance(move, Join):
        # One that a mend left over would take this one's seat number.
        lines = [struck(old) if old.void and old.is_about("join") else old for old in lines]
    if isinstance(move, Leave) and _binds_the_others(state, move.seat):
        return _leaving_before_the_round(sheet, lines, line)
    return [*lines, line]


def _with_tie_given(sheet: Scoresheet, place: int, move: Move, new_id: str) -> Lines:
    """Settle the tie that the play waits behind. A throw is refused, since it would most likely be the next round's."""
    if not isinstance(move, TieGoesTo):
        raise IllegalMoveError(TIE_COMES_FIRST)
    after(sheet.state, move)
    line = replace(line_for(sheet.state, move, HAND, new_id), played_as=(None, IN_A_TIE_BREAK))
    return with_play_kept(sheet, [*sheet.lines[:place], line, *sheet.lines[place:]], place)


def may_stand_by_pause(sheet: Scoresheet) -> bool:
    """Tell whether untouched dice can mean a stand. They cannot once the table has said that it was none."""
    return sheet.state.may_stand and not (sheet.lines[-1].struck and sheet.lines[-1].move == STAND)


def _binds_the_others(state: State, seat: int) -> bool:
    """Tell whether that player led the round, and nobody else has yet had to do with as few throws."""
    return [turn.seat for turn in state.turns] == [seat] and len(state.playing) > 2 and not state.contest


def _leaving_before_the_round(sheet: Scoresheet, lines: Lines, leaving: Line) -> Lines:
    """Strike out the leader's turn. The rules themselves cannot change, since old records are replayed by them."""
    this_round = [place for place, state in enumerate(sheet.states) if state.round == sheet.state.round]
    start = next(place for place in this_round if sheet.states[place + 1].turn or sheet.states[place + 1].turns)
    stop = next(place for place in this_round if sheet.states[place].turns)
    if not all(line.void or is_part_of_a_turn(line.move) for line in lines[start:]):
        return [*lines, leaving]
    turn = [struck(line) for line in closed(lines[start:stop])]
    return [*closed_from(lines[:start], start), *turn, leaving, *lines[stop:]]
