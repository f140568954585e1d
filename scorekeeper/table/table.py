"""Every change to a game passes through here: ruled on under one lock, stored, and only then announced."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Annotated, cast

from pydantic import Field

from ..camera import Condition
from ..camera.turning import FULL_TURN
from ..errors import N_, NotFoundError, StaleError, StoreError
from ..game import Game, contract, view
from ..game.events import Event
from ..game.learning import habits_shown
from ..game.log import MOVED_ON
from ..game.mends import AS_IT_STANDS
from ..game.record import entries_for, record_of
from ..records import Record
from ..referee.habits import Habits
from ..referee.throws import Prior
from ..store import Database, Games
from .broadcast import Broadcast, Message

CURRENCY = "currency"
Currency = Annotated[str, Field(pattern="^[A-Z]{3}$")]
View = contract.TableState
EventFor = Callable[[Game], Event | None]
"""Makes an event for the game as it stands under the lock. What it writes is stored with that event, or not at all."""


class Table:
    def __init__(self, database: Database) -> None:
        self.database, self.games, self.broadcast = database, Games(database), Broadcast()
        self.lock = threading.RLock()
        self.followers: list[Callable[[Game], None]] = []
        """Each is called with every game that has changed."""
        self._camera = Condition.NONE
        self._rotation = 0
        """How far the camera's picture is turned. Games keep their sides unturned, so that a turn moves nobody."""
        self.current: Game | None = None
        self.games.count_older_games()
        # A damaged game has been named, and must not keep the others from being played.
        with suppress(StoreError):
            self.current = self.games.current()
        self.announce()

    def game(self, game_id: int | None = None) -> Game:
        """Return that game, or the current one."""
        current = self.current
        if current and game_id in (None, current.id):
            return current
        if game_id is None:
            raise NotFoundError(N_("No game has been started yet."))
        return self.games.load(game_id)

    def view(self, game: Game) -> View:
        state, camera = view.view(game), cast(contract.Camera, self._camera.as_json())
        sides, is_paid = self._upright(state["sides"]), bool(self.games.settled_for(game.id))
        return {**state, "sides": sides, "camera": camera, "currency": self.currency, "is_paid": is_paid}

    @property
    def currency(self) -> str | None:
        """Of all the table's money, or None until it has been chosen."""
        return cast(str | None, self.database.setting(CURRENCY, Currency))

    def record(self, game: Game) -> dict[str, object]:
        record = record_of(game)
        sides = cast(dict[str, float] | None, record.get("sides"))
        return record | {"sides": self._upright(sides)} if sides else record

    def _upright(self, sides: dict[str, float]) -> dict[str, float]:
        return {name: (side + self._rotation) % FULL_TURN for name, side in sides.items()}

    def change(
        self, game_id: int | None, event: Event | EventFor, version: int | None = None, key: str | None = None
    ) -> Game:
        """Append an event to a game that is still at `version`. A retry with the same `key` does nothing."""
        with self.lock:
            with self.database.writing():
                if done := self.games.changed_with(key):
                    return self.game(done)
                game = self.game(game_id)
                if not (then := self._after(game, event, version)):
                    return game
                self.games.append(then, key)
            if self.current and self.current.id == then.id:
                self.current = then
            for follow in self.followers:
                follow(then)
            self.announce()
            return then

    def preview(self, game_id: int | None, event: Event | EventFor, version: int | None = None) -> View:
        """Show what an event would do, and change nothing."""
        game = self.game(game_id)
        if not (then := self._after(game, event, version)):
            raise StaleError(AS_IT_STANDS)
        return {**self.view(then), "version": game.version, "preview": view.preview(game.sheet, then.sheet)}

    def _after(self, game: Game, event: Event | EventFor, version: int | None) -> Game | None:
        if version not in (None, game.version):
            raise StaleError(MOVED_ON)
        made = event(game) if callable(event) else event
        return game.after(made, time.time()) if made else None

    def _game_of(self, record: Record, is_history: bool) -> Game:
        entries = entries_for(record.game, {note.move: dict(note) for note in record.notes}, record.stake, time.time())
        last = None if is_history else self.games.last_played_by(record.game.setup.players)
        sides = tuple(None if side is None else (side - self._rotation) % FULL_TURN for side in record.sides)
        prior = Prior(sides, habits_shown(last.sheet).for_the_next_game() if last else Habits())
        return replace(Game.of(record.game.setup, entries, prior), started=record.started, is_history=is_history)

    def add(self, record: Record, is_history: bool = False, key: str | None = None) -> Game:
        """Store a game without making it the current one."""
        with self.lock:
            if done := self.games.changed_with(key):
                return self.game(done)
            game = self.games.create(self._game_of(record, is_history), key)
            self.announce()
            return game

    def put_in_place_of(self, old: Game, record: Record, is_history: bool) -> Game:
        """The game keeps its number, and whatever its debts now are beyond what was booked is owed."""
        with self.rewriting():
            game = replace(self._game_of(record, is_history), id=old.id, started=old.started, version=old.version + 1)
            self.games.rewrite(game)
        return game

    @contextmanager
    def rewriting(self) -> Iterator[sqlite3.Connection]:
        """For a change to stored games that is no event. It is all or nothing, and is then announced."""
        with self.lock:
            with self.database.writing() as connection:
                yield connection
            self.current = self.current and self.games.current()
            self.announce()

    def start(self, record: Record, following: int | None = None, key: str | None = None) -> Game:
        """Start a game. `following` is the one that the tap saw as current, or 0: two taps on a rematch make one."""
        with self.lock:
            if done := self.games.changed_with(key):
                return self.game(done)
            if following not in (None, self.current.id if self.current else 0):
                raise StaleError(N_("Someone else has just started a game."))
            with self.database.writing():
                game = self.games.create(self._game_of(record, is_history=False), key)
                self.games.make_current(game.id)
            self.current = game
            self.announce()
            return game

    def resume(self, game_id: int) -> Game:
        with self.lock:
            game = self.game(game_id)
            self.games.make_current(game_id)
            self.current = game
            self.announce()
            return game

    def delete(self, game_id: int, pays_back: bool = False) -> None:
        with self.lock:
            self.games.delete(game_id, pays_back)
            if self.current and self.current.id == game_id:
                self.current = None
            self.announce()

    def report_camera(self, condition: Condition) -> None:
        with self.lock:
            if condition is not self._camera:
                self._camera = condition
                self.announce()

    def report_rotation(self, degrees: int) -> None:
        with self.lock:
            if degrees != self._rotation:
                self._rotation = degrees
                self.announce()

    def announce(self) -> None:
        """Send every device the current game, or only the camera's condition if there is none."""
        with self.lock:
            facts = self.view(self.current) if self.current else self._camera.as_json()
            self.broadcast.send(Message(json.dumps(facts), has_game=self.current is not None))
