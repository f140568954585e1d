"""Dealing throws out to the players: a scoresheet's lines to the referee, and its best hypothesis back to lines."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ..errors import IllegalMoveError
from ..referee.beam import Beam, follow
from ..referee.hypotheses import Hypothesis
from ..referee.throws import COCKED, CameraThrow, Event, Tap
from ..rules import Setup
from ..rules.moves import STAND, STOP, Join, Leave, Move, Written, is_part_of_a_turn, is_throw, read_move, write_move
from ..rules.play import after
from .evidence import Evidence
from .lines import REFEREE, Line, Lines, is_inferred, line_for
from .scoresheet import Scoresheet

# The referee revises only the last 40 to 160 lines, so a long game costs no more than a short one. Its window moves in
# jumps, because the search has to start afresh each time that it does.
SHORTEST_WINDOW, WINDOW_JUMP = 40, 120
LEAD_IN = 40  # So many lines before the window tell where people sit.
NAMES_A_STRANGER = Leave(-1)
"""A move that is never legal."""


def window_start(lines: Lines) -> int:
    return max(0, len(lines) - SHORTEST_WINDOW) // WINDOW_JUMP * WINDOW_JUMP


def is_refereed(lines: Lines) -> bool:
    """Tell whether the referee has lately had throws to read."""
    return any(line.seen and (line.open or line.seen.side is not None) for line in lines[window_start(lines) :])


def silent_seconds(sheet: Scoresheet) -> float:
    """A game that silence has settled, or that is over, is read as if nobody has thrown since."""
    last = next((line for line in reversed(sheet.lines) if line.open or not line.void), None)
    return math.inf if sheet.state.phase == "over" or (last and is_inferred(last)) else 0.0


def search(sheet: Scoresheet, lines: Lines) -> Beam:
    """Return the referee's hypotheses about the lines in its window."""
    return _Deal(sheet, lines, window_start(lines), len(lines)).beam


def line_of_event(lines: Lines, back: int) -> Line:
    """Find the line of the event that came so many before the last in a search."""
    start = window_start(lines)
    places = (place for place in reversed(range(len(lines))) if _is_event(lines[place], place < start, False))
    return lines[next(place for count, place in enumerate(places) if count == back)]


def deal(
    sheet: Scoresheet, lines: Lines, silent_seconds: float = 0.0, anew_from: int | None = None, start: int | None = None
) -> Lines:
    """Give each line its player or make it void, and add the moves that the referee infers.

    Lines before `start` stay as they are. From `anew_from` on, tapped moves may fall to other players than they did.
    """
    start = window_start(lines) if start is None else start
    return _Deal(sheet, lines, start, len(lines) if anew_from is None else anew_from).lines(silent_seconds)


def _is_event(line: Line, is_settled: bool, is_dealt_anew: bool) -> bool:
    if is_settled:
        return not line.void
    if line.void:
        return not (line.struck or line.played_as) and (line.open or is_dealt_anew)
    return not is_inferred(line)


def _denied_before(lines: Lines, place: int) -> Iterator[Line]:
    """Yield the stands and unseen throws that the table has struck out, just before that place."""
    while (place := place - 1) >= 0 and (lines[place].void or is_inferred(lines[place])):
        if lines[place].struck and (lines[place].move in (STAND, STOP) or lines[place].via == REFEREE):
            yield lines[place]


def _seat(setup: Setup, name: str | None) -> int | None:
    """Return None too for a latecomer whose coming has been struck out."""
    return setup.players.index(name) if name in setup.players else None


def _move(setup: Setup, written: Written) -> Move:
    try:
        return written if isinstance(written, str) else read_move(setup, written)
    except IllegalMoveError:
        return NAMES_A_STRANGER


class _Deal:
    def __init__(self, sheet: Scoresheet, lines: Lines, start: int, anew_from: int) -> None:
        self._lines, self._start, self._anew_from = lines, start, anew_from
        first = max(0, start - LEAD_IN)
        state = sheet.with_lines(lines[:first]).state
        self._places = [at for at in range(first, len(lines)) if _is_event(lines[at], at < start, at >= anew_from)]
        events, setup = list[Event](), state.setup
        for place in self._places:
            events.append(event := self._event(setup, place))
            if isinstance(event, Tap) and isinstance(event.move, Join) and event.move.seat == len(setup.players):
                setup = replace(setup, players=(*setup.players, event.move.name))
        # By then the sides that were given may be out of date, and the lead-in tells them anyway.
        self.beam = follow(state, replace(sheet.prior, sides=()) if first else sheet.prior, events)

    def _event(self, setup: Setup, place: int) -> Event:
        line, said = self._lines[place], self._lines[place].said
        denied = [other.move for other in _denied_before(self._lines, place)]
        evidence = line.seen or Evidence(str(line.move))
        seen = CameraThrow(
            hands=((str(line.move), 1.0),) if said.dice or not line.seen else evidence.hands,
            time=evidence.time,
            side=evidence.side,
            kept=evidence.kept,
            certainty=1.0 if said.throw else evidence.certainty,
            follows_gap=evidence.follows_gap,
            seat=_seat(setup, said.player),
            starts_turn=said.starts_turn,
            may_follow_stand=STAND not in denied and STOP not in denied,
            may_follow_unseen=said.follows_unseen and not any(map(is_throw, denied)),
            denied=tuple(_move(setup, move) for move in denied),
            may_be_cocked=evidence.doubt == COCKED and not said.throw,
            out_of_view=None if said.dice else evidence.out_of_view,
        )
        if line.open and place >= self._start:
            return seen
        move = _move(setup, line.move)
        is_told = seen.seat is not None and place >= self._start
        return Tap(
            move,
            seat=seen.seat if is_told else _seat(setup, line.by),
            binds=is_told or (place < self._anew_from and not line.void),
            overrules=is_told,
            may_follow_stand=seen.may_follow_stand,
            seen=seen if line.seen and is_throw(move) else None,
        )

    def lines(self, silent_seconds: float) -> Lines:
        beam, lines = self.beam.after_silence(silent_seconds), self._lines
        hypotheses = dict(zip(reversed(self._places), beam.best.history(), strict=True))
        dealt = list[Line]()
        for place in range(self._start, len(lines)):
            if place in hypotheses:
                dealt += _lines_for(lines[place], hypotheses[place])
            elif not is_inferred(lines[place]):
                dealt.append(lines[place])
        ending = beam.move_in_silence(silent_seconds)
        if ending and all(line.move not in (STAND, STOP) for line in _denied_before(lines, len(lines))):
            dealt.append(replace(line_for(beam.best.state, ending, REFEREE, f"{dealt[-1].id}.end"), open=True))
        settled = lines[: self._start]
        taken = {line.id for line in dealt if not is_inferred(line)} | {line.id for line in settled[-LEAD_IN:]}
        return [*settled, *(_named_apart(line, taken) if is_inferred(line) else line for line in dealt)]


def _lines_for(line: Line, hypothesis: Hypothesis) -> Lines:
    step, lines = hypothesis.step, list[Line]()
    state = (hypothesis.earlier or hypothesis).state
    for number, move in enumerate(step.inferred):
        kind = "unseen" if is_throw(move) else "stand" if move == STAND else "departure"
        lines.append(replace(line_for(state, move, REFEREE, f"{line.id}.{kind}{number}"), open=True))
        state = after(state, move)
    written = line.move if step.move is None else write_move(state.setup, step.move)
    by = state.to_play if step.move and is_part_of_a_turn(step.move) else None
    void, friend = step.move is None, None if step.friend is None else state.setup.players[step.friend]
    if (line.move, line.by, line.void, line.dropped_as, line.thrown_by) != (written, by, void, step.dropped_as, friend):
        line = replace(line, move=written, by=by, void=void, dropped_as=step.dropped_as, thrown_by=friend)
    return [*lines, line]


def _named_apart(inferred: Line, taken: set[str]) -> Line:
    """Give it an id of its own: one inferred at the same place may since have been agreed to, or struck out."""
    while inferred.id in taken:
        inferred = replace(inferred, id=f"{inferred.id}+")
    return inferred
