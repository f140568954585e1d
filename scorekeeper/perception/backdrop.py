"""What the table looks like with no arm over it, and so what is not table. All in thumbnail pixels."""

import copy

import cv2
import numpy as np

from ..picture import Picture
from .light import Leveller, difference, grey, relit
from .plate import Plate, warped
from .steadiness import camera_motion, landmarks

Window = tuple[slice, slice]

# A pixel differs when it is off by this many levels, plus a share of its brightness and of the contrast round it.
NOISE, NOISE_OF_BRIGHTNESS, NOISE_OF_CONTRAST = 7, 0.04, 0.22
DARKEST_SHADOW, BRIGHTEST_BOUNCE = 0.4, 1.1
REFRESH_SECONDS, LANDMARKS_SECONDS = 0.25, 1.0
BECOMES_TABLE_SECONDS, FORGOTTEN_SECONDS = 2.5, 15.0
# An arm changes one part of the picture; a lost focus or a jolt changes a patterned cloth a little everywhere.
PARTS, CHANGED_PART, MOST_CHANGED_PARTS, MOST_CHANGED = 4, 0.08, 14, 0.8
LIVED_SECONDS, STEADY_SECONDS, SECOND_THOUGHTS_SECONDS = 1.0, 3.0, 3.0
FITS_BETTER = 0.5  # the pixels that differ from the table before, beside those that differ from the new one
# Levelling by much makes noise, so after a lamp is switched the table is brought into the new light, little by little.
MOST_GAIN, RELIGHTING_STEP = 1.2, 1.02
NEIGHBOURS = np.ones((3, 3), np.uint8)


class Backdrop:
    """It keeps two pictures: the table, and the table before. So nothing lingers where a resting hand or cup was."""

    def __init__(self, small: Picture, now: float) -> None:
        self.seen = small
        """The latest picture, in the table's light."""
        self.foreground = self.moving = np.zeros(small.shape[:2], np.uint8)
        self.shaken = False
        self.motion: np.ndarray | None = None
        """How the camera moved since the picture before."""
        self._leveller, self._before = Leveller(), Plate(small)
        self._moved_at = np.full(small.shape[:2], 0, np.float32)
        self._born = self._swayed_at = now
        self._shaken_at = float("-inf")
        self._begin(small, now)

    def _begin(self, seen: Picture, now: float) -> None:
        self._table, self._begun_at, self._refreshed_at, self._marked_at = Plate(seen), now, now, float("-inf")
        self._measure_table(now)

    def _measure_table(self, now: float) -> None:
        self._grey = grey(self._table.picture)
        contrast = cv2.morphologyEx(self._grey, cv2.MORPH_GRADIENT, NEIGHBOURS)
        self._noise = cv2.addWeighted(self._grey, NOISE_OF_BRIGHTNESS, contrast, NOISE_OF_CONTRAST, NOISE)
        if now - self._marked_at > LANDMARKS_SECONDS:
            self._marks, self._marked_at = landmarks(self._grey), now

    def differs(self, one: Picture, other: Picture) -> np.ndarray:
        return cv2.compare(difference(one, other), self._noise, cv2.CMP_GT)

    def update(self, small: Picture, dice: list[Window], now: float) -> None:
        """`dice` lay in the picture before, and never become table."""
        if now - self._refreshed_at >= REFRESH_SECONDS:
            self._refresh(dice, now)
        seen, previous = self._leveller.level(small, self._table.picture, self.foreground, now), self.seen
        if now - self._shaken_at < SECOND_THOUGHTS_SECONDS:
            seen = self._back_to_the_table_before(small, seen, now)
        is_steady = now - self._swayed_at > STEADY_SECONDS
        self.seen, self.motion = seen, camera_motion(self._grey, grey(seen), self._marks, is_steady)
        if self.motion is not None:
            self._swayed_at = now
            previous = self.carried_along(previous)
            self._table.follow_camera(self.motion, seen)
            self._before.follow_camera(self.motion, seen)
            self._marks = cv2.transform(self._marks[None], self.motion)[0]
            self._measure_table(now)
        elif is_steady:
            self._table.settle()
            self._before.settle()
        self.moving = self.differs(seen, previous)
        self._moved_at[self.moving > 0] = now - self._born
        self.foreground = self.differs(seen, self._table.picture) & self.differs(seen, self._before.picture)
        parts = cv2.resize(self.foreground, (PARTS, PARTS), interpolation=cv2.INTER_AREA) / 255
        self.shaken = bool((parts > CHANGED_PART).sum() > MOST_CHANGED_PARTS or parts.mean() > MOST_CHANGED)
        if self.shaken:
            self._shaken_at = now
            if now - self._begun_at > LIVED_SECONDS:
                self._before = self._table
            self._before.relight(1 / self._leveller.gain)
            self.seen, self.foreground, self._leveller.gain = small, np.zeros_like(self.foreground), np.ones(3)
            self._begin(small, now)

    def _back_to_the_table_before(self, small: Picture, seen: Picture, now: float) -> Picture:
        """An arm and its shadow can fill the picture as a jolt does. Returns it in the light of the table that fits."""
        leveller, before = copy.deepcopy(self._leveller), self._before.picture
        as_before = leveller.level(small, before, np.zeros_like(self.foreground), now)
        unlike_table = cv2.countNonZero(self.differs(seen, self._table.picture))
        if cv2.countNonZero(self.differs(as_before, before)) >= FITS_BETTER * unlike_table:
            return seen
        self._table, self._before, self._leveller = self._before, Plate(before), leveller
        self._measure_table(now)
        return as_before

    def carried_along(self, earlier: Picture) -> Picture:
        """An earlier picture, moved as the camera just did. What has only now come into view is taken as it is."""
        assert self.motion is not None
        return warped(earlier, self.motion, onto=self.seen)

    def _refresh(self, dice: list[Window], now: float) -> None:
        """Open table follows the light. Whatever else has lain still for a while, a glass or a token, joins it."""
        still_for = now - self._born - cv2.dilate(self._moved_at, NEIGHBOURS, iterations=2)
        unlike = cv2.dilate(self.differs(self.seen, self._table.picture), NEIGHBOURS, iterations=2) > 0
        joins = unlike & (still_for > BECOMES_TABLE_SECONDS)
        follows = ~unlike & (still_for > REFRESH_SECONDS)
        for window in dice:
            joins[window] = follows[window] = False
        self._before.take(self._table.picture, joins | (follows & (still_for > FORGOTTEN_SECONDS)))
        self._table.take(self.seen, joins | follows)
        self._follow_lamp()
        self._refreshed_at = now
        self._measure_table(now)

    def _follow_lamp(self) -> None:
        """All of the table at once: what an arm covers would otherwise stay behind, and pass for an arm later."""
        gain = self._leveller.gain
        step = (gain.clip(1 / MOST_GAIN, MOST_GAIN) / gain).clip(1 / RELIGHTING_STEP, RELIGHTING_STEP)
        if (step != 1).any():
            self._table.relight(step)
            self._before.relight(step)
            self.seen = relit(self.seen, step)

    def recoloured(self, window: Window, where: np.ndarray) -> np.ndarray:
        """For those pixels of the window: whether no shadow on the table could look so."""
        seen = self.seen[window][where].astype(np.float32)
        tables = np.stack([plate.picture[window][where] for plate in (self._table, self._before)]).astype(np.float32)
        shade = ((seen * tables).sum(-1) / ((tables * tables).sum(-1) + 1)).clip(DARKEST_SHADOW, BRIGHTEST_BOUNCE)
        return (np.abs(seen - tables * shade[..., None]).max(-1) > self._noise[window][where]).all(0)
