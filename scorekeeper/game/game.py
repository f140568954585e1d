"""A game at the table: its log, and the scoresheet that the log's ruling gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from ..errors import N_, IllegalMoveError
from ..referee.throws import Prior
from ..rules import Setup, State
from . import pending
from .deciding import decide
from .events import Event, Redo, Seen, Undo
from .log import Entry, Log, Revision, Ruling
from .scoresheet import Scoresheet

MAX_MOVES = 10_000
TOO_MANY_MOVES = N_("A game holds at most %(most)s moves.")


@dataclass(frozen=True)
class Game:
    entries: tuple[Entry, ...]
    log: Log
    sheet: Scoresheet
    id: int = 0
    version: int = 0
    started: str | None = None
    is_history: bool = False
    """Whether it was imported when it was already finished, and so charges nothing."""

    @classmethod
    def of(cls, setup: Setup, entries: Sequence[Entry], prior: Prior) -> "Game":
        """Read a game back from its log."""
        log = reduce(Log.then, entries, Log())
        sheet = Scoresheet.blank(setup, prior).with_lines(log.ruling.lines)
        return cls(tuple(entries), log, sheet, version=len(entries))

    @property
    def ruling(self) -> Ruling:
        return self.log.ruling

    @property
    def state(self) -> State:
        return self.sheet.state

    @property
    def next_id(self) -> str:
        """The id of the line that the next event adds."""
        return f"e{len(self.entries)}"

    @property
    def dice_wanted(self) -> int:
        """How many the camera should look for."""
        return pending.dice_wanted(self.sheet)

    @property
    def is_asking(self) -> bool:
        """Whether further throws would wait behind a question."""
        return bool(self.ruling.pending) or self.sheet.held_up_at is not None

    def after(self, event: Event, at: float) -> "Game | None":
        """Return the game with one more event. Return None if it changes nothing, and raise if it is refused."""
        entry = Entry(len(self.entries), at, event)
        if not isinstance(event, Undo | Redo):
            basis = self.log.before(event)
            # A better look at the last throw is ruled on as if the first look had never been.
            first_look = replace(event, replaces=False) if isinstance(event, Seen) and basis is not self.log else event
            if not (ruling := decide(basis, self.sheet.with_lines(basis.ruling.lines), first_look, at, self.next_id)):
                return None
            if max(len(basis.in_force) + 1, len(ruling.lines)) > MAX_MOVES:
                raise IllegalMoveError(TOO_MANY_MOVES, most=MAX_MOVES)
            entry = replace(entry, revision=Revision.between(basis.ruling, ruling))
        log = self.log.then(entry)
        # A question or an offer from the camera must not make stale the tap that is on its way.
        is_news = not isinstance(event, Seen) or log.ruling.lines != self.ruling.lines
        sheet = self.sheet.with_lines(log.ruling.lines)
        return replace(self, entries=(*self.entries, entry), log=log, sheet=sheet, version=self.version + is_news)
