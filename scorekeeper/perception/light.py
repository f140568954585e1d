"""Small pictures, and taking the lamp's changes out of them."""

import cv2
import numpy as np

from ..picture import Picture

THUMBNAIL_PIXELS = 256 * 144
SMALLEST_SIDE = 8
SAMPLED_EVERY = 6
DARK = 4  # added to both sides of a ratio, so that black says nothing
STRIPS = 4
BAND_DEPTH, BANDED_LINES, BANDS_LAST_SECONDS = 0.03, 0.1, 5.0
BANDS_CHECK_SECONDS = 0.35
DEEPEST_BAND = 0.55


def thumbnail(picture: Picture) -> Picture:
    rows, columns = picture.shape[:2]
    scale = min(1.0, (THUMBNAIL_PIXELS / (rows * columns)) ** 0.5)
    width, height = max(SMALLEST_SIDE, round(columns * scale)), max(SMALLEST_SIDE, round(rows * scale))
    # In two steps a fine weave aliases little, at a fraction of the cost of a true average.
    double = cv2.resize(picture, (2 * width, 2 * height), interpolation=cv2.INTER_NEAREST)
    return cv2.blur(cv2.resize(double, (width, height), interpolation=cv2.INTER_AREA), (3, 3))


def grey(picture: Picture) -> np.ndarray:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def difference(one: Picture, other: Picture) -> np.ndarray:
    """For each pixel, in the channel that differs most."""
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.max(cv2.max(blue, green), red)


def relit(picture: Picture, gain: np.ndarray) -> Picture:
    """By a gain for each channel. It allows for DARK as the ratios do, or each levelling would fall a little short."""
    return cv2.transform(picture, np.column_stack([np.diag(gain), DARK * (gain - 1)]))


def _middle(values: np.ndarray, axis: int) -> np.ndarray:
    """The median, without the overhead of NumPy's."""
    return np.take(np.sort(values, axis), values.shape[axis] // 2, axis)


class Leveller:
    """Undoes exposure, white balance, and the bands that a rolling shutter makes of a flickering lamp."""

    def __init__(self) -> None:
        self.gain: np.ndarray = np.ones(3, np.float32)
        """For each channel, from the latest picture's light to the table's."""
        self._banded_at = [float("-inf"), float("-inf")]
        """When bands last ran along the rows, and along the columns as on a camera that lies on its side."""
        self._checked_at = float("-inf")

    def level(self, small: Picture, table: Picture, covered: np.ndarray, now: float) -> Picture:
        """`covered` marks pixels that lately showed something other than the table."""
        sample = (slice(None, None, SAMPLED_EVERY),) * 2
        ratios = (table[sample].astype(np.float32) + DARK) / (small[sample].astype(np.float32) + DARK)
        is_open = covered[sample] == 0
        self.gain = _middle(ratios[is_open] if is_open.mean() > 0.1 else ratios.reshape(-1, 3), 0)
        levelled = relit(small, self.gain)
        if now - max(self._banded_at) > BANDS_LAST_SECONDS and now - self._checked_at < BANDS_CHECK_SECONDS:
            return levelled
        self._checked_at, lit, wanted = now, grey(levelled), grey(table)
        for axis, (seen, usual) in enumerate(((lit, wanted), (lit.T, wanted.T))):
            if (gains := self._bands(axis, seen, usual, now)) is not None:
                lines = cv2.merge([gains[None] if axis else gains[:, None]] * 3)
                field = cv2.resize(lines, small.shape[1::-1], interpolation=cv2.INTER_NEAREST)
                return cv2.multiply(levelled, field, dtype=cv2.CV_8U)
        return levelled

    def _bands(self, axis: int, seen: np.ndarray, usual: np.ndarray, now: float) -> np.ndarray | None:
        """A gain for each line, while there are bands. Unlike an arm's shadow, they span it, both dark and bright."""
        columns = np.linspace(0, seen.shape[1] - 1, STRIPS * 5).astype(int)
        ratios = (usual[:, columns].astype(np.float32) + DARK) / (seen[:, columns].astype(np.float32) + DARK)
        strips = _middle(ratios.reshape(len(ratios), STRIPS, -1), 2)
        darker, brighter = (strips.min(1) > 1 + BAND_DEPTH).mean(), (strips.max(1) < 1 - BAND_DEPTH).mean()
        if min(darker, brighter) > BANDED_LINES:
            self._banded_at[axis] = now
        if now - self._banded_at[axis] > BANDS_LAST_SECONDS:
            return None
        # The table's pixels share one ratio and an arm's scatter, so take the middle of the tightest run.
        ordered, run = np.sort(ratios, 1), ratios.shape[1] // 3
        tightest = (ordered[:, run:] / ordered[:, :-run] + np.abs(np.log(ordered[:, run:])) / 10).argmin(1)
        gains = ordered[np.arange(len(ordered)), tightest + run // 2].clip(DEEPEST_BAND, 1 / DEEPEST_BAND)
        return cv2.blur(cv2.medianBlur(gains[:, None], 5), (1, 3)).ravel()
