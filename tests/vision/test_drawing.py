import numpy as np

from scorekeeper.vision import Die
from scorekeeper.vision.drawing import UNSURE, close_up, with_boxes

TABLE = np.full((720, 1280, 3), 60, np.uint8)


def test_a_label_covers_no_other_die():
    upper, lower = Die(4, 1, True, (600, 300, 660, 360)), Die(2, 0.5, False, (600, 364, 660, 424))
    upper_face, above_the_lower = np.s_[305:355, 605:655], np.s_[345:355, 605:625]
    assert (with_boxes(TABLE, [lower]) != TABLE)[above_the_lower].any()
    assert (with_boxes(TABLE, [upper, lower]) == TABLE)[upper_face].all()


def test_a_close_up_holds_the_dice_large_and_rings_only_the_doubtful_one():
    table, dice = TABLE.copy(), [Die(4, 1, True, (900, 500, 940, 540)), Die(2, 0.5, False, (1020, 520, 1060, 560))]
    for left, top, right, bottom in (die.box for die in dice):
        table[top:bottom, left:right] = 255
    shown = close_up(table, dice, 640)
    white, ring = (np.argwhere((shown == colour).all(2)) for colour in (255, UNSURE))
    assert shown.shape == (480, 640, 3) and len(white) > 2 * 100**2
    assert ring[:, 1].min() > 320
