"""Telling the table what the watcher reports: each throw with its picture, and the silences between them."""

import logging
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ..errors import NotFoundError, ScorekeeperError, StaleError, StoreError
from ..game import Game
from ..game.events import Event, Seen, Silence, Tapped
from ..game.evidence import OFFERS_CERTAINTY, Evidence, as_hand
from ..game.lines import CAMERA
from ..game.taps import may_stand_by_pause
from ..rules.moves import STAND
from ..table import Table
from ..table.table import EventFor
from ..vision.drawing import as_jpeg, close_up
from ..watcher import Doubt, Throw
from ..watcher.throw import History
from .teacher import Teacher, close_up_of

PICTURE_SIDE = 640
MOST_UNSAVED = 200

log = logging.getLogger(__name__)


def evidence_of(throw: Throw) -> Evidence:
    thrown = [part for part in throw.parts if part.history is History.THROWN]
    doubtful = [
        part.value for part in throw.parts if part.history is History.UNKNOWN or (part.die and not part.die.sure)
    ]
    is_plain = all(part.die and part.die.sure for part in thrown) and throw.doubt is not Doubt.COCKED
    return Evidence(
        dice=throw.hand,
        time=round(throw.time, 3),
        side=throw.side,
        kept=throw.kept if throw.parts else None,
        thrown=as_hand("".join(str(part.value) for part in thrown)) if is_plain else "",
        doubtful="".join((Counter(map(str, doubtful)) & Counter(throw.hand)).elements()),
        doubt=throw.doubt.value if throw.doubt else None,
        reason=throw.reason.name.lower() if throw.reason else None,
        certainty=max(throw.chance, OFFERS_CERTAINTY),
        follows_gap=throw.follows_gap,
        sure=tuple(bool(die and die.sure) for die in throw.dice),
        remembers_dice=any(part.history is History.KEPT and not part.die for part in throw.parts),
        unseen=throw.unseen,
    )


def _picture_of(throw: Throw) -> bytes:
    """Make a close-up in which the guesses are ringed. Of too many dice, those are the ones taken for the hand."""
    dice = [die for die in throw.dice if die]
    if throw.doubt is Doubt.EXTRA:
        dice = [replace(part.die, sure=part.die not in dice) for part in throw.parts if part.die]
    return as_jpeg(close_up(throw.picture, dice, PICTURE_SIDE))


class Reporter:
    def __init__(self, table: Table, is_attended: bool = True) -> None:
        """Where the table is not attended, every doubt takes its best guess at once."""
        self.table, self.teacher, self._is_attended = table, Teacher(table.database), is_attended
        table.followers.append(self.teacher.follow)
        self.infers = True
        """Whether the referee is switched on."""
        self.unsaved: deque[tuple[int, EventFor]] = deque(maxlen=MOST_UNSAVED)
        """The throws that wait for room on the disk, each with its game."""
        self.is_disk_full = False
        self._last: tuple[int, int, str] | None = None
        """The watcher's number of the last throw, with its game and its line there."""

    @property
    def dice_wanted(self) -> int:
        game = self.table.current
        return game.dice_wanted if game else 0

    def see(self, throw: Throw, late_seconds: float = 0.0, also_write: Callable[[], None] = lambda: None) -> None:
        """Add a throw from the camera, seen `late_seconds` ago. `also_write` is stored with it, or not at all."""
        if not (current := self.table.current):
            return
        evidence, jpeg, dice = evidence_of(throw), _picture_of(throw), close_up_of(throw)

        def seen(game: Game) -> Event | None:
            last_id = self._last[2] if self._last and self._last[:2] == (throw.number, game.id) else game.next_id
            self._last, replaces = (throw.number, game.id, last_id), last_id != game.next_id
            also_write()
            if not (replaces or game.dice_wanted):
                self._last = None
                return None
            picture = self.table.games.add_picture(game.id, jpeg)
            self.teacher.keep(picture, dice)
            return Seen(last_id, evidence, picture, replaces, late_seconds, self.infers, self._is_attended)

        self.unsaved.append((current.id, seen))
        self.save()

    def save(self) -> None:
        """Store the throws that are not stored yet. On a full disk they wait for the next call."""
        while self.unsaved:
            (game_id, seen), last = self.unsaved[0], self._last
            try:
                self.table.change(game_id, seen)
            except StoreError:
                self._last, self.is_disk_full = last, True
                return
            except ScorekeeperError as error:
                log.warning("A throw from the camera was not counted: %s", error)
            self.unsaved.popleft()
        self.is_disk_full = False

    def hear_silence(self, version: int, seconds: float) -> int:
        """Say that nothing has been thrown for so long since that version. Return the version that this leaves."""
        return self._unless_moved_on(version, lambda _: Silence(seconds) if self.infers else None)

    def stand_by_pause(self, version: int) -> None:
        self._unless_moved_on(version, lambda game: Tapped(STAND, CAMERA) if may_stand_by_pause(game.sheet) else None)

    def _unless_moved_on(self, version: int, event_for: EventFor) -> int:
        def unless_held_back(game: Game) -> Event | None:
            # An undo says that the table does not want what the camera would do next.
            return None if game.log.undone or game.is_asking or self.unsaved else event_for(game)

        with suppress(StaleError, NotFoundError):
            return self.table.change(None, unless_held_back, version).version
        return version
