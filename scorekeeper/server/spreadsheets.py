"""A game as CSV, in the reader's language."""

import csv
import io
import re
from collections.abc import Iterator

from flask import Blueprint, Response

from ..errors import N_
from ..game import Game
from ..game.lines import Line
from ..game.sentences import line_in_words
from ..rules import State
from ..rules.moves import STAND, is_throw
from .context import table
from .language import chosen_language, translate

routes = Blueprint("spreadsheets", __name__, url_prefix="/api")

TITLES = (N_("Move"), N_("Round"), N_("Player"), N_("Throw"), N_("Entered by"), N_("In place of"), N_("Pot"))
ENTERED_BY = (N_("hand"), N_("camera"), N_("record"), N_("referee"), N_("correction"))
# A spreadsheet that expects the other separator splits a cell at it, whatever the quotes.
_FORMULA = re.compile(r"""(^|[,;\t])(?=[\s"]*[=+\-@＝＋－＠])""")


def _as_text(cell: object) -> object:
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def _in_words(line: Line, before: State) -> object:
    if line.move == STAND:
        return translate(N_("stands"))
    if not is_throw(line.move) and (words := line_in_words(line, before)):
        return translate(words["text"], **words["values"])
    if isinstance(line.move, str):
        return line.true_move
    source, target = (line.move[end] or translate(N_("Pot")) for end in ("from", "to"))
    return f"{source} → {target}: {line.move['tokens']}"


def _rows(game: Game) -> Iterator[list[object]]:
    sheet = game.sheet
    yield [*map(translate, TITLES), *game.state.tokens]
    for number, place in enumerate(sheet.places):
        line, before, then = sheet.lines[place], sheet.states[place], sheet.states[place + 1]
        move, replaced = _in_words(line, before), line.move if line.really else line.replaced
        replaced = translate(N_("stands")) if replaced == STAND else replaced
        held = [then.tokens.get(name) for name in game.state.tokens]
        yield [number, before.round, line.by, move, translate(line.via), replaced, then.pot, *held]


@routes.get("/games/<int:game_id>/spreadsheet")
def spreadsheet(game_id: int) -> Response:
    # Where the comma is the decimal sign, spreadsheets split at semicolons.
    text, separator = io.StringIO(), "," if chosen_language() == "en" else ";"
    rows = [map(_as_text, row) for row in _rows(table().game(game_id))]
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    headers = {"Content-Disposition": f"attachment; filename=421-game-{game_id}.csv"}
    return Response(text.getvalue().encode("utf-8-sig"), mimetype="text/csv", headers=headers)
