"""No arm may stay behind in the picture of the table: dice that land on its ghost would seem to lie in a palm."""

from collections import namedtuple

import cv2
import numpy as np

from scorekeeper.perception.backdrop import Backdrop

STEP, SKIN = 0.1, (120, 150, 220)
ROWS, COLUMNS = 150, 240
Ending = namedtuple("Ending", "not_table was_shaken gain")


def felt():
    return np.full((ROWS, COLUMNS, 3), (75, 150, 40), np.uint8)


def dotted_cloth(right=0.0, down=0.0):
    """As a camera sees it that has moved so far."""
    rows, columns = np.mgrid[:ROWS, :COLUMNS]
    dots = np.sin((columns - right) * 0.55) * np.sin((rows - down) * 0.55)
    stains = np.sin((columns - right) * 0.07) + np.cos((rows - down) * 0.09)
    return cv2.merge([(130 + 70 * dots + 20 * stains).astype(np.uint8)] * 3)


def with_arm(picture, left=0):
    return cv2.rectangle(picture.copy(), (left, 50), (left + 110, 100), SKIN, cv2.FILLED)


def watched(pictures):
    backdrop, was_shaken = Backdrop(pictures[0], 0.0), False
    for number, picture in enumerate(pictures[1:], 1):
        backdrop.update(picture, [], number * STEP)
        was_shaken |= backdrop.shaken
    return Ending((backdrop.foreground > 0).mean(), was_shaken, backdrop.seen.mean() / pictures[-1].mean())


def test_an_arm_that_lingers_after_the_lamp_is_dimmed_leaves_no_ghost():
    dim = (felt() * 0.55).astype(np.uint8)
    assert watched([felt()] * 5 + [dim] * 3 + [with_arm(dim)] * 20 + [dim])[:2] == (0, False)


def test_the_table_comes_into_a_dimmed_lamps_light():
    assert watched([felt()] * 5 + [felt() // 2] * 120).gain < 1.25


def test_the_cloth_under_an_arm_stays_sharp_while_the_camera_drifts():
    cloths = [dotted_cloth(4 * np.sin(number / 7), 3 * np.sin(number / 9)) for number in range(60)]
    covered = [with_arm(cloth, left=number % 2 * 8) for number, cloth in enumerate(cloths)]
    not_table, was_shaken, _ = watched(cloths[:5] + covered[5:-1] + cloths[-1:])
    assert not_table < 0.08 and not was_shaken
