"""Playing: starting games, moves, corrections and the camera's questions."""

from typing import Any, Literal

from flask import Blueprint

from ..records import Fields, check_new_stake, read_record, read_stake
from ..rules.chasing import turn_to_beat
from ..rules.odds import odds_to_beat
from ..table.table import View
from .context import body, fields, table, with_warnings
from .mends import Mend

routes = Blueprint("games", __name__, url_prefix="/api")


def route(method: str, tail: str = "") -> Any:
    """A route for a game by its id, and for `current`."""

    def add(function: Any) -> Any:
        routes.add_url_rule(f"/games/<int:game_id>{tail}", view_func=function, methods=[method])
        current = {"game_id": None}
        routes.add_url_rule(
            f"/games/current{tail}", f"{function.__name__}_current", function, methods=[method], defaults=current
        )
        return function

    return add


class Start(Fields):
    following: int | None = None


class Seen(Fields):
    version: int | None = None


class Play(Seen):
    move: Any


class Correction(Play):
    choice: Literal["rewind", "keep", "deal"] | None = None
    line: str | None = None
    """The id of the throw that is meant, which other taps may have moved from its number."""
    was: str | None = None
    preview: bool = False


class Answer(Fields):
    id: str
    move: Any


@routes.post("/games")
def start() -> tuple[dict[str, Any], int]:
    record = read_record(data := body(), is_to_be_played=True)
    return with_warnings(table().start(record, Start.read(data).following), record), 201


@route("PUT", "/stake")
def correct_stake(game_id: int | None) -> View:
    check_new_stake(stake := read_stake(body()))
    return table().play_for(game_id, stake)


@route("GET")
def state(game_id: int | None) -> View:
    return table().view(table().game(game_id))


@route("GET", "/record")
def record(game_id: int | None) -> dict[str, object]:
    return table().game(game_id).record()


@route("GET", "/odds")
def odds(game_id: int | None) -> dict[str, object]:
    state = table().game(game_id).state
    best = odds_to_beat(state, turn_to_beat(state))
    return {"chance": float(best.chance), "exactly": str(best.chance), "keep": best.keep} if best else {"chance": None}


@route("POST", "/moves")
def play(game_id: int | None) -> View:
    tap = fields(Play)
    return table().play(game_id, tap.move, tap.version)


@route("PUT", "/moves/<int:index>")
def correct(game_id: int | None, index: int) -> View:
    tap = fields(Correction)
    return table().correct(game_id, tap.line or index, tap.move, tap.choice, tap.version, tap.was, tap.preview)


@route("POST", "/undo")
def undo(game_id: int | None) -> View:
    return table().step(game_id, -1, fields(Seen).version)


@route("POST", "/redo")
def redo(game_id: int | None) -> View:
    return table().step(game_id, +1, fields(Seen).version)


@route("POST", "/next-player")
def hand_on(game_id: int | None) -> View:
    return table().hand_on(game_id, fields(Seen).version)


@route("POST", "/mend")
def mend(game_id: int | None) -> View:
    tap = fields(Mend)
    return table().mend(game_id, tap.chosen(), tap.version, tap.preview, tap.is_an_answer)


@routes.post("/question")
def answer() -> View:
    tap = fields(Answer)
    return table().answer(tap.id, tap.move)
