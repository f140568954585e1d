"""Past games, for the history: their summaries, and whether a record is among them."""

from typing import Any

from ..errors import StoreError
from ..records import Record
from .running import RunningGame
from .summary import summary
from .table import Table

SAME_TABLE = ("rules", "players", "house_rules")


def latest(table: Table, count: int, before: int | None = None) -> list[dict[str, Any]]:
    """A damaged summary is worked out again from its game. A game that is damaged too is listed as such."""

    def mended(listed: dict[str, Any]) -> dict[str, Any]:
        try:
            return {"id": listed["id"], "started": listed["started"], **summary(table.game(listed["id"]))}
        except StoreError:
            return listed

    return [mended(game) if game.get("is_damaged") else game for game in table.games.latest(count, before)]


def stored_already(table: Table, record: Record) -> RunningGame | None:
    """It may have gone on since. An export without a date, as the first release made, is known by its moves."""
    written, state = record.game.record(), record.game.state
    if record.started:
        alike = table.games.started_at(record.started)
    elif record.game.moves:
        alike = table.games.standing_at(state.pot, max(0, state.round - 1), list(state.tokens.values()))
    else:
        return None
    for game_id in alike:
        try:
            game = table.game(game_id)
        except StoreError:
            continue
        stored = game.record()
        is_same_table = all(stored[key] == written[key] for key in SAME_TABLE)
        if is_same_table and game.moves[: len(record.game.moves)] == record.game.moves:
            return game
    return None
