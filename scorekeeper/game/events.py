"""What was seen and said. A game's events are only ever appended, and everything else is worked out from them."""

from dataclasses import dataclass
from typing import Any, Literal

from ..rules.stakes import Stake
from .evidence import Evidence
from .lines import HAND

Named = int | str
"""A move by its number in the record, or a line by its id."""

Claim = Literal[
    "dice",
    "misread",
    "a_throw",
    "not_a_throw",
    "by",
    "next_player",
    "new_turn",
    "same_turn",
    "stood_after",
    "no_stand",
    "missed",
    "none_missed",
    "mistaken",
    "turn",
    "one_more",
    "tie_went_to",
    "round_again",
    "agreed",
]
Choice = Literal["rewind", "keep", "deal"]


@dataclass(frozen=True)
class Seen:
    """The camera saw a throw."""

    id: str
    evidence: Evidence
    picture: int | None = None
    replaces: bool = False
    """Whether it is a better look at the throw with the same id."""
    late_seconds: float = 0.0
    """How far the machine was behind the camera."""
    infers: bool = True
    """Whether the referee was switched on."""
    is_attended: bool = True
    """Whether anyone is there to answer. If not, a doubt takes its best guess at once."""


@dataclass(frozen=True)
class Tapped:
    """Someone entered a move."""

    move: Any
    """As it was sent."""
    via: str = HAND
    keep_if_illegal: bool = False
    """Whether a stand is taken where the rules allow none: as a stop in mid-turn, and else kept without counting."""


@dataclass(frozen=True)
class Said:
    """Someone made a claim about what happened. `mends.py` says what each claim means."""

    claim: Claim
    about: Named = ""
    move: Any = None
    player: str | None = None
    round: int = 0
    choice: Choice | None = None
    """For a misread throw that changes who should have played since."""
    is_an_answer: bool = False
    """An answer leaves the referee free to read the other throws anew. A mend does only what it says."""


@dataclass(frozen=True)
class Silence:
    """Nothing has been thrown for so long."""

    seconds: float


@dataclass(frozen=True)
class Staked:
    """The stake was corrected."""

    stake: Stake | None


@dataclass(frozen=True)
class Undo:
    """The last tap or throw was taken back."""

    of: int | None = None
    """The number of the event that the tap meant, since the camera may have been quicker."""


@dataclass(frozen=True)
class Redo:
    """What was last taken back was made again."""


@dataclass(frozen=True)
class Started:
    """The game began. This cannot be undone."""


@dataclass(frozen=True)
class Recorded:
    """A move of an imported record, or a change from an older storage format. Only its ruling is known."""


Event = Seen | Tapped | Said | Silence | Staked | Undo | Redo | Started | Recorded
