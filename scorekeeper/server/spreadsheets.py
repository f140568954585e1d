"""A game as CSV, in the reader's language."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Response

from ..errors import N_
from ..table.running import RunningGame
from .context import table
from .language import chosen_language, translate

routes = Blueprint("spreadsheets", __name__, url_prefix="/api")

TITLES = (N_("Move"), N_("Round"), N_("Player"), N_("Throw"), N_("Entered by"), N_("In place of"), N_("Pot"))
ENTERED_BY = (N_("hand"), N_("camera"), N_("record"), N_("referee"), N_("correction"))
# A spreadsheet that expects the other separator splits a cell at it, whatever the quotes.
_FORMULA = re.compile(r"""(^|[,;\t])(?=[\s"]*[=+\-@＝＋－＠])""")


def _as_text(cell: object) -> object:
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def _in_words(move: Any) -> Any:
    if not isinstance(move, dict):
        return {"stand": translate(N_("stands")), "play on": translate(N_("Play on for places"))}.get(move, move)
    if "tokens" not in move:
        words = N_("%(name)s has left the game.") if "leave" in move else N_("%(name)s has joined the game.")
        return translate(words, name=move.get("leave") or move["join"])
    source, target = (move[end] or translate(N_("Pot")) for end in ("from", "to"))
    return f"{source} → {target}: {move['tokens']}"


def _rows(game: RunningGame) -> Iterator[list[object]]:
    yield [*map(translate, TITLES), *game.state.tokens]
    for index, entry in enumerate(game.entries):
        move, then = _in_words(entry.really or entry.move), game.states[index + 1]
        replaced = _in_words(entry.move if entry.really else entry.replaced)
        held = [then.tokens.get(name) for name in game.state.tokens]
        yield [index, game.states[index].round, entry.by, move, translate(entry.via), replaced, then.pot, *held]


@routes.get("/games/<int:game_id>/spreadsheet")
def spreadsheet(game_id: int) -> Response:
    # Where the comma is the decimal sign, spreadsheets split at semicolons.
    text, separator = io.StringIO(), "," if chosen_language() == "en" else ";"
    rows = [map(_as_text, row) for row in _rows(table().game(game_id))]
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    headers = {"Content-Disposition": f"attachment; filename=421-game-{game_id}.csv"}
    return Response(text.getvalue().encode("utf-8-sig"), mimetype="text/csv", headers=headers)
