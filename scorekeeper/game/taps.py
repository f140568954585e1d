"""The scoresheet after one more tapped move."""

from dataclasses import replace

from ..rules import State
from ..rules.moves import STAND, STOP, Join, Leave, is_throw, read_move
from ..rules.play import after
from .events import Tapped
from .keeping import with_play_kept
from .lines import Line, Lines, closed, closed_from, is_inferred, line_for, struck
from .scoresheet import Scoresheet


def with_tap(sheet: Scoresheet, tap: Tapped, new_id: str) -> Lines:
    state, lines = sheet.state, closed_from(sheet.lines, len(sheet.lines))
    move = read_move(state.setup, tap.move)
    if move == STAND and tap.keep_if_illegal and not state.may_stand:
        was_inferred = bool(lines) and is_inferred(sheet.lines[-1])
        return lines if was_inferred else [*lines, Line(new_id, STAND, tap.via, void=True)]
    after(state, move)
    line = line_for(state, move, tap.via, new_id)
    if (place := sheet.held_up_at) is not None:
        # The move belongs to the tie, and the play that waits behind it may then go on.
        return with_play_kept(sheet, [*lines[:place], replace(line, played_as=(line.by, 0)), *lines[place:]], place)
    if isinstance(move, Join):
        # One that a mend left over would take this one's seat number.
        lines = [struck(old) if old.void and old.is_about("join") else old for old in lines]
    if isinstance(move, Leave) and _binds_the_others(state, move.seat):
        return _leaving_before_the_round(sheet, lines, line)
    return [*lines, line]


def may_stand_by_pause(sheet: Scoresheet) -> bool:
    """Tell whether untouched dice can mean a stand. They cannot once the table has said that it was none."""
    return sheet.state.may_stand and not (sheet.lines[-1].struck and sheet.lines[-1].move == STAND)


def _binds_the_others(state: State, seat: int) -> bool:
    """Tell whether that player led the round, and nobody else has yet had to do with as few throws."""
    return [turn.seat for turn in state.turns] == [seat] and len(state.playing) > 2 and not state.contest


def _is_part_of_a_turn(line: Line) -> bool:
    return is_throw(line.move) or line.move in (STAND, STOP)


def _leaving_before_the_round(sheet: Scoresheet, lines: Lines, leaving: Line) -> Lines:
    """Strike out the leader's turn. The rules themselves cannot change, since old records are replayed by them."""
    this_round = [place for place, state in enumerate(sheet.states) if state.round == sheet.state.round]
    start = next(place for place in this_round if sheet.states[place + 1].turn or sheet.states[place + 1].turns)
    stop = next(place for place in this_round if sheet.states[place].turns)
    if not all(line.void or _is_part_of_a_turn(line) for line in lines[start:]):
        return [*lines, leaving]
    turn = [struck(line) for line in closed(lines[start:stop])]
    return [*closed_from(lines[:start], start), *turn, leaving, *lines[stop:]]
