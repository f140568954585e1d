"""Dealing a log's throws out to the players: its lines to the referee, and the referee's reading back to lines."""

from collections.abc import Sequence
from dataclasses import replace

from ..errors import IllegalMoveError
from ..referee.events import Event, Sight, Tap
from ..referee.reading import Reading
from ..referee.rivals import Rival
from ..rules import Setup
from ..rules.moves import STAND, Join, Leave, is_throw, read_move
from ..rules.play import after
from ..store import Entry
from .evidence import Evidence
from .lines import DICE, FOLLOWS_UNSEEN, PLAYER, REFEREE, STARTS_TURN, Lines, has_said, is_inferred, line_for

NAMES_A_STRANGER = Tap(Leave(-1), binds=False)
"""A move that is never legal."""


def is_event(line: Entry) -> bool:
    return not (line.struck or is_inferred(line))


def _denied_before(lines: Sequence[Entry], place: int) -> list[Entry]:
    """The stands and unseen throws that the table has struck out, just before that place."""
    denied = []
    while (place := place - 1) >= 0 and (lines[place].void or is_inferred(lines[place])):
        if lines[place].struck and (lines[place].move == STAND or lines[place].via == REFEREE):
            denied.append(lines[place])
    return denied


def _seat(setup: Setup, name: str | None) -> int | None:
    """None too for a latecomer whose coming has been struck out."""
    return setup.players.index(name) if name in setup.players else None


def _event(setup: Setup, lines: Sequence[Entry], place: int, binds: bool) -> Event:
    line = lines[place]
    if not line.open:
        try:
            return Tap(read_move(setup, line.move), _seat(setup, line.by), binds and not line.void)
        except IllegalMoveError:
            return NAMES_A_STRANGER
    evidence, said = Evidence(**line.seen) if line.seen else Evidence(line.move), line.said or {}
    denied = {other.move == STAND for other in _denied_before(lines, place)}
    return Sight(
        hands=((line.move, 1.0),) if has_said(line, DICE) else evidence.hands(),
        time=evidence.time,
        side=evidence.side,
        kept=evidence.kept,
        certainty=1.0 if said else evidence.certainty,
        follows_gap=evidence.follows_gap,
        seat=_seat(setup, said.get(PLAYER)),
        starts_turn=said.get(STARTS_TURN),
        may_follow_stand=True not in denied,
        may_follow_unseen=False not in denied and said.get(FOLLOWS_UNSEEN, True),
    )


def _named_apart(inferred: Entry, taken: set[str]) -> Entry:
    """One inferred at the same place may since have been agreed to, or struck out."""
    while inferred.id in taken:
        inferred = replace(inferred, id=f"{inferred.id}+")
    return inferred


class Dealer:
    """It remembers its last reading, so that one more throw costs one step."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._reading = setup, Reading.at_start(setup)

    def reading(self, lines: Sequence[Entry], anew_from: int | None = None) -> Reading:
        """From place `anew_from` on, tapped moves may fall to other players than they did."""
        free = len(lines) if anew_from is None else anew_from
        events, setup = list[Event](), self._setup
        for place in (place for place, line in enumerate(lines) if is_event(line)):
            events.append(event := _event(setup, lines, place, place < free))
            if isinstance(event, Tap) and isinstance(event.move, Join):
                setup = replace(setup, players=(*setup.players, event.move.name))
        self._reading = reading = self._reading.of(events)
        return reading

    def dealt(self, lines: Sequence[Entry], silent_seconds: float = 0.0, anew_from: int | None = None) -> Lines:
        """The same lines in the same order, each with its player or void, and with those that the referee infers."""
        reading = self.reading(lines, anew_from).after_silence(silent_seconds)
        rivals, dealt = list(reading.best.history()), Lines()
        for line in lines:
            if is_event(line):
                dealt += self._lines_for(line, rivals.pop())
            elif line.struck:
                dealt.append(line)
        if reading.has_stood(silent_seconds) and all(line.move != STAND for line in _denied_before(lines, len(lines))):
            dealt.append(replace(line_for(reading.best.state, STAND, REFEREE, f"{dealt[-1].id}.end"), open=True))
        fixed = {line.id for line in lines if not is_inferred(line)}
        return [_named_apart(line, fixed) if is_inferred(line) else line for line in dealt]

    def _lines_for(self, line: Entry, rival: Rival) -> Lines:
        step, lines = rival.step, Lines()
        if step.move is None:
            return [line if line.void else replace(line, void=True, by=None)]
        state = (rival.earlier or rival).state
        for number, move in enumerate(step.inferred):
            kind = "unseen" if is_throw(move) else "stand"
            lines.append(replace(line_for(state, move, REFEREE, f"{line.id}.{kind}{number}"), open=True))
            state = after(state, move)
        dealt = line_for(state, step.move, line.via, line.id)
        is_as_it_was = (line.move, line.by, line.void) == (dealt.move, dealt.by, False)
        return [*lines, line if is_as_it_was else replace(line, move=dealt.move, by=dealt.by, void=False)]
