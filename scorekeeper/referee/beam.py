"""The few likeliest explanations of the events so far: a beam search."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce

from ..rules import State
from ..rules.chasing import may_end_the_round
from ..rules.moves import STAND, Move
from ..rules.play import after
from . import chances
from .departures import ending
from .hypotheses import Hypothesis
from .search import after_a_tap, after_a_throw, gap
from .seats import ANYWHERE, Place, Seats, layouts
from .throws import Event, Prior, Step, Tap

BEAMS_REMEMBERED = 400
STANDS_AT = 0.9
SHORTEST_SILENCE_SECONDS = 3.0


@dataclass(frozen=True, eq=False)
class Beam:
    """Immutable, so an undo or a preview needs nothing taken back."""

    hypotheses: tuple[tuple[float, Hypothesis], ...]
    """With their chances, likeliest first."""
    pace: float = math.log(chances.USUAL_SECONDS)
    gaps: int = chances.USUAL_GAPS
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
            # People who follow no rules at all still throw at a steady pace, so the pause earns no credit.
            pause = chances.takes(self.pace, gap(self.time, event.time), chances.Gap.NEXT_TURN.value)
            fit = sum(chance for chance, _ in found) / pause
        time = seen.time if seen else self.time
        pace, gaps = chances.paced(self.pace, self.gaps, gap(self.time, time))
        return Beam(_ranked(found), pace, gaps, time, event, fit, self)

    def after_silence(self, seconds: float) -> "Beam":
        """People who stop throwing have most likely finished. Build on the beam itself, not on this."""
        if seconds < SHORTEST_SILENCE_SECONDS:
            return self
        weighed = [(chance * sum(self._silent(one, seconds)), one) for chance, one in self.hypotheses]
        return replace(self, hypotheses=_ranked(weighed))

    def _silent(self, hypothesis: Hypothesis, seconds: float) -> tuple[float, float]:
        """Return the chances of that silence with the round's last turn ended, and without."""
        state, silent = hypothesis.state, chances.stays_silent(hypothesis.state, seconds, self.pace)
        if not may_end_the_round(state):
            return 0.0, silent
        ends, move = ending(state, hypothesis.habits)
        return ends * chances.stays_silent(after(state, move), seconds, self.pace), (1 - ends) * silent

    def move_in_silence(self, seconds: float) -> Move | None:
        """Return the stand or the stop of the round's last player, for no throw will follow to show it."""
        best = self.best
        if not (may_end_the_round(best.state) and best.last_roll) or seconds < SHORTEST_SILENCE_SECONDS:
            return None
        ends, move = ending(best.state, best.habits)
        if move == STAND:
            goes_on = (1 - ends) * chances.still_to_throw(seconds, self.pace)
            return move if ends >= STANDS_AT * (ends + goes_on) else None
        # People seldom stop against the rules, so that must also be likelier than their having left the table.
        has_ended, has_not = self._silent(best, seconds)
        return move if has_ended > has_not else None


_starting_at, _then = lru_cache(8)(Beam.starting_at), lru_cache(BEAMS_REMEMBERED)(Beam.then)


def follow(state: State, prior: Prior, events: Sequence[Event]) -> Beam:
    """Search the events from that state on. Recent steps are remembered, so one more throw costs one step."""
    seen = (event.seen if isinstance(event, Tap) else event for event in events)
    sees_arms = any(throw and throw.side is not None for throw in seen)
    return reduce(_then, events, _starting_at(state, prior, sees_arms))


def _ranked(hypotheses: list[tuple[float, Hypothesis]]) -> tuple[tuple[float, Hypothesis], ...]:
    total = sum(chance for chance, _ in hypotheses)
    return tuple(sorted(((chance / total, hypothesis) for chance, hypothesis in hypotheses), key=lambda pair: -pair[0]))
