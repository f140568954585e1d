"""Past games, imports, and results from other tables."""

from typing import Any

from flask import Blueprint, Response, request

from ..club import debts, history, players
from ..errors import N_, IllegalMoveError
from ..game import Game, view
from ..records import Fields, Record, check_new_stake, read_record
from ..rules.odds import FEWEST_DICE_TO_JUDGE, UNFAIR_BELOW, fairness
from ..rules.play import BAD_RESULT, MOST_TOKENS
from ..table.table import View
from .context import body, fields, page_before, request_key, table, with_warnings
from .language import translate

routes = Blueprint("history", __name__, url_prefix="/api")

PAGE = 20
FAIRNESS_GAMES = 10
LISTED = "id started rules players phase winners rounds tokens stake is_history is_damaged losers".split()
STORED, IMPORTED = "stored", "imported"
DIFFERS = N_("That game is in the history already, but not as it is in this file. Say which to keep.")


class Result(Fields):
    rules: str
    tokens: dict[str, int]
    stake: Any = None
    house_rules: Any = None
    started: Any = None


def as_listed(game: dict[str, Any]) -> dict[str, Any]:
    return {name: game.get(name) for name in LISTED}


@routes.get("/games")
def past_games() -> dict[str, Any]:
    games = history.latest(table(), PAGE + 1, page_before())
    return {"games": list(map(as_listed, games[:PAGE])), "more": len(games) > PAGE}


def _both(game: Game, record: Record) -> dict[str, Any]:
    """Describe a stored game and a record of it, so that someone can choose."""
    stored, imported = [line.move for line in game.sheet.moves], record.game.record()["moves"]
    versions = {
        STORED: (game.state, stored, game.ruling.stake),
        IMPORTED: (record.game.state, imported, record.stake),
    }
    return {
        choice: {**state.as_json(), "moves": moves, "stake": stake and stake.as_json()}
        for choice, (state, moves, stake) in versions.items()
    }


@routes.post("/import")
def import_game() -> tuple[dict[str, Any], int]:
    record, keep = read_record(body()), request.args.get("keep")
    with table().lock:
        record = players.under_present_names(table().database, record, only_if_merged=False)
        done = table().games.changed_with(key := request_key())
        known = table().game(done) if done else history.exported_from(table(), record)
        if not known:
            game = table().add(record, is_history=bool(record.game.state.winners), key=key)
        elif done or keep == STORED or history.adds_nothing(known, record):
            game = known
        elif keep == IMPORTED:
            game = history.replace_with(table(), known, record)
        else:
            choice = {"error": translate(DIFFERS), "choices": [STORED, IMPORTED], "id": known.id}
            return choice | _both(known, record), 409
    return with_warnings(table().view(game), record) | {"was_there": bool(known)}, 200 if known else 201


@routes.post("/results")
def enter_result() -> tuple[dict[str, Any], int]:
    """Book a game that was played elsewhere."""
    result = fields(Result)
    agreed = result.model_dump(exclude={"tokens"}) | {"players": list(result.tokens)}
    record = read_record(agreed, is_to_be_played=True)
    check_new_stake(record.stake)
    if min(result.tokens.values()) < 0:
        raise IllegalMoveError(BAD_RESULT, most=MOST_TOKENS)
    record.game.push({"result": result.tokens})
    game = table().add(players.under_present_names(table().database, record), key=request_key())
    return with_warnings(table().view(game), record), 201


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
    }


@routes.get("/games/<int:game_id>/deleting")
def effects_of_deleting(game_id: int) -> dict[str, Any]:
    games = table().games
    return {
        "is_paid": bool(games.settled_for(game_id)),
        "new_debts": debts.made_by_deleting(games, game_id, pays_back=False),
        "if_paid_back": debts.made_by_deleting(games, game_id, pays_back=True),
    }


@routes.get("/pictures/<int:number>")
def picture(number: int) -> Response:
    return Response(table().games.picture(number), mimetype="image/jpeg")


@routes.get("/fairness")
def fair_dice() -> dict[str, Any]:
    games = [game for game in history.latest(table(), FAIRNESS_GAMES) if "faces" in game]
    faces = [sum(game["faces"][face] for game in games) for face in range(6)]
    chance = fairness(faces)
    verdict = "too_few" if chance is None else "uneven" if chance < UNFAIR_BELOW else "fair"
    return {"faces": faces, "verdict": verdict, "p": chance, "needed": FEWEST_DICE_TO_JUDGE, "games": len(games)}
