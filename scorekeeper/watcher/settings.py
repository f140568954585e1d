"""Every threshold of the watcher's decisions.

Lengths are in dice and times in seconds. "Fitted" means chosen on observations recorded from the films with seeds below
3000; the others follow from how dice and arms move.
"""

from .signs import Signs

REST_SECONDS = 0.12
"""Longer than a die balances on an edge, and short enough to show a throw within a quarter of a second."""
REST_LOOKS = 3
"""Frames. Two alike happen by chance."""
CREEP_SECONDS = 0.5
"""For which a die that keeps its face may slide before it stops."""
STILL_DICE = 0.11
"""How far the finder's box trembles round a still die. Fitted."""
SAME_PLACE_DICE = 0.3
"""Two dice cannot lie closer than about three times this."""
TURNED_DEGREES = 22.0
"""A face that leans this much otherwise has turned. Fitted."""
COCKED_DEGREES = 17.0
"""From flat. A die against a token leans by about 30. Fitted."""
BLINK_SECONDS = 0.25
"""The finder may lose a die for this long with nothing over it. Fitted."""
ROLLING_SECONDS = 0.7
"""Before it rests, in which a die is looked for rolling. Thrown dice stop in about half a second."""
ROLLING_DICE = 8.0
"""How far from its resting place."""
TRAVEL_DICE = 0.5
"""From where a die lies, that a glimpse of one must be to show it on its way. Fitted."""
SLIP_DICE = 0.8
"""How far a die slides between two frames, and is still plainly the same. No other can lie that close."""
FLUSH_DICE = 1.25
"""Across plus down, between two dice that touch face to face: one box at any angle, and a little."""
SKID_DICE = 0.17
"""From where a die lies, that is more than its box trembles. Fitted."""
LIKELY_A_DIE = 0.4
"""The reader's confidence. A knuckle or a nail mostly gets less. Fitted."""
STEP_SECONDS = 0.25
"""Holds the frame before, at the lowest rate that can be followed."""
SLIDE_SECONDS = 1.5
"""The longest that sliding a die aside takes."""
HANDLED_SECONDS = 3.0
"""For which a die that is being moved may stay out of sight."""
BUMP_DICE = 2.5
"""How far a bump moves the picture between two frames."""
PALM_DICE = 2.0
"""Between dice that lie in one palm."""
NUDGE_DICE = 1.5
"""How far a bump, or another die, pushes one without turning it."""

TOUCH_DICE = 0.9
"""From a die's middle, within which an arm may be touching it."""
TOUCH_SHARE = 0.08
"""Of that square. About a fingertip. Fitted."""
CUP_DICE = 2.5
"""From a die's middle, that a cup or a whole hand covers on every side and fingertips do not."""
CUP_SECONDS = 2.0
"""The longest that a cup mostly stays down."""
HELD_SHARE = 0.55
"""Of the ring round a die, that is not table when it lies in a palm. Fitted."""
FINGER_SHARE = 0.2
"""Of that ring, from which a finger may hide a pip. Fitted."""
LOOSE_SHARE = 0.12
"""Of that ring, up to which nothing is touching the die. Fitted."""
BESIDE_ARM_SHARE = 0.35
"""Of that ring, that is changed by more than the die's own shadow. Fitted."""
UNSTIRRED_SECONDS = 0.8
"""For which no palm leaves a die's pixels unchanged. Fitted."""
STANDS_OUT_SHARE = 0.25
"""Of a die, that differs from the table where it has just come. Fitted."""
SURE_STANDS_OUT_SHARE = 0.04
"""The same for one that is surely a die. A white one on a white cloth differs by little but its pips. Fitted."""
UNSURE_STANDS_OUT_SHARE = 0.5
"""The same for one that cannot be read, and may be a token under a drifting camera. Fitted."""
ARM_DICE = 3.0
"""Square dice. Less is a fingertip at the picture's edge, or a flicker."""
DRAWN_BACK_SHARE = 0.4
"""Of its greatest area, at which an arm has ended one reach. Fitted."""
WITHDRAWN_SHARE = 0.2
"""Of its greatest area, at which it has as good as left the picture. Fitted."""
SAME_SIDE_DEGREES = 75.0
"""Between two sightings of one player's arm. Fitted."""
SIDE_SECONDS = 1.0
"""Before the dice land, in which the arm that threw them is looked for."""

WEIGHTS = Signs(
    tumbled=2.8,
    showed_other_face=2.2,
    blurred=1.7,
    ran_free=1.3,
    toppled=2.4,
    skidded=2.2,
    came_clear=3.2,
    buried=6.3,
    long_covered=1.9,
    carried=-2.0,
    fingered=-0.7,
    always=-3.1,
)
"""What each sign adds to the logarithm of the odds that a die was thrown. Fitted, by `benchmarks/signs.py`."""
SAME_FACE_WEIGHTS = Signs(
    tumbled=3.1,
    showed_other_face=2.0,
    blurred=1.0,
    ran_free=1.3,
    toppled=1.9,
    skidded=2.5,
    came_clear=2.4,
    buried=5.4,
    long_covered=1.2,
    carried=-2.0,
    fingered=-0.7,
    same_reach=-1.8,
    arm_stayed=-2.4,
    left_just_now=-2.7,
    always=-1.8,
)
"""The same, where a die with its face has left its own place. Fitted likewise."""
NEW_FACE_ODDS = 1.0
"""Added where some die shows a face that none had, which no slide can explain. Fitted."""
SAME_FACES_ODDS = -1.5
"""Added for each further die that shows the face that it had, as one thrown die in six would."""
ONE_AT_A_TIME_ODDS = -4.7
"""Added where the dice came singly, each with a reach of its own. Fitted."""
SURE_ODDS = 1.0
"""From which a throw is counted. Fitted."""
ASKED_ODDS = -1.5
"""From which it is asked about. Fitted."""
PLAIN_ODDS = 2.5
"""From which it is counted even while the arm is still on its dice. Fitted."""
SET_ASIDE_ODDS = 3.0
"""Below which a die with its old face was set aside, if another was picked up or thrown after it. Fitted."""
GATHERED_ODDS = 2.0
"""From which dice that were taken up again before they could be read are asked about. Fitted."""

TOGETHER_SECONDS = 0.6
"""The dice of one cast come to rest within this of each other."""
AWAY_SECONDS = 0.4
"""Out of sight for this long with nothing over the table, a die has left it."""
TOPPLE_SECONDS = 1.0
"""After the dice came, in which one may still fall over or roll in."""
DOUBT_SECONDS = 0.7
"""For a doubtful die to become clear before it is asked about."""
ARM_LEAVES_SECONDS = 1.5
"""For an arm to move off the dice."""
LONGEST_WAIT_SECONDS = 6.0
"""For a die that is lacking, while an arm is over the table and may be about to throw it."""
MISSING_SECONDS = 3.0
"""For the next die, when they are thrown one at a time."""
REMEMBERED_SECONDS = 90.0
"""For which dice set aside belong to the turn."""
