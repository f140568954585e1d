"""Joining the table, inviting others, and changing the key."""

import io

import segno
from flask import Blueprint, Response, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ..errors import N_, NotFoundError
from .context import keys, ports, table
from .guard import COOKIE, host_name, is_a_guest
from .keys import Keys
from .language import translate
from .network import LOCAL_NAME, url

routes = Blueprint("joining", __name__)

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def invitation(address: str, table_keys: Keys, as_camera: bool = False) -> str:
    if table_keys.is_open:
        return address + "phone" * as_camera
    return f"{address}join?key={table_keys.key}{'&as=camera' * as_camera}"


def _shared_hosts() -> list[str]:
    return ports().hosts(known_to_work=host_name())


def _addresses() -> list[str]:
    """Numbers first: older Android does not resolve the name."""
    hosts = _shared_hosts()
    return [url(host, ports().port) for host in (*hosts, LOCAL_NAME)] if hosts else [ports().own]


def camera_addresses() -> list[str]:
    port = ports().secure_port
    return [url(host, port, "https") for host in _shared_hosts() or [ports().own_host]] if port else []


def _with_key(answer: ResponseReturnValue, key: str) -> Response:
    response = make_response(answer)
    # Lax, because a QR reader opens the link from outside the browser.
    response.set_cookie(COOKIE, key, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


@routes.route("/join", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    as_camera = request.args.get("as") == "camera"
    onward = redirect("/phone" if as_camera else "/", 303)
    if "stop-watching" in request.args and is_a_guest():
        onward.delete_cookie(COOKIE)
        return onward
    if keys().fits(request.cookies.get(COOKIE)):
        return onward
    if keys().is_guests(request.args.get("key")):
        return _with_key(redirect("/", 303), keys().guest_key)
    if keys().is_open:
        return onward
    if request.method == "POST":
        right = keys().try_code(request.form.get("code", ""), request.remote_addr or "")
        problem = N_("That is not the code.")
    elif "key" in request.args:
        right, problem = keys().fits(request.args["key"]), N_("That QR code is out of date.")
    else:
        return render_template("join.html", as_camera=as_camera)
    if right:
        return _with_key(onward, keys().key)
    if right is None:
        problem = N_("Too many wrong codes: scan the QR code, or wait ten minutes.")
    return render_template("join.html", as_camera=as_camera, problem=translate(problem)), 429 if right is None else 403


@routes.get("/api/access")
def access() -> Response:
    is_open = keys().is_open
    return jsonify(
        open=is_open,
        code=None if is_open else keys().code,
        addresses=_addresses(),
        camera_addresses=camera_addresses(),
        is_on_a_network=bool(_shared_hosts()),
        guest_key=keys().guest_key,
    )


@routes.get("/api/access/qr.svg")
def qr_code() -> Response:
    drawing, as_camera = io.BytesIO(), request.args.get("as") == "camera"
    addresses = camera_addresses() if as_camera else _addresses()
    if not addresses:
        raise NotFoundError(N_("There is nothing at this address."))
    address = addresses[request.args.get("address", 0, int) % len(addresses)]
    for_guests = request.args.get("as") == "guest"
    link = f"{address}join?key={keys().guest_key}" if for_guests else invitation(address, keys(), as_camera)
    segno.make_qr(link).save(drawing, "svg", scale=6, light="#fff")
    return Response(drawing.getvalue(), mimetype="image/svg+xml")


@routes.post("/api/access/change")
def change_key() -> Response:
    """Every other device has to join again."""
    keys().change()
    table().broadcast.hang_up()
    return _with_key(access(), keys().key)
