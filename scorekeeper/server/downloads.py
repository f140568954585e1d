"""The backup, and sending a zip that is too large to be made in memory."""

import sqlite3
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import IO

from flask import Blueprint, Response, send_file

from ..errors import StoreError
from ..store.backup import NOT_SAVED, write_backup
from .context import table

routes = Blueprint("downloads", __name__, url_prefix="/api")


def zip_file(name: str, write: Callable[[IO[bytes]], None], if_it_fails: str) -> Response:
    try:
        file = tempfile.TemporaryFile()  # noqa: SIM115  the response closes it
        write(file)
        size = file.tell()
        file.seek(0)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(if_it_fails) from error
    dated_name = time.strftime(f"{name}-%Y-%m-%d-%H%M%S.zip")
    response = send_file(file, "application/zip", as_attachment=True, download_name=dated_name)
    response.content_length = size
    return response


@routes.get("/backup.zip")
def backup() -> Response:
    return zip_file("scorekeeper-backup", partial(write_backup, table().database), NOT_SAVED)
