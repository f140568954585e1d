"""The application factory, and how errors become answers."""

import mimetypes

from flask import Flask, Response, jsonify
from werkzeug.exceptions import HTTPException

from ..assets import WEB
from ..errors import N_, NotFoundError, ScorekeeperError, StaleError, StoreError
from ..game.corrections import ChoiceNeededError
from ..live import CameraLoop
from ..records import MAX_BYTES, TOO_LARGE
from ..table import Table
from . import (
    camera,
    debts,
    downloads,
    events,
    games,
    guard,
    guide,
    history,
    joining,
    pages,
    phone,
    players,
    recording,
    spreadsheets,
)
from .context import IdConverter
from .keys import Keys
from .language import chosen_language, translate, translated
from .network import Ports, host_names

_STATUS = {NotFoundError: 404, StaleError: 409, StoreError: 507}
# Python takes these from the Windows registry, where any program may have changed them.
_FILE_KINDS = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_HTTP = {
    404: N_("There is nothing at this address."),
    405: N_("This address does not take that method."),
    413: TOO_LARGE,
    500: N_("Something went wrong in Scorekeeper; its terminal has the details."),
}


def create_app(table: Table, camera_loop: CameraLoop, keys: Keys, ports: Ports) -> Flask:
    for ending, kind in _FILE_KINDS.items():
        mimetypes.add_type(kind, ending)
    app = Flask(__name__, template_folder=WEB / "templates", static_folder=WEB / "static", static_url_path="/static")
    # A body sent in chunks is cut off at this length, and the one byte more shows that it was too long.
    app.config.update(MAX_CONTENT_LENGTH=MAX_BYTES + 1, HOST_NAMES=host_names(ports.host))
    app.url_map.converters["int"] = IdConverter
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions.update(table=table, camera_loop=camera_loop, keys=keys, ports=ports)
    app.jinja_env.globals.update(t=translate, language=chosen_language)
    for module in (
        guard,
        pages,
        joining,
        games,
        history,
        debts,
        players,
        downloads,
        spreadsheets,
        camera,
        phone,
        guide,
        recording,
        events,
    ):
        app.register_blueprint(module.routes)
    app.register_error_handler(ScorekeeperError, _refusal)
    app.register_error_handler(HTTPException, _http_refusal)
    return app


def _refusal(error: ScorekeeperError) -> tuple[Response, int]:
    status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 400)
    choices = {"choices": error.choices} if isinstance(error, ChoiceNeededError) else {}
    return jsonify(error=translated(error), **choices), getattr(error, "status", status)


def _http_refusal(error: HTTPException) -> tuple[Response, int]:
    message = _HTTP.get(error.code or 400, N_("The request could not be understood."))
    return jsonify(error=translate(message, size=MAX_BYTES // 1000)), error.code or 400
