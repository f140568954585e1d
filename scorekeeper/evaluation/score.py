"""Counting what was right, wrong and asked about."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..picture import Picture
from ..vision import Die
from ..vision.crops import crop
from .labels import match

MOST_MISSES = 240
SHARES = {
    "dice_right": "dice",
    "photos_right": "photos",
    "photos_asked": "photos",
    "photos_sure_and_wrong": "photos",
    "dice_asked": "dice",
    "dice_sure_and_wrong": "dice",
}


def wilson(count: int, total: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share."""
    z = 1.96
    reach = z * (count * (total - count) / max(total, 1) + z * z / 4) ** 0.5
    middle = count + z * z / 2
    return max(0.0, (middle - reach) / (total + z * z)), min(1.0, (middle + reach) / (total + z * z))


@dataclass(frozen=True)
class Miss:
    name: str
    truth: int | None
    read: Die | None
    crop: Picture


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    confusion: np.ndarray = field(default_factory=lambda: np.zeros((7, 7), int))
    """Rows are the truth and columns the reading; 0 is no die."""
    misses: list[Miss] = field(default_factory=list)

    def add(self, name: str, picture: Picture, labels: np.ndarray, dice: Sequence[Die]) -> None:
        matched = match(labels, dice)
        pairs: list[tuple[int | None, Die | None, Any]] = [
            (int(row[4]), dice[matched[i]], dice[matched[i]].box) if i in matched else (int(row[4]), None, row[:4])
            for i, row in enumerate(labels)
        ]
        pairs += [(None, die, die.box) for index, die in enumerate(dice) if index not in matched.values()]
        wrong = False
        for truth, die, box in pairs:
            right = die is not None and die.value == truth
            wrong |= not right
            self.confusion[truth or 0, die.value if die else 0] += 1
            if truth:
                self.counts.update(dice=1, dice_right=int(right), dice_missed=int(not die))
            if truth and die:
                self.counts.update(dice_asked=int(not die.sure), dice_sure_and_wrong=int(die.sure and not right))
            elif die:
                self.counts.update(false_dice=1, sure_false_dice=int(die.sure))
            if not right and len(self.misses) < MOST_MISSES:
                self.misses.append(Miss(name, truth, die, crop(picture, np.array(box), np.eye(2) * 0.75)))
        asked = not all(die.sure for die in dice)
        self.counts.update(
            photos=1,
            photos_right=int(not wrong),
            photos_asked=int(asked),
            photos_sure_and_wrong=int(wrong and not asked),
        )

    def as_json(self) -> dict[str, Any]:
        totals = ("photos", "dice", "dice_missed", "false_dice", "sure_false_dice")
        report: dict[str, Any] = {name: self.counts[name] for name in totals}
        for name, whole in SHARES.items():
            count, total = self.counts[name], self.counts[whole]
            interval = [round(end, 4) for end in wilson(count, total)]
            report[name] = {"count": count, "of": total, "share": round(count / max(total, 1), 4), "interval": interval}
        return report | {"confusion": self.confusion.tolist()}
