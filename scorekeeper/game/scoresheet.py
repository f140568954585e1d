"""A game's lines, played through the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..errors import N_, NotFoundError, StaleError
from ..referee.throws import Prior
from ..rules import Setup, State
from ..rules.moves import Move, is_throw, read_move
from ..rules.play import after, start
from .events import Named
from .lines import Line, Lines, count_alike

CHANGED_MEANWHILE = N_("That move has been changed in the meantime.")


@dataclass(frozen=True)
class Scoresheet:
    """A line's *place* counts all lines from 0, and a move's *number* only those that count."""

    lines: Lines
    states: Sequence[State]
    """The state before each line, and the one after the last."""
    prior: Prior

    @classmethod
    def blank(cls, setup: Setup, prior: Prior) -> "Scoresheet":
        return cls((), [start(setup)], prior)

    def with_lines(self, lines: Lines) -> "Scoresheet":
        """Play these lines instead. Those with which both begin are not played again."""
        same = count_alike(lines, self.lines)
        states = list(self.states[: same + 1])
        for line in lines[same:]:
            state = states[-1]
            states.append(state if line.void else after(state, read_move(state.setup, line.move)))
        return Scoresheet(lines, states, self.prior)

    @property
    def state(self) -> State:
        return self.states[-1]

    @cached_property
    def places(self) -> list[int]:
        """The place of each move."""
        return [place for place, line in enumerate(self.lines) if not line.void]

    @property
    def moves(self) -> list[Line]:
        """The lines that count."""
        return [self.lines[place] for place in self.places]

    @property
    def last_move(self) -> Line | None:
        return next((line for line in reversed(self.lines) if not line.void), None)

    @property
    def last_throw(self) -> int | None:
        """The place of the last throw that counts."""
        return next((place for place in reversed(self.places) if is_throw(self.lines[place].move)), None)

    def move_at(self, place: int) -> Move:
        """Read a line that counts as the rules' own move."""
        written = self.lines[place].move
        return written if isinstance(written, str) else read_move(self.states[place].setup, written)

    def move_after(self, place: int) -> Line | None:
        """Return the next line that counts."""
        later = (self.lines[at] for at in range(place + 1, len(self.lines)))
        return next((line for line in later if not line.void), None)

    def place_of(self, named: Named) -> int:
        if isinstance(named, int):
            if not 0 <= named < len(self.places):
                raise NotFoundError(N_("The game has no move %(index)s."), index=named)
            return self.places[named]
        for place in reversed(range(len(self.lines))):
            if self.lines[place].id == named:
                return place
        raise StaleError(CHANGED_MEANWHILE)

    @cached_property
    def held_up_at(self) -> int | None:
        """The place from which the play waits for a tie that a correction has made, and that nobody threw off."""
        if not (self.state.contest and self.state.round):
            return None
        since = range(self.places[-1] + 1, len(self.lines))
        return next((place for place in since if (played := self.lines[place].played_as) and played[1]), None)
