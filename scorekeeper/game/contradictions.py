"""Two things that the table has said, which cannot both hold."""

from dataclasses import replace

from ..rules.moves import STAND, STOP
from .lines import Line, Lines, is_inferred, is_overruling, replacing, struck
from .redealing import LOOKS_BACK, dealt_anew
from .scoresheet import Scoresheet


def is_broken(sheet: Scoresheet, place: int) -> bool:
    """Tell whether a throw stands otherwise than the table has said."""
    line = sheet.lines[place]
    is_as_said = line.said.player in (None, line.by) and line.said.starts_turn in (None, not sheet.states[place].turn)
    return not (line.void or is_as_said)


def broken_claim(sheet: Scoresheet) -> int | None:
    told = (place for place, line in enumerate(sheet.lines) if line.said.throw)
    return next((place for place in told if is_broken(sheet, place)), None)


def retracted(lines: Lines, place: int) -> Lines | None:
    """Take back what was said or tapped at that place about whose turn it was. Return None if nothing was."""
    line = lines[place]
    if not line.void and (line.said.player or line.said.starts_turn is not None):
        return replacing(lines, place, replace(line, said=replace(line.said, player=None, starts_turn=None)))
    if line.move == STAND and line.struck:
        return replacing(lines, place)
    is_about_the_turn = line.move in (STAND, STOP) or line.is_about("turn")
    if is_about_the_turn and not (line.void or is_inferred(line) or is_overruling(line)):
        return replacing(lines, place, struck(line))
    return None


def contradicted_by(sheet: Scoresheet, broken: int) -> Line | None:
    """Find the nearest other thing said, without which that claim would hold."""
    near = range(max(0, broken - LOOKS_BACK), min(len(sheet.lines), broken + LOOKS_BACK))
    for place in sorted(near, key=lambda place: abs(place - broken))[1:]:
        if lines := retracted(sheet.lines, place):
            then = sheet.with_lines(dealt_anew(sheet, lines, min(place, broken), is_an_answer=True))
            if not is_broken(then, then.place_of(sheet.lines[broken].id)):
                return sheet.lines[place]
    return None
