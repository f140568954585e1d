"""When the table must be asked, and about what."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum
from itertools import islice, takewhile
from typing import NamedTuple

from ..rules.moves import STAND, is_throw
from .beam import Beam
from .hypotheses import Hypothesis
from .throws import CameraThrow, Event, Step

THROWS_TO_WAIT = 2
"""After a round is paid. Who leads the next one mostly settles any doubt."""
DISSENT = 0.05
FURTHEST_BACK = 6
"""Throws. Nobody remembers more."""
REMEMBERED = 40
"""Throws. More than any round has."""
LOST_THROWS, LOST_OF = 6, 7
"""So many arms from the wrong side, of the last few."""


class Topic(Enum):
    WHOSE = "whose"
    NEW_TURN = "new_turn"
    WAS_A_THROW = "was_a_throw"
    MISSED = "missed"
    """Was a throw missed just before, and what did it show?"""
    TURN = "turn"
    """No explanation fits: whose turn is it?"""


@dataclass(frozen=True)
class Question:
    topic: Topic
    back: int = 0
    """The event that it is about, counted from 0 for the latest."""
    seats: tuple[int, ...] = ()
    """Whose throw it may have been, likeliest first."""


class Version(NamedTuple):
    """What people can tell of one throw."""

    seat: int | None
    """None if it was no throw."""
    starts_turn: bool
    follows_unseen: bool


def question_for(beam: Beam) -> Question | None:
    return _disagreement(beam) or _unseen_hand(beam) or _lost(beam)


def _paid_lately(hypothesis: Hypothesis, number: int) -> object:
    """The tokens as that round left them. None if it is not over."""
    since = list(takewhile(lambda then: then.state.round > number, islice(hypothesis.history(), REMEMBERED)))
    return (since[-1].state.pot, since[-1].state.held) if since else None


def dissent(beam: Beam) -> list[tuple[float, Hypothesis]]:
    """The hypotheses that leave other tokens after the round last paid."""
    number = beam.best.state.round - 1
    paid = _paid_lately(beam.best, number)
    return [
        (chance, hypothesis) for chance, hypothesis in beam.hypotheses[1:] if _paid_lately(hypothesis, number) != paid
    ]


def rests_on_a_guess(beam: Beam) -> bool:
    """Whether the tokens as they stand are in doubt."""
    return sum(chance for chance, _ in dissent(beam)) >= DISSENT


def is_surely_a_throw(beam: Beam) -> bool:
    """Whether the arm, the pause and the kept dice leave no real doubt that the latest event counts."""
    return sum(chance for chance, hypothesis in beam.hypotheses if hypothesis.step.move is None) < DISSENT


def _recent(hypothesis: Hypothesis, count: int) -> list[Step]:
    return [then.step for then in islice(hypothesis.history(), count)]


def _version(step: Step) -> Version:
    return Version(step.seat, step.starts_turn, any(map(is_throw, step.inferred)))


def _disagreement(beam: Beam) -> Question | None:
    best = beam.best
    since_paid = sum(then.state.round == best.state.round for then in islice(best.history(), REMEMBERED)) - 1
    # An unanswered question stays with its throw while play goes on.
    overdue = 0 if best.state.phase == "over" else since_paid - THROWS_TO_WAIT
    if not (best.state.last and 0 <= overdue < FURTHEST_BACK and rests_on_a_guess(beam)):
        return None
    own = _recent(best, FURTHEST_BACK + overdue)
    theirs = [(chance, _recent(hypothesis, len(own))) for chance, hypothesis in dissent(beam)]
    for back in reversed(range(len(own))):
        versions: dict[Version, float] = defaultdict(float)
        for chance, steps in theirs:
            versions[_version(steps[back])] += chance
        versions.pop(_version(own[back]), None)
        if sum(versions.values()) >= DISSENT and isinstance(_event(beam, back), CameraThrow):
            return _about(back, [_version(own[back]), *sorted(versions, key=versions.__getitem__, reverse=True)])
    return None


def _event(beam: Beam, back: int) -> Event | None:
    for _ in range(back):
        beam = beam.earlier or beam
    return beam.event


def _about(back: int, versions: list[Version]) -> Question:
    own, other = versions[:2]
    throwers = tuple(dict.fromkeys(version.seat for version in versions if version.seat is not None))
    if None in (own.seat, other.seat):
        return Question(Topic.WAS_A_THROW, back, throwers)
    if own.seat != other.seat:
        return Question(Topic.WHOSE, back, throwers)
    return Question(Topic.NEW_TURN if own.starts_turn != other.starts_turn else Topic.MISSED, back, throwers)


def _unseen_hand(beam: Beam) -> Question | None:
    """It is asked as soon as tokens have moved on it."""
    now = beam.best.state
    for back, hypothesis in reversed(list(enumerate(islice(beam.best.history(), 2 * FURTHEST_BACK)))):
        step, before = hypothesis.step, (hypothesis.earlier or hypothesis).state
        if step.starts_turn and any(map(is_throw, step.inferred)):
            began_its_round = step.inferred[0] == STAND and len(before.turns) == len(before.playing) - 1
            if before.round and now.round > before.round + began_its_round:
                return Question(Topic.MISSED, back)
    return None


def _lost(beam: Beam) -> Question | None:
    steps = _recent(beam.best, LOST_OF)
    events = (_event(beam, back) for back in range(len(steps)))
    is_told = any(not isinstance(event, CameraThrow) or event.seat is not None for event in events)
    is_lost = sum(step.is_astray for step in steps) >= LOST_THROWS and not is_told
    return Question(Topic.TURN) if is_lost and beam.best.state.phase != "over" else None
