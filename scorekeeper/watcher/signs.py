"""The physical signs of how a die came to its place, and the weight of each."""

from dataclasses import dataclass

FINGERTIPS_COVER = 1 / 3  # at most, of what a cup does


@dataclass(frozen=True)
class Signs:
    """Each runs from 0, not seen, to 1, seen plainly."""

    tumbled: float = 0.0
    """On its way, with nothing touching it, it stood on an edge or showed another face."""
    showed_other_face: float = 0.0
    """On its way, even beside a finger, it showed a face that no die on the table has."""
    blurred: float = 0.0
    """On its way, with nothing touching it, it was too fast to read."""
    ran_free: float = 0.0
    """On its way it was clear of the arm and of its shadow."""
    toppled: float = 0.0
    """It fell onto its face at its place."""
    skidded: float = 0.0
    """It went its last bit of way with nothing touching it."""
    came_clear: float = 0.0
    """No arm was at its place as it came."""
    buried: float = 0.0
    """Its place lay deep under a palm or a cup, and not under fingertips."""
    long_covered: float = 0.0
    """Its place had been covered for long, as by a cup."""
    carried: float = 0.0
    """It came along with the arm, showing one face."""
    fingered: float = 0.0
    """A finger stayed on it at its place."""
    same_reach: float = 0.0
    """A die with this face left its own place, and the arm did not draw back in between."""
    arm_stayed: float = 0.0
    """The arm did not leave the picture in between."""
    left_just_now: float = 0.0
    """That die was seen a moment before."""
    always: float = 1.0
    """Its weight stands for the odds with no sign at all."""

    @property
    def has_moved(self) -> bool:
        """Whether it was seen to move by itself at all."""
        return any((self.tumbled, self.blurred, self.ran_free, self.toppled, self.skidded))

    @property
    def is_fingertip_work(self) -> bool:
        """Whether fingertips, and no cup, stayed on a die that was never seen to tumble."""
        return self.fingered == 1 and not self.tumbled and self.buried < FINGERTIPS_COVER

    def weighed(self, weights: "Signs") -> float:
        return sum(sign * getattr(weights, name) for name, sign in vars(self).items())
