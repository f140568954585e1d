"""A contact sheet of the misses."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..picture import Picture
from .score import Miss

SIDE, CAPTION, COLUMNS = 128, 30, 12


def contact_sheet(misses: Sequence[Miss]) -> Picture:
    """Each crop with its photo's name and "truth > reading", in red where the reading was sure."""
    rows = max(1, -(-len(misses) // COLUMNS))
    sheet = np.full((rows * (SIDE + CAPTION), COLUMNS * SIDE, 3), 255, np.uint8)
    for index, miss in enumerate(misses):
        top, left = index // COLUMNS * (SIDE + CAPTION), index % COLUMNS * SIDE
        sheet[top : top + SIDE, left : left + SIDE] = cv2.resize(miss.crop, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
        reading = f"{miss.read.value} ({miss.read.confidence:.2f})" if miss.read else "missed"
        ink = (0, 0, 220) if miss.read and miss.read.sure else (0, 0, 0)
        for line, text in enumerate((f"{miss.truth or 'none'} > {reading}", miss.name[-20:]), 1):
            cv2.putText(sheet, text, (left + 2, top + SIDE + 13 * line), 0, 0.38, ink, 1, cv2.LINE_AA)
    return sheet
