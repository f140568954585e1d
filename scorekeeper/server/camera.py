"""The camera's condition, picture and settings, and the dice that it has learnt."""

from typing import Annotated, Any

from flask import Blueprint, Response
from pydantic import Field

from ..camera.devices import has_picamera, webcams
from ..camera.sources import is_device
from ..errors import N_, ScorekeeperError
from ..records import Fields
from .context import fields, lookout, table

routes = Blueprint("camera", __name__, url_prefix="/api")

SMALLEST_ZONE = 0.1


class Settings(Fields):
    source: str = Field("", max_length=500)
    zone: list[Annotated[float, Field(ge=0, le=1)]] | None = Field(None, min_length=4, max_length=4)
    paused: bool = False
    stand_after: int = Field(0, ge=0, le=60)
    recording: bool = True
    infers: bool = True


@routes.get("/health")
def health() -> dict[str, Any]:
    return {"status": "ok", "camera": lookout().condition.as_json(), "streams": table().broadcast.listeners}


@routes.get("/camera")
def settings() -> dict[str, Any]:
    return lookout().as_json() | {"lessons": table().teacher.count()}


@routes.put("/camera")
def change() -> dict[str, Any]:
    changes = fields(Settings).model_dump(exclude_unset=True)
    # A device on the network may choose a camera, but not open this machine's files.
    if "source" in changes and not is_device(changes["source"]):
        raise ScorekeeperError(N_("A camera is a number, picamera, or an address that starts with rtsp:// or http://."))
    if (zone := changes.get("zone")) and min(zone[2] - zone[0], zone[3] - zone[1]) < SMALLEST_ZONE:
        raise ScorekeeperError(N_("The throwing zone must span at least a tenth of the picture each way."))
    lookout().change(**changes)
    return settings()


@routes.get("/cameras")
def cameras() -> dict[str, Any]:
    found = [[str(number), name] for number, name in webcams().items()]
    return {"cameras": [["picamera", "Raspberry Pi"]] * has_picamera() + found}


@routes.get("/camera/picture")
def picture() -> Response:
    """204 while there is none: a browser would log a 404 as an error."""
    jpeg = lookout().preview()
    return Response(jpeg, 200 if jpeg else 204, mimetype="image/jpeg")


@routes.get("/question/picture")
def question_picture() -> Response:
    jpeg = table().question_picture()
    return Response(jpeg, 200 if jpeg else 204, mimetype="image/jpeg")


@routes.get("/lessons.zip")
def export_lessons() -> Response:
    headers = {"Content-Disposition": "attachment; filename=our-dice.zip"}
    return Response(table().teacher.data_set(), mimetype="application/zip", headers=headers)


@routes.delete("/lessons")
def forget_lessons() -> dict[str, Any]:
    table().teacher.forget()
    return settings()
