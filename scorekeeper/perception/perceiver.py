"""From frames to observations, at as little cost as will do."""

from collections import deque
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from ..picture import Frame, Picture
from ..vision import DiceReader, Die
from .attention import Attention, share_of
from .backdrop import BECOMES_TABLE_SECONDS, Backdrop, Window
from .light import grey, thumbnail
from .observation import Observation, Seen, Shift
from .shapes import Shapes, shapes_in
from .spotter import Spotter, boxes_round
from .viewpoint import LOW_IF_UNTOLD

SHORTEST_STEP_SECONDS = 0.048  # more frames than this add cost and no evidence
LOST_SECONDS, LOST_STEPS = 0.8, 3
STILL_LEVELS, STILL_PIXELS, STILL_GAIN = 8, 3, (0.75, 1.33)
TIDYING_SECONDS = 0.5
# A table that has long been still is looked at seldom. In between, a few of its pixels can wake the watching.
DOZES_AFTER_SECONDS, DOZING_STEP_SECONDS = 5.0, 0.3
PEEPS_ALONG, PEEP_LEVELS = 96, 30
SEARCH_SECONDS = 0.4
# Margins round a die's box, in dice.
FACE, OUTLINE, RING = -0.1, 0.08, 0.55
SMALLEST_CHANGE = 0.6  # dice
FEWEST_RING_PIXELS = 6
PATTERN = 0.15  # an unsure die that stands out less than this is the cloth's
CALM_DICE = 0.5  # the area that may still be moving when the table has calmed down


class Perceiver:
    """Feed it frames in order."""

    def __init__(self, reader: DiceReader) -> None:
        self._reader, self._spotter = reader, Spotter(reader, LOW_IF_UNTOLD)
        self._low_chance = LOW_IF_UNTOLD
        self._shape: tuple[int, ...] = ()
        self._stirred_at = 0.0
        self._peep: np.ndarray | None = None
        self._steps: deque[float] = deque(maxlen=9)
        self._latest = Observation(float("-inf"))

    @property
    def has_changed(self) -> bool:
        """Whether the picture last observed differs from the last that did."""
        return self._stirred_at == self._latest.time

    def expect(self, low_chance: float) -> None:
        """The chance that the camera is low, from how it is said to stand. Another one starts everything anew."""
        if low_chance != self._low_chance:
            self._low_chance, self._shape = low_chance, ()

    def observe(self, frame: Frame) -> Observation | None:
        """None for a frame that comes too soon after the last to be worth a look."""
        step, now = frame.time - self._latest.time, frame.time
        if frame.cut or frame.picture.shape != self._shape or step < 0:
            self._latest = self._begin(frame)
            return self._latest
        if step < SHORTEST_STEP_SECONDS or self._dozes_on(frame, step):
            return None
        lost = bool(self._steps) and step > max(LOST_SECONDS, LOST_STEPS * median(self._steps))
        self._steps.append(step)
        small = thumbnail(frame.picture)
        if self._stirs(small):
            self._stirred_at = now
        if self._stirred_at == now or self._has_work(now):
            self._latest = replace(self._look(frame.picture, small, now), lost=lost)
        else:
            dice = tuple(replace(seen, fresh=False) if seen.fresh else seen for seen in self._latest.dice)
            self._latest = Observation(now, dice, self._latest.arm, lost=lost)
        return self._latest

    def _begin(self, frame: Frame) -> Observation:
        picture, small, now = frame.picture, thumbnail(frame.picture), frame.time
        if picture.shape != self._shape:
            self._spotter = Spotter(self._reader, self._low_chance)
        self._spotter.viewpoint.jolt()
        self._shape, self._scale = picture.shape, small.shape[1] / picture.shape[1]
        self._backdrop, self._compared = Backdrop(small, now), grey(small)
        self._attention = Attention(self._backdrop)
        self._stirred_at = self._looked_at = self._searched_at = now
        self._steps.clear()
        self._was_busy = False
        self._peep = None
        self._spotter.spotted = []
        whole = (0, 0, picture.shape[1], picture.shape[0])
        if not self._spotter.die_pixels:
            self._spotter.search(picture, whole)
        self._spotter.look(picture, [whole], [], closely=True)
        return Observation(now, self._seen(), cut=True)

    def _dozes_on(self, frame: Frame, step: float) -> bool:
        if frame.time - self._stirred_at < DOZES_AFTER_SECONDS:
            self._peep = None
            return False
        every = max(1, max(frame.picture.shape) // PEEPS_ALONG)
        peep = frame.picture[::every, ::every, 1].copy()
        is_same = self._peep is not None and cv2.norm(peep, self._peep, cv2.NORM_INF) < PEEP_LEVELS
        if is_same and step < DOZING_STEP_SECONDS:
            return True
        self._peep = peep
        return False

    def _stirs(self, small: Picture) -> bool:
        """Compares with the last picture that stirred, so that slow changes add up too."""
        now_grey = grey(small)
        gain = (cv2.mean(self._compared)[0] + 1) / (cv2.mean(now_grey)[0] + 1)
        change = cv2.absdiff(cv2.convertScaleAbs(now_grey, alpha=gain), self._compared)
        if STILL_GAIN[0] < gain < STILL_GAIN[1] and np.count_nonzero(change > STILL_LEVELS) < STILL_PIXELS:
            return False
        self._compared = now_grey
        return True

    def _has_work(self, now: float) -> bool:
        """A still picture needs second looks at its dice, and a while for what was moved to become table."""
        is_tidying = self._looked_at < self._stirred_at + BECOMES_TABLE_SECONDS + 2 * TIDYING_SECONDS
        just_stopped = self._looked_at == self._stirred_at
        needs_looks = any(spot.needs_a_look for spot in self._spotter.spotted)
        return just_stopped or needs_looks or (is_tidying and now - self._looked_at >= TIDYING_SECONDS)

    def _window(self, die: Die, margin: float) -> Window:
        reach = die.size * margin
        left, top = (max(0, round((edge - reach) * self._scale)) for edge in die.box[:2])
        right, bottom = (round((edge + reach) * self._scale) for edge in die.box[2:])
        return slice(top, max(bottom, top + 1)), slice(left, max(right, left + 1))

    def _outlines(self) -> list[Window]:
        return [self._window(spot.die, OUTLINE) for spot in self._spotter.spotted]

    def _look(self, picture: Picture, small: Picture, now: float) -> Observation:
        backdrop, self._looked_at = self._backdrop, now
        trusted = [self._window(spot.die, OUTLINE) for spot in self._spotter.spotted if spot.die.legible]
        backdrop.update(small, trusted, now)
        if backdrop.shaken:
            self._spotter.viewpoint.jolt()
        if shift := self._shift():
            self._spotter.follow_camera(shift)
            self._attention.follow_camera()
        self._read_changes(picture, now)
        if self._has_found_another_size(picture, now):
            self._read_everything(picture)
        shapes = self._shapes(picture)
        has_found_more = self._has_found_more(picture, shapes.lying)
        if self._has_found_faint_dice(picture) or has_found_more:
            shapes = self._shapes(picture)
        return Observation(now, self._seen(), shapes.arm, shift, backdrop.shaken)

    def _shapes(self, picture: Picture) -> Shapes:
        die = self._spotter.size_in(picture) * self._scale
        return shapes_in(self._backdrop.foreground, self._backdrop.moving, self._outlines(), die, self._scale)

    def _has_found_more(self, picture: Picture, lying: list[Window]) -> bool:
        edges = [
            (across.start, down.start, across.stop, down.stop)
            for down, across in self._attention.worth_a_close_look(lying)
        ]
        places = [tuple(box) for box in (np.array(edges) / self._scale).astype(int).tolist()]
        return bool(places) and self._spotter.look_again(picture, places)

    def _has_found_faint_dice(self, picture: Picture) -> bool:
        """They are looked for once, each time that the table calms down."""
        die = self._spotter.size_in(picture) * self._scale
        is_busy = cv2.countNonZero(cv2.medianBlur(self._backdrop.moving, 3)) > CALM_DICE * die**2
        has_calmed, self._was_busy = self._was_busy and not is_busy, is_busy
        return has_calmed and self._spotter.look_all_over(picture)

    def _read_everything(self, picture: Picture) -> None:
        spotter = self._spotter
        spotter.look(picture, [(0, 0, picture.shape[1], picture.shape[0])], [True] * len(spotter.spotted), closely=True)
        self._attention.note_read((slice(None), slice(None)))

    def _read_changes(self, picture: Picture, now: float) -> None:
        attention, spotter = self._attention, self._spotter
        die = spotter.size_in(picture) * self._scale
        attention.note_dice([self._window(spot.die, FACE) for spot in spotter.spotted if spot.noted], now)
        changed, disturbed = attention.changes([self._window(spot.die, FACE) for spot in spotter.spotted], die)
        spotter.look(picture, boxes_round(changed, self._scale, round(die * SMALLEST_CHANGE)), disturbed)
        for spot in spotter.spotted:
            if spot.fresh:
                attention.note_read(self._window(spot.die, OUTLINE))

    def _has_found_another_size(self, picture: Picture, now: float) -> bool:
        """Something lies there that is no die of the size reckoned with: perhaps it is one of another."""
        spotter, is_calm = self._spotter, self._stirred_at < now
        if now - self._searched_at < SEARCH_SECONDS or self._searched_at > self._stirred_at:
            return False
        if any(spot.die.sure for spot in spotter.spotted) or not (is_calm or not spotter.die_pixels):
            return False
        patches = boxes_round(cv2.medianBlur(self._backdrop.foreground, 3), self._scale, 2)
        if not patches:
            return False
        self._searched_at, room = now, round(spotter.size_in(picture))
        left, top, right, bottom = np.array(patches).T
        box = (max(0, left.min() - room), max(0, top.min() - room), right.max() + room, bottom.max() + room)
        return spotter.search(picture, box)

    def _shift(self) -> Shift | None:
        if (motion := self._backdrop.motion) is None:
            return None
        return tuple(np.round(motion / (1, 1, self._scale), 5).ravel().tolist())

    def _seen(self) -> tuple[Seen, ...]:
        backdrop, seen = self._backdrop, []
        between_dice = np.ones(backdrop.foreground.shape, bool)
        for outline in self._outlines():
            between_dice[outline] = False
        for spot in self._spotter.spotted:
            die, window = spot.die, self._window(spot.die, RING)
            stands_out = share_of(backdrop.foreground, self._window(die, FACE))
            if stands_out < PATTERN and not die.legible and not spot.noted:
                continue
            ring = between_dice[window]
            changed, pixels = ring & (backdrop.foreground[window] > 0), max(FEWEST_RING_PIXELS, ring.sum())
            covered = backdrop.recoloured(window, changed).sum() if changed.any() else 0
            covered_share, shaded_share = round(float(covered / pixels), 2), round(float(changed.sum() / pixels), 2)
            tipped = self._spotter.viewpoint.tipped(die)
            seen.append(Seen(die, spot.fresh, covered_share, shaded_share, round(stands_out, 2), tipped))
        return tuple(seen)
