"""A game at one moment. Players are known by their seat numbers."""

from dataclasses import dataclass
from typing import Any, Literal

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

    def is_between(self, seats: Seats) -> bool:
        return set(self.throwers) == set(seats)


@dataclass(frozen=True)
class Settlement:
    """How a round ended."""

    round: int
    phase: Phase
    turns: tuple[Turn, ...]
    best_hand: Hand
    payments: tuple[Transfer, ...]
    nenettes: Seats
    best: Seats
    """Who had the best hand. There are several if their tie did not matter."""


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
    relieved: Seats = ()
    """Those of `left` who handed their seat on."""
    forfeits: tuple[tuple[int, int], ...] = ()
    """Each seat that was left with a promise to pay, and the tokens that it then held."""
    seating: Seats = ()
    """Everyone clockwise, once that is no longer the order of their numbers."""
    sitting_out: Seats = ()
    """Those who make no hand in this round."""
    extra_throws: int = 0
    """How many the table has granted in this turn."""

    def but(self, **changes: Any) -> "State":
        """Return it with some fields changed. This is ten times as fast as `replace`, and the referee makes many."""
        state = object.__new__(State)
        state.__dict__.update(self.__dict__, **changes)
        return state

    @property
    def playing(self) -> Seats:
        """Those who make a hand in this round, in throwing order."""
        return tuple(seat for seat in self.order if seat not in self.sitting_out) if self.sitting_out else self.order

    @property
    def clockwise(self) -> Seats:
        return self.seating or tuple(range(len(self.held)))

    def going_round(self, first: int) -> Seats:
        """List every seat from that one on, in the direction of play."""
        seats = self.clockwise if self.setup.house.play_goes == "clockwise" else self.clockwise[::-1]
        place = seats.index(first)
        return seats[place:] + seats[:place]

    def seat_after(self, seat: int) -> int:
        return self.going_round(seat)[1]

    @property
    def is_between_rounds(self) -> bool:
        """Whether the round, or the opening, has yet to see its first throw."""
        return not (self.turn or self.turns or (self.contest and self.contest.thrown))

    @property
    def seat_to_play(self) -> int | None:
        if self.phase == "over":
            return None
        return self.contest.throwers[len(self.contest.thrown)] if self.contest else self.playing[len(self.turns)]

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
        return self.throws_allowed + self.extra_throws - (self.turn.throws if self.turn else 0)

    @property
    def throws_allowed(self) -> int:
        """By the rules, in this turn."""
        house = self.setup.house
        if self.leader_throws and house.followers != "free":
            return self.leader_throws
        return house.first_half_throws if self.phase == "first" else MOST_THROWS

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
    def may_be_joined(self) -> bool:
        return self.phase == "first" and not (self.turns or self.turn)

    def strength(self, turn: Turn) -> tuple[int, int]:
        """Higher for a better turn of three dice."""
        house = self.setup.house
        return ranks(self.setup.rules, house)[turn.hand], -turn.throws * (house.equal_hands == "fewer_throws")

    @property
    def ranked_turns(self) -> list[Turn]:
        """The round's finished turns, best hand first."""
        return sorted(self.turns, key=self.strength, reverse=True)

    @property
    def places(self) -> list[Seats]:
        """Those who went out, then the rest by fewest tokens, then those who left."""
        counts = sorted({self.held[seat] for seat in self.order})
        rest = [tuple(seat for seat in sorted(self.order) if self.held[seat] == count) for count in counts]
        return [*self.finished, *rest, *((seat,) for seat in reversed(self.left))]

    @property
    def empty_handed(self) -> Seats:
        return tuple(seat for seat in sorted(self.order) if not self.held[seat])

    def holds(self, seat: int | None) -> int:
        """A latecomer holds nothing before they come."""
        return self.pot if seat is None else self.held[seat] if seat < len(self.held) else 0

    def as_json(self) -> dict[str, object]:
        return {
            "phase": self.phase,
            "pot": self.pot,
            "tokens": self.tokens,
            "to_play": self.to_play,
            "winners": self.winners,
        }
