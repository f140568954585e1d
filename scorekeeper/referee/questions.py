"""When the table must be asked, and about what."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice, takewhile
from typing import NamedTuple

from ..rules.moves import STAND, is_throw
from .events import Event, Sight, Step
from .reading import Reading
from .rivals import Rival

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
    WHOSE = auto()
    NEW_TURN = auto()
    WAS_A_THROW = auto()
    UNSEEN = auto()
    """Was a throw missed just before, and what did it show?"""
    TURN = auto()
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


def question_for(reading: Reading) -> Question | None:
    return _disagreement(reading) or _unseen_hand(reading) or _lost(reading)


def _paid_lately(rival: Rival, number: int) -> object:
    """The tokens as that round left them. None if it is not over."""
    since = list(takewhile(lambda then: then.state.round > number, islice(rival.history(), REMEMBERED)))
    return (since[-1].state.pot, since[-1].state.held) if since else None


def dissent(reading: Reading) -> list[tuple[float, Rival]]:
    """The rivals that leave other tokens after the round last paid."""
    number = reading.best.state.round - 1
    paid = _paid_lately(reading.best, number)
    return [(chance, rival) for chance, rival in reading.rivals[1:] if _paid_lately(rival, number) != paid]


def rests_on_a_guess(reading: Reading) -> bool:
    """Whether the tokens as they stand are in doubt."""
    return sum(chance for chance, _ in dissent(reading)) >= DISSENT


def is_surely_a_throw(reading: Reading) -> bool:
    """Whether the arm, the pause and the kept dice leave no real doubt that the latest event counts."""
    return sum(chance for chance, rival in reading.rivals if rival.step.move is None) < DISSENT


def _recent(rival: Rival, count: int) -> list[Step]:
    return [then.step for then in islice(rival.history(), count)]


def _version(step: Step) -> Version:
    return Version(step.seat, step.starts_turn, any(map(is_throw, step.inferred)))


def _disagreement(reading: Reading) -> Question | None:
    best = reading.best
    since_paid = sum(then.state.round == best.state.round for then in islice(best.history(), REMEMBERED)) - 1
    # An unanswered question stays with its throw while play goes on.
    overdue = 0 if best.state.phase == "over" else since_paid - THROWS_TO_WAIT
    if not (best.state.last and 0 <= overdue < FURTHEST_BACK and rests_on_a_guess(reading)):
        return None
    own = _recent(best, FURTHEST_BACK + overdue)
    theirs = [(chance, _recent(rival, len(own))) for chance, rival in dissent(reading)]
    for back in reversed(range(len(own))):
        versions: dict[Version, float] = defaultdict(float)
        for chance, steps in theirs:
            versions[_version(steps[back])] += chance
        versions.pop(_version(own[back]), None)
        if sum(versions.values()) >= DISSENT and isinstance(_event(reading, back), Sight):
            return _about(back, [_version(own[back]), *sorted(versions, key=versions.__getitem__, reverse=True)])
    return None


def _event(reading: Reading, back: int) -> Event | None:
    for _ in range(back):
        reading = reading.earlier or reading
    return reading.event


def _about(back: int, versions: list[Version]) -> Question:
    own, other = versions[:2]
    throwers = tuple(dict.fromkeys(version.seat for version in versions if version.seat is not None))
    if None in (own.seat, other.seat):
        return Question(Topic.WAS_A_THROW, back, throwers)
    if own.seat != other.seat:
        return Question(Topic.WHOSE, back, throwers)
    return Question(Topic.NEW_TURN if own.starts_turn != other.starts_turn else Topic.UNSEEN, back, throwers)


def _unseen_hand(reading: Reading) -> Question | None:
    """It is asked as soon as tokens have moved on it."""
    now = reading.best.state
    for back, rival in reversed(list(enumerate(islice(reading.best.history(), 2 * FURTHEST_BACK)))):
        step, before = rival.step, (rival.earlier or rival).state
        if step.starts_turn and any(map(is_throw, step.inferred)):
            began_its_round = step.inferred[0] == STAND and len(before.turns) == len(before.order) - 1
            if before.round and now.round > before.round + began_its_round:
                return Question(Topic.UNSEEN, back)
    return None


def _lost(reading: Reading) -> Question | None:
    steps = _recent(reading.best, LOST_OF)
    events = (_event(reading, back) for back in range(len(steps)))
    is_told = any(not isinstance(event, Sight) or event.seat is not None for event in events)
    is_lost = sum(step.is_astray for step in steps) >= LOST_THROWS and not is_told
    return Question(Topic.TURN) if is_lost and reading.best.state.phase != "over" else None
