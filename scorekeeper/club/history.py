"""Past games: their summaries, and whether a record is one of them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..errors import StoreError
from ..game import Game
from ..game.record import record_of
from ..game.summary import summary
from ..records import Record
from ..rules.names import person
from ..table import Table

SAME_TABLE = ("rules", "players", "house_rules")


def mended(table: Table, listed: dict[str, Any]) -> dict[str, Any]:
    """A damaged summary is worked out again, and a game that is damaged too stays marked so."""
    if listed.get("is_damaged"):
        with suppress(StoreError):
            return {"id": listed["id"], "started": listed["started"], **summary(table.game(listed["id"]))}
    return listed


def latest(table: Table, count: int, before: int | None = None) -> list[dict[str, Any]]:
    return [mended(table, game) for game in table.games.latest(count, before)]


def holds_all_of(game: Game, record: Record) -> bool:
    """Tell whether that game has all the record's moves. It may have gone on since."""
    written, stored = record.game.record(), record_of(game)
    moves = [line.move for line in game.sheet.moves[: len(record.game.moves)]]
    return moves == written["moves"] and all(stored[key] == written[key] for key in SAME_TABLE)


def adds_nothing(game: Game, record: Record) -> bool:
    return holds_all_of(game, record) and (not record.started or record.stake == game.ruling.stake)


def _whole(table: Table, ids: list[int]) -> Iterator[Game]:
    for game_id in ids:
        with suppress(StoreError):
            yield table.game(game_id)


def exported_from(table: Table, record: Record) -> Game | None:
    """Find the game with the same start and players. A record without a date is known by its moves."""
    state, players = record.game.state, set(map(person, record.game.setup.players))
    if not record.started:
        ids = table.games.standing_at(state.pot, max(0, state.round - 1), list(state.tokens.values()))
        return next((game for game in _whole(table, ids) if record.game.moves and holds_all_of(game, record)), None)
    games = _whole(table, table.games.started_at(record.started))
    alike = [game for game in games if set(map(person, game.sheet.states[0].setup.players)) == players]
    return max(alike, key=lambda game: (holds_all_of(game, record), game.id), default=None)


def replace_with(table: Table, game: Game, record: Record) -> Game:
    """A game that was finished here goes on charging its stake. One that was finished elsewhere charges nothing."""
    was_finished_elsewhere = bool(record.game.state.winners) and not game.state.winners
    return table.put_in_place_of(game, record, game.is_history or was_finished_elsewhere)
