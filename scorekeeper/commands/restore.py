"""scorekeeper restore"""

import sys
from pathlib import Path

import click

from ..errors import UnusableFileError
from ..store import backup
from ..store.database import default_data


def restore(path: Path, data: Path | None, replace: bool) -> None:
    folder = data or default_data()

    def may_replace() -> bool:
        return replace or (sys.stdin.isatty() and click.confirm(f"{folder} holds games already. Replace them?"))

    try:
        aside = backup.restore(path, folder, may_replace)
    except UnusableFileError as error:
        raise UnusableFileError(f"{path}: {error}") from None
    click.echo(f"The backup is restored to {folder}.")
    if aside:
        click.echo(f"What was there before is in {aside}.")
