"""Dealing the later throws out again after a mend. They keep their order."""

from dataclasses import dataclass, replace

from ..rules.moves import PLAY_ON, is_throw
from . import dealing
from .lines import (
    Line,
    Lines,
    closed_from,
    guessed,
    is_inferred,
    is_overruling,
    is_unseen,
    left_over,
    moment_of,
    replacing,
    saying,
    struck,
    thrown_after,
)
from .scoresheet import Scoresheet

LOOKS_BACK = 10  # So many lines before a mend may still be read otherwise, for a stand that was inferred or missed.


def dealt_anew(
    sheet: Scoresheet, lines: Lines, place: int, is_an_answer: bool = False, is_silent: bool = True
) -> Lines:
    """Deal out the lines from that place on. Without `is_silent`, no stand is inferred from the present silence."""
    start = max(0, place - LOOKS_BACK)
    start = min(start, dealing.window_start(lines)) if is_an_answer else start
    redeal = _Redeal(sheet, place, start, dealing.silent_seconds(sheet) if is_silent else 0.0, is_an_answer)
    dealt = redeal.keeping_what_fits(lines)
    for join in (line for line in left_over(lines[place:], dealt[place:]) if line.is_about("join")):
        dealt = redeal.seating(dealt, join)
    return redeal.playing_on(dealt)


def _misplaced_overruling(sheet: Scoresheet) -> int | None:
    overruling = (place for place in sheet.places if sheet.lines[place].moment)
    return next((place for place in overruling if sheet.lines[place].moment != moment_of(sheet.states[place])), None)


def _stranded_throw(sheet: Scoresheet) -> int | None:
    """Find a throw that a correction left behind a win or a tie, which is no longer there."""
    for place, (line, state) in enumerate(zip(sheet.lines, sheet.states, strict=False)):
        if (
            line.void
            and line.played_as
            and line.played_as[1]
            and is_throw(line.move)
            and not state.finished
            and not state.contest
        ):
            return place
    return None


def _winning_line(sheet: Scoresheet) -> int | None:
    return next((place for place, state in enumerate(sheet.states[1:]) if state.finished), None)


@dataclass(frozen=True)
class _Redeal:
    sheet: Scoresheet
    place: int
    start: int
    silent_seconds: float
    is_an_answer: bool

    def of(self, lines: Lines) -> Lines:
        """Deal the lines. A mend does what it says, so it drops no other throw and invents none."""
        dealt = dealing.deal(self.sheet, lines, self.silent_seconds, self.place, self.start)
        before, now = lines[self.start :], dealt[self.start :]
        if self.is_an_answer or not (guessed(before, now) or any(line.open for line in left_over(before, now))):
            return dealt
        after_a_guess = {thrown_after(line) for line in before if is_unseen(line)}
        pinned = (
            saying(line, follows_unseen=line.said.follows_unseen and line.id in after_a_guess)
            if line.open and not (line.void or is_inferred(line))
            else line
            for line in before
        )
        return dealing.deal(self.sheet, [*lines[: self.start], *pinned], self.silent_seconds, self.place, self.start)

    def keeping_what_fits(self, lines: Lines) -> Lines:
        """Deal the lines. Play that was kept after a correction stays so wherever the mend leaves it in step."""
        revived = (replace(line, struck=False) if is_overruling(line) else line for line in lines[self.place :])
        sheet = self.sheet.with_lines(self.of([*lines[: self.place], *revived]))
        while (place := _misplaced_overruling(sheet)) is not None:
            sheet = sheet.with_lines(self.of(replacing(sheet.lines, place, struck(sheet.lines[place]))))
        if (first := _stranded_throw(sheet)) is None:
            return sheet.lines
        freed = (replace(line, played_as=None) for line in sheet.lines[first:])
        return replace(self, place=min(self.place, first)).of([*sheet.lines[:first], *freed])

    def seating(self, lines: Lines, join: Line) -> Lines:
        """Seat a latecomer who no longer comes between two rounds at the nearest break."""
        sheet = self.sheet.with_lines(lines)
        breaks = [place for place in range(self.place, len(lines) + 1) if sheet.states[place].may_be_joined]
        at = sheet.place_of(join.id)
        return self._moving(lines, join, min(breaks, key=lambda place: abs(place - at))) if breaks else lines

    def playing_on(self, lines: Lines) -> Lines:
        """Move "play on" to where the game now ends."""
        play_on = next((line for line in lines[self.place :] if line.move == PLAY_ON and not line.struck), None)
        if not play_on:
            return lines
        # Without it, the game cannot go on past its end.
        ended = self.sheet.with_lines(self.of([line for line in lines if line is not play_on]))
        won_at, won_before = _winning_line(ended), _winning_line(self.sheet)
        if won_at is None or not ended.state.may_play_on:
            return lines
        if not play_on.void and won_before is not None and self.sheet.lines[won_before].id == ended.lines[won_at].id:
            return lines
        throws = (place for place in range(won_at + 1, len(ended.lines)) if is_throw(ended.lines[place].move))
        return self._moving(ended.lines, play_on, next(throws, len(ended.lines)))

    def _moving(self, lines: Lines, moved: Line, place: int) -> Lines:
        before, later = ([line for line in part if line.id != moved.id] for part in (lines[:place], lines[place:]))
        return self.of([*closed_from(before, len(before)), replace(moved, void=True, played_as=None), *later])
