"""What the watcher reports."""

from dataclasses import dataclass, field
from enum import Enum

from ..errors import N_
from ..picture import Picture
from ..vision import Die


class Doubt(Enum):
    UNCLEAR = N_("A die is hard to read. Is this right?")
    COCKED = N_("A die may not be lying flat. Is this right?")
    MISSING = N_("A die is out of sight. Is this right?")
    EXTRA = N_("There are more dice than expected. Is this right?")
    MOVED = N_("The dice moved. Was that a throw?")
    """Most likely no throw, so it is offered and holds nothing up."""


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

    @property
    def hand(self) -> str:
        return "".join(map(str, self.values))

    @property
    def sure(self) -> bool:
        return self.doubt is None

    def as_json(self) -> dict[str, object]:
        doubt = {"doubt": self.doubt.name.lower()} if self.doubt else {}
        return {"time": round(self.time, 2), "dice": self.hand, "sure": self.sure, **doubt}
