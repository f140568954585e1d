"""What a table may be covered with. Some kinds are kept for testing alone."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from ...picture import Picture

SIZE = 512
Colour = np.ndarray


def any_colour(rng: Generator, saturation: tuple[float, float] = (0, 1), least: float = 0.1) -> Colour:
    """Blue, green and red from 0 to 1, as a screen would show them."""
    hsv = np.array([[[rng.uniform(0, 360), rng.uniform(*saturation), rng.uniform(least, 1)]]], "f4")
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0].astype(float)


def _noise(rng: Generator, across: int, down: int | None = None) -> np.ndarray:
    coarse = rng.standard_normal((down or across, across), dtype=np.float32)
    return cv2.resize(coarse, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC)


def _blend(a: Colour, b: Colour, share: np.ndarray) -> np.ndarray:
    steps = np.linspace(a, b, 256).clip(0, 1) * 255
    return steps.astype(np.uint8)[(share.clip(0, 1) * 255).astype(np.uint8)]


def _ink(rng: Generator) -> list[float]:
    return (any_colour(rng, (0, rng.choice([0.1, 1])), 0) * 255).tolist()


def plain(rng: Generator) -> Picture:
    grey, green = np.full(3, rng.uniform(0.1, 1)), np.array([0.25, 0.5, 0.12]) * rng.uniform(0.5, 1.5)
    base = [any_colour(rng), grey, np.full(3, rng.uniform(0.75, 1)), green][rng.integers(4)]
    grain = _noise(rng, int(rng.integers(100, 512))) * rng.uniform(0, 0.4) ** 2
    return _blend(base * 0.5, base * 1.3, 0.55 + grain + _noise(rng, 6) * rng.uniform(0, 0.08))


def wood(rng: Generator) -> Picture:
    pale = rng.uniform(0.25, 0.95)
    light = np.array([rng.uniform(0.3, 0.85), 0, 1.0])
    light[1] = light[0] + (1 - light[0]) * rng.uniform(0.45, 0.65)
    rings = np.sin(_noise(rng, 3, 7) * rng.uniform(2, 9) + np.arange(SIZE)[:, None] * rng.uniform(0, 0.3))
    share = 0.6 + 0.18 * rings + 0.18 * _noise(rng, 10, 300)
    cloth = _blend(light * pale * rng.uniform(0.5, 0.9), light * pale, share)
    for _ in range(rng.integers(0, 4)):
        knot, size = rng.integers(0, SIZE, 2).tolist(), rng.integers(2, 10, 2).tolist()
        cv2.ellipse(cloth, knot, size, 0, 0, 360, (light * pale * 110).tolist(), -1, cv2.LINE_AA)
    if rng.random() < 0.4:
        cloth[:: rng.integers(60, 200)] //= 3
    return cloth


def speckled(rng: Generator) -> Picture:
    grain = _noise(rng, int(rng.integers(30, 300))) * rng.uniform(0.2, 1)
    return _blend(any_colour(rng, (0, 0.6)), any_colour(rng, (0, 0.6)), 0.5 + grain + _noise(rng, 12) / 6)


def dotted(rng: Generator) -> Picture:
    cloth, ink = plain(rng), _ink(rng)
    step = int(rng.integers(12, 60))
    radius, stagger = max(2, int(step * rng.uniform(0.1, 0.35))), rng.integers(2) * (step // 2)
    for row, y in enumerate(range(0, SIZE + step, step)):
        for x in range(0, SIZE + step, step):
            cv2.circle(cloth, (int(x + row % 2 * stagger), y), radius, ink, -1, cv2.LINE_AA)
    return cloth


def checked(rng: Generator) -> Picture:
    stripe = (np.arange(SIZE) / rng.uniform(10, 70) % 1 < rng.uniform(0.1, 0.6)).astype("f4")
    share = (stripe[:, None] + stripe[None] * (rng.random() < 0.8)) / 2
    if rng.random() < 0.3:
        share = (share == 0.5).astype("f4")
    return _blend(any_colour(rng, (0, 0.3), 0.5), any_colour(rng), share + _noise(rng, 256) / 20)


def printed(rng: Generator) -> Picture:
    cloth = plain(rng)
    inks = [_ink(rng) for _ in range(3)]
    for _ in range(rng.integers(15, 120)):
        at, ink = rng.integers(0, SIZE, 2), inks[rng.integers(3)]
        size, line = rng.integers(3, 45, 2), int(rng.choice([-1, -1, 1, 3]))
        match rng.integers(4):
            case 0:
                cv2.ellipse(cloth, at.tolist(), size.tolist(), rng.uniform(0, 180), 0, 360, ink, line, 16)
            case 1:
                cv2.rectangle(cloth, at.tolist(), (at + size).tolist(), ink, line)
            case 2:
                cv2.line(cloth, at.tolist(), rng.integers(0, SIZE, 2).tolist(), ink, abs(line), 16)
            case _:
                word = "".join(map(chr, rng.integers(33, 123, rng.integers(1, 14))))
                cv2.putText(cloth, word, at.tolist(), 0, rng.uniform(0.4, 1.6), ink, 2, 16)
    return cloth


def tartan(rng: Generator) -> Picture:
    colours = np.array([any_colour(rng) for _ in range(4)])
    sett = np.resize(np.repeat(rng.integers(0, 4, 8), rng.integers(3, 30, 8)), SIZE)
    return ((colours[sett][:, None] + colours[sett][None]) * 127).astype(np.uint8)


def marble(rng: Generator) -> Picture:
    vein = np.abs(np.sin(_noise(rng, 5) * 3 + _noise(rng, 24) * 0.6 + _noise(rng, 90) * 0.2)) ** 0.4
    return _blend(any_colour(rng, (0, 0.4)), any_colour(rng, (0, 0.2), 0.4), vein)


def confetti(rng: Generator) -> Picture:
    """Dots strewn at random over marble, so that some fall into a die's pattern."""
    cloth, ink, radius = marble(rng), _ink(rng), int(rng.integers(2, 8))
    for at in rng.integers(0, SIZE, (rng.integers(150, 700), 2)).tolist():
        cv2.circle(cloth, at, radius, ink, -1, cv2.LINE_AA)
    return cloth


def pinstriped_dots(rng: Generator) -> Picture:
    cloth = dotted(rng)
    cloth[:, :: rng.integers(9, 50)] = _ink(rng)
    return cloth


Weaver = Callable[[Generator], Picture]
TRAINING: Sequence[Weaver] = (plain, plain, plain, wood, wood, wood, speckled, dotted, checked, printed)
HELD_OUT: Sequence[Weaver] = (tartan, marble, confetti, pinstriped_dots)


def decals(rng: Generator, count: int = 96) -> np.ndarray:
    """Ink masks: the first half for keys, cards and boxes, the second for tokens, coins and caps."""
    masks = np.zeros((count, 64, 64), np.uint8)
    for index, mask in enumerate(masks):
        if index >= count // 2:
            for _ in range(rng.integers(0, 3)):
                cv2.circle(mask, (32, 32), int(rng.integers(14, 31)), 255, int(rng.integers(1, 4)))
            marks = int(rng.choice([0, 0, 6, 8, 12, 20]))
            for angle in np.arange(marks) * 360 / max(marks, 1):
                cv2.ellipse(mask, (32, 32), (29, 29), angle, 0, 110 / marks, 255, 7)
            if index % 8 == 0:  # foam
                for at in rng.integers(4, 60, (rng.integers(10, 60), 2)).tolist():
                    cv2.circle(mask, at, int(rng.integers(1, 4)), 255, int(rng.choice([-1, 1])))
                continue
        word = "".join(rng.choice(list("ABCDEFGHJKLMNPRSTUVWXYZ1234567890#%&?<>=+"), rng.integers(1, 3)))
        at = (int(rng.integers(8, 24)), int(rng.integers(30, 48)))
        cv2.putText(mask, word, at, int(rng.choice([0, 2, 3])), rng.uniform(0.5, 1.2), 255, 2, cv2.LINE_AA)
    return masks
