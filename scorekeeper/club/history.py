"""Past games: their summaries, and whether a record is among them."""

from typing import Any

from ..errors import StoreError
from ..game import Game
from ..game.record import record_of
from ..game.summary import summary
from ..records import Record
from ..table import Table

SAME_TABLE = ("rules", "players", "house_rules")


def latest(table: Table, count: int, before: int | None = None) -> list[dict[str, Any]]:
    """List the newest games. A damaged summary is worked out again, and a game that is damaged too is marked so."""

    def mended(listed: dict[str, Any]) -> dict[str, Any]:
        try:
            return {"id": listed["id"], "started": listed["started"], **summary(table.game(listed["id"]))}
        except StoreError:
            return listed

    return [mended(game) if game.get("is_damaged") else game for game in table.games.latest(count, before)]


def stored_already(table: Table, record: Record) -> Game | None:
    """Find the game that a record was exported from. It may have gone on since."""
    written, state, count = record.game.record(), record.game.state, len(record.game.moves)
    if record.started:
        alike = table.games.started_at(record.started)
    elif count:
        # An export without a date is known by its moves.
        alike = table.games.standing_at(state.pot, max(0, state.round - 1), list(state.tokens.values()))
    else:
        return None
    for game_id in alike:
        try:
            game = table.game(game_id)
        except StoreError:
            continue
        is_same_table = all(record_of(game)[key] == written[key] for key in SAME_TABLE)
        if is_same_table and [line.move for line in game.sheet.moves[:count]] == written["moves"]:
            return game
    return None
