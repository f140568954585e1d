"""When the table must be asked, and about what."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import islice, takewhile
from typing import NamedTuple

from ..rules import State
from ..rules.moves import STAND, Move, TieGoesTo, TurnOf, is_throw
from ..rules.play import after
from .beam import Beam
from .habits import shown_by
from .hypotheses import Hypothesis
from .throws import CameraThrow, Event, Step

THROWS_TO_WAIT = 3
"""Later throws mostly settle a doubt, above all those that show who leads the next round."""
DISSENT = 0.1
"""The table is asked when hypotheses with this chance in all would leave other tokens."""
SURE, SURELY_A_THROW = 0.8, 0.95
ASKED_FOR = 6
"""Throws. Then an unanswered question is dropped."""
REMEMBERED = 40
"""Throws. More than any round has."""
ROUNDS_REMEMBERED = 2
LOST_OVER, LOST_BELOW = 12, 3e-5
"""The game is lost from sight when so many throws in a row, taken together, fit this badly."""


class Topic(Enum):
    WHOSE = "whose"
    NEW_TURN = "new_turn"
    WAS_A_THROW = "was_a_throw"
    MISSED = "missed"
    """Was a throw missed just before, and what did it show?"""
    LEAD = "lead"
    """Another led than the rules say. That may be a whim, or show that a hand was misread."""
    TIE_BY_WORD = "tie_by_word"
    TURN = "turn"
    """No explanation fits: whose turn is it?"""


@dataclass(frozen=True)
class Question:
    topic: Topic
    back: int = 0
    """The event that it is about, counted from 0 for the latest."""
    seats: tuple[int, ...] = ()
    """The players whom it names, likeliest first."""


class Version(NamedTuple):
    """What people can tell of one throw."""

    seat: int | None
    """None if it was no throw."""
    starts_turn: bool
    follows_unseen: bool


def question_for(beam: Beam) -> Question | None:
    return _lost(beam) or _disagreement(beam) or _unseen_decision(beam)


def _paid_lately(hypothesis: Hypothesis, number: int) -> object:
    """Return the tokens as that round left them, or None if it is not over."""
    since = list(takewhile(lambda then: then.state.round > number, islice(hypothesis.history(), REMEMBERED)))
    return (since[-1].state.pot, since[-1].state.held) if since else None


def dissent(beam: Beam) -> list[tuple[float, Hypothesis]]:
    """List the hypotheses that leave other tokens after the round last paid."""
    best = beam.best.state
    paid = _paid_lately(beam.best, best.round - 1)
    return [
        (chance, other)
        for chance, other in beam.hypotheses[1:]
        if (other.state.pot, other.state.held) != (best.pot, best.held) and _paid_lately(other, best.round - 1) != paid
    ]


def rests_on_a_guess(beam: Beam) -> bool:
    """Tell whether the tokens as they stand are in doubt."""
    return sum(chance for chance, _ in dissent(beam)) >= DISSENT


def is_surely_a_throw(beam: Beam) -> bool:
    """Tell whether the arm, the pause and the kept dice leave no real doubt that the latest event counts."""
    return sum(chance for chance, hypothesis in beam.hypotheses if hypothesis.step.move) > SURELY_A_THROW


def _version(step: Step) -> Version:
    return Version(step.seat, step.starts_turn, any(map(is_throw, step.inferred)))


def _events_since(hypothesis: Hypothesis, number: int) -> int:
    """Count the events since that round began."""
    return sum(then.state.round >= number for then in islice(hypothesis.history(), REMEMBERED))


def _disagreement(beam: Beam) -> Question | None:
    """Ask about the throw at which those who would leave other tokens part from the best hypothesis."""
    best = beam.best
    overdue = 0 if best.state.phase == "over" else _events_since(best, best.state.round) - 1 - THROWS_TO_WAIT
    if not (best.state.last and 0 <= overdue < ASKED_FOR):
        return None
    last_round, parting = _events_since(best, best.state.round - 1), defaultdict[int, Counter[Version]](Counter)
    for chance, other in dissent(beam):
        # A doubt from before the last round has had its question.
        if (first := _first_difference(best, other)) and first[0] <= last_round:
            parting[first[0]][first[1]] += chance  # type: ignore[assignment]
    if sum(versions.total() for versions in parting.values()) < DISSENT:
        return None
    back = max(parting, key=lambda back: parting[back].total())
    if not isinstance(_event(beam, back), CameraThrow):
        return None
    own = _version(next(islice(best.history(), back, None)).step)
    return _about(back, [own, *(version for version, _ in parting[back].most_common())])


def _first_difference(best: Hypothesis, other: Hypothesis) -> tuple[int, Version] | None:
    """Find how far back people could first tell the two apart, and the other's version of that throw."""
    found, pairs = None, zip(islice(best.history(), REMEMBERED), other.history(), strict=False)
    for back, (ours, theirs) in enumerate(takewhile(lambda pair: pair[0] is not pair[1], pairs)):
        if _version(ours.step) != _version(theirs.step):
            found = back, _version(theirs.step)
    return found


def _about(back: int, versions: list[Version]) -> Question:
    own, other = versions[:2]
    throwers = tuple(dict.fromkeys(version.seat for version in versions if version.seat is not None))
    if None in (own.seat, other.seat) and len(throwers) == 1:
        return Question(Topic.WAS_A_THROW, back, throwers)
    if own.seat != other.seat:
        return Question(Topic.WHOSE, back, throwers)
    return Question(Topic.NEW_TURN if own.starts_turn != other.starts_turn else Topic.MISSED, back, throwers)


def _inferred_lately(beam: Beam) -> Iterator[tuple[int, Hypothesis, State, Move]]:
    """Yield what was inferred in the last rounds, oldest first: how far back, in which step, and in which state."""
    recent = list(enumerate(islice(beam.best.history(), REMEMBERED)))
    for back, hypothesis in reversed(recent):
        state = (hypothesis.earlier or hypothesis).state
        if hypothesis.step.inferred != (STAND,) and beam.best.state.round - hypothesis.state.round <= ROUNDS_REMEMBERED:
            for move in hypothesis.step.inferred:
                yield back, hypothesis, state, move
                state = after(state, move)


def _unseen_decision(beam: Beam) -> Question | None:
    """Ask about what moved tokens and was only inferred: a hand that nobody saw, a tie, or a surprising leader."""
    now = beam.best.state
    for back, hypothesis, state, move in _inferred_lately(beam):
        if is_throw(move) and hypothesis.step.starts_turn and 0 < state.round < now.round:
            return Question(Topic.MISSED, back)
        if now.phase != "over" and back < THROWS_TO_WAIT:
            continue
        if isinstance(move, TieGoesTo) and state.contest:
            return Question(Topic.TIE_BY_WORD, back, state.contest.throwers)
        if isinstance(move, TurnOf) and _is_a_surprising_lead(hypothesis, state, move):
            event = _event(beam, back)
            is_untold = isinstance(event, CameraThrow) and event.seat is None
            if is_untold and back < THROWS_TO_WAIT + ASKED_FOR and _share_that_agree(beam, back) >= SURE:
                return Question(Topic.LEAD, back, (move.seat, state.seat_to_play or 0))
    return None


def _is_a_surprising_lead(hypothesis: Hypothesis, state: State, move: TurnOf) -> bool:
    leads = state.last is not None and state.is_between_rounds and not state.contest
    usual = (hypothesis.earlier or hypothesis).habits.likely
    return leads and hypothesis.step.seat == move.seat and usual.isdisjoint(shown_by(state, move))


def _event(beam: Beam, back: int) -> Event | None:
    return next(islice(beam.history(), back, None)).event


def _share_that_agree(beam: Beam, back: int) -> float:
    """Add up the hypotheses that infer the same as the best, before the event so far back."""
    steps = [(chance, next(islice(one.history(), back, None)).step) for chance, one in beam.hypotheses]
    return sum(chance for chance, step in steps if step.inferred[-1:] == steps[0][1].inferred[-1:])


def _lost(beam: Beam) -> Question | None:
    """Ask if nothing fits. The question stays with the throw at which the game was first lost."""
    untold = takewhile(lambda then: isinstance(then.event, CameraThrow) and then.event.seat is None, beam.history())
    fits = [then.fit for then in islice(untold, REMEMBERED)]
    lost = [back for back in range(len(fits)) if math.prod(fits[back : back + LOST_OVER]) < LOST_BELOW]
    is_lost = lost and lost[0] < ASKED_FOR and beam.best.state.phase != "over"
    return Question(Topic.TURN, lost[-1]) if is_lost else None
