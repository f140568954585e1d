"""A browser as the camera: its page, its turn at being the camera, and its frames."""

import math
from typing import Any

from flask import Blueprint, render_template, request

from ..camera import phone
from ..camera.protocol import SEEING, Condition
from ..camera.sources import AUTO, PHONE
from ..errors import N_, ScorekeeperError
from ..records import Fields
from .context import camera_loop, fields
from .guard import RefusedError
from .joining import camera_addresses
from .language import catalogue, chosen_language

routes = Blueprint("phone", __name__)

LONGEST_NAME = 64
LOCKED, TOO_LARGE, WRONG_KIND = 423, 413, 415


class Claim(Fields):
    insist: bool = False


def _sender() -> str:
    """A page names itself, since its address may change with the network."""
    return request.headers.get("X-Camera", "")[:LONGEST_NAME] or request.remote_addr or ""


def _frame_time() -> float:
    try:
        milliseconds = float(request.headers.get("X-Frame-Time", ""))
    except ValueError:
        milliseconds = math.nan
    if not math.isfinite(milliseconds):
        raise ScorekeeperError(N_("A frame needs X-Frame-Time: the milliseconds at which it was taken."))
    return milliseconds / 1000


def _check_size(size: int) -> None:
    if size > phone.MOST_BYTES:
        raise RefusedError(N_("A frame may be at most %(size)s MB."), TOO_LARGE, size=phone.MOST_BYTES // 1_000_000)


@routes.get("/phone")
def page() -> str:
    secure = next(iter(camera_addresses()), None)
    return render_template("phone.html", facts={"catalogue": catalogue(chosen_language()), "secure": secure})


@routes.post("/api/camera/phone")
def claim() -> dict[str, Any]:
    """A camera that was chosen, or is working, is replaced only by someone who insists."""
    watch, sender = camera_loop(), _sender()
    is_phone = watch.settings.source.lower() == PHONE
    lacks_a_camera = watch.settings.source.lower() == AUTO and watch.condition not in (*SEEING, Condition.PAUSED)
    is_free = watch.phone.is_free_for(sender) if is_phone else lacks_a_camera
    insists = fields(Claim).insist
    if not (insists or is_free):
        raise phone.NotTheCameraError
    if insists or not is_phone:
        watch.change(source=PHONE, paused=False)
    watch.phone.give_to(sender)
    return {}


@routes.post("/api/camera/frames")
def frame() -> dict[str, Any]:
    watch, sender = camera_loop(), _sender()
    _check_size(request.content_length or 0)
    if watch.settings.source.lower() != PHONE:
        raise RefusedError(N_("The table's camera is not a phone just now."), LOCKED)
    if watch.settings.paused:
        raise RefusedError(Condition.PAUSED.value, LOCKED)
    if request.mimetype != "image/jpeg":
        raise RefusedError(N_("A frame needs Content-Type: image/jpeg."), WRONG_KIND)
    taken_at = _frame_time()
    watch.phone.admit(sender)
    request.max_content_length = phone.MOST_BYTES + 1
    _check_size(len(jpeg := request.get_data()))
    watch.phone.receive(sender, jpeg, taken_at)
    return {"slow": watch.phone.backlog.is_pressed}
