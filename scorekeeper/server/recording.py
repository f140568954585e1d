"""Saving the last two minutes, and noting the taps that belong in them."""

from functools import partial

from flask import Blueprint, Response, request

from ..errors import N_, NotFoundError
from ..live.archive import NOT_SAVED, write_archive
from . import camera, games
from .context import camera_loop, fields, table
from .downloads import zip_file

routes = Blueprint("recording", __name__, url_prefix="/api")

LONGEST_TAP = 1000


@routes.after_app_request
def note_tap(response: Response) -> Response:
    """A choice of camera is left out, since its address may hold a password."""
    if request.method not in ("POST", "PUT") or response.status_code >= 300:
        return response
    is_setting = request.blueprint == camera.routes.name and "source" not in fields(camera.Settings).model_fields_set
    if request.blueprint == games.routes.name or is_setting:
        body = request.get_data()[:LONGEST_TAP].decode(errors="replace")
        camera_loop().recorder.note_tap({"method": request.method, "path": request.path, "body": body})
    return response


@routes.get("/recording.zip")
def save() -> Response:
    if not (recording := camera_loop().recorder.recording()):
        raise NotFoundError(N_("There is no video to save yet."))
    game = table().current
    played = (game, table().record(game)) if game else None
    return zip_file("scorekeeper", partial(write_archive, recording, played), NOT_SAVED)
