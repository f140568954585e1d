"""Every change to a game passes through here: checked by the rules, stored, and only then announced."""

import json
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from ..camera import Condition
from ..errors import N_, IllegalMoveError, NotFoundError, StaleError, StoreError
from ..records import Record
from ..rules.moves import STAND, is_throw, read_move
from ..rules.stakes import Stake
from ..store import Database, Games
from ..store.database import DAMAGED
from ..store.games import now
from ..store.waiting import keep_waiting, waiting_in
from ..watcher import Doubt, Throw
from . import describe, inquiries, playing
from .broadcast import Broadcast
from .camera_settings import SETTING
from .contract import TableState
from .correcting import corrected
from .echo import Echo
from .lines import CAMERA, Lines, is_guessed, is_inferred
from .mending import Mending
from .running import Named, RunningGame, unstored
from .sightings import Sighting, Sightings
from .summary import summary
from .teacher import Teacher

View = TableState
# So many throws wait behind a question. With one more nobody is looking, and its best guess is taken.
MOST_WAITING, MOST_WAITING_WITH_A_REFEREE = 40, 1
NOT_SAVED = N_("The last throw could not be saved. Free some disk space, then count it.")

log = logging.getLogger(__name__)


class Table:
    def __init__(self, database: Database, unattended: bool = False) -> None:
        """At an `unattended` table every question takes its best guess at once."""
        self.database, self.games = database, Games(database)
        self.infers: bool = database.setting(SETTING, {}).get("infers", True)
        """Whether the referee works out the stands among the camera's throws."""
        self._unattended = unattended
        self._kept_waiting: list[str] = []
        self.broadcast, self.teacher = Broadcast(), Teacher(database)
        self._mutex, self._sightings = threading.RLock(), Sightings()
        self._camera, self._echo = Condition.NONE, Echo()
        self._trouble: str | None = None
        self._also_write: Callable[[], None] | None = None
        self._announced_version: object = 0
        self._last_counted: tuple[int, int, int] | None = None
        current = database.setting("current_game")
        self.current: RunningGame | None = None
        self._seat(self._load(current) if current else None)

    def game(self, game_id: int | None = None) -> RunningGame:
        """That game, or the current one."""
        with self._mutex:
            if self.current and game_id in (None, self.current.stored.id):
                return self.current
        if game_id is None:
            raise NotFoundError(N_("No game has been started yet."))
        return self._load(game_id)

    def _load(self, game_id: int) -> RunningGame:
        try:
            return RunningGame.of(self.games.load(game_id))
        except (IllegalMoveError, LookupError, TypeError, AttributeError) as error:
            # Only legal games are ever stored.
            raise StoreError(DAMAGED, path=self.database.path) from error

    def view(self, game: RunningGame) -> View:
        with self._mutex:
            question = self._sightings.as_json() if game is self.current else None
            if question and self._trouble:
                question["text"] = self._trouble
            inquiry = inquiries.inquiry(game, self.infers) if game is self.current else None
            camera = self._camera.as_json()
            return {
                **describe.view(game),
                "question": question,
                "inquiry": inquiry,
                "camera": {"condition": camera["condition"], "text": camera["text"]},
            }

    def held(self) -> AbstractContextManager[object]:
        """Nothing else changes meanwhile."""
        return self._mutex

    def add(self, record: Record, is_history: bool = False) -> RunningGame:
        """Store a game without making it the current one."""
        game = RunningGame.of(unstored(record, is_history))
        stored = self.games.create(game.stored.setup, game.stored.changes, summary(game), record.started)
        return replace(game, stored=stored)

    def start(self, record: Record, following: int | None = None) -> View:
        """`following` is the game that the tap saw as current, or 0 for none: two taps on a rematch make one."""
        with self._mutex:
            if following not in (None, self.current.stored.id if self.current else 0):
                raise StaleError(N_("Someone else has just started a game."))
            with self.database.writing():
                game = self.add(record)
                self.database.remember("current_game", game.stored.id)
            self._seat(game)
            return self.view(self.game())

    def resume(self, game_id: int) -> View:
        with self._mutex:
            game = self.game(game_id)
            self.database.remember("current_game", game_id)
            self._seat(game)
            return self.view(self.game())

    def delete(self, game_id: int, pays_back: bool = False) -> None:
        with self._mutex:
            is_current = self.current is not None and self.current.stored.id == game_id
            with self.database.writing():
                self.games.delete(game_id, pays_back)
                if is_current:
                    self.database.remember("current_game", None)
            if is_current:
                self._seat(None)
            else:
                self._announce()

    def play_for(self, game_id: int | None, stake: Stake | None) -> View:
        with self._mutex:
            if (game := self.game(game_id)).stake == stake:
                return self.view(game)
            game = game.played_for(stake)
            self.games.save(game.stored, summary(game), len(game.stored.changes))
            return self._finish(self._adopt(game))

    def announce_history(self) -> None:
        """A page that shows the history reads it anew at every announcement."""
        with self._mutex:
            self._announce()

    def play(self, game_id: int | None, move: object, version: int | None = None) -> View:
        with self._mutex:
            before = self._checked(game_id, version)
            is_a_throw = is_throw(read_move(before.state.setup, move)) and before is self.current
            # A throw tapped in while a question is open is its answer.
            if is_a_throw and self.is_asking and (asked := self._sightings.open):
                return self.answer(asked.id, move)
            game = self._apply(before, playing.with_tap(before, move))
            if is_a_throw:
                self._echo.note_tap(str(game.moves[-1]))
            return self._finish(game)

    def correct(
        self,
        game_id: int | None,
        index: Named,
        move: object,
        choice: str | None,
        version: int | None,
        was: str | None = None,
        preview: bool = False,
    ) -> View:
        with self._mutex:
            game = self._checked(game_id, version)
            return self._change(game, corrected(game, index, move, choice, was), preview)

    def hand_on(self, game_id: int | None, version: int | None = None) -> View:
        return self.mend(game_id, Mending.handed_on, version)

    def mend(
        self,
        game_id: int | None,
        mend: Callable[[Mending], Lines],
        version: int | None = None,
        preview: bool = False,
        is_an_answer: bool = False,
    ) -> View:
        """An answer to the referee leaves it free to read everything anew."""
        with self._mutex:
            game = self._checked(game_id, version)
            if (lines := mend(Mending(game, self.infers, is_an_answer, is_an_answer))) == game.lines:
                raise StaleError(N_("That is how the game stands already."))
            return self._change(game, lines, preview)

    def _change(self, game: RunningGame, lines: Lines, preview: bool) -> View:
        if not preview:
            return self._finish(self._apply(game, lines))
        then = game.trying(lines)
        return {**self.view(then), "version": game.stored.version, "preview": describe.difference(game, then)}

    def step(self, game_id: int | None, step: int, version: int | None = None) -> View:
        """Undo (-1) or redo (+1)."""
        with self._mutex:
            game = self._checked(game_id, version).stepped(step)
            self.games.save(game.stored, summary(game), len(game.stored.changes))
            self._adopt(game)
            self._echo.forget()
            return self._finish(game)

    def answer(self, question: str, move: object | None) -> View:
        """Count the open question's throw as `move`, or with None dismiss it."""
        with self._mutex:
            sighting = self._sightings.open
            if not sighting or sighting.id != question:
                return self._answer_late(question, move)
            if move is not None:
                self._count(sighting, move)
            self._sightings.close_one()
            return self._finish(self.game())

    def _answer_late(self, question: str, move: object | None) -> View:
        """Its best guess was taken meanwhile."""
        lines = self.current.lines if self.current else []
        if not any(line.id == question and is_guessed(line) and not line.struck for line in lines):
            raise StaleError(N_("That question has already been answered."))
        if move is None:
            return self.mend(None, lambda mending: mending.not_a_throw(question))
        return self.mend(None, lambda mending: mending.told(question, {}, move))

    def question_picture(self) -> bytes:
        sighting = self._sightings.open
        return sighting.jpeg if sighting else b""

    @contextmanager
    def storing_too(self, write: Callable[[], None]) -> Iterator[None]:
        """A throw seen meanwhile is stored together with that write, or not at all."""
        with self._mutex:
            self._also_write = write
            try:
                yield
            finally:
                self._also_write = None

    @contextmanager
    def _writing_a_throw(self) -> Iterator[None]:
        with self.database.writing():
            yield
            if self._also_write:
                self._also_write()

    def see(self, throw: Throw, late_seconds: float = 0.0) -> None:
        """A machine that is behind tells of it so many seconds late."""
        sighting = Sighting.of(throw)
        with self._mutex:
            if self._has_taken_back(sighting):
                self._sightings.reopen(sighting)
                self._finish(self.game())
                return
            if not self.dice_wanted:
                return
            if self._echo.is_heard_in(throw, late_seconds):
                sighting = replace(sighting, doubt=Doubt.MOVED)
            offer = self._sightings.offer
            self._sightings.add(sighting)
            if offer and self.infers and self.game().is_refereed and len(self._sightings.waiting) == 1:
                self._sightings.reopen(offer.unlikely())
            self._finish(self.game())

    def _has_taken_back(self, sighting: Sighting) -> bool:
        """A late die or a better look replaces the throw last counted, unless someone has tapped since."""
        game = self.current
        if not game or self._last_counted != (sighting.number, game.stored.id, game.stored.version):
            return False
        game = game.without_last_change()
        self.games.save(game.stored, summary(game), game.stored.done)
        self._adopt(game)
        self._announced_version = game.stored.version
        return True

    def _is_left_alone(self, version: int) -> bool:
        """An undo says that the table does not want what the camera would do next."""
        game = self.current
        return bool(game and game.stored.version == version and not (game.has_been_undone or self.is_asking))

    def stand_by_pause(self, version: int) -> None:
        with self._mutex:
            if self._is_left_alone(version) and playing.may_stand_by_pause(game := self.game()):
                self._finish(self._apply(game, playing.with_tap(game, STAND, CAMERA)))

    def hear_silence(self, version: int, seconds: float) -> int:
        """Nothing has been thrown for so long since that version. Returns the version that this leaves."""
        with self._mutex:
            if not (self.infers and self._is_left_alone(version)):
                return version
            game = self.game()
            if game.is_refereed and not game.silent_seconds:
                lines = game.dealer.dealt(game.lines, seconds)
                if lines != game.lines:
                    self._finish(self._adopt(self._store(game, lines, is_referees=True)))
            return self.game().stored.version

    @property
    def dice_wanted(self) -> int:
        game = self.current
        if game and game.state.phase == "over" and self.infers and inquiries.may_not_be_over(game):
            return game.states[game.last_throw or 0].dice_to_throw
        return game.state.dice_to_throw if game else 0

    @property
    def is_asking(self) -> bool:
        return bool(self._sightings.waiting)

    def report_camera(self, condition: Condition) -> None:
        with self._mutex:
            if condition is not self._camera:
                self._camera = condition
                self._announce()

    def _checked(self, game_id: int | None, version: int | None) -> RunningGame:
        game = self.game(game_id)
        if version not in (None, game.stored.version):
            raise StaleError(N_("The game has moved on since that tap, so it was not counted."))
        return game

    def _store(self, before: RunningGame, lines: Lines, is_referees: bool = False) -> RunningGame:
        change, known = before.change_to(lines), {line.id for line in before.lines}
        stamped = (
            line if line.id in known or is_inferred(line) else replace(line, at=now()) for line in change.entries
        )
        notice = inquiries.notice(before.lines, lines) if is_referees else None
        game = before.changed(replace(change, entries=tuple(stamped), notice=notice))
        self.games.save(game.stored, summary(game), before.stored.done)
        return game

    def _apply(self, before: RunningGame, lines: Lines) -> RunningGame:
        return self._adopt(self._store(before, lines))

    def _adopt(self, game: RunningGame) -> RunningGame:
        if self.current and self.current.stored.id == game.stored.id:
            self.current, self._trouble, self._sightings.offer = game, None, None
        return game

    def _count(self, sighting: Sighting, answer: object = None) -> None:
        before = self.game()
        with self._writing_a_throw():
            picture = self.games.add_picture(before.stored.id, sighting.jpeg)
            lines = playing.with_sighting(before, sighting, self.infers, answer, picture)
            game = self._store(before, lines, is_referees=True)
            self.teacher.saw(picture, sighting)
        self._adopt(game)

    def _finish(self, game: RunningGame) -> View:
        """Count the throws that need wait no longer, and tell every device of each step."""
        if game is not self.current:
            self.teacher.follow(game)
            self._announce()
            return self.view(game)
        sightings = self._sightings
        while sightings.waiting and self.dice_wanted:
            sighting = sightings.asked = playing.fitted(self.game(), sightings.waiting[0], self.infers)
            if sighting.doubt and self._waits_for_an_answer(sighting):
                break
            if self.game().stored.version != self._announced_version:
                self._announce(question=False)
            try:
                self._count(sighting)
            except (StoreError, IllegalMoveError) as error:
                log.warning("%s", error)
                self._trouble = NOT_SAVED
                break
            self._last_counted = (sighting.number, self.game().stored.id, self.game().stored.version)
            sightings.close_one()
        if not self.dice_wanted:
            sightings.start_over()
        self._keep_waiting()
        game = self.game()
        self.teacher.follow(game)
        self._announce()
        return self.view(game)

    def _waits_for_an_answer(self, sighting: Sighting) -> bool:
        has_referee = self.infers and playing.is_for_the_referee(self.game(), sighting)
        behind = len(self._sightings.waiting) - 1
        return not self._unattended and behind <= (MOST_WAITING_WITH_A_REFEREE if has_referee else MOST_WAITING)

    def _keep_waiting(self) -> None:
        waiting = self._sightings.waiting
        if (ids := [sighting.id for sighting in waiting]) == self._kept_waiting:
            return
        try:
            with self._writing_a_throw():
                keep_waiting(self.database, self.game().stored.id, [sighting.to_keep() for sighting in waiting])
            self._kept_waiting = ids
        except StoreError as error:
            log.warning("%s", error)

    def _seat(self, game: RunningGame | None) -> None:
        self.current, self._trouble = game, None
        self._echo.forget()
        waiting = list(map(Sighting.restored, waiting_in(self.database, game.stored.id))) if game else []
        # One may have been counted just before the machine stopped.
        counted = {line.id for change in game.stored.changes for line in change.entries} if game and waiting else ()
        self._sightings.start_over(sighting for sighting in waiting if sighting.id not in counted)
        self._kept_waiting = [sighting.id for sighting in waiting]
        if game:
            self._finish(game)
        else:
            self._announce()

    def _announce(self, question: bool = True) -> None:
        """An empty message says that there is no game."""
        view = self.view(self.current) if self.current else None
        if view and not question:
            view["question"] = view["inquiry"] = None
        self._announced_version = view["version"] if view else 0
        self.broadcast.send(json.dumps(view) if view else "")
