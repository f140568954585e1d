"""What the table looks like without hands on it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..picture import Picture
from ..vision import Die

BECOMES_TABLE_SECONDS = 2.5
SCENE_CHANGE = 0.7
JUST_BEFORE_SECONDS = 0.3


@dataclass(frozen=True)
class Surroundings:
    """Shares of the ring round a die: 1 in a palm, some under a finger, 0 on the open table."""

    covered: float = 0.0
    """Has another colour than the table."""
    changed: float = 0.0
    """That, or is darker: a shadow, or a brown hand over brown wood."""
    changed_before: float = 0.0


def _unlike(seen: np.ndarray, table: np.ndarray, darkest: float = 0.45) -> np.ndarray:
    """Per pixel: another colour than the table's, even allowing for a shadow this dark."""
    shade = ((seen * table).sum(-1) / ((table * table).sum(-1) + 1)).clip(darkest, 1.08)
    return np.abs(seen - table * shade[..., None]).max(-1) > 7 + 0.05 * seen.max(-1)


class Backdrop:
    def __init__(self, small: Picture, width: int, now: float) -> None:
        self._scale = small.shape[1] / width
        self.shaken_at = float("-inf")
        self._earlier: deque[tuple[float, np.ndarray]] = deque(maxlen=10)
        self._reset(cv2.blur(small, (3, 3)).astype(np.float32), now)

    def _reset(self, seen: np.ndarray, now: float) -> None:
        self._earlier.clear()
        self._table, self._seen, self._steady = seen.copy(), seen, seen.copy()
        self._steady_since = np.full(seen.shape[:2], now)
        self._absorbed_at, self._usual = now, np.median(seen[::6, ::6], (0, 1))

    def update(self, small: Picture, dice: Sequence[Die], now: float) -> None:
        seen = cv2.blur(small, (3, 3)).astype(np.float32)
        gain = np.median((self._table[::8, ::8] + 4) / (seen[::8, ::8] + 4), (0, 1))
        levelled = cv2.transform(seen, np.diag(gain))
        unlike = _unlike(levelled[::4, ::4], self._table[::4, ::4], darkest=0.8).astype(np.float32)
        # A hand changes one part of the picture; a bump changes a patterned cloth a little everywhere.
        everywhere = (cv2.resize(unlike, (4, 4), interpolation=cv2.INTER_AREA) > 0.04).sum() >= 14
        if everywhere or unlike.mean() > SCENE_CHANGE or not 0.6 < gain[1] < 1.6:
            self.shaken_at = now
            self._reset(seen, now)
            return
        if now - self._absorbed_at > 0.25:
            self._absorb(levelled, dice, now)
        self._earlier.append((now, self._seen))
        self._seen = levelled

    def _absorb(self, seen: np.ndarray, dice: Sequence[Die], now: float) -> None:
        """Whatever has lain unmoved for a while, a glass or a token, is table from now on."""
        # Frames go unread only while nothing moves, so the last one stood until just now.
        for picture, time in ((self._seen, self._absorbed_at), (seen, now)):
            moved = cv2.cvtColor(cv2.absdiff(picture, self._steady), cv2.COLOR_BGR2GRAY) > 8
            self._steady_since[moved] = time
            np.copyto(self._steady, picture, where=moved[..., None])
            settled = now - self._steady_since > BECOMES_TABLE_SECONDS
            for die in dice:
                settled[self._window(die, 0.05)] = False
            np.copyto(self._table, picture, where=settled[..., None])
        self._absorbed_at, self._usual = now, np.median(self._table[::6, ::6], (0, 1))

    def _window(self, die: Die, margin: float) -> tuple[slice, slice]:
        reach = die.size * margin
        left, top, right, bottom = (np.add(die.box, (-reach, -reach, reach, reach)) * self._scale).clip(0)
        return slice(int(top), int(bottom) + 1), slice(int(left), int(right) + 1)

    def shows(self, die: Die) -> bool:
        """Whether the table looks the same without this die, which is then a pattern in the cloth."""
        window = self._window(die, -0.1)
        return bool(_unlike(self._seen[window], self._table[window], darkest=0.7).mean() < 0.15)

    def round_about(self, die: Die, dice: Sequence[Die], now: float) -> Surroundings:
        ring = np.zeros(self._table.shape[:2], bool)
        window = self._window(die, 0.55)
        ring[window] = True
        for other in dice:
            ring[self._window(other, 0.08)] = False
        ring = ring[window]
        if ring.sum() < 6:
            return Surroundings()
        earlier = [picture for until, picture in self._earlier if now - until < JUST_BEFORE_SECONDS][::-2]
        seen = np.stack([picture[window][ring] for picture in (self._seen, *earlier)])
        # Where a hand lay in the first frame the table is not known, but its usual colour is a fair guess.
        tables = np.stack(np.broadcast_arrays(self._table[window][ring], self._usual))
        changed = _unlike(seen[:, None], tables, darkest=0.88).all(1).mean(1)
        return Surroundings(float(_unlike(seen[0], tables).all(0).mean()), float(changed[0]), float(changed.max()))
