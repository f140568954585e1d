"""Examples for the arrival network: the signs of each die that is tracked in a film, and the truth about it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...perception.log import Logged
from ...simulation.film.tabletop import TrueDie
from ...simulation.library import Film
from ...simulation.rooms import Room
from ...watcher.arrival import Arrival
from ...watcher.signs import LONG_SECONDS, signs_of
from ...watcher.tracker import Tracker
from ...watcher.tracks import Track

NO_DIE, ROLLING, HELD, THROWN, PLACED, UNTOUCHED = range(len(Arrival()))
SAME_DIE = 0.5  # dice, from the middle of a box to that of the true die
SETTLED_DICE = 0.12  # a die that stays this near its rest, with its last face up, has as good as stopped
EVERY_LOOK_UNTIL, LATER_SHARE = 5, 0.25  # a die that lies still gives much the same example again and again
CLAIMED_SECONDS = 0.4


class Truth:
    """What each die of a film was doing in each frame."""

    def __init__(self, film: Film, room: Room) -> None:
        self._film, self._room, self._size = film, room, film.size
        self._times = [time for time, _, _ in film.shots]
        self._frames = {time: number for number, time in enumerate(self._times)}
        self._dice = [{int(die[0]): TrueDie._make(die) for die in dice} for dice in film.dice]
        self._claims: dict[tuple[int, int], Track] = {}

    def of(self, track: Track, began: float) -> int:
        frame, view = self._frames[track.last.time], self._room.view(track.last.time, *self._size)
        apart = {die: track.dice_from(tuple(view @ (die.x, die.y, 1))) for die in self._dice[frame].values()}
        die = min(apart, key=apart.__getitem__, default=None)
        if not die or apart[die] > SAME_DIE:
            return NO_DIE
        if die.is_held:
            return HELD
        if (rest := self._rest(die, frame, track.size)) is None:
            return ROLLING
        before, since = self._times[max(0, rest - 1)], self._times[rest]
        first = self._claims.setdefault((die.number, self._dice[rest][die.number].moves), track)
        if first is not track and first.last.time - first.came.time < CLAIMED_SECONDS:
            first = self._claims[die.number, self._dice[rest][die.number].moves] = track
        if since <= began or first is not track:
            return UNTOUCHED
        is_thrown = any(throw.released <= since and before <= throw.rested for throw in self._film.truth)
        return THROWN if is_thrown else PLACED

    def _rest(self, die: TrueDie, frame: int, size: float) -> int | None:
        """Return the first frame of the rest that this die is in, or is about to begin."""
        for later in range(frame, len(self._times) - 1):
            then, after = (self._dice[number].get(die.number) for number in (later, later + 1))
            if not then or then.value != die.value:
                return None
            if math.dist((then.x, then.y), (die.x, die.y)) > SETTLED_DICE * size and later > frame:
                return None
            if not after or after.moves == then.moves:
                while later and (earlier := self._dice[later - 1].get(die.number)) and earlier.moves == then.moves:
                    later -= 1
                return later
        return None


def _as_another_camera_saw(log: Sequence[Logged], rng: np.random.Generator) -> Iterator[Logged]:
    """A slow machine looks at fewer frames, a real die on its way is often a blur, and watching begins anywhere."""
    skipped, blurred, due = rng.choice([0, 0.3, 0.5]), rng.choice([0, 0.6, 0.95]), rng.uniform(0, 30)
    for number, entry in enumerate(log):
        observation = entry.observation
        if number and not observation.lost and rng.random() < skipped * (number % 2) * 2:
            continue
        dice = tuple(seen for seen in observation.dice if seen.likeness or rng.random() >= blurred)
        cut = observation.cut or observation.time > due
        due += rng.uniform(10, 40) * (observation.time > due)
        yield replace(entry, observation=replace(observation, dice=dice, cut=cut))


def arrival_examples(film: Film, room: Room, log: Sequence[Logged], seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the signs, and for each row what the die was doing."""
    rng, signs, answers = np.random.default_rng(seed), [], []
    for entries in (log, _as_another_camera_saw(log, rng)):
        truth, tracker = Truth(film, room), Tracker(log[0].observation.time)
        for entry in entries:
            if entry.observation.cut:
                tracker = Tracker(entry.observation.time)
            tracker.update(entry.observation)
            for track in tracker.in_view:
                if track.last.time - track.came.time > LONG_SECONDS:
                    continue
                answer = truth.of(track, tracker.began)
                if track.looks <= EVERY_LOOK_UNTIL or rng.random() < LATER_SHARE:
                    signs.append(signs_of(track, tracker))
                    answers.append(answer)
    return np.array(signs, np.float32), np.array(answers)
