"""When the table must be asked, and about what."""

import math
from collections import defaultdict
from dataclasses import dataclass
from enum import Enum
from itertools import islice, takewhile
from typing import NamedTuple

from ..rules import State
from ..rules.moves import Move, TieGoesTo, TurnOf, is_throw
from ..rules.play import after
from .beam import Beam
from .habits import shown_by
from .hypotheses import Hypothesis
from .throws import CameraThrow, Step

THROWS_TO_WAIT = 3
"""Later throws mostly settle a doubt, above all those that show who leads the next round."""
DISSENT = 0.1
SURE = 0.8
ASKED_FOR = 6
"""Throws. Then an unanswered question is dropped."""
REMEMBERED = 40
"""Throws. More than any round has."""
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
    return sum(chance for chance, hypothesis in beam.hypotheses if hypothesis.step.move is None) < DISSENT / 2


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
    own = list(islice(best.history(), REMEMBERED))
    last_round = _events_since(best, best.state.round - 1)
    parting = defaultdict[int, dict[Version, float]](lambda: defaultdict(float))
    for chance, other in dissent(beam):
        pairs = takewhile(lambda pair: pair[0] is not pair[1], zip(own, other.history(), strict=False))
        differences = [
            (back, _version(theirs.step))
            for back, (ours, theirs) in enumerate(pairs)
            if _version(ours.step) != _version(theirs.step)
        ]
        # A doubt from before the last round has had its question.
        if differences and (back := differences[-1][0]) <= last_round:
            parting[back][differences[-1][1]] += chance
    if sum(sum(versions.values()) for versions in parting.values()) < DISSENT:
        return None
    back = max(parting, key=lambda back: sum(parting[back].values()))
    if not isinstance(next(islice(beam.history(), back, None)).event, CameraThrow):
        return None
    return _about(back, [_version(own[back].step), *sorted(parting[back], key=parting[back].__getitem__, reverse=True)])


def _about(back: int, versions: list[Version]) -> Question:
    own, other = versions[:2]
    throwers = tuple(dict.fromkeys(version.seat for version in versions if version.seat is not None))
    if None in (own.seat, other.seat) and len(throwers) == 1:
        return Question(Topic.WAS_A_THROW, back, throwers)
    if own.seat != other.seat:
        return Question(Topic.WHOSE, back, throwers)
    return Question(Topic.NEW_TURN if own.starts_turn != other.starts_turn else Topic.MISSED, back, throwers)


def _inferred(hypothesis: Hypothesis) -> list[tuple[State, Move]]:
    """List a step's inferred moves, each with the state before it."""
    state, found = (hypothesis.earlier or hypothesis).state, []
    for move in hypothesis.step.inferred:
        found.append((state, move))
        state = after(state, move)
    return found


def _unseen_decision(beam: Beam) -> Question | None:
    """Ask about what moved tokens and was only inferred: a hand that nobody saw, a tie, or a surprising leader."""
    now = beam.best.state
    recent = list(enumerate(islice(zip(beam.best.history(), beam.history(), strict=True), REMEMBERED)))
    for back, (hypothesis, then) in reversed(recent):
        step, event = hypothesis.step, then.event
        if not (step.inferred and isinstance(event, CameraThrow)) or hypothesis.state.round < now.round - 2:
            continue
        is_due = now.phase == "over" or back >= THROWS_TO_WAIT
        for state, move in _inferred(hypothesis) if step.inferred != ("stand",) else ():
            if is_throw(move) and step.starts_turn and 0 < state.round < now.round:
                return Question(Topic.MISSED, back)
            if isinstance(move, TieGoesTo) and state.contest and is_due:
                return Question(Topic.TIE_BY_WORD, back, state.contest.throwers)
            is_a_lead = isinstance(move, TurnOf) and state.last and state.is_between_rounds and not state.contest
            if (
                is_a_lead
                and is_due
                and back < THROWS_TO_WAIT + ASKED_FOR
                and event.seat is None
                and step.seat is not None
            ):
                usual = (hypothesis.earlier or hypothesis).habits.likely
                if usual.isdisjoint(shown_by(state, move)) and _share_that_agree(beam, back) >= SURE:
                    return Question(Topic.LEAD, back, (step.seat, state.seat_to_play or 0))
    return None


def _share_that_agree(beam: Beam, back: int) -> float:
    """Add up the hypotheses that infer the same as the best, before the event so far back."""
    steps = [(chance, next(islice(one.history(), back, None)).step) for chance, one in beam.hypotheses]
    return sum(chance for chance, step in steps if step.inferred[-1:] == steps[0][1].inferred[-1:])


def _lost(beam: Beam) -> Question | None:
    """The question stays with the throw at which the game was first lost, until the table says anything."""
    untold = takewhile(lambda then: isinstance(then.event, CameraThrow) and then.event.seat is None, beam.history())
    fits = [then.fit for then in islice(untold, REMEMBERED)]
    lost = [back for back in range(len(fits)) if math.prod(fits[back : back + LOST_OVER]) < LOST_BELOW]
    is_lost = lost and lost[0] < ASKED_FOR and beam.best.state.phase != "over"
    return Question(Topic.TURN, lost[-1]) if is_lost else None
