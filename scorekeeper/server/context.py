"""What the routes reach through the application."""

from collections.abc import Mapping
from typing import Any, TypeVar

from flask import current_app, request

from ..records import Fields, Record, read_json
from ..table import Lookout, Table
from .keys import Keys
from .language import translated

Shape = TypeVar("Shape", bound=Fields)


def table() -> Table:
    return current_app.extensions["table"]


def lookout() -> Lookout:
    return current_app.extensions["lookout"]


def keys() -> Keys:
    return current_app.extensions["keys"]


def with_warnings(answer: Mapping[str, Any], record: Record) -> dict[str, Any]:
    return {**answer, **({"warnings": list(map(translated, record.warnings))} if record.warnings else {})}


def body() -> object:
    return read_json(request.get_data() or b"{}")


def fields(shape: type[Shape]) -> Shape:
    return shape.read(body())
