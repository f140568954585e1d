"""What dice may lie on: busy cloths, playing cards and pictures of other things."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from ...picture import Picture
from ..render import cloths
from ..render.cloths import SIZE, any_colour

CARD_WIDTH, CARD_HEIGHT = 126, 176
RED_INK, BLACK_INK = (30, 30, 200, 255), (20, 20, 20, 255)


def fallen_leaves(rng: Generator) -> Picture:
    """Small shapes over larger ones, which has much the texture of a photograph."""
    cloth, largest, rounds = cloths.plain(rng), rng.uniform(8, 70), rng.random()
    saturation = (0, rng.choice([0.15, 1]))
    inks = [(any_colour(rng, saturation, 0) * 255).tolist() for _ in range(rng.integers(2, 9))]
    for size in np.geomspace(largest, 2, rng.integers(150, 900)).astype(int).tolist():
        middle, ink = rng.integers(0, SIZE, 2), inks[rng.integers(len(inks))]
        if rng.random() < rounds:
            cv2.circle(cloth, middle.tolist(), size, ink, -1, cv2.LINE_AA)
        else:
            corners = middle + rng.integers(-2 * size, 2 * size, (3, 2))
            cv2.fillConvexPoly(cloth, corners.astype(np.int32), ink, cv2.LINE_AA)
    return cloth


def squared(rng: Generator) -> Picture:
    """Squared paper or tiles, where a stain or a dot in one square makes an ace."""
    cloth = cloths.dotted(rng) if rng.random() < 0.3 else cloths.plain(rng)
    on_line = np.arange(SIZE) % rng.integers(5, 60) < rng.integers(1, 4)
    cloth[on_line[:, None] | on_line] = any_colour(rng, (0, 0.6), 0) * 255
    return cloth


def _lay_on(rng: Generator, cloth: Picture, cut_out: np.ndarray, length: int) -> None:
    """A picture with transparency, turned any way, so many pixels long."""
    side, middle = min(SIZE, round(length * 1.4)), np.array(cut_out.shape[1::-1]) / 2
    turn = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), length / max(cut_out.shape[:2]))
    turn[:, 2] += side / 2 - middle
    turned = cv2.warpAffine(cut_out, turn, (side, side))
    top, left = rng.integers(0, SIZE - side + 1, 2)
    window, cover = cloth[top : top + side, left : left + side], turned[..., 3].astype(np.float32) / 255
    window[:] = cv2.blendLinear(np.ascontiguousarray(turned[..., :3]), window.copy(), cover, 1 - cover)


def _playing_card(rng: Generator) -> np.ndarray:
    card = np.full((CARD_HEIGHT, CARD_WIDTH, 4), (*[rng.integers(215, 255)] * 3, 255), np.uint8)
    ink, rank, is_diamonds = (RED_INK, BLACK_INK)[rng.integers(2)], int(rng.integers(1, 11)), rng.random() < 0.3
    rows = {1: [0], 2: [-1, 1], 3: [-1, 0, 1]}.get(rank // 2, [-1, -0.33, 0.33, 1])
    pairs = [(side, row) for side in (-1, 1) for row in rows] if rank > 3 else []
    singles = {0: [], 1: [0], 2: [-1, 1] if rank == 2 else [-0.66, 0.66], 3: [-1, 0, 1]}[rank - len(pairs)]
    for across, down in pairs + [(0, row) for row in singles]:
        middle = np.array([CARD_WIDTH / 2 + 26 * across, CARD_HEIGHT / 2 + 54 * down], np.int32)
        cv2.fillConvexPoly(card, middle + np.array([(0, -13), (10, 0), (0, 13), (-10, 0)], np.int32), ink, cv2.LINE_AA)
        for lobe in () if is_diamonds else ((-5, -4), (5, -4)):
            cv2.circle(card, (middle + lobe).tolist(), 7, ink, -1, cv2.LINE_AA)
    for _ in range(2):
        cv2.putText(card, "A" if rank == 1 else str(rank), (5, 22), 0, 0.6, ink, 2, cv2.LINE_AA)
        card = np.ascontiguousarray(card[::-1, ::-1])
    return card


def with_cards(rng: Generator) -> Picture:
    cloth, length = (cloths.plain, cloths.wood)[rng.integers(2)](rng), int(rng.integers(60, 170))
    for _ in range(rng.integers(4, 16)):
        _lay_on(rng, cloth, _playing_card(rng), length)
    return cloth


WEAVERS: Sequence[cloths.Weaver] = (*cloths.TRAINING, cloths.dotted, fallen_leaves, fallen_leaves, squared, with_cards)


def any_ground(rng: Generator, photos: Sequence[Picture], cut_outs: Sequence[np.ndarray]) -> Picture:
    """`photos` and `cut_outs` show no dice."""
    if photos and rng.random() < 0.1:
        return np.ascontiguousarray(photos[int(rng.integers(len(photos)))][..., rng.permutation(3)])
    cloth = WEAVERS[int(rng.integers(len(WEAVERS)))](rng)
    for _ in range(rng.integers(10, 60) if cut_outs and rng.random() < 0.25 else 0):
        _lay_on(rng, cloth, cut_outs[int(rng.integers(len(cut_outs)))], int(24 * 8 ** rng.random()))
    return cloth
