"""Finding the doubts that nobody has answered yet."""

from collections.abc import Iterator

from ..referee.questions import Topic, question_for, rests_on_a_guess
from ..rules.moves import STAND, STOP
from . import contradictions, dealing
from .lines import is_guessed, is_inferred, thrown_after
from .log import Question, Ruling
from .pending import MOVED, is_won_on_a_guess, throws_after_the_end
from .scoresheet import Scoresheet

GUESSES_REMEMBERED = 18  # moves
ABOUT_THE_THROWER = {topic.value for topic in (Topic.WHOSE, Topic.WAS_A_THROW, Topic.NEW_TURN)}
PLAY_GOES_ON_FROM = 2  # throws after the win


def search_for_a_question(sheet: Scoresheet) -> tuple[Question | None, bool]:
    """Return the question that a ruling stores, and whether the referee doubts the tokens last paid."""
    if (place := contradictions.broken_claim(sheet)) is not None:
        other = contradictions.contradicted_by(sheet, place)
        return Question("contradiction", sheet.lines[place].id, other=other.id if other else None), False
    if not dealing.is_refereed(sheet.lines):
        return None, False
    beam = dealing.search(sheet, sheet.lines).after_silence(dealing.silent_seconds(sheet))
    if not (asked := question_for(beam)):
        return None, rests_on_a_guess(beam)
    line, names = dealing.line_of_event(sheet.lines, asked.back), beam.best.state.setup.players
    # A tie is asked about by the line that gave it. The sheet may not have one, if a mend dealt it otherwise.
    ties = (
        one for one in sheet.lines if is_inferred(one) and thrown_after(one) == line.id and one.is_about("tie_goes_to")
    )
    about = next(ties, None) if asked.topic is Topic.TIE_BY_WORD else line
    question = Question(asked.topic.value, about.id, tuple(names[seat] for seat in asked.seats)) if about else None
    return question, rests_on_a_guess(beam)


def stays(shown: Question, found: Question | None) -> bool:
    """Tell whether a question stays on the screen while play goes on, so that one cause is asked about once."""
    is_the_same_doubt = found is not None and {shown.doubt, found.doubt} <= ABOUT_THE_THROWER
    is_still_lost = found is not None and shown.doubt == found.doubt == Topic.TURN.value
    return is_the_same_doubt or is_still_lost or shown.doubt == "tokens"


class Asked:
    """Keeps count of the questions that a table is shown, event by event."""

    def __init__(self) -> None:
        self.doubts: dict[tuple[str, bool], str] = {}
        """By the line that each is about, and whether it is to confirm the win."""

    def note(self, ruling: Ruling, sheet: Scoresheet) -> None:
        # With nobody there, a doubtful throw takes its best guess at once, and so is never seen to wait.
        for line in sheet.lines[-GUESSES_REMEMBERED:]:
            if line.seen and line.seen.was_asked:
                self.doubts.setdefault((line.id, False), "dice")
        if shown := next((one for one in open_questions(ruling, sheet) if one.doubt != MOVED), None):
            self.doubts.setdefault((shown.line, shown.doubt == "win"), shown.doubt)


def open_questions(ruling: Ruling, sheet: Scoresheet) -> Iterator[Question]:
    """Yield them, the most pressing first. This infers nothing."""
    state = sheet.state
    if state.contest and sheet.held_up_at is not None:
        tied = tuple(state.setup.players[seat] for seat in state.contest.throwers)
        yield Question("tie", sheet.lines[sheet.held_up_at].id, tied)
    elif ruling.pending:
        yield Question(ruling.pending[0].doubt or "unclear", ruling.pending[0].id)
    if ruling.offer:
        yield Question(MOVED, ruling.offer.id)
    if ruling.question:
        yield ruling.question
    for place in sheet.places[-GUESSES_REMEMBERED:]:
        # A throw that was thrown again decides nothing.
        if is_guessed(line := sheet.lines[place]):
            follows = sheet.move_after(place)
            if not sheet.states[place + 1].turn or (follows and follows.move in (STAND, STOP)):
                yield Question("dice", line.id)
    if is_won_on_a_guess(ruling, sheet) or throws_after_the_end(sheet) >= PLAY_GOES_ON_FROM:
        yield Question("win", sheet.lines[sheet.last_throw or 0].id)
