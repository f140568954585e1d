"""Playing: starting games, and turning each request into one event."""

from typing import Any

from flask import Blueprint

from ..club import players
from ..errors import N_, ScorekeeperError, StaleError
from ..game import Game, answers
from ..game.events import Choice, Event, Redo, Said, Staked, Tapped, Undo
from ..game.lines import is_guessed
from ..game.scoresheet import CHANGED_MEANWHILE
from ..records import Fields, check_new_stake, read_record, read_stake
from ..rules.chasing import turn_to_beat
from ..rules.moves import read_move
from ..rules.odds import odds_to_beat
from ..store.games import GameId
from ..table.table import EventFor, View
from .context import body, fields, request_key, table, with_warnings
from .mends import Mend

routes = Blueprint("games", __name__, url_prefix="/api")


def route(method: str, tail: str = "") -> Any:
    """Add a route for a game by its id, and for `current`."""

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
    beside: bool = False
    """Whether it is played at a second table, and leaves the current game where it is."""


class Change(Fields):
    version: int | None = None


class Play(Change):
    move: Any
    keep_if_illegal: bool = False


class Correction(Change):
    move: Any
    choice: Choice | None = None
    line: str | None = None
    """The id of the throw that is meant, which other taps may have moved from its number."""
    was: str | None = None
    """Its dice as the tap saw them."""
    preview: bool = False


class TakingBack(Change):
    of: int | None = None


class Answer(Fields):
    id: str
    move: Any = None
    answer: str | None = None
    game: GameId | None = None


def _change(game_id: int | None, event: Event | EventFor, version: int | None, preview: bool = False) -> View:
    if preview:
        return table().preview(game_id, event, version)
    return table().view(table().change(game_id, event, version, request_key()))


@routes.post("/games")
def start() -> tuple[dict[str, Any], int]:
    record = players.under_present_names(table().database, read_record(data := body(), is_to_be_played=True))
    how, key = Start.read(data), request_key()
    game = table().add(record, key=key) if how.beside else table().start(record, how.following, key)
    return with_warnings(table().view(game), record), 201


@route("GET")
def state(game_id: int | None) -> View:
    return table().view(table().game(game_id))


@route("GET", "/record")
def record(game_id: int | None) -> dict[str, object]:
    return table().record(table().game(game_id))


@route("GET", "/odds")
def odds(game_id: int | None) -> dict[str, object]:
    state = table().game(game_id).state
    best = odds_to_beat(state, turn_to_beat(state))
    return {"chance": float(best.chance), "exactly": str(best.chance), "keep": best.keep} if best else {"chance": None}


@route("POST", "/moves")
def play(game_id: int | None) -> View:
    tap = fields(Play)
    move = players.with_present_name(table().database, tap.move)
    return _change(game_id, Tapped(move, keep_if_illegal=tap.keep_if_illegal), tap.version)


@route("PUT", "/moves/<int:index>")
def correct(game_id: int | None, index: int) -> View:
    tap = fields(Correction)

    def misread(game: Game) -> Said | None:
        line = game.sheet.lines[game.sheet.place_of(tap.line or index)]
        if tap.was not in (None, line.true_move):
            raise StaleError(CHANGED_MEANWHILE)
        is_known = read_move(game.state.setup, tap.move) == line.true_move and not (line.void or is_guessed(line))
        return None if is_known else Said("misread", line.id, tap.move, choice=tap.choice)

    return _change(game_id, misread, tap.version, tap.preview)


@route("POST", "/mend")
def mend(game_id: int | None) -> View:
    tap = fields(Mend)
    return _change(game_id, tap.claim(), tap.version, tap.preview)


@route("POST", "/next-player")
def hand_on(game_id: int | None) -> View:
    return _change(game_id, Said("next_player"), fields(Change).version)


@route("PUT", "/stake")
def correct_stake(game_id: int | None) -> View:
    check_new_stake(stake := read_stake(body()))
    return _change(game_id, Staked(stake), None)


@route("POST", "/undo")
def undo(game_id: int | None) -> View:
    tap = fields(TakingBack)
    return _change(game_id, Undo(tap.of), tap.version)


@route("POST", "/redo")
def redo(game_id: int | None) -> View:
    return _change(game_id, Redo(), fields(Change).version)


@routes.post("/question")
def answer() -> View:
    tap = fields(Answer)
    if tap.answer is None and "move" not in tap.model_fields_set:
        raise ScorekeeperError(N_("The field %(field)s is missing."), field="move")
    return _change(tap.game, lambda game: answers.event_for(game, tap.id, tap.answer, tap.move), None)
