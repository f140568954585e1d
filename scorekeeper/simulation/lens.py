"""What cheap cameras and poor lamps do to a picture."""

import cv2
import numpy as np
from numpy.random import Generator

from ..picture import Picture

_LEVELS = np.arange(256, dtype=np.float32)[:, None] / 255
GRAIN_PIXELS = 1500
_GRAIN = np.random.default_rng(0).standard_normal((GRAIN_PIXELS, GRAIN_PIXELS, 3), dtype=np.float32)


def grain(rng: Generator, picture: Picture, strength: float) -> Picture:
    rows, columns = picture.shape[:2]
    if max(rows, columns) > GRAIN_PIXELS:
        longer = int(columns > rows)
        return np.concatenate([grain(rng, half, strength) for half in np.array_split(picture, 2, longer)], longer)
    top, left = rng.integers(GRAIN_PIXELS + 1 - rows), rng.integers(GRAIN_PIXELS + 1 - columns)
    return cv2.addWeighted(picture, 1, _GRAIN[top : top + rows, left : left + columns], strength, 0, dtype=cv2.CV_8U)


def jpeg(picture: Picture, quality: int) -> Picture:
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1))


def spoil(rng: Generator, picture: Picture, die_pixels: float, harsh: float = 1.0) -> Picture:
    """Blur, tone, noise and compression, in proportion to the dice so that they stay legible."""
    odds = rng.random(10)
    if odds[0] < 0.06:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    elif odds[0] < 0.25:
        picture = np.ascontiguousarray(picture[..., rng.permutation(3)])
    if odds[1] < 0.5:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + rng.random() ** 2 * die_pixels * 0.032 * harsh)
    elif odds[1] < 0.58:
        streak = np.zeros((5, 5), np.float32)
        reach = np.rint(rng.uniform(-1, 1, 2) * min(2, die_pixels * 0.04)).astype(int)
        cv2.line(streak, (2 - reach).tolist(), (2 + reach).tolist(), [1.0])
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    if odds[2] < 0.3:
        amount = rng.uniform(0.3, 1.5)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), rng.uniform(1, 2)), -amount, 0)
    if odds[3] < 0.25:  # uneven light, or the edge of a shadow
        light = cv2.resize(rng.uniform(0.5, 1.3, (3, 3)).astype("f4"), picture.shape[1::-1])
        picture = cv2.multiply(picture, cv2.merge([light] * 3), dtype=cv2.CV_8U)
    gain = np.exp(rng.normal(0.05, 0.25 * harsh) + rng.normal(0, 0.05, 3) * (odds[0] > 0.06))
    if odds[4] < 0.1 * harsh:
        gain *= rng.uniform(0.35, 0.7)
    haze = rng.uniform(-0.08, 0.25) * (odds[5] < 0.4)
    tones = (_LEVELS ** np.exp(rng.normal(0, 0.22)) * gain).clip(0, 1) * (1 - haze) + haze
    picture = cv2.LUT(picture, (tones.clip(0, 1) * 255).astype(np.uint8)[None])
    if odds[6] < 0.6:
        picture = grain(rng, picture, rng.random() ** 2 * 11 * harsh)
    if odds[7] < 0.45:
        picture = jpeg(picture, int(rng.integers(35, 92)))
    return picture
