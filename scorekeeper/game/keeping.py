"""Keeping the play after a correction: each throw stays with its player, and the table overrules where it must."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..errors import IllegalMoveError
from ..rules import State
from ..rules.moves import EXTRA_THROW, PLAY_ON, STAND, STOP, Move, Recount, Skip, Transfer, TurnOf, is_throw, read_move
from ..rules.play import after
from .lines import CORRECTION, Line, Lines, closed_from, is_overruling, line_for, moment_of
from .scoresheet import Scoresheet

IN_A_TIE_BREAK, FIRST_THROW = 0, 1


class _TieIsOpenError(Exception):
    """The true dice need a tie-break that nobody threw."""


def with_play_kept(sheet: Scoresheet, lines: Lines, place: int) -> Lines:
    """Play these lines from that place on, each as it was played on the sheet.

    A line that no longer fits is made void, and remembers how it was played, so that changing the dice back restores
    it. So are all the lines after a tie that nobody threw off.
    """
    was_played = {
        line.id: (line.by, _throw_number(state))
        for line, state in zip(sheet.lines[place:], sheet.states[place:], strict=False)
        if not line.void
    }
    # The overruling is worked out anew, but who leads stays settled though the leader's throw has been struck out.
    leads = {f"{line.id}.kept" for line in lines[place:] if line.struck}
    later = [line for line in lines[place:] if line.id in leads or not is_overruling(line)]
    played = [line.played_as or was_played.get(line.id) for line in later]
    throws = [(line.id, how[1]) for line, how in zip(later, played, strict=True) if how and is_throw(line.move)]
    thrown_again = {
        line_id for (line_id, _), (_, next_number) in zip(throws, throws[1:], strict=False) if next_number > 1
    }
    plays_on = any(how and line.move == PLAY_ON for line, how in zip(later, played, strict=True))
    replay, is_held_up = _Replay(sheet.states[place], plays_on, []), False
    for line, how in zip(later, played, strict=True):
        attempt = _Replay(replay.state, plays_on, [*replay.lines])
        try:
            if how and not is_held_up:
                attempt.play(line, *how, is_thrown_again=line.id in thrown_again)
                replay = attempt
                continue
        except _TieIsOpenError:
            replay, is_held_up = attempt, True
        except IllegalMoveError:
            pass
        replay.lines.append(replace(line, void=True, by=None, played_as=how) if how else line)
    replay.play_on(later[-1].id)
    return [*lines[:place], *replay.lines]


def without_overtaken(sheet: Scoresheet, place: int) -> Scoresheet:
    """Forget how void lines were played where other play has since taken their place, such as play for places."""
    while True:
        replayed = sheet.with_lines(with_play_kept(sheet, sheet.lines, place))
        counted, plays_on = {line.id for line in replayed.moves}, sheet.state.phase != replayed.state.phase
        overtaken = [
            line.void and line.played_as and (line.id in counted or (plays_on and line.move == PLAY_ON))
            for line in sheet.lines
        ]
        if not any(overtaken):
            return sheet
        pairs = zip(sheet.lines, overtaken, strict=True)
        sheet = sheet.with_lines([replace(line, played_as=None) if is_so else line for line, is_so in pairs])


def _throw_number(state: State) -> int:
    return IN_A_TIE_BREAK if state.contest else state.turn.throws + 1 if state.turn else FIRST_THROW


@dataclass
class _Replay:
    state: State
    plays_on: bool
    """Whether the table chose to go on for places."""
    lines: list[Line]

    def play(self, line: Line, by: str | None, number: int, is_thrown_again: bool) -> None:
        """Count a line, after whatever overruling it needs. Raise if none will do."""
        move = read_move(self.state.setup, line.move)
        if move != PLAY_ON and not isinstance(move, Transfer | Recount):
            self.play_on(line.id)
        if is_throw(move):
            self._give_turn(self.state.setup.seat(by), number, line.id)
            if is_thrown_again and self.state.throws_left == 1:
                self._overrule(EXTRA_THROW, f"{line.id}.extra")
        elif move in (STAND, STOP):
            if by != self.state.to_play:
                raise IllegalMoveError("That turn has already ended.")
        elif self.state.contest and self.state.round and number != IN_A_TIE_BREAK:
            raise _TieIsOpenError
        # A move made during a tie-break that is no longer needed must not wait for it when the dice are changed back.
        played_as = (by, number) if number == IN_A_TIE_BREAK and not self.state.contest else None
        self.state = after(self.state, move)
        self.lines.append(
            replace(line, by=by, void=False, played_as=played_as) if line.played_as or played_as else line
        )

    def play_on(self, line_id: str) -> None:
        """Go on for places where the game now ends."""
        if self.plays_on and self.state.may_play_on:
            self._overrule(PLAY_ON, f"{line_id}.on")

    def _give_turn(self, seat: int, number: int, line_id: str) -> None:
        if self.state.phase == "over" or seat not in self.state.order:
            raise IllegalMoveError("That player is out of the game.")
        if self.state.turn and self.state.turn.seat == seat and number > FIRST_THROW:
            return
        if self.state.turn:
            self._overrule(STAND if self.state.may_stand else STOP, f"{line_id}.ended")
        if number == IN_A_TIE_BREAK:
            if not self.state.contest or (not self.state.round and seat != self.state.seat_to_play):
                raise IllegalMoveError("The true dice need no such throw.")
        else:
            # If their turn is over, this throw began the next round, and those still to play sat the last one out.
            while not self.state.contest and any(turn.seat == seat for turn in self.state.turns):
                absent = self.state.seat_to_play or 0
                self._overrule(Skip(absent), f"{line_id}.skip{absent}")
            self.play_on(line_id)
            if self.state.contest and self.state.round:
                raise _TieIsOpenError
        if seat != self.state.seat_to_play or (self.state.contest and number != IN_A_TIE_BREAK):
            self._overrule(TurnOf(seat), f"{line_id}.kept")

    def _overrule(self, move: Move, line_id: str) -> None:
        line = replace(line_for(self.state, move, CORRECTION, line_id), moment=moment_of(self.state))
        self.state = after(self.state, move)
        self.lines.append(line)


def minding_old_corrections(sheet: Scoresheet, change: Callable[[Scoresheet], Lines]) -> Lines:
    """Make a change to a game in which tokens may have been moved to make up for a misread throw.

    Those moves stay, unless the change would make them wrong. Then the true dice and overruling take their place.
    """
    lines, before = change(sheet), _old_corrections(sheet)
    if not before or _old_corrections(sheet.with_lines(lines)) == before:
        return lines
    true = [
        replace(line, move=line.really, really=None, replaced=str(line.move)) if line.really else line
        for line in closed_from(sheet.lines, 0)
        if not (line.via == CORRECTION and line.is_about("tokens"))
    ]
    return change(sheet.with_lines(with_play_kept(sheet, true, 0)))


def _old_corrections(sheet: Scoresheet) -> list[object]:
    """List each with what it rests on: how the misread throw's round was paid, or that the tokens are still moved."""
    found = list[object]()
    for place, line in enumerate(sheet.lines):
        if line.really and not line.void:
            number = sheet.states[place].round
            found.append((line.id, next((state.last for state in sheet.states[place:] if state.round > number), None)))
        elif line.via == CORRECTION and line.is_about("tokens") and not line.void:
            found.append(line.id)
    return found
