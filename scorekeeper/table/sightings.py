"""Throws from the camera that are not yet moves: a question, those waiting behind it, and an offer."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..picture import Picture
from ..vision import Die
from ..vision.crops import crop
from ..vision.drawing import as_jpeg, with_boxes
from ..watcher import Doubt, Throw
from ..watcher.throw import History

MOST_WAITING = 40
PICTURE_SIDE = 640


@dataclass(frozen=True)
class Sighting:
    """What is kept of a throw once its frame is gone."""

    number: int
    hand: str
    doubt: Doubt | None
    dice: tuple[Die | None, ...]
    crops: tuple[Picture | None, ...]
    jpeg: bytes
    remembers_dice: bool = False
    """Whether some of its dice were set aside out of view, and have their values from the throw before."""
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @classmethod
    def of(cls, throw: Throw) -> "Sighting":
        crops = tuple(crop(throw.picture, np.array(die.box)) if die else None for die in throw.dice)
        jpeg = as_jpeg(with_boxes(throw.picture, [die for die in throw.dice if die], PICTURE_SIDE))
        remembers = any(part.history is History.KEPT and not part.die for part in throw.parts)
        return cls(throw.number, throw.hand, throw.doubt, throw.dice, crops, jpeg, remembers)

    def fitted(self, count: int, is_rethrow: bool) -> "Sighting":
        """While it waited, the game may have come to ask for another number of dice."""
        if len(self.hand) == count:
            # A turn's first throw keeps none, so dice that are not there have rolled away.
            lacks_dice = self.remembers_dice and not is_rethrow and not self.doubt
            return replace(self, doubt=Doubt.MISSING) if lacks_dice else self
        doubt = Doubt.EXTRA if len(self.hand) > count else Doubt.MISSING
        dice, crops = (self.dice + (None, None))[:count], (self.crops + (None, None))[:count]
        return replace(self, hand=(self.hand + "11")[:count], doubt=doubt, dice=dice, crops=crops)


class Sightings:
    def __init__(self) -> None:
        self.waiting: list[Sighting] = []
        self.offer: Sighting | None = None
        self._latest = -1

    @property
    def open(self) -> Sighting | None:
        return self.waiting[0] if self.waiting else self.offer

    def add(self, sighting: Sighting) -> None:
        if sighting.number == self._latest:
            # A better look replaces a question that is still open. One that was answered stays answered.
            self.waiting = [sighting if old.number == sighting.number else old for old in self.waiting]
            return
        self._latest, self.offer = sighting.number, None
        if sighting.doubt is Doubt.MOVED:
            self.offer = sighting
        elif len(self.waiting) < MOST_WAITING:
            self.waiting.append(sighting)

    def reopen(self, sighting: Sighting) -> None:
        """A better look at a throw that was counted, and has been taken back."""
        self.waiting.insert(0, sighting)

    def close_one(self) -> None:
        self.waiting, self.offer = self.waiting[1:], None

    def clear(self) -> None:
        self.waiting, self.offer = [], None

    def as_json(self) -> dict[str, Any] | None:
        if not (sighting := self.open):
            return None
        doubt = sighting.doubt or Doubt.UNCLEAR
        return {
            "id": sighting.id,
            "dice": sighting.hand,
            "sure": [bool(die and die.sure) for die in sighting.dice],
            "doubt": doubt.name.lower(),
            "text": doubt.value,
            "blocking": bool(self.waiting),
            "waiting": max(0, len(self.waiting) - 1),
        }
