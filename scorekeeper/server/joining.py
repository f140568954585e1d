"""Joining the table, inviting others, and changing the key."""

import io

import segno
from flask import Blueprint, Response, current_app, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ..errors import N_
from .context import keys, table
from .guard import COOKIE
from .keys import Keys
from .language import translate

routes = Blueprint("joining", __name__)

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def invitation(address: str, table_keys: Keys) -> str:
    return address if table_keys.is_open else f"{address}join?key={table_keys.key}"


def _with_key(answer: ResponseReturnValue) -> Response:
    response = make_response(answer)
    # Lax, because a QR reader opens the link from outside the browser.
    response.set_cookie(COOKIE, keys().key, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


@routes.route("/join", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    if keys().is_open:
        return redirect("/", 303)
    if request.method == "POST":
        right = keys().try_code(request.form.get("code", ""), request.remote_addr or "")
        problem = N_("That is not the code.")
    elif "key" in request.args:
        right, problem = keys().fits(request.args["key"]), N_("That QR code is out of date.")
    else:
        return render_template("join.html")
    if right:
        return _with_key(redirect("/", 303))
    if right is None:
        problem = N_("Too many wrong codes: scan the QR code, or wait ten minutes.")
    return render_template("join.html", problem=translate(problem)), 429 if right is None else 403


@routes.get("/api/access")
def access() -> Response:
    is_open = keys().is_open
    return jsonify(open=is_open, code=None if is_open else keys().code, addresses=current_app.config["ADDRESSES"])


@routes.get("/api/access/qr.svg")
def qr_code() -> Response:
    drawing = io.BytesIO()
    segno.make_qr(invitation(current_app.config["ADDRESSES"][0], keys())).save(drawing, "svg", scale=6, light="#fff")
    return Response(drawing.getvalue(), mimetype="image/svg+xml")


@routes.post("/api/access/change")
def change_key() -> Response:
    """Every other device has to join again."""
    keys().change()
    table().broadcast.hang_up()
    return _with_key(access())
