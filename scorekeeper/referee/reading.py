"""The few likeliest explanations of the events so far: a beam search."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..rules import Setup
from ..rules.play import start
from . import habits
from .events import Event, Sight, Step, Tap
from .rivals import Rival, Way, Weighing, gap, way_for_tap
from .seats import Seats

MOST_RIVALS = 26
FAINTEST = 2e-6  # beside the likeliest
BEST_FIT = 2.0  # about the most that a sight gives to one way of having missed a throw
SETTLES_AT = 0.9
SHORTEST_SILENCE_SECONDS = 3.0


@dataclass(frozen=True, eq=False)
class Reading:
    """Immutable, so an undo or a preview needs nothing taken back."""

    rivals: tuple[tuple[float, Rival], ...]
    """With their chances, likeliest first."""
    pace: float = math.log(habits.USUAL_SECONDS)
    time: float | None = None
    event: Event | None = None
    earlier: "Reading | None" = field(default=None, repr=False)

    @classmethod
    def at_start(cls, setup: Setup) -> "Reading":
        return cls(((1.0, Rival(start(setup), Seats.unknown(len(setup.players)))),))

    @property
    def best(self) -> Rival:
        return self.rivals[0][1]

    @property
    def steps(self) -> list[Step]:
        """The likeliest explanation: one for each event."""
        return [rival.step for rival in self.best.history()][::-1]

    def of(self, events: Sequence[Event]) -> "Reading":
        """Of these events in the same game. What they share with its own is not worked out again."""
        past = [self]
        while earlier := past[-1].earlier:
            past.append(earlier)
        reading, done = past.pop(), 0
        while past and done < len(events) and past[-1].event == events[done]:
            reading, done = past.pop(), done + 1
        for event in events[done:]:
            reading = reading.then(event)
        return reading

    def then(self, event: Event) -> "Reading":
        if isinstance(event, Tap):
            ways = [way_for_tap(rival, chance, event) for chance, rival in self.rivals]
            return Reading(_likeliest(ways, event), self.pace, self.time, event, self)
        pace = habits.paced(self.pace, gap(self.time, event.time))
        return Reading(_likeliest(self._ways_for(event), event), pace, event.time, event, self)

    def _ways_for(self, sight: Sight) -> list[Way]:
        weighings = [Weighing(rival, chance, sight, self.pace) for chance, rival in self.rivals]
        ways = [way for weighing in weighings for way in weighing.plain_ways()]
        chances = sorted((way.chance for way in ways), reverse=True)
        faintest_kept = max([FAINTEST * chances[0], *chances[MOST_RIVALS:][:1]])
        least = faintest_kept / (habits.missed(sight.follows_gap) * BEST_FIT)
        return ways + [way for one in weighings if one.chance > least for way in one.ways_after_an_unseen_throw()]

    def after_silence(self, seconds: float) -> "Reading":
        """People who stop throwing have most likely finished. Build on the reading itself, not on this."""
        if seconds < SHORTEST_SILENCE_SECONDS:
            return self
        weighed = [
            (chance * habits.stays_silent(rival.state, seconds, self.pace), rival) for chance, rival in self.rivals
        ]
        return replace(self, rivals=_ranked(weighed))

    def has_stood(self, silent_seconds: float) -> bool:
        """Whether the round's last player has, for no throw will follow to say so."""
        state = self.best.state
        if not (habits.may_end_the_round(state) and self.best.last_throw) or silent_seconds < SHORTEST_SILENCE_SECONDS:
            return False
        stands = habits.stands(state)
        return stands >= SETTLES_AT * (stands + (1 - stands) * habits.still_to_throw(silent_seconds, self.pace))


def _ranked(rivals: list[tuple[float, Rival]]) -> tuple[tuple[float, Rival], ...]:
    total = sum(chance for chance, _ in rivals)
    return tuple(sorted(((chance / total, rival) for chance, rival in rivals), key=lambda pair: -pair[0]))


def _likeliest(ways: list[Way], event: Event) -> tuple[tuple[float, Rival], ...]:
    ways.sort(key=lambda way: -way.chance)
    chances: dict[object, float] = {}
    rivals: dict[object, Rival] = {}
    for way in ways:
        if way.chance < FAINTEST * ways[0].chance or len(rivals) == MOST_RIVALS:
            break
        rival = way.taken(event)
        key = rival.key
        rivals.setdefault(key, rival)
        chances[key] = chances.get(key, 0.0) + way.chance
    return _ranked([(chances[key], rival) for key, rival in rivals.items()])
