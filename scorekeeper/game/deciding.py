"""From the last ruling and one more event to the next ruling."""

from dataclasses import replace

from ..rules.moves import is_throw, read_move
from . import dealing, pending
from .events import Event, Said, Seen, Silence, Staked, Tapped
from .lines import Line, Lines
from .log import Log, Notice, Question, Ruling
from .mends import mended
from .notices import notice
from .questions import search_for_a_question, stays
from .scoresheet import Scoresheet
from .taps import with_tap


def decide(log: Log, sheet: Scoresheet, event: Event, at: float, new_id: str) -> Ruling | None:
    """Return the ruling after an event, or None if it changes nothing. A line that it adds gets `new_id`."""
    ruling = log.ruling
    match event:
        case Seen():
            return _seen(log, sheet, event, at)
        case Tapped():
            return _tapped(ruling, sheet, event, new_id)
        case Said():
            for line in (*ruling.pending[:1], ruling.offer):
                if line and line.id == event.about:
                    return _answered(ruling, sheet, line, event.move)
            ruling = _with_lines(ruling, sheet, mended(sheet, event, new_id))
            if event.claim == "one_more":
                return replace(ruling, notice=Notice("departure", line=new_id))
            # A referee that had lost track cannot vouch for the tokens either.
            was_lost = event.claim == "turn" and event.is_an_answer
            return replace(ruling, question=Question("tokens", new_id)) if was_lost else ruling
        case Silence(seconds) if dealing.is_refereed(sheet.lines) and not dealing.silent_seconds(sheet):
            lines = dealing.deal(sheet, sheet.lines, seconds)
            return None if lines == list(sheet.lines) else _with_lines(ruling, sheet, lines, tells=True)
        case Staked(stake) if stake != ruling.stake:
            return replace(ruling, stake=stake, notice=None)
    return None


def _seen(log: Log, sheet: Scoresheet, event: Seen, at: float) -> Ruling | None:
    ruling, line = log.ruling, pending.pending_line(sheet, event)
    if any(old.id == line.id for old in ruling.pending):
        throws = tuple(line if old.id == line.id else old for old in ruling.pending)
        return _with_lines(replace(ruling, pending=throws), sheet, sheet.lines, tells=True)
    # A better look comes too late for a throw that was counted before someone tapped.
    if event.replaces or not pending.dice_wanted(sheet):
        return None
    if line.doubt == pending.MOVED or pending.is_a_tapped_throw_again(log, event, at):
        return replace(ruling, offer=replace(line, doubt=pending.MOVED))
    passed_over = [pending.unlikely(ruling.offer)] if ruling.offer and line.open and not ruling.pending else []
    ruling = replace(ruling, pending=(*ruling.pending, *passed_over, line))
    return _with_lines(ruling, sheet, sheet.lines, tells=True, is_attended=event.is_attended)


def _tapped(ruling: Ruling, sheet: Scoresheet, event: Tapped, new_id: str) -> Ruling:
    if ruling.pending and sheet.held_up_at is None and is_throw(read_move(sheet.state.setup, event.move)):
        return _answered(ruling, sheet, ruling.pending[0], event.move)
    lines = with_tap(sheet, event, new_id)
    ruling = _with_lines(ruling, sheet, lines)
    return replace(ruling, notice=Notice("kept_stand")) if lines[-1].id == new_id and lines[-1].void else ruling


def _answered(ruling: Ruling, sheet: Scoresheet, line: Line, dice: object) -> Ruling:
    """Count a pending or offered throw with these dice, or with None drop it."""
    ruling = replace(ruling, pending=tuple(other for other in ruling.pending if other is not line))
    return _with_lines(ruling, sheet, sheet.lines if dice is None else pending.answered(sheet, line, dice), tells=True)


def _with_lines(
    ruling: Ruling, before: Scoresheet, lines: Lines, tells: bool = False, is_attended: bool = True
) -> Ruling:
    """Count the throws that need wait no longer, and work out what to ask, and with `tells` what to say."""
    sheet, throws = pending.counted(before.with_lines(lines), ruling.pending, is_attended)
    question, rests_on_a_guess = search_for_a_question(sheet)
    if tells and ruling.question and sheet.state.round == before.state.round and stays(ruling.question, question):
        question = ruling.question
    told = notice(before.lines, sheet.lines) if tells else None
    return Ruling(tuple(sheet.lines), throws, None, ruling.stake, question, rests_on_a_guess, told)
