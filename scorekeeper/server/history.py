"""Past games and players' records."""

from collections import Counter
from typing import Any

from flask import Blueprint, Response, request

from ..club import history
from ..game import view
from ..records import read_record
from ..rules.names import person
from ..rules.odds import FEWEST_DICE_TO_JUDGE, UNFAIR_BELOW, fairness
from ..store import totals
from ..table.table import View
from .context import body, page_before, request_key, table, with_warnings

routes = Blueprint("history", __name__, url_prefix="/api")

PAGE = 20
FAIRNESS_GAMES = 10
LISTED = (
    "id",
    "started",
    "rules",
    "players",
    "phase",
    "winners",
    "rounds",
    "tokens",
    "stake",
    "is_history",
    "is_damaged",
)


@routes.get("/games")
def past_games() -> dict[str, Any]:
    games = history.latest(table(), PAGE + 1, page_before())
    return {"games": [{name: game.get(name) for name in LISTED} for game in games[:PAGE]], "more": len(games) > PAGE}


@routes.post("/import")
def import_game() -> tuple[dict[str, Any], int]:
    record = read_record(body())
    with table().lock:
        done = table().games.changed_with(key := request_key())
        known = table().game(done) if done else history.stored_already(table(), record)
        game = known or table().add(record, is_history=bool(record.game.state.winners), key=key)
    table().announce()
    return with_warnings(table().view(game), record) | {"was_there": bool(known)}, 200 if known else 201


@routes.post("/games/<int:game_id>/resume")
def resume(game_id: int) -> View:
    return table().view(table().resume(game_id))


@routes.delete("/games/<int:game_id>")
def delete(game_id: int) -> dict[str, int]:
    table().delete(game_id, pays_back=request.args.get("pay_back") == "true")
    return {"deleted": game_id}


@routes.get("/games/<int:game_id>/log")
def round_log(game_id: int) -> dict[str, Any]:
    game = table().game(game_id)
    return {
        "state": table().view(game),
        "rounds": view.round_log(game),
        "start": game.sheet.states[0].tokens,
        "is_paid": table().games.is_paid(game_id),
    }


@routes.get("/pictures/<int:number>")
def picture(number: int) -> Response:
    return Response(table().games.picture(number), mimetype="image/jpeg")


@routes.get("/players")
def players() -> dict[str, Any]:
    """Names that look the same are one player, under the latest."""
    records: dict[str, tuple[str, Counter[str]]] = {}
    for counts in totals.players(table().database):
        name = counts.pop("name")
        records.setdefault(person(name), (name, Counter()))[1].update(counts)
    return {"players": [{"name": name, **counts} for name, counts in records.values()]}


@routes.get("/fairness")
def fair_dice() -> dict[str, Any]:
    games = [game for game in history.latest(table(), FAIRNESS_GAMES) if "faces" in game]
    faces = [sum(game["faces"][face] for game in games) for face in range(6)]
    chance = fairness(faces)
    verdict = "too_few" if chance is None else "uneven" if chance < UNFAIR_BELOW else "fair"
    return {"faces": faces, "verdict": verdict, "p": chance, "needed": FEWEST_DICE_TO_JUDGE, "games": len(games)}
