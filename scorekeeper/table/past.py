"""Past games, for the history: their summaries, and whether a record is among them."""

from typing import Any

from ..errors import StoreError
from ..records import Record
from .running import RunningGame
from .summary import summary
from .table import Table

SAME_GAME = ("rules", "players", "house_rules", "moves")


def latest(table: Table, count: int, before: int | None = None) -> list[dict[str, Any]]:
    """A damaged summary is worked out again from its game. A game that is damaged too is listed as such."""

    def whole(game_id: int, stored: dict[str, Any] | None) -> dict[str, Any]:
        try:
            return stored or summary(table.game(game_id))
        except StoreError:
            return {"is_damaged": True}

    return [{"id": row[0], "started": row[1], **whole(row[0], row[2])} for row in table.games.latest(count, before)]


def stored_already(table: Table, record: Record) -> RunningGame | None:
    """The first release's exports have no date, so a game is known by its moves too."""
    written, state = record.game.record(), record.game.state
    if not (record.game.moves or record.started):
        return None
    for game_id in table.games.like(record.started, state.pot, max(0, state.round - 1), list(state.tokens.values())):
        try:
            game = table.game(game_id)
        except StoreError:
            continue
        if all(game.record()[key] == written[key] for key in SAME_GAME):
            return game
    return None
