"""Server-sent events: the state on connecting and on every change."""

from collections.abc import Iterator
from contextlib import closing

from flask import Blueprint, Response, request

from ..errors import N_
from .context import table
from .guard import RefusedError
from .listening import HAS_HUNG_UP

routes = Blueprint("events", __name__)


@routes.get("/api/events")
def events() -> Response:
    broadcast = table().broadcast
    if not broadcast.has_room():
        raise RefusedError(N_("Too many devices are watching this table: close a few."), 429)
    gone = request.environ.get(HAS_HUNG_UP, lambda: False)

    def stream() -> Iterator[str]:
        with closing(broadcast.listen(gone)) as messages:
            for message in messages:
                # Comments, so that every event that a script gets is a state.
                yield f"data: {message}\n\n" if message else ": alive\n\n" if message is None else ": no game\n\n"

    return Response(stream(), mimetype="text/event-stream")
