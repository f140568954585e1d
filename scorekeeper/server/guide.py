"""The guided start's test throws."""

from typing import Any

from flask import Blueprint

from ..camera.sources import AUTO, PHONE
from ..records import Fields
from ..table.camera_settings import SETTING
from .context import fields, lookout, table

routes = Blueprint("guide", __name__, url_prefix="/api")

GUIDED = "guided"


class Mark(Fields):
    wrong: bool


def is_first_time() -> bool:
    """Whoever has played here, or named a camera to the command, needs no guide."""
    database, settings = table().database, lookout().settings
    if database.setting(GUIDED) or database.setting("current_game", "never") != "never":
        return False
    has_chosen = database.setting(SETTING) and not settings.placement
    return settings.source.lower() in (AUTO, PHONE) and not has_chosen


@routes.post("/guided")
def be_guided() -> dict[str, Any]:
    table().database.remember(GUIDED, True)
    return {}


@routes.get("/trial")
def trial() -> dict[str, Any]:
    return lookout().trial.as_json(lookout().game_id)


@routes.post("/trial")
def start() -> dict[str, Any]:
    lookout().trial.start(lookout().game_id)
    return trial()


@routes.put("/trial/throws/<int:place>")
def mark(place: int) -> dict[str, Any]:
    lookout().trial.mark(place, fields(Mark).wrong)
    return trial()


@routes.delete("/trial")
def stop() -> dict[str, Any]:
    lookout().trial.stop()
    return trial()
