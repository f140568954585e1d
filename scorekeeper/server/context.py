"""What the routes reach through the application."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, TypeVar

from flask import abort, current_app, request
from werkzeug.routing import IntegerConverter

from ..errors import N_, ScorekeeperError
from ..live import CameraLoop
from ..records import MAX_BYTES, Fields, Record, read_json
from ..table import Table
from .keys import Keys
from .language import translated
from .network import Ports

LONGEST_KEY = 100
Shape = TypeVar("Shape", bound=Fields)


class IdConverter(IntegerConverter):
    """A number in an address. Any of up to 18 digits fits in SQLite's integers."""

    regex = "[0-9]{1,18}"


def id_in(parameter: str) -> int | None:
    given = request.args.get(parameter, "")
    return int(given) if re.fullmatch(IdConverter.regex, given) else None


def page_before() -> int | None:
    """The id from which a list goes on."""
    return id_in("before")


def request_key() -> str | None:
    """The id by which a change is known when it is sent again."""
    key = request.headers.get("Idempotency-Key", "")
    if len(key) > LONGEST_KEY:
        raise ScorekeeperError(N_("An Idempotency-Key has at most %(most)s characters."), most=LONGEST_KEY)
    return key or None


def table() -> Table:
    return current_app.extensions["table"]


def camera_loop() -> CameraLoop:
    return current_app.extensions["camera_loop"]


def keys() -> Keys:
    return current_app.extensions["keys"]


def ports() -> Ports:
    return current_app.extensions["ports"]


def with_warnings(answer: Mapping[str, Any], record: Record) -> dict[str, Any]:
    return {**answer, **({"warnings": list(map(translated, record.warnings))} if record.warnings else {})}


def body() -> object:
    if len(data := request.get_data()) > MAX_BYTES:
        abort(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    return read_json(data or b"{}")


def fields(shape: type[Shape]) -> Shape:
    return shape.read(body())
