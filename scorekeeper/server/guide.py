"""The guided start's test throws."""

from typing import Any

from flask import Blueprint

from ..camera.sources import AUTO, PHONE
from ..live.settings import SETTING, CameraSettings
from ..records import Fields
from .context import camera_loop, fields, table

routes = Blueprint("guide", __name__, url_prefix="/api")

GUIDED = "guided"


class Mark(Fields):
    wrong: bool


def is_first_time() -> bool:
    """Whoever has played here, or named a camera to the command, needs no guide."""
    database, settings = table().database, camera_loop().settings
    if database.setting(GUIDED, bool) or table().games.has_ever_had_one():
        return False
    has_chosen = database.setting(SETTING, CameraSettings) and not settings.placement
    return settings.source.lower() in (AUTO, PHONE) and not has_chosen


@routes.post("/guided")
def be_guided() -> dict[str, Any]:
    table().database.remember(GUIDED, True)
    return {}


@routes.get("/trial")
def trial() -> dict[str, Any]:
    return camera_loop().trial.as_json(camera_loop().game_id)


@routes.post("/trial")
def start() -> dict[str, Any]:
    camera_loop().trial.start(camera_loop().game_id)
    return trial()


@routes.put("/trial/throws/<int:place>")
def mark(place: int) -> dict[str, Any]:
    camera_loop().trial.mark(place, fields(Mark).wrong)
    return trial()


@routes.delete("/trial")
def stop() -> dict[str, Any]:
    camera_loop().trial.stop()
    return trial()
