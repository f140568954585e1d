"""Past games, players' records and the evening's stakes."""

import csv
import io
from typing import Any

from flask import Blueprint, Response, request

from ..records import read_record
from ..rules.odds import FEWEST_DICE_TO_JUDGE, UNFAIR_BELOW, fairness
from ..rules.stakes import settle_up
from ..store import totals
from ..table import describe
from ..table.table import View
from .context import body, table

routes = Blueprint("history", __name__, url_prefix="/api")

PAGE = 20
FAIRNESS_GAMES = 10


@routes.get("/games")
def past_games() -> dict[str, Any]:
    games = table().games.latest(PAGE + 1, max(0, request.args.get("before", 0, int)))
    shown = ("id", "started", "rules", "players", "phase", "winners", "rounds", "tokens", "stake")
    return {"games": [{name: game[name] for name in shown} for game in games[:PAGE]], "more": len(games) > PAGE}


@routes.post("/import")
def import_game() -> tuple[View, int]:
    return table().view(table().add(read_record(body()))), 201


@routes.post("/games/<int:game_id>/resume")
def resume(game_id: int) -> View:
    return table().resume(game_id)


@routes.delete("/games/<int:game_id>")
def delete(game_id: int) -> dict[str, int]:
    table().delete(game_id)
    return {"deleted": game_id}


@routes.get("/games/<int:game_id>/log")
def round_log(game_id: int) -> dict[str, Any]:
    game = table().game(game_id)
    return {"state": table().view(game), "rounds": describe.log(game)}


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@＝＋－＠")) else cell


@routes.get("/games/<int:game_id>/csv")
def spreadsheet(game_id: int) -> Response:
    game, text = table().game(game_id), io.StringIO()
    rows: list[list[object]] = [
        ["move", "round", "player", "throw", "entered by", "replaced", "pot", *game.state.tokens]
    ]
    for index, entry in enumerate(game.entries):
        move, then = entry.really or entry.move, game.states[index + 1]
        words = " ".join(f"{key} {value or 'pot'}" for key, value in move.items()) if isinstance(move, dict) else move
        replaced = entry.move if entry.really else entry.replaced
        rows.append([index, game.states[index].round, entry.by, words, entry.via, replaced, then.pot, *then.held])
    # Quoted, so that a semicolon in a name splits no cell where that is the separator.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([map(_as_text, row) for row in rows])
    headers = {"Content-Disposition": f"attachment; filename=421-game-{game_id}.csv"}
    return Response(text.getvalue().encode("utf-8-sig"), mimetype="text/csv", headers=headers)


@routes.get("/pictures/<int:number>")
def picture(number: int) -> Response:
    return Response(table().games.picture(number), mimetype="image/jpeg")


@routes.get("/players")
def players() -> dict[str, Any]:
    return {"players": totals.players(table().database)}


@routes.get("/evening")
def evening() -> dict[str, Any]:
    debts = totals.debts(table().database)
    return {
        "sips": list(debts.get("sips", {}).items()),
        "cents": list(debts.get("money", {}).items()),
        "payments": settle_up(debts.get("money", {})),
        "chores": [
            [name, what.removeprefix("chore:"), count]
            for what, owed in debts.items()
            if what.startswith("chore:")
            for name, count in owed.items()
        ],
    }


@routes.post("/evening/settle")
def settle() -> dict[str, Any]:
    totals.start_evening(table().database)
    return evening()


@routes.get("/fairness")
def fair_dice() -> dict[str, Any]:
    games = table().games.latest(FAIRNESS_GAMES)
    faces = [sum(game["faces"][face] for game in games) for face in range(6)]
    chance = fairness(faces)
    verdict = "too_few" if chance is None else "uneven" if chance < UNFAIR_BELOW else "fair"
    return {"faces": faces, "verdict": verdict, "p": chance, "needed": FEWEST_DICE_TO_JUDGE, "games": len(games)}
