"""A game as CSV: for programs, and for the reader's own spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from typing import Any

from flask import Blueprint, Response

from ..errors import N_
from ..table.running import RunningGame
from .context import table
from .language import chosen_language, translate

routes = Blueprint("spreadsheets", __name__, url_prefix="/api")

COLUMNS = ("move", "round", "player", "throw", "entered by", "replaced", "pot")
TITLES = (N_("Move"), N_("Round"), N_("Player"), N_("Throw"), N_("Entered by"), N_("In place of"), N_("Pot"))
ENTERED_BY = {
    "hand": N_("hand"),
    "camera": N_("camera"),
    "record": N_("record"),
    "referee": N_("referee"),
    "correction": N_("correction"),
}
# A spreadsheet that expects the other separator splits a cell at it, whatever the quotes.
_FORMULA = re.compile(r"""(^|[,;\t])(?=[\s"]*[=+\-@＝＋－＠])""")


def _as_text(cell: object) -> object:
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def _plainly(move: Any) -> Any:
    return " ".join(f"{key} {value or 'pot'}" for key, value in move.items()) if isinstance(move, dict) else move


def _in_words(move: Any) -> Any:
    if not isinstance(move, dict):
        return {"stand": translate(N_("stands")), "play on": translate(N_("Play on for places"))}.get(move, move)
    if "tokens" not in move:
        words = N_("%(name)s has left the game.") if "leave" in move else N_("%(name)s has joined the game.")
        return translate(words, name=move.get("leave") or move["join"])
    source, target = (move[end] or translate(N_("Pot")) for end in ("from", "to"))
    return f"{source} → {target}: {move['tokens']}"


def _rows(game: RunningGame, words: Callable[[Any], Any], source: Callable[[str], str]) -> Iterator[list[object]]:
    for index, entry in enumerate(game.entries):
        move, then = entry.really or entry.move, game.states[index + 1]
        replaced = words(entry.move if entry.really else entry.replaced)
        held = [then.tokens.get(name) for name in game.state.tokens]
        yield [index, game.states[index].round, entry.by, words(move), source(entry.via), replaced, then.pot, *held]


def _download(game_id: int, rows: list[list[object]], separator: str) -> Response:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows([map(_as_text, row) for row in rows])
    headers = {"Content-Disposition": f"attachment; filename=421-game-{game_id}.csv"}
    return Response(text.getvalue().encode("utf-8-sig"), mimetype="text/csv", headers=headers)


@routes.get("/games/<int:game_id>/csv")
def for_programs(game_id: int) -> Response:
    game = table().game(game_id)
    return _download(game_id, [[*COLUMNS, *game.state.tokens], *_rows(game, _plainly, str)], ",")


@routes.get("/games/<int:game_id>/spreadsheet")
def for_people(game_id: int) -> Response:
    """Where the comma is the decimal sign, spreadsheets split at semicolons."""
    game = table().game(game_id)
    rows = _rows(game, _in_words, lambda via: translate(ENTERED_BY.get(via, via)))
    separator = "," if chosen_language() == "en" else ";"
    return _download(game_id, [[*map(translate, TITLES), *game.state.tokens], *rows], separator)
