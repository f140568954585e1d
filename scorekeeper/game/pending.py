"""Throws from the camera on their way to the scoresheet. A doubtful one waits for an answer, and the rest behind it."""

from dataclasses import replace

from ..referee.questions import is_surely_a_throw
from ..referee.throws import COCKED
from ..rules.moves import STOP, is_throw, read_move
from ..rules.play import after, if_legal
from . import dealing
from .events import Seen, Tapped
from .evidence import OFFERS_CERTAINTY, Evidence
from .lines import CAMERA, HAND, Line, Lines, closed, line_for, saying
from .log import Log, Ruling
from .scoresheet import Scoresheet

MISSING, EXTRA, MOVED = "missing", "extra", "moved"
# So many throws wait behind a question. With one more nobody is looking, and its best guess is taken.
MOST_WAITING, MOST_WAITING_WITH_A_REFEREE = 40, 1
MOST_THROWS_AFTER_THE_END = 6
DICE_IN_A_HAND = 3
FOR_GOOD = 1e9
"""A silence, in seconds, after which no throw will come."""
# How long after a tap the camera may report that very throw. It tells of a sure one at once, and waits with a doubt.
SURE_DICE_SECONDS, SAME_DICE_SECONDS, ANY_DICE_SECONDS = 6.0, 20.0, 1.0


def _may_be_unwon(sheet: Scoresheet) -> bool:
    """Tell whether the game has ended on the referee's word alone."""
    return sheet.state.phase == "over" and bool((last := sheet.last_move) and last.open)


def is_won_on_a_guess(ruling: Ruling, sheet: Scoresheet) -> bool:
    return _may_be_unwon(sheet) and (ruling.rests_on_a_guess or sheet.moves[-1].move == STOP)


def throws_after_the_end(sheet: Scoresheet) -> int:
    """Count those that may yet show that the game was not over."""
    return sum(line.open for line in sheet.lines[sheet.places[-1] + 1 :]) if _may_be_unwon(sheet) else 0


def dice_wanted(sheet: Scoresheet) -> int:
    """Say how many dice the next throw has. After a win a few more are watched, and may take it back."""
    if _may_be_unwon(sheet) and throws_after_the_end(sheet) < MOST_THROWS_AFTER_THE_END:
        return DICE_IN_A_HAND
    return sheet.state.dice_to_throw


def is_a_tapped_throw_again(log: Log, event: Seen, at: float) -> bool:
    """Tell whether the camera is reporting a throw that someone has just tapped in."""
    for entry in reversed(log.in_force):
        if not isinstance(entry.event, Tapped):
            break
        if typed := [line for line in entry.revision.ruling.lines[-1:] if is_throw(line.move) and not line.seen]:
            same_dice_seconds = SAME_DICE_SECONDS if event.evidence.doubt else SURE_DICE_SECONDS
            is_same = typed[0].move == event.evidence.dice
            return 0 <= at - entry.at < (same_dice_seconds + event.late_seconds if is_same else ANY_DICE_SECONDS)
    return False


def pending_line(sheet: Scoresheet, event: Seen) -> Line:
    """Make a throw's line. Photos show no arms and no pauses, so the referee has too little to go on there."""
    seen = event.evidence
    is_open = event.infers and (seen.reason != "photo" or dealing.is_refereed(sheet.lines))
    return Line(event.id, seen.dice, CAMERA, open=is_open, seen=seen, picture=event.picture, doubt=seen.doubt)


def unlikely(offer: Line) -> Line:
    """Pass on an offer that nobody took. The referee counts it only if the later throws need it."""
    return replace(offer, open=True, seen=replace(_evidence(offer), doubt=None, certainty=OFFERS_CERTAINTY))


def counted(sheet: Scoresheet, throws: tuple[Line, ...], is_attended: bool) -> tuple[Scoresheet, tuple[Line, ...]]:
    """Put on the sheet the throws that need wait no longer, and return it with the rest."""
    while throws and sheet.held_up_at is None:
        first, *behind = throws
        as_seen = replace(first, move=_evidence(first).dice, doubt=None)
        then = sheet.with_lines(_with_throw(sheet, as_seen))
        first = _fitted(sheet, as_seen, then)
        if first.doubt and is_attended and len(behind) <= _most_waiting(first):
            return sheet, (first, *behind)
        sheet, throws = then if first == as_seen else sheet.with_lines(_with_throw(sheet, first)), throws[1:]
    return sheet, throws


def _most_waiting(asked: Line) -> int:
    """A cocked die is mostly thrown again, and that throw is answer enough."""
    return MOST_WAITING if not asked.open else 0 if asked.doubt == COCKED else MOST_WAITING_WITH_A_REFEREE


def answered(sheet: Scoresheet, line: Line, dice: object) -> Lines:
    """Count a throw with the dice that the table says it had."""
    move = read_move(sheet.state.setup, dice)
    told = saying(replace(line, doubt=None), dice=True)
    if move != line.move:
        told = replace(told, move=line_for(sheet.state, move, HAND, line.id).move, via=HAND, replaced=str(line.move))
    if told.open and is_throw(move) and not (lines := _with_throw(sheet, told))[-1].void:
        return lines
    after(sheet.state, move)
    return _with_throw(sheet, replace(told, open=False))


def _evidence(line: Line) -> Evidence:
    assert line.seen
    return line.seen


def _with_throw(sheet: Scoresheet, line: Line) -> Lines:
    """Add a throw. One that comes after the end stays on the sheet without counting."""
    line = replace(line, doubt=None)
    if line.open:
        return dealing.deal(sheet, [*sheet.lines, line])
    move = read_move(sheet.state.setup, line.move)
    by = line_for(sheet.state, move, line.via, line.id).by
    return [
        *closed(sheet.lines),
        replace(line, by=by) if if_legal(sheet.state, move) else replace(line, void=True, by=None),
    ]


def _fitted(sheet: Scoresheet, line: Line, then: Scoresheet) -> Line:
    """Fit a throw to the moment at which it would be made. `then` has it as it was seen, perhaps after a stand."""
    state, seen = sheet.state, _evidence(line)
    if line.open:
        state = then.states[-2]
        if then.lines[-1].void and not seen.doubt and (seen.certainty <= OFFERS_CERTAINTY or then.lines[-1].dropped_as):
            return line
        if seen.may_have_been_placed and (
            _is_the_same_hand(sheet, seen) or is_surely_a_throw(dealing.search(then, then.lines))
        ):
            # It keeps its low certainty, so later throws can still have it dropped, or asked about.
            seen = replace(seen, doubt=None)
    if state.phase == "over":
        return line
    dice, doubt = _for_so_many_dice(seen, state.dice_to_throw, is_rethrow=state.turn is not None)
    by = state.to_play if doubt else None
    return replace(line, move=dice, by=by, doubt=doubt, seen=replace(seen, was_asked=doubt is not None))


def _is_the_same_hand(sheet: Scoresheet, seen: Evidence) -> bool:
    """Then only the number of throws is in doubt, and the throws that follow mostly show it."""
    return sheet.last_throw is not None and sheet.lines[sheet.last_throw].move == seen.dice


def _for_so_many_dice(seen: Evidence, count: int, is_rethrow: bool) -> tuple[str, str | None]:
    """Return the best guess and its doubt. While a throw waited, the game may have come to want another number."""
    if len(seen.dice) == count:
        # A turn's first throw keeps none, so dice that are not there have rolled away.
        return seen.dice, seen.doubt or (MISSING if seen.remembers_dice and not is_rethrow else None)
    if len(seen.thrown) == count and seen.doubt in (None, EXTRA, MISSING):
        return seen.thrown, None
    return (seen.dice + "11")[:count], EXTRA if len(seen.dice) > count else MISSING
