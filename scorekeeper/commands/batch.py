"""Working through many files, where one bad file must not stop the rest."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import click

from ..errors import ScorekeeperError
from ..records import Record, open_record


def one_line(text: object) -> str:
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in str(text))


class Batch:
    def __init__(self, as_json: bool) -> None:
        self.as_json, self.exit_code = as_json, 0

    @contextmanager
    def file(self, name: object) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except (ScorekeeperError, OSError) as error:
            cause = f"{error.strerror} ({error.filename})" if isinstance(error, OSError) else error
            self.warn(name, cause)
            self.exit_code = 1

    def record(self, path: str) -> Record:
        record = open_record(path)
        for warning in record.warnings:
            self.warn(path, warning)
        return record

    def warn(self, name: object, warning: object) -> None:
        click.echo(one_line(f"{name}: {warning}"), err=True)

    def result(self, data: object, text: str) -> None:
        click.echo(json.dumps(data) if self.as_json else one_line(text))
