"""The players, the standings and the seasons."""

from typing import Any

from flask import Blueprint, request
from pydantic import Field

from ..club import history, players
from ..club.standings import SEASON, TONIGHT, standings
from ..records import Fields
from ..rules.names import player_key
from ..store import people, periods
from .context import fields, table
from .history import as_listed

routes = Blueprint("players", __name__, url_prefix="/api")


class Renaming(Fields):
    old: str = Field(alias="from")
    to: str


class Hiding(Fields):
    name: str
    is_hidden: bool


@routes.get("/players")
def everyone() -> dict[str, Any]:
    return {"players": players.everyone(table().database)}


@routes.get("/player")
def one_player() -> dict[str, Any]:
    with table().database.reading():
        page = players.page(table().database, request.args.get("name", ""))
        games = [as_listed(history.mended(table(), table().games.listed(game))) for game in page["latest"]]
    return page | {"latest": games, "currency": table().currency}


@routes.get("/players/named")
def who_is_named() -> dict[str, str | None]:
    """Say whether a name is taken, since the screen asks before a renaming merges two players."""
    taken = people.listed(table().database).get(player_key(request.args.get("name", "")))
    return {"name": taken and taken.name}


@routes.post("/players/rename")
def rename() -> dict[str, Any]:
    renaming = fields(Renaming)
    return {"name": players.rename(table(), renaming.old, renaming.to), **everyone()}


@routes.post("/players/hide")
def hide() -> dict[str, Any]:
    hiding, database = fields(Hiding), table().database
    people.hide(database, players.named(database, hiding.name), hiding.is_hidden)
    table().announce()
    return everyone()


@routes.get("/standings")
def ranked() -> dict[str, Any]:
    return standings(table().database, request.args.get("period", TONIGHT))


@routes.post("/season/<any(start, end):change>")
def season(change: str) -> dict[str, Any]:
    (periods.start_season if change == "start" else periods.end_season)(table().database)
    table().announce()
    return standings(table().database, SEASON)
