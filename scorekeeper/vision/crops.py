"""Cutting and shrinking pictures, the same way in training and in play."""

import cv2
import numpy as np

from ..picture import Picture

CROP = 64
MARGIN = 1.22


def resized(picture: Picture, width: int, height: int) -> Picture:
    # Halving takes OpenCV's fast path; a general area resize would cost more than the finder.
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
        picture = cv2.resize(picture[: rows * 2, : columns * 2], (columns, rows), interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_LINEAR)


def crop(picture: Picture, box: np.ndarray, warp: np.ndarray | None = None) -> Picture:
    """The square round a box. `warp` is a 2x2 matrix that turns, mirrors or zooms it."""
    middle = np.array([box[0] + box[2], box[1] + box[3]]) / 2
    side = max(box[2] - box[0], box[3] - box[1], 2) * MARGIN
    if side > 1.5 * CROP and (middle - side + 1 < picture.shape[1::-1]).all():
        left, top = (middle - side).clip(0).astype(int)
        piece = picture[top : int(middle[1] + side), left : int(middle[0] + side)]
        size = np.maximum(1, np.array(piece.shape[1::-1]) * CROP / side).astype(int)
        scale = size / piece.shape[1::-1]
        picture, middle, side = resized(piece, *size.tolist()), (middle - (left, top)) * scale, side * scale.mean()
    back = (np.eye(2) if warp is None else np.linalg.inv(warp)) * side / CROP
    matrix = np.column_stack([back, middle - 0.5 - back.sum(1) * (CROP - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, matrix, (CROP, CROP), flags=flags, borderValue=(114, 114, 114))


def turn(angle: float, zoom: float = 1.0, mirror: bool = False) -> np.ndarray:
    cosine, sine = np.cos(angle) * zoom, np.sin(angle) * zoom
    return np.array([[cosine, -sine], [sine, cosine]]) * ([-1, 1] if mirror else 1)


def overlaps(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each pair of boxes: intersection over union, and the share of `a` that lies in `b`."""
    low, high = np.maximum(a[:, None, :2], b[None, :, :2]), np.minimum(a[:, None, 2:4], b[None, :, 2:4])
    shared = (high - low).clip(0).prod(2)
    area_a, area_b = ((boxes[:, 2:4] - boxes[:, :2]).prod(1) + 1e-6 for boxes in (a, b))
    return shared / (area_a[:, None] + area_b[None] - shared), shared / area_a[:, None]
