"""The log: each event with the ruling that it led to. Reading it back decides nothing again."""

from dataclasses import dataclass, replace

from ..errors import N_, IllegalMoveError, StaleError
from ..rules.stakes import Stake
from .events import Event, Redo, Seen, Started, Undo
from .lines import Line, count_alike

MOVED_ON = N_("The game has moved on since that tap, so it was not counted.")


@dataclass(frozen=True)
class Notice:
    """Something that the referee has worked out, or changed its mind about."""

    kind: str
    """One of `sentences.NOTICES`, or "departure"."""
    name: str | None = None
    dice: str = ""
    line: str | None = None
    """The line whose own words tell it."""


@dataclass(frozen=True)
class Question:
    """A doubt about one line that nobody has answered yet."""

    doubt: str
    line: str
    players: tuple[str, ...] = ()
    other: str | None = None
    """The line that it contradicts."""


@dataclass(frozen=True)
class Ruling:
    """The game as it stands after one event."""

    lines: tuple[Line, ...] = ()
    pending: tuple[Line, ...] = ()
    """Throws from the camera that are not yet on the sheet: one that is asked about, and those behind it."""
    offer: Line | None = None
    """Dice that were most likely only moved. They hold nothing up, and go with the next event."""
    stake: Stake | None = None
    question: Question | None = None
    """The one that took a search to find. The others can be read off the lines."""
    rests_on_a_guess: bool = False
    """Whether the referee doubts the tokens last paid."""
    notice: Notice | None = None


@dataclass(frozen=True)
class Revision:
    """A ruling told by what it changes: its lines replace those from `start` up to `stop` in the ruling before."""

    start: int
    stop: int
    ruling: Ruling

    @classmethod
    def between(cls, old: Ruling, new: Ruling) -> "Revision":
        head = count_alike(old.lines, new.lines)
        tail = count_alike(old.lines[head:][::-1], new.lines[head:][::-1])
        return cls(head, len(old.lines) - tail, replace(new, lines=new.lines[head : len(new.lines) - tail]))

    def applied_to(self, old: Ruling) -> Ruling:
        return replace(self.ruling, lines=old.lines[: self.start] + self.ruling.lines + old.lines[self.stop :])

    def inverse(self, old: Ruling) -> "Revision":
        """Return the revision that leads back to that ruling."""
        stop = self.start + len(self.ruling.lines)
        return Revision(self.start, stop, replace(old, lines=old.lines[self.start : self.stop]))


@dataclass(frozen=True)
class Entry:
    """One row of the log."""

    number: int
    at: float
    """In seconds since 1970."""
    event: Event
    revision: Revision = Revision(0, 0, Ruling())
    """Undo and Redo have none of their own."""

    @property
    def is_an_offer(self) -> bool:
        return isinstance(self.event, Seen) and self.revision.ruling.offer is not None


@dataclass(frozen=True)
class Log:
    """What the entries so far add up to."""

    ruling: Ruling = Ruling()
    in_force: tuple[Entry, ...] = ()
    ways_back: tuple[Revision, ...] = ()
    """For each entry in force, the revision that takes it back."""
    undone: tuple[Entry, ...] = ()

    @property
    def to_undo(self) -> Entry | None:
        """The last tap or throw. An offer is neither, and is taken back along with the entry before it."""
        return next((entry for entry in reversed(self.in_force) if not entry.is_an_offer), None)

    def before(self, event: Event) -> "Log":
        """Return the log that an event builds on. A better look takes the place of the throw last seen."""
        last = self.in_force[-1].event if self.in_force else None
        is_better_look = isinstance(event, Seen) and isinstance(last, Seen) and event.id == last.id
        return self._without_last() if is_better_look else self

    def then(self, entry: Entry) -> "Log":
        """Append an entry."""
        match entry.event:
            case Started():
                return Log(entry.revision.ruling)
            case Undo(of):
                if not (last := self.to_undo):
                    raise IllegalMoveError(N_("There is nothing to undo."))
                if of not in (None, last.number):
                    raise StaleError(MOVED_ON)
                return replace(self._without_offer()._without_last(), undone=(*self.undone, last))
            case Redo():
                if not self.undone:
                    raise IllegalMoveError(N_("There is nothing to redo."))
                return self._with(self.undone[-1], undone=self.undone[:-1])
        log = self.before(entry.event)
        return log._without_offer()._with(entry, log.undone) if entry.is_an_offer else log._with(entry, undone=())

    def _with(self, entry: Entry, undone: tuple[Entry, ...]) -> "Log":
        ways_back = (*self.ways_back, entry.revision.inverse(self.ruling))
        return Log(entry.revision.applied_to(self.ruling), (*self.in_force, entry), ways_back, undone)

    def _without_last(self) -> "Log":
        ruling = self.ways_back[-1].applied_to(self.ruling)
        return Log(ruling, self.in_force[:-1], self.ways_back[:-1], self.undone)

    def _without_offer(self) -> "Log":
        return self._without_last() if self.in_force and self.in_force[-1].is_an_offer else self
