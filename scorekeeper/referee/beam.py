"""The few likeliest explanations of the events so far: a beam search."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce

from ..rules import State
from ..rules.chasing import may_end_the_round
from . import chances
from .hypotheses import Hypothesis
from .search import after_a_tap, after_a_throw, gap
from .seats import ANYWHERE, Place, Seats, layouts
from .throws import Event, Prior, Step, Tap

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
    fit: float = 1.0
    """How well the hypotheses foresaw that event, beside a referee that knows nothing."""
    earlier: "Beam | None" = field(default=None, repr=False)

    @classmethod
    def starting_at(cls, state: State, prior: Prior, sees_arms: bool = True) -> "Beam":
        anywhere = [(1.0, Seats((Place(ANYWHERE),) * len(state.held)))]
        seats = layouts(state.clockwise, prior.sides) if sees_arms else anywhere
        return cls(_ranked([(chance, Hypothesis(state, layout, prior.habits)) for chance, layout in seats]))

    @property
    def best(self) -> Hypothesis:
        return self.hypotheses[0][1]

    @property
    def steps(self) -> list[Step]:
        """The likeliest hypothesis has one for each event."""
        return [hypothesis.step for hypothesis in self.best.history()][::-1]

    def history(self) -> Iterator["Beam"]:
        """Yield it as it stood after each event, latest first."""
        beam = self
        while beam.earlier:
            yield beam
            beam = beam.earlier

    def then(self, event: Event) -> "Beam":
        if isinstance(event, Tap):
            seen, found, fit = event.seen, after_a_tap(self.hypotheses, event), 1.0
        else:
            seen, found = event, after_a_throw(self.hypotheses, event, self.pace)
            fit = sum(chance for chance, _ in found)
        time = seen.time if seen else self.time
        return Beam(_ranked(found), chances.paced(self.pace, gap(self.time, time)), time, event, fit, self)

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
        if not (may_end_the_round(state) and self.best.last_roll) or silent_seconds < SHORTEST_SILENCE_SECONDS:
            return False
        stands = chances.stands(state)
        return stands >= SETTLES_AT * (stands + (1 - stands) * chances.still_to_throw(silent_seconds, self.pace))


_starting_at, _then = lru_cache(8)(Beam.starting_at), lru_cache(BEAMS_REMEMBERED)(Beam.then)


def follow(state: State, prior: Prior, events: Sequence[Event]) -> Beam:
    """Search the events from that state on. Recent steps are remembered, so one more throw costs one step."""
    seen = (event.seen if isinstance(event, Tap) else event for event in events)
    sees_arms = any(throw and throw.side is not None for throw in seen)
    return reduce(_then, events, _starting_at(state, prior, sees_arms))


def _ranked(hypotheses: list[tuple[float, Hypothesis]]) -> tuple[tuple[float, Hypothesis], ...]:
    total = sum(chance for chance, _ in hypotheses)
    return tuple(sorted(((chance / total, hypothesis) for chance, hypothesis in hypotheses), key=lambda pair: -pair[0]))
