"""Throws from the camera that are not yet moves: a question, those waiting behind it, and an offer."""

import secrets
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace

import numpy as np

from ..picture import Picture
from ..store.close_ups import packed, unpacked
from ..store.waiting import Waiting
from ..vision import Die
from ..vision.crops import crop
from ..vision.drawing import as_jpeg, close_up
from ..watcher import Doubt, Throw
from ..watcher.throw import History, Reason
from .contract import Question
from .evidence import OFFERS_CERTAINTY, Evidence

PICTURE_SIDE = 640
NO_NUMBER = -2


@dataclass(frozen=True)
class Sighting:
    """What is kept of a throw once its frame is gone."""

    number: int
    hand: str
    doubt: Doubt | None
    dice: tuple[Die | None, ...]
    crops: tuple[Picture | None, ...]
    jpeg: bytes
    evidence: Evidence
    remembers_dice: bool = False
    """Whether some of its dice were set aside out of view, and have their values from the throw before."""
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    beside: str = ""
    """The faces of the other dice in view."""

    @classmethod
    def of(cls, throw: Throw) -> "Sighting":
        crops = tuple(crop(throw.picture, np.array(die.box)) if die else None for die in throw.dice)
        extra = [part.die for part in throw.parts if part.die and throw.doubt is Doubt.EXTRA]
        jpeg = as_jpeg(close_up(throw.picture, list(dict.fromkeys([*filter(None, throw.dice), *extra])), PICTURE_SIDE))
        remembers = any(part.history is History.KEPT and not part.die for part in throw.parts)
        beside = "".join(str(part.value) for part in throw.parts if part.die and part.die not in throw.dice)
        return cls(
            throw.number, throw.hand, throw.doubt, throw.dice, crops, jpeg, Evidence.of(throw), remembers, beside=beside
        )

    @classmethod
    def restored(cls, waiting: Waiting) -> "Sighting":
        """After a restart. No watcher will have a better look at it."""
        facts, jpeg = waiting
        dice = tuple(
            die and Die(**die | {"box": tuple(die["box"]), "lean": tuple(die["lean"])}) for die in facts["dice"]
        )
        evidence, doubt = Evidence(**facts["evidence"]), facts["doubt"] and Doubt[facts["doubt"]]
        crops, beside = tuple(map(unpacked, facts.get("crops", [None] * len(dice)))), facts.get("beside", "")
        return cls(
            NO_NUMBER, evidence.dice, doubt, dice, crops, jpeg, evidence, facts["remembers"], facts["id"], beside
        )

    def to_keep(self) -> Waiting:
        facts = {
            "id": self.id,
            "doubt": self.doubt and self.doubt.name,
            "dice": [die and asdict(die) for die in self.dice],
            "evidence": asdict(self.evidence),
            "remembers": self.remembers_dice,
            "crops": [packed(crop) for crop in self.crops],
            "beside": self.beside,
        }
        return facts, self.jpeg

    @property
    def may_have_been_placed(self) -> bool:
        """Its dice are beyond doubt. Only whether they were thrown is not."""
        evidence = self.evidence
        is_whole = len(evidence.thrown) + len(evidence.kept or "") == len(self.hand) and not evidence.doubtful
        return self.doubt is Doubt.UNSEEN and evidence.reason == Reason.PLACED.name.lower() and is_whole

    def borne_out(self) -> "Sighting":
        """It keeps its low certainty, so later throws can still have it dropped."""
        return replace(self, doubt=None, evidence=replace(self.evidence, doubt=None))

    def unlikely(self) -> "Sighting":
        """An offer that nobody took. The referee counts it only if the later throws need it."""
        return replace(self, doubt=None, evidence=replace(self.evidence, doubt=None, certainty=OFFERS_CERTAINTY))

    def fitted(self, count: int, is_rethrow: bool) -> "Sighting":
        """While it waited, the game may have come to ask for another number of dice."""
        if len(self.hand) == count:
            # A turn's first throw keeps none, so dice that are not there have rolled away.
            lacks_dice = self.remembers_dice and not is_rethrow and not self.doubt
            return replace(self, doubt=Doubt.MISSING) if lacks_dice else self
        if len(self.evidence.thrown) == count and self.doubt in (None, Doubt.EXTRA, Doubt.MISSING):
            return replace(self, hand=self.evidence.thrown, doubt=None, dice=(None,) * count, crops=(None,) * count)
        doubt = Doubt.EXTRA if len(self.hand) > count else Doubt.MISSING
        dice, crops = (self.dice + (None, None))[:count], (self.crops + (None, None))[:count]
        return replace(self, hand=(self.hand + "11")[:count], doubt=doubt, dice=dice, crops=crops)


class Sightings:
    def __init__(self) -> None:
        self.waiting: list[Sighting] = []
        """As the camera saw them."""
        self.asked: Sighting | None = None
        """The first of them, fitted to the game as it stands."""
        self.offer: Sighting | None = None
        self._latest = -1

    @property
    def open(self) -> Sighting | None:
        return self.asked if self.waiting else self.offer

    def add(self, sighting: Sighting) -> None:
        if sighting.number == self._latest:
            # A better look replaces a question that is still open. One that was answered stays answered.
            self.waiting = [sighting if old.number == sighting.number else old for old in self.waiting]
            return
        self._latest, self.offer = sighting.number, None
        if sighting.doubt is Doubt.MOVED:
            self.offer = sighting
        else:
            self.waiting.append(sighting)

    def reopen(self, sighting: Sighting) -> None:
        """A better look at a throw that was counted, and has been taken back."""
        self.waiting.insert(0, sighting)

    def close_one(self) -> None:
        self.waiting, self.offer = self.waiting[1:], None

    def start_over(self, waiting: Iterable[Sighting] = ()) -> None:
        self.waiting, self.offer = list(waiting), None

    def as_json(self) -> Question | None:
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
