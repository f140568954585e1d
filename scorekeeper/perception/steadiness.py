"""How the camera has moved over the table. All in thumbnail pixels."""

import cv2
import numpy as np

from .plate import warped

# One mark in each cell, so that a faint cloth has as much say as a bright glass.
CELLS_ALONG, BORDER = 8, 6
MARK_CONTRAST = 4e-6  # the least eigenvalue of a corner that is the cloth's and not the sensor's noise
FEWEST_MARKS = 4
MOST_MISMATCH = 9  # grey levels round a mark; more means that something covers it
AGREEING, AGREEING_WITHIN = 0.35, 0.7  # a share of the marks, and pixels
LEAST_SPREAD = 0.25  # of the picture's longer side: marks that huddle may all be on one glass
NOTICEABLE = 0.25
IN_PLACE = 0.05  # of a mark's contrast: half a pixel's shift changes it by about as much
MOST_ZOOM = 0.1
MOST_LEVELS = 24  # that one pixel may count for, so that an arm does not outvote the table


def landmarks(table: np.ndarray) -> np.ndarray:
    """Corners of the grey table that are worth following."""
    corners = cv2.cornerMinEigenVal(table, 7)[BORDER:-BORDER, BORDER:-BORDER]
    cell, marks = max(table.shape) // CELLS_ALONG, []
    for top in range(0, corners.shape[0], cell):
        for left in range(0, corners.shape[1], cell):
            _, contrast, _, (column, row) = cv2.minMaxLoc(corners[top : top + cell, left : left + cell])
            if contrast > MARK_CONTRAST:
                marks.append((BORDER + left + column, BORDER + top + row))
    return np.array(marks, np.float32).reshape(-1, 2)


def camera_motion(table: np.ndarray, seen: np.ndarray, marks: np.ndarray, is_steady: bool) -> np.ndarray | None:
    """The affine map from the grey table to the grey picture, or None if it is as good as none or cannot be told."""
    if len(marks) < FEWEST_MARKS or (is_steady and _is_in_place(table, seen, marks)):
        return None
    stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03)
    moved, found, mismatch = cv2.calcOpticalFlowPyrLK(
        table, seen, marks, marks.copy(), winSize=(13, 13), maxLevel=2, criteria=stop, minEigThreshold=1e-6
    )
    followed = (found.ravel() == 1) & (mismatch.ravel() < MOST_MISMATCH)
    before, after = marks[followed], moved[followed]
    needed = max(FEWEST_MARKS, AGREEING * len(before))
    if len(before) < needed or (np.abs(after - before).max(1) < NOTICEABLE).sum() >= needed:
        return None
    motion, agree = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=AGREEING_WITHIN, maxIters=100)
    if motion is None or agree.sum() < needed or abs(np.hypot(*motion[0, :2]) - 1) > MOST_ZOOM:
        return None
    if np.ptp(before[agree.ravel() == 1], axis=0).max() < LEAST_SPREAD * max(table.shape):
        return None
    return motion if _unlikeness(warped(table, motion, onto=table), seen) < _unlikeness(table, seen) else None


def _is_in_place(table: np.ndarray, seen: np.ndarray, marks: np.ndarray) -> bool:
    """A quick check for a camera that has stood still: some marks of high contrast look just as they did."""
    columns, rows = marks.clip(0, np.array(table.shape[::-1]) - 1).astype(int).T
    mismatch = cv2.blur(cv2.absdiff(table, seen), (7, 7))[rows, columns]
    contrast = cv2.morphologyEx(table, cv2.MORPH_GRADIENT, np.ones((7, 7), np.uint8))[rows, columns]
    return bool((mismatch + 1.0 < contrast * IN_PLACE).sum() >= FEWEST_MARKS)


def _unlikeness(one: np.ndarray, other: np.ndarray) -> float:
    return cv2.norm(cv2.threshold(cv2.absdiff(one, other), MOST_LEVELS, 0, cv2.THRESH_TRUNC)[1], cv2.NORM_L2SQR)
