"""From frames to observations, at as little cost as will do."""

from collections import deque
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from ..picture import Frame, Picture
from ..vision import DiceReader
from ..vision.die import Box
from .arm_finder import find_arm
from .backdrop import Backdrop, thumbnail
from .observation import Observation, Seen
from .spotter import ALL_OVER, CLOSELY, GLANCE, Spotter
from .viewpoint import LOW_IF_UNTOLD

USUAL_DICE = 3
SHORTEST_STEP_SECONDS = 0.048  # more frames than this add cost and no evidence
LOST_SECONDS, LOST_STEPS = 0.8, 3
CHANGED_LEVELS = 9  # of a thumbnail's pixel
SMALLEST_CHANGE = 0.4  # dice
# A table that has long been still is looked at seldom. In between, a few of its pixels can wake the watching.
DOZES_AFTER_SECONDS, DOZING_STEP_SECONDS = 5.0, 0.3
PEEPS_ALONG, PEEP_LEVELS = 96, 30
# While things change, all of the picture is looked at so often, and while it shows no die it is searched.
ALL_OVER_SECONDS, SEARCH_SECONDS, FIRST_SEARCH_SECONDS = 0.5, 5.0, 0.9


class Perceiver:
    """Feed it frames in order."""

    def __init__(self, reader: DiceReader) -> None:
        self._reader, self._spotter = reader, Spotter(reader, LOW_IF_UNTOLD)
        self._low_chance = LOW_IF_UNTOLD
        self._shape: tuple[int, ...] = ()
        self._changed_at = 0.0
        self._peep: np.ndarray | None = None
        self._steps: deque[float] = deque(maxlen=9)
        self._latest = Observation(float("-inf"))

    @property
    def has_changed(self) -> bool:
        """Whether the picture last observed differs from the last that did."""
        return self._changed_at == self._latest.time

    def expect(self, low_chance: float) -> None:
        """The chance that the camera is low, from how it is said to stand. Another one starts everything anew."""
        if low_chance != self._low_chance:
            self._low_chance, self._shape = low_chance, ()

    def observe(self, frame: Frame) -> Observation | None:
        """None for a frame that comes too soon after the last to be worth a look."""
        step = frame.time - self._latest.time
        if frame.cut or frame.picture.shape != self._shape or step < 0:
            self._latest = self._begin(frame.picture, frame.time)
            return self._latest
        if step < SHORTEST_STEP_SECONDS or self._dozes_on(frame, step):
            return None
        lost = bool(self._steps) and step > max(LOST_SECONDS, LOST_STEPS * median(self._steps))
        self._steps.append(step)
        self._latest = replace(self._look(frame.picture, frame.time), lost=lost)
        return self._latest

    def _begin(self, picture: Picture, now: float) -> Observation:
        if picture.shape != self._shape:
            self._spotter = Spotter(self._reader, self._low_chance)
        self._shape, self._compared = picture.shape, thumbnail(picture)
        self._backdrop = Backdrop(self._compared, picture.shape, now)
        self._changed_at = self._looked_all_over_at = self._searched_at = now
        self._steps.clear()
        self._peep = None
        self._spotter.forget()
        if not self._spotter.die_pixels:
            self._spotter.search(picture)
        self._spotter.look(picture, [], [], ALL_OVER)
        return Observation(now, self._seen(), cut=True)

    def _dozes_on(self, frame: Frame, step: float) -> bool:
        if frame.time - self._changed_at < DOZES_AFTER_SECONDS:
            self._peep = None
            return False
        every = max(1, max(frame.picture.shape) // PEEPS_ALONG)
        peep = frame.picture[::every, ::every, 1].copy()
        is_same = self._peep is not None and cv2.norm(peep, self._peep, cv2.NORM_INF) < PEEP_LEVELS
        if is_same and step < DOZING_STEP_SECONDS:
            return True
        self._peep = peep
        return False

    def _changes(self, small: Picture, picture: Picture) -> list[Box]:
        """Compare with the last thumbnail that changed, so that slow changes add up too."""
        gain = (sum(cv2.mean(self._compared)) + 1) / (sum(cv2.mean(small)) + 1)
        difference = cv2.blur(cv2.absdiff(cv2.convertScaleAbs(small, alpha=gain), self._compared), (3, 3))
        changed = 255 - cv2.inRange(difference, np.zeros(3), np.full(3, CHANGED_LEVELS, float))
        across, down = picture.shape[1] / small.shape[1], picture.shape[0] / small.shape[0]
        outlines, _ = cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return [
            (int(left * across), int(top * down), int((left + width) * across), int((top + height) * down))
            for left, top, width, height in map(cv2.boundingRect, outlines)
            if max(width * across, height * down) >= SMALLEST_CHANGE * self._spotter.size_in(picture)
        ]

    def _look(self, picture: Picture, now: float) -> Observation:
        small, spotter = thumbnail(picture), self._spotter
        if changes := self._changes(small, picture):
            self._compared, self._changed_at = small, now
        all_over = self._looked_all_over_at <= self._changed_at and now - self._looked_all_over_at >= ALL_OVER_SECONDS
        has_just_stopped = self._changed_at == self._latest.time
        if not (
            changes
            or has_just_stopped
            or all_over
            or self._latest.arm
            or any(spot.needs_a_look for spot in spotter.spotted)
        ):
            return Observation(now, self._latest.dice, upside_down=self._latest.upside_down)
        right, down = self._backdrop.update(small, now)
        arm = find_arm(self._backdrop, *picture.shape[:2])
        if all_over:
            self._looked_all_over_at = now
            self._search_if_due(picture, now, is_arm_moving=bool(arm and changes))
        spotter.shift(right, down)
        new_things = self._backdrop.new_things(spotter.size_in(picture))
        is_one_lacking = not arm and sum(spot.die.legible for spot in spotter.spotted) < USUAL_DICE
        depth = GLANCE if not all_over else CLOSELY if is_one_lacking else ALL_OVER
        spotter.look(picture, changes, [at for at in new_things if not (arm and arm.covers(at, 1))], depth)
        shift = (1, 0, right, 0, 1, down) if right or down else None
        return Observation(now, self._seen(), arm, shift, spotter.viewpoint.is_upside_down)

    def _search_if_due(self, picture: Picture, now: float, is_arm_moving: bool) -> None:
        """A search is slow, so it waits for the arm, unless no die has ever been seen."""
        spotter, waited = self._spotter, now - self._searched_at
        is_due = (
            waited >= SEARCH_SECONDS and not is_arm_moving if spotter.die_pixels else waited >= FIRST_SEARCH_SECONDS
        )
        if is_due and not any(spot.die.sure for spot in spotter.spotted):
            self._searched_at = now
            spotter.search(picture)

    def _seen(self) -> tuple[Seen, ...]:
        viewpoint = self._spotter.viewpoint
        return tuple(
            Seen(
                spot.die,
                round(spot.likeness, 3),
                self._backdrop.novelty(spot.die, is_just_found=not spot.likeness),
                viewpoint.tipped(spot.die),
            )
            for spot in self._spotter.spotted
        )
