"""What the referee is told, and what it makes of each thing."""

from dataclasses import dataclass

from ..rules.hands import Hand
from ..rules.moves import Move
from .habits import Habits

# Why dice that were really thrown do not count.
FIDDLING, COCKED = "fiddling", "cocked"


@dataclass(frozen=True)
class Prior:
    """What is believed of a table before its first throw."""

    sides: tuple[float | None, ...] = ()
    """Where each player is said to sit, in degrees clockwise from the top of the picture."""
    habits: Habits = Habits()


@dataclass(frozen=True)
class CameraThrow:
    """A throw as the camera saw it. None stands for what is not known."""

    hands: tuple[tuple[Hand, float], ...]
    """Each way to read it, with its chance. They may differ in their number of dice."""
    time: float | None = None
    side: float | None = None
    """Of the arm, in degrees."""
    kept: str | None = None
    certainty: float = 1.0
    """That it was a throw, on the camera's word alone. At 1 it is never dropped."""

    # What the table has said about it.
    seat: int | None = None
    starts_turn: bool | None = None
    may_follow_stand: bool = True
    may_follow_unseen: bool = True
    denied: tuple[Move, ...] = ()
    """Moves that were inferred just before it, and did not happen."""

    follows_gap: bool = False
    """Whether the camera was blind for a moment since the throw before."""
    may_be_cocked: bool = False
    out_of_view: tuple[Hand, str] | None = None
    """Where dice are missing: the camera's best guess at the hand, and the dice in it that it did not see."""


@dataclass(frozen=True)
class Tap:
    """A move that is played as it is, or left over where the rules do not allow it."""

    move: Move
    seat: int | None = None
    """Who was in turn on the screen when it was tapped."""
    binds: bool = True
    """Whether a hypothesis must leave it with that player. After a mend it is dealt out anew."""
    overrules: bool = False
    """Whether the table has said that it was that player's, even out of turn."""
    may_follow_stand: bool = True
    seen: CameraThrow | None = None
    """For a throw from the camera that is settled. It still tells where its player sits."""


Event = CameraThrow | Tap


@dataclass(frozen=True)
class Step:
    """One event, as one hypothesis has it."""

    move: Move | None = None
    """None if it does not count."""
    inferred: tuple[Move, ...] = ()
    """What came before it: stands, a throw that nobody saw, and departures from the rules."""
    seat: int | None = None
    starts_turn: bool = False
    dropped_as: str | None = None
    friend: int | None = None
    """Who made the throw, if that was not its own player."""
