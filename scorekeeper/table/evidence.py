"""What is kept of how the camera saw a throw, and the ways to read its dice."""

from collections import Counter
from dataclasses import dataclass

from ..rules.hands import Hand
from ..watcher import Doubt, Throw
from ..watcher.throw import History

USUAL_CERTAINTY, OFFERS_CERTAINTY = 0.997, 0.03
READ_RIGHTLY = 0.65  # a die that is hard to read, or cocked
ROLLS_AWAY = 0.03  # beside being the only die thrown
WRONG_NUMBER = 0.02  # that people throw one die for three, or three for one
# Tried in place of so many dice that could not be read. The first is taken where nothing tells them apart.
FILLS = {1: ("3", "5", "6", "2", "4", "1"), 2: ("53", "32", "64", "61"), 3: ("653", "322", "654")}


def _hand(values: str) -> Hand:
    return "".join(sorted(values, reverse=True))


@dataclass(frozen=True)
class Evidence:
    dice: Hand
    time: float | None = None
    side: float | None = None
    kept: str | None = None
    thrown: str = ""
    """The dice that were seen to be thrown, if all are beyond doubt. The game may have wanted another number."""
    doubtful: str = ""
    """Those of `dice` that are guesses."""
    doubt: str | None = None
    reason: str | None = None
    certainty: float = USUAL_CERTAINTY
    was_asked: bool = False
    follows_gap: bool = False

    @classmethod
    def of(cls, throw: Throw) -> "Evidence":
        thrown = [part for part in throw.parts if part.history is History.THROWN]
        doubtful = [
            part.value for part in throw.parts if part.history is History.UNKNOWN or (part.die and not part.die.sure)
        ]
        is_plain = all(part.die and part.die.sure for part in thrown) and throw.doubt is not Doubt.COCKED
        return cls(
            dice=throw.hand,
            time=round(throw.time, 3),
            side=throw.side,
            kept=throw.kept if throw.parts else None,
            thrown=_hand("".join(str(part.value) for part in thrown)) * is_plain,
            doubtful="".join((Counter(map(str, doubtful)) & Counter(throw.hand)).elements()),
            doubt=throw.doubt and throw.doubt.name.lower(),
            reason=throw.reason and throw.reason.name.lower(),
            certainty=throw.reason.certainty if throw.reason else USUAL_CERTAINTY,
            follows_gap=throw.follows_gap,
        )

    def _readings(self) -> dict[Hand, float]:
        if not (fills := FILLS.get(len(self.doubtful))):
            return {self.dice: 1.0}
        as_read = 0.0 if self.doubt == Doubt.MISSING.name.lower() else READ_RIGHTLY
        readings = {self.dice: as_read} if as_read else {}
        rest = "".join((Counter(self.dice) - Counter(self.doubtful)).elements())
        for hand in (_hand(rest + fill) for fill in fills):
            readings[hand] = readings.get(hand, 0.0) + (1 - as_read) / len(fills)
        return readings

    def hands(self) -> tuple[tuple[Hand, float], ...]:
        """With their chances, for a game that wants three dice and for one that wants one."""
        readings, other = self._readings(), 1 if len(self.dice) > 1 else 3
        if len(self.thrown) != other:
            return *readings.items(), (_hand((self.dice + FILLS[2][0])[:other]), WRONG_NUMBER)
        share = ROLLS_AWAY if self.doubt else 1.0
        return *((hand, chance * share) for hand, chance in readings.items()), (self.thrown, 1.0)
