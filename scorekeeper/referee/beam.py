"""The few likeliest explanations of the events so far: a beam search."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce

from ..rules import State
from . import chances
from .hypotheses import Branch, Hypothesis, Weighing, branch_for_tap, gap
from .seats import Seats
from .throws import CameraThrow, Event, Step, Tap

BEAM_WIDTH = 26
FAINTEST = 2e-6  # beside the likeliest
BEST_FIT = 2.0  # about the most that what was seen gives to one way of having missed a throw
BEAMS_REMEMBERED = 400
SETTLES_AT = 0.9
SHORTEST_SILENCE_SECONDS = 3.0


@dataclass(frozen=True, eq=False)
class Beam:
    """Immutable, so an undo or a preview needs nothing taken back."""

    hypotheses: tuple[tuple[float, Hypothesis], ...]
    """With their chances, likeliest first."""
    pace: float = math.log(chances.USUAL_SECONDS)
    time: float | None = None
    event: Event | None = None
    earlier: "Beam | None" = field(default=None, repr=False)

    @classmethod
    def starting_at(cls, state: State) -> "Beam":
        return cls(((1.0, Hypothesis(state, Seats.unknown(len(state.held)))),))

    @property
    def best(self) -> Hypothesis:
        return self.hypotheses[0][1]

    @property
    def steps(self) -> list[Step]:
        """The likeliest hypothesis has one for each event."""
        return [hypothesis.step for hypothesis in self.best.history()][::-1]

    def then(self, event: Event) -> "Beam":
        if isinstance(event, Tap):
            seen = event.seen
            branches = [branch_for_tap(hypothesis, chance, event) for chance, hypothesis in self.hypotheses]
        else:
            seen, branches = event, self._branches_for(event)
        time = seen.time if seen else self.time
        return Beam(_likeliest(branches, event), chances.paced(self.pace, gap(self.time, time)), time, event, self)

    def _branches_for(self, seen: CameraThrow) -> list[Branch]:
        weighings = [Weighing(hypothesis, chance, seen, self.pace) for chance, hypothesis in self.hypotheses]
        branches = [branch for weighing in weighings for branch in weighing.plain_branches()]
        ranked = sorted((branch.chance for branch in branches), reverse=True)
        faintest_kept = max([FAINTEST * ranked[0], *ranked[BEAM_WIDTH:][:1]])
        least = faintest_kept / (chances.missed(seen.follows_gap) * BEST_FIT)
        return branches + [
            branch for one in weighings if one.chance > least for branch in one.branches_after_an_unseen_throw()
        ]

    def after_silence(self, seconds: float) -> "Beam":
        """People who stop throwing have most likely finished. Build on the beam itself, not on this."""
        if seconds < SHORTEST_SILENCE_SECONDS:
            return self
        weighed = [
            (chance * chances.stays_silent(hypothesis.state, seconds, self.pace), hypothesis)
            for chance, hypothesis in self.hypotheses
        ]
        return replace(self, hypotheses=_ranked(weighed))

    def has_stood(self, silent_seconds: float) -> bool:
        """Whether the round's last player has, for no throw will follow to say so."""
        state = self.best.state
        if not (chances.may_end_the_round(state) and self.best.last_throw) or silent_seconds < SHORTEST_SILENCE_SECONDS:
            return False
        stands = chances.stands(state)
        return stands >= SETTLES_AT * (stands + (1 - stands) * chances.still_to_throw(silent_seconds, self.pace))


_starting_at, _then = lru_cache(8)(Beam.starting_at), lru_cache(BEAMS_REMEMBERED)(Beam.then)


def follow(state: State, events: Iterable[Event]) -> Beam:
    """Search the events from that state on. Recent steps are remembered, so one more throw costs one step."""
    return reduce(_then, events, _starting_at(state))


def _ranked(hypotheses: list[tuple[float, Hypothesis]]) -> tuple[tuple[float, Hypothesis], ...]:
    total = sum(chance for chance, _ in hypotheses)
    return tuple(sorted(((chance / total, hypothesis) for chance, hypothesis in hypotheses), key=lambda pair: -pair[0]))


def _likeliest(branches: list[Branch], event: Event) -> tuple[tuple[float, Hypothesis], ...]:
    branches.sort(key=lambda branch: -branch.chance)
    sums: dict[object, float] = {}
    hypotheses: dict[object, Hypothesis] = {}
    for branch in branches:
        if branch.chance < FAINTEST * branches[0].chance or len(hypotheses) == BEAM_WIDTH:
            break
        hypothesis = branch.taken(event)
        key = hypothesis.key
        hypotheses.setdefault(key, hypothesis)
        sums[key] = sums.get(key, 0.0) + branch.chance
    return _ranked([(sums[key], hypothesis) for key, hypothesis in hypotheses.items()])
