"""A log's entries as rows. What is read back is checked against the types, so damage is found at once."""

from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter

from ..game.events import Event
from ..game.log import Entry, Revision

Row = tuple[int, float, str, str, str]
"""The number, the time, the kind of event, its facts and its ruling."""

_KINDS = {kind.__name__: kind for kind in get_args(Event)}


@cache
def adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _written(value: Any) -> str:
    return adapter(value.__class__).dump_json(value, exclude_defaults=True).decode()


def as_row(entry: Entry) -> Row:
    return entry.number, entry.at, type(entry.event).__name__, _written(entry.event), _written(entry.revision)


def from_row(row: Row) -> Entry:
    number, at, kind, facts, revision = row
    return Entry(number, at, adapter(_KINDS[kind]).validate_json(facts), adapter(Revision).validate_json(revision))
