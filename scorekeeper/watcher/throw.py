"""What the watcher reports."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from itertools import cycle, islice

import numpy as np

from ..errors import N_
from ..picture import Picture
from ..vision import Die

NO_PICTURE: Picture = np.zeros((0, 0, 3), np.uint8)
STAND_INS = (5, 3, 6, 2)  # never an ace, which the best hands are made of
SUREST = 0.998  # people also roll dice for fun, which no camera can tell from a throw


class Doubt(Enum):
    UNCLEAR = "unclear"
    COCKED = "cocked"
    MISSING = "missing"
    EXTRA = "extra"
    UNSEEN = "unseen"
    """The dice lie differently, but were not seen to roll."""
    MOVED = "moved"
    """Most likely no throw, so it is offered and holds nothing up."""


class History(Enum):
    THROWN = "thrown"
    KEPT = "kept"
    """Left lying, slid aside, or set down out of view."""
    UNKNOWN = "unknown"
    """Of the hand, but its value is a guess."""
    NEVER_MOVED = "never moved"
    """No part of the hand."""


class Reason(Enum):
    """Why the watcher took something for a throw, or did not."""

    ROLLED = N_("The dice were seen to roll.")
    UNCOVERED = N_("The dice came from under a cup or a hand.")
    APPEARED = N_("The dice came to rest with no arm near them.")
    PHOTO = N_("Each photo is one throw.")
    ROLLED_AWAY = N_("A die rolled, and did not come to rest in view.")
    FRAMES_LOST = N_("The picture was lost for a moment, and the dice now lie differently.")
    PLACED = N_("The dice came from under the fingers, and may have been put there.")
    CARRIED = N_("The dice came with an arm, and were put down.")
    UPSIDE_DOWN = N_("The picture seems to be upside down: turn it on the camera page.")
    JOINED_UP = N_("These lie as one piece, like a domino.")
    UNEXPLAINED = N_("The dice lie differently, and nothing shows why.")
    SLID = N_("A die was moved without rolling.")
    SPARE = N_("A die joined others that lie as they did.")
    THERE = N_("These dice lay there already.")


@dataclass(frozen=True)
class Part:
    """One die's part in a throw."""

    value: int
    history: History
    die: Die | None = None
    """Where it was seen, if it was."""


@dataclass(frozen=True)
class Throw:
    time: float
    values: tuple[int, ...]
    """The best guess, highest first."""
    dice: tuple[Die | None, ...]
    """The die behind each value, where one was seen."""
    doubt: Doubt | None
    number: int
    """A later report with the same number is a better look at the same throw."""
    picture: Picture = field(repr=False, compare=False)
    parts: tuple[Part, ...] = ()
    """Every die on the table or set aside, however many the game wants."""
    side: float | None = None
    """Where the thrower's arm came from, in degrees clockwise from the top of the picture."""
    reason: Reason | None = None
    follows_gap: bool = False
    """Whether frames were lost since the throw before, and with them perhaps another."""
    chance: float = SUREST
    """That the dice were thrown."""

    @property
    def hand(self) -> str:
        return "".join(map(str, self.values))

    @property
    def unseen(self) -> str:
        """The values of the hand that only stand in for dice that were not seen."""
        return "".join(str(part.value) for part in self.parts if part.history is History.UNKNOWN)

    @property
    def as_seen(self) -> str:
        """The hand, with a question mark for each of those."""
        return "".join((Counter(self.hand) - Counter(self.unseen)).elements()).ljust(len(self.values), "?")

    @property
    def kept(self) -> str:
        """The values that were not thrown this time, highest first."""
        return "".join(sorted((str(part.value) for part in self.parts if part.history is History.KEPT), reverse=True))

    @property
    def sure(self) -> bool:
        return self.doubt is None

    def as_json(self) -> dict[str, object]:
        doubt = {"doubt": self.doubt.value} if self.doubt else {}
        return {"time": round(self.time, 2), "dice": self.hand, "sure": self.sure, **doubt}


def throw_of(
    time: float, parts: list[Part], wanted: int, doubt: Doubt | None, reason: Reason, side: float | None = None
) -> Throw:
    """The first `wanted` parts make the hand. Middling values that pair with none stand in for any that are lacking."""
    lacking = wanted - sum(part.history is not History.NEVER_MOVED for part in parts)
    shown = {part.value for part in parts if part.history is not History.NEVER_MOVED}
    stand_ins = islice(cycle(sorted(STAND_INS, key=shown.__contains__)), max(0, lacking))
    parts = [*parts, *(Part(value, History.UNKNOWN) for value in stand_ins)]
    parts.sort(key=lambda part: part.history is History.NEVER_MOVED)
    hand = sorted(parts[:wanted], key=lambda part: -part.value)
    values, dice = tuple(part.value for part in hand), tuple(part.die for part in hand)
    return Throw(time, values, dice, doubt, 0, NO_PICTURE, tuple(parts), side, reason)
