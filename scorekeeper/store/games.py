"""The stored games: each one's log, its summary and its pictures."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from ..errors import N_, NotFoundError, ScorekeeperError, StoreError
from ..game import Game
from ..game.summary import Summary, dues, summary, tallies
from ..referee.habits import Habits
from ..referee.throws import Prior
from ..rules import Setup
from ..rules.game import write_record
from ..rules.names import person
from . import ledger, periods, totals
from .database import Database
from .debt import Debt, between_people
from .entries import adapter, as_row, from_row

MOST_PICTURES = 2000
GAMES_LOOKED_BACK = 200
LARGEST_ID = 2**63 - 1
GameId = Annotated[int, Field(ge=0, le=LARGEST_ID)]
CURRENT = "current_game"
AFTER_ANY_DATE = "~"
ADD_EVENT = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)"
GAME_DAMAGED = N_("Game %(number)s in %(path)s is damaged, and has been left as it is.")
SUMMARY_PARTS = {"tokens": dict, "faces": list, "players": list, "winners": list, "pot": int}
DAMAGE = (ScorekeeperError, ValueError, LookupError, TypeError, AttributeError)


def _read_summary(text: str) -> Summary | None:
    try:
        summary = json.loads(text)
    except ValueError:
        return None
    is_whole = isinstance(summary, dict) and all(
        isinstance(summary.get(name), kind) for name, kind in SUMMARY_PARTS.items()
    )
    return summary if is_whole else None


class Games:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._damaged: set[int] = set()

    def count_older_games(self) -> None:
        """Work out the records of the games from before format 6. A damaged one keeps what its summary said."""
        with self.database.reading() as connection:
            rows = connection.execute("SELECT id, started FROM games WHERE night IS NULL ORDER BY started").fetchall()
        if not rows:
            return
        with self.database.writing() as connection:
            for game_id, started in rows:
                periods.assign(connection, game_id, started)
                try:
                    self._note(self.load(game_id))
                except StoreError:
                    if game_id not in self._damaged:
                        raise
                    with suppress(*DAMAGE):
                        totals.tally(connection, game_id, dict((self._summary(game_id) or {})["tallies"].values()))

    def create(self, game: Game, key: str | None = None) -> Game:
        """Store a new game, and return it with its id and its date."""
        started = game.started or periods.now()
        with self.database.writing() as connection:
            query = "INSERT INTO games (started, setup, version, done, summary) VALUES (?, '', 0, 0, '')"
            game = replace(game, id=connection.execute(query, (started,)).lastrowid or 0, started=started)
            periods.assign(connection, game.id, started)
            self.rewrite(game, key)
        return game

    def rewrite(self, game: Game, key: str | None = None, is_only_renamed: bool = False) -> None:
        """Store a whole game in place of the one with its id."""
        prior = game.sheet.prior
        more = {"is_history": game.is_history, "sides": prior.sides, "habits": prior.habits.by_name()}
        setup = write_record(game.sheet.states, []) | more
        with self.database.writing() as connection:
            connection.execute("UPDATE games SET setup = ? WHERE id = ?", (json.dumps(setup), game.id))
            query = "SELECT number, key FROM events WHERE game = ?"
            keys = dict(connection.execute(query, (game.id,))) if is_only_renamed else {len(game.entries) - 1: key}
            connection.execute("DELETE FROM events WHERE game = ?", (game.id,))
            connection.executemany(ADD_EVENT, [(game.id, *as_row(one), keys.get(one.number)) for one in game.entries])
            self._note(game)
            if not is_only_renamed:
                ledger.book(connection, game.id, between_people(dues(game)))

    def append(self, game: Game, key: str | None = None) -> None:
        """Store a game's latest entry, and bring its players' records and its debts in line with it."""
        with self.database.writing() as connection:
            connection.execute(ADD_EVENT, (game.id, *as_row(game.entries[-1]), key))
            self._note(game)
            ledger.book(connection, game.id, between_people(dues(game)))

    def _note(self, game: Game) -> None:
        with self.database.writing() as connection:
            totals.tally(connection, game.id, tallies(game))
            query = "UPDATE games SET version = ?, summary = ? WHERE id = ?"
            connection.execute(query, (game.version, json.dumps(summary(game)), game.id))

    def changed_with(self, key: str | None) -> int | None:
        """Find the game that a request with this key has already changed."""
        with self.database.reading() as connection:
            row = connection.execute("SELECT game FROM events WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def current(self) -> Game | None:
        game_id = self.database.setting(CURRENT, GameId | None)
        with suppress(NotFoundError):
            return None if game_id is None else self.load(game_id)
        return None

    def make_current(self, game_id: int | None) -> None:
        self.database.remember(CURRENT, game_id)

    def has_ever_had_one(self) -> bool:
        return bool(self.database.setting(CURRENT, GameId | None, "never") != "never")

    def _row(self, columns: str, game_id: int) -> Any:
        with self.database.reading() as connection:
            row = connection.execute(f"SELECT {columns} FROM games WHERE id = ?", (game_id,)).fetchone()
        if row is None:
            raise NotFoundError(N_("There is no such game."))
        return row

    def _summary(self, game_id: int) -> Summary | None:
        return _read_summary(self._row("summary", game_id)[0])

    def load(self, game_id: int) -> Game:
        with self.database.reading() as connection:
            text, version, started = self._row("setup, version, started", game_id)
            query = "SELECT number, at, kind, facts, ruling FROM events WHERE game = ? ORDER BY number"
            rows = connection.execute(query, (game_id,)).fetchall()
        try:
            agreed = json.loads(text)
            setup = Setup.agree(agreed["rules"], agreed["players"], agreed["house_rules"], as_recorded=True)
            sides = adapter(tuple[float | None, ...]).validate_python(agreed.get("sides", ()))
            prior = Prior(sides, Habits.named(agreed.get("habits", {})))
            game = Game.of(setup, list(map(from_row, rows)), prior)
            return replace(
                game, id=game_id, version=int(version), started=started, is_history=bool(agreed.get("is_history"))
            )
        except DAMAGE as error:
            # Only legal games are ever stored.
            damage = StoreError(GAME_DAMAGED, number=game_id, path=self.database.path)
            if game_id not in self._damaged:
                self._damaged.add(game_id)
                self.database.note_damage(damage)
            raise damage from error

    def delete(self, game_id: int, pays_back: bool = False) -> None:
        """What is still owed for it is dropped. What was paid stays paid, unless it `pays_back`."""
        with self.database.writing() as connection:
            self._row("id", game_id)
            totals.tally(connection, game_id, {})
            ledger.book(connection, game_id, [] if pays_back else self.settled_for(game_id))
            connection.execute("DELETE FROM games WHERE id = ?", (game_id,))
            if self.database.setting(CURRENT, GameId | None) == game_id:
                self.make_current(None)

    def settled_for(self, game_id: int) -> list[Debt]:
        with self.database.reading() as connection:
            return ledger.settled_for(connection, game_id)

    def exists(self, game_id: int) -> bool:
        with self.database.reading() as connection:
            return bool(connection.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone())

    def listed(self, game_id: int) -> dict[str, Any]:
        """Return a game's summary, with `id` and `started`. A damaged one is just `is_damaged`."""
        started, text = self._row("started, summary", game_id)
        is_whole = game_id not in self._damaged and _read_summary(text)
        return {"id": game_id, "started": started, **(is_whole or {"is_damaged": True})}

    def latest(self, count: int, before: int | None = None) -> list[dict[str, Any]]:
        """List the newest games."""
        before = before or LARGEST_ID
        with self.database.reading() as connection:
            # That game may have been deleted since it was listed.
            cursor = connection.execute("SELECT started FROM games WHERE id >= ? ORDER BY id", (before,)).fetchone()
            rows = connection.execute(
                "SELECT id FROM games WHERE (started, id) < (?, ?) ORDER BY started DESC, id DESC LIMIT ?",
                (cursor[0] if cursor else AFTER_ANY_DATE, before, count),
            )
            return [self.listed(game_id) for (game_id,) in rows.fetchall()]

    def last_played_by(self, players: Sequence[str]) -> Game | None:
        """Find the latest of the recent games that just these people played here."""
        people = set(map(person, players))
        for listed in self.latest(GAMES_LOOKED_BACK):
            if not listed.get("is_history") and set(map(person, listed.get("players", ()))) == people:
                with suppress(StoreError):
                    return self.load(listed["id"])
        return None

    def started_at(self, started: str) -> list[int]:
        with self.database.reading() as connection:
            return [game_id for (game_id,) in connection.execute("SELECT id FROM games WHERE started = ?", (started,))]

    def standing_at(self, pot: int, rounds: int, tokens: list[int]) -> list[int]:
        with self.database.reading() as connection:
            query = "SELECT id, summary FROM games WHERE instr(summary, ?)"
            rows = connection.execute(query, (f'"rounds": {rounds},',)).fetchall()
        whole = ((game_id, summary) for game_id, text in rows if (summary := _read_summary(text)))
        return [game_id for game_id, one in whole if (one["pot"], list(one["tokens"].values())) == (pot, tokens)]

    def add_picture(self, game_id: int, jpeg: bytes) -> int:
        with self.database.writing() as connection:
            number = connection.execute("INSERT INTO pictures VALUES (NULL, ?, ?)", (game_id, jpeg)).lastrowid or 0
            connection.execute("DELETE FROM pictures WHERE id <= ?", (number - MOST_PICTURES,))
        return number

    def picture(self, number: int) -> bytes:
        with self.database.reading() as connection:
            row = connection.execute("SELECT jpeg FROM pictures WHERE id = ?", (number,)).fetchone()
        if row is None:
            raise NotFoundError(N_("That picture is not kept."))
        return bytes(row[0])
