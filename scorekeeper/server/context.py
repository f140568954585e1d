"""What the routes reach through the application."""

from typing import TypeVar

from flask import current_app, request

from ..records import Fields, read_json
from ..table import Lookout, Table
from .keys import Keys

Shape = TypeVar("Shape", bound=Fields)


def table() -> Table:
    return current_app.extensions["table"]


def lookout() -> Lookout:
    return current_app.extensions["lookout"]


def keys() -> Keys:
    return current_app.extensions["keys"]


def body() -> object:
    return read_json(request.get_data() or b"{}")


def fields(shape: type[Shape]) -> Shape:
    return shape.read(body())
