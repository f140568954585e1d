"""Where the picture has changed since it was last read, and so is worth reading again. All in thumbnail pixels."""

from collections.abc import Sequence

import cv2
import numpy as np

from .backdrop import NEIGHBOURS, Backdrop, Window

DISTURBED = 0.06  # the share of a die's pixels that have changed
GLANCED = 0.4  # the share of a thing's pixels that only a glance has seen
BARED = 0.3  # of a place and its surroundings, that may differ from the table once an arm has left
HAUNT_SECONDS = 6.0
SPREAD = 1 / 6  # dice, by which a change is widened: a die's middle may look like the table


def share_of(mask: np.ndarray, window: Window) -> float:
    return cv2.mean(mask[window])[0] / 255


def _overlap(one: Window, other: Window) -> bool:
    return all(mine.start < theirs.stop and theirs.start < mine.stop for mine, theirs in zip(one, other, strict=True))


def _with_surroundings(window: Window) -> Window:
    down, across = (slice(max(0, 2 * side.start - side.stop), 2 * side.stop - side.start) for side in window)
    return down, across


class Attention:
    def __init__(self, backdrop: Backdrop) -> None:
        self._backdrop, self._as_read = backdrop, backdrop.seen.copy()
        self._glanced: np.ndarray = np.zeros_like(backdrop.foreground)
        # A die that lay there from the start is part of the table, so its place is watched for its own sake.
        self._haunts: list[tuple[float, Window]] = []

    def follow_camera(self) -> None:
        self._as_read = self._backdrop.carried_along(self._as_read)

    def note_dice(self, faces: Sequence[Window], now: float) -> None:
        """Those that have lain there."""
        recent = [(time, haunt) for time, haunt in self._haunts if now - time < HAUNT_SECONDS]
        self._haunts = [(time, haunt) for time, haunt in recent if not any(_overlap(haunt, face) for face in faces)]
        self._haunts += [(now, face) for face in faces]

    def changes(self, faces: Sequence[Window], die: float) -> tuple[np.ndarray, list[bool]]:
        """What to glance at, which then counts as read, and for each die whether it is among that."""
        backdrop = self._backdrop
        stale = backdrop.differs(backdrop.seen, self._as_read)
        disturbed = [share_of(stale, face) > DISTURBED for face in faces]
        wanted = stale if backdrop.shaken else cv2.bitwise_and(stale, backdrop.foreground)
        wanted = cv2.morphologyEx(wanted, cv2.MORPH_OPEN, NEIGHBOURS[1:, 1:])
        for _, haunt in self._haunts:
            if share_of(stale, haunt) > DISTURBED:
                wanted[haunt] = 255
        for face, is_disturbed in zip(faces, disturbed, strict=True):
            wanted[face] = 255 * is_disturbed
        wanted = cv2.dilate(wanted, NEIGHBOURS, iterations=max(1, round(die * SPREAD)))
        self._glanced = cv2.bitwise_or(self._glanced, wanted)
        # Bare table counts as read, but not under a die, whose slow changes must add up.
        read = cv2.bitwise_or(wanted, cv2.bitwise_not(backdrop.foreground))
        for face, is_disturbed in zip(faces, disturbed, strict=True):
            read[face] = 255 * is_disturbed
        cv2.copyTo(backdrop.seen, read, self._as_read)
        return wanted, disturbed

    def note_read(self, window: Window) -> None:
        self._as_read[window] = self._backdrop.seen[window]

    def worth_a_close_look(self, lying: Sequence[Window]) -> list[Window]:
        """A glance misses a faint die. So what has stopped, and each place that an arm has left, gets one look."""
        backdrop = self._backdrop
        still = [haunt for _, haunt in self._haunts if not backdrop.moving[haunt].any()]
        bared = [haunt for haunt in still if share_of(backdrop.foreground, _with_surroundings(haunt)) < BARED]
        windows = [window for window in (*lying, *bared) if share_of(self._glanced, window) > GLANCED]
        for window in windows:
            self._glanced[window] = 0
        return windows
