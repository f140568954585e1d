"""A game at one moment. Players are known by their seat numbers."""

from dataclasses import dataclass
from typing import Literal

from .hands import Hand, ranks
from .moves import Transfer
from .setup import Setup

Phase = Literal["opening", "first", "second", "over"]
Seats = tuple[int, ...]
MOST_THROWS = 3


@dataclass(frozen=True)
class Turn:
    seat: int
    hand: Hand
    throws: int


@dataclass(frozen=True)
class Contest:
    """The opening throws or a tie-break. `best` and `worst` hold those still level for each place."""

    best: Seats
    worst: Seats
    throwers: Seats
    dice: int
    thrown: tuple[Turn, ...] = ()


@dataclass(frozen=True)
class Settlement:
    """How a round ended."""

    round: int
    phase: Phase
    turns: tuple[Turn, ...]
    best_hand: Hand
    payments: tuple[Transfer, ...]
    nenettes: Seats = ()


@dataclass(frozen=True)
class State:
    setup: Setup
    phase: Phase
    pot: int
    held: tuple[int, ...]
    order: Seats
    """Those still in play, in the round's throwing order."""
    round: int = 0
    starter: int = 0
    turns: tuple[Turn, ...] = ()
    """The round's finished turns."""
    turn: Turn | None = None
    leader_throws: int | None = None
    contest: Contest | None = None
    last: Settlement | None = None
    finished: tuple[Seats, ...] = ()
    left: Seats = ()

    @property
    def seat_to_play(self) -> int | None:
        if self.phase == "over":
            return None
        return self.contest.throwers[len(self.contest.thrown)] if self.contest else self.order[len(self.turns)]

    @property
    def to_play(self) -> str | None:
        return None if self.seat_to_play is None else self.setup.players[self.seat_to_play]

    @property
    def tokens(self) -> dict[str, int]:
        return dict(zip(self.setup.players, self.held, strict=True))

    @property
    def winners(self) -> list[str]:
        return [self.setup.players[seat] for group in self.finished[:1] for seat in group]

    @property
    def dice_to_throw(self) -> int:
        return 0 if self.phase == "over" else self.contest.dice if self.contest else 3

    @property
    def throws_left(self) -> int:
        if self.phase == "over" or self.contest:
            return int(self.phase != "over")
        house = self.setup.house
        allowed = house.first_half_throws if self.phase == "first" else MOST_THROWS
        if self.leader_throws and house.followers != "free":
            allowed = self.leader_throws
        return allowed - (self.turn.throws if self.turn else 0)

    @property
    def must_use_all_throws(self) -> bool:
        return self.leader_throws is not None and self.setup.house.followers == "exactly"

    @property
    def may_stand(self) -> bool:
        return self.turn is not None and not self.must_use_all_throws

    @property
    def may_play_on(self) -> bool:
        return self.phase == "over" and len(self.order) > 1

    @property
    def ranked_turns(self) -> list[Turn]:
        """The round's finished turns, best hand first."""
        rank = ranks(self.setup.rules, self.setup.house)
        return sorted(self.turns, key=lambda turn: -rank[turn.hand])

    @property
    def places(self) -> list[Seats]:
        """Those who went out, then the rest by fewest tokens, then those who left."""
        counts = sorted({self.held[seat] for seat in self.order})
        rest = [tuple(seat for seat in sorted(self.order) if self.held[seat] == count) for count in counts]
        return [*self.finished, *rest, *((seat,) for seat in reversed(self.left))]

    def holds(self, seat: int | None) -> int:
        return self.pot if seat is None else self.held[seat]

    def as_json(self) -> dict[str, object]:
        return {
            "phase": self.phase,
            "pot": self.pot,
            "tokens": self.tokens,
            "to_play": self.to_play,
            "winners": self.winners,
        }
