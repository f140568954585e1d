"""Every change to a game passes through here: checked by the rules, stored, and only then announced."""

import json
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..camera import Condition
from ..errors import N_, IllegalMoveError, NotFoundError, StaleError, StoreError
from ..records import Record
from ..rules.moves import STAND, is_throw
from ..store import Change, Database, Games
from ..store.database import DAMAGED
from ..store.lessons import Lessons
from ..watcher import Doubt, Throw
from . import describe
from .broadcast import Broadcast
from .running import RunningGame, unstored
from .sightings import Sighting, Sightings
from .teacher import Teacher

View = dict[str, Any]
# For this long after a throw was tapped in, the camera may be reporting that very throw.
SAME_DICE_SECONDS, ANY_DICE_SECONDS = 20.0, 1.0
NOT_SAVED = N_("The last throw could not be saved. Free some disk space, then count it.")

log = logging.getLogger(__name__)


class Table:
    def __init__(self, database: Database) -> None:
        self.database, self.games = database, Games(database)
        self.broadcast, self.teacher = Broadcast(), Teacher(Lessons(database.path.parent / "dice"))
        self._mutex, self._sightings = threading.RLock(), Sightings()
        self._camera, self._tapped = Condition.NONE, ("", float("-inf"))
        self._trouble: str | None = None
        self._announced_version: object = 0
        self._last_counted: tuple[int, int, int] | None = None
        current = database.setting("current_game")
        self.current = self._load(current) if current else None
        self._announce()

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
        except (IllegalMoveError, LookupError, TypeError) as error:
            # Only legal games are ever stored.
            raise StoreError(DAMAGED, path=self.database.path) from error

    def view(self, game: RunningGame) -> View:
        with self._mutex:
            question = self._sightings.as_json() if game is self.current else None
            if question and self._trouble:
                question["text"] = self._trouble
            return describe.view(game) | {"question": question, "camera": self._camera.as_json()}

    def add(self, record: Record) -> RunningGame:
        """Store a game without making it the current one."""
        game = RunningGame.of(unstored(record))
        return replace(game, stored=self.games.create(game.stored.setup, game.stored.changes, describe.summary(game)))

    def start(self, record: Record, following: int | None = None) -> View:
        """`following` is the game that the tap saw as current, or 0 for none: two taps on a rematch make one."""
        with self._mutex:
            if following not in (None, self.current.stored.id if self.current else 0):
                raise StaleError(N_("Someone else has just started a game."))
            with self.database.writing():
                game = self.add(record)
                self.database.remember("current_game", game.stored.id)
            self._seat(game)
            return self.view(game)

    def resume(self, game_id: int) -> View:
        with self._mutex:
            game = self.game(game_id)
            self.database.remember("current_game", game_id)
            self._seat(game)
            return self.view(game)

    def delete(self, game_id: int) -> None:
        with self._mutex:
            is_current = self.current is not None and self.current.stored.id == game_id
            with self.database.writing():
                self.games.delete(game_id)
                if is_current:
                    self.database.remember("current_game", None)
            if is_current:
                self._seat(None)

    def play(self, game_id: int | None, move: object, version: int | None = None) -> View:
        with self._mutex:
            before = self._checked(game_id, version)
            game = self._apply(before, before.playing(move, "hand"))
            if game is self.current and is_throw(game.moves[-1]):
                # A throw tapped in while a question is open is its answer.
                self._tapped = (str(game.moves[-1]), time.monotonic())
                self._sightings.close_one()
            return self._finish(game)

    def correct(self, game_id: int | None, index: int, move: object, choice: str | None, version: int | None) -> View:
        return self._change(game_id, version, lambda game: game.correcting(index, move, choice))

    def hand_on(self, game_id: int | None, version: int | None = None) -> View:
        return self._change(game_id, version, RunningGame.handing_on)

    def step(self, game_id: int | None, step: int, version: int | None = None) -> View:
        """Undo (-1) or redo (+1)."""
        with self._mutex:
            game = self._checked(game_id, version).stepped(step)
            self.games.save(game.stored, describe.summary(game), len(game.stored.changes))
            self._adopt(game)
            self._tapped = ("", float("-inf"))
            return self._finish(game)

    def answer(self, question: str, move: object | None) -> View:
        """Count the open question's throw as `move`, or with None dismiss it."""
        with self._mutex:
            sighting = self._sightings.open
            if not sighting or sighting.id != question:
                raise StaleError(N_("That question has already been answered."))
            if move is not None:
                self._count(sighting, move)
            self._sightings.close_one()
            return self._finish(self.game())

    def question_picture(self) -> bytes:
        sighting = self._sightings.open
        return sighting.jpeg if sighting else b""

    def see(self, throw: Throw) -> None:
        sighting = Sighting.of(throw)
        with self._mutex:
            if self._has_taken_back(sighting):
                self._sightings.reopen(sighting)
                self._finish(self.game())
                return
            if not self.dice_wanted:
                return
            tapped, at = self._tapped
            if time.monotonic() - at < (SAME_DICE_SECONDS if tapped == throw.hand else ANY_DICE_SECONDS):
                sighting, self._tapped = replace(sighting, doubt=Doubt.MOVED), ("", float("-inf"))
            self._sightings.add(sighting)
            self._finish(self.game())

    def _has_taken_back(self, sighting: Sighting) -> bool:
        """A late die or a better look replaces the throw last counted, unless someone has tapped since."""
        game = self.current
        if not game or self._last_counted != (sighting.number, game.stored.id, game.stored.version):
            return False
        game = game.without_last_change()
        self.games.save(game.stored, describe.summary(game), game.stored.done)
        self._adopt(game)
        self._announced_version = game.stored.version
        return True

    def stand_by_pause(self, version: int) -> None:
        with self._mutex:
            game = self.current
            if game and game.stored.version == version and game.state.may_stand and not self._sightings.waiting:
                self._finish(self._apply(game, game.playing(STAND, "camera")))

    @property
    def dice_wanted(self) -> int:
        game = self.current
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

    def _change(self, game_id: int | None, version: int | None, make: Callable[[RunningGame], Change]) -> View:
        with self._mutex:
            game = self._checked(game_id, version)
            return self._finish(self._apply(game, make(game)))

    def _store(self, before: RunningGame, change: Change) -> RunningGame:
        game = before.changed(change)
        self.games.save(game.stored, describe.summary(game), before.stored.done)
        return game

    def _apply(self, before: RunningGame, change: Change) -> RunningGame:
        return self._adopt(self._store(before, change))

    def _adopt(self, game: RunningGame) -> RunningGame:
        if self.current and self.current.stored.id == game.stored.id:
            self.current, self._trouble, self._sightings.offer = game, None, None
        return game

    def _count(self, sighting: Sighting, move: object) -> None:
        before = self.game()
        thrown = before.playing(move, "camera").entries[0].move
        with self.database.writing():
            picture = self.games.add_picture(before.stored.id, sighting.jpeg)
            as_read = thrown == sighting.hand
            change = before.playing(move, "camera" if as_read else "hand", picture, None if as_read else sighting.hand)
            game = self._store(before, change)
        self._adopt(game)
        self.teacher.saw(picture, sighting)

    def _finish(self, game: RunningGame) -> View:
        """Count the sure throws that are next in line, and tell every device of each step."""
        if game is not self.current:
            return self.view(game)
        sightings = self._sightings
        while sightings.waiting and self.dice_wanted:
            is_rethrow = self.game().state.turn is not None
            sighting = sightings.waiting[0] = sightings.waiting[0].fitted(self.dice_wanted, is_rethrow)
            if sighting.doubt:
                break
            if self.game().stored.version != self._announced_version:
                self._announce(question=False)
            try:
                self._count(sighting, sighting.hand)
            except (StoreError, IllegalMoveError) as error:
                log.warning("%s", error)
                self._trouble = NOT_SAVED
                break
            self._last_counted = (sighting.number, self.game().stored.id, self.game().stored.version)
            sightings.close_one()
        if not self.dice_wanted:
            sightings.clear()
        game = self.game()
        self.teacher.follow({entry.picture: entry.really or entry.move for entry in game.entries if entry.picture})
        self._announce()
        return self.view(game)

    def _seat(self, game: RunningGame | None) -> None:
        self.current, self._trouble, self._tapped = game, None, ("", float("-inf"))
        self._sightings.clear()
        self.teacher.new_game()
        self._announce()

    def _announce(self, question: bool = True) -> None:
        """An empty message says that there is no game."""
        view = self.current and self.view(self.current) | ({} if question else {"question": None})
        self._announced_version = view["version"] if view else 0
        self.broadcast.send(json.dumps(view) if view else "")
