"""When the frames of a stream were taken, where it does not say: after a stall they come in a rush."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from statistics import median

from .shots import Shot, Shots

STALL_SECONDS, STALL_STEPS = 0.4, 3
CATCHING_UP = 1.25  # steps for each frame, by which the clock makes up for a hiccup
CALM_SECONDS, RUSH = 0.25, 1.6  # a rush is over once so long has passed with fewer than so many times the usual frames
MOST_HELD = 600
SECONDS_REMEMBERED = 7


class Pace:
    """The usual seconds between two frames. A stall and its rush spoil only two of the seconds remembered."""

    def __init__(self) -> None:
        self._steps: deque[float] = deque(maxlen=SECONDS_REMEMBERED)
        self._since: float | None = None
        self._count = 0
        self.step = 0.0

    def note(self, arrival: float) -> None:
        if self._since is None:
            self._since = arrival
            return
        self._count += 1
        if arrival - self._since >= 1:
            self._steps.append((arrival - self._since) / self._count)
            self._since, self._count, self.step = arrival, 0, median(self._steps)


def as_taken(arriving: Iterable[Shot]) -> Shots:
    """The shots come with their times of arrival.

    What was held up is the oldest that the sender had, so a rush follows on from the last frame, and whatever was
    lost leaves a gap after it.
    """
    pace, held, last, step = Pace(), list[Shot](), 0.0, 0.0
    for shot in arriving:
        step = step if held else pace.step
        pace.note(shot.time)
        if not held and not (step and shot.time - last > max(STALL_SECONDS, STALL_STEPS * step)):
            last = min(shot.time, last + CATCHING_UP * step) if step else shot.time
            yield replace(shot, time=last)
            continue
        held.append(shot)
        fresh = [one for one in held if one.time > shot.time - CALM_SECONDS]
        is_calm = len(fresh) < len(held) and len(fresh) <= 1 + RUSH * CALM_SECONDS / step
        if is_calm or len(held) > MOST_HELD:
            *late, newest = held
            yield from _spread(late, len(fresh) - 1, last, newest.time, step)
            yield newest
            held, last = [], newest.time


def _spread(late: list[Shot], fresh: int, after: float, before: float, step: float) -> Shots:
    """The last `fresh` of them lead up to `before`, and the others follow `after`."""
    step = min(step, (before - after) / (len(late) + 1))
    for count, shot in enumerate(late, 1):
        from_the_end = len(late) + 1 - count
        yield replace(shot, time=before - from_the_end * step if from_the_end <= fresh else after + count * step)
