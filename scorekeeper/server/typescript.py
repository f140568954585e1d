"""Writes the state's contract for the scripts' type checker. Run as `python -m scorekeeper.server.typescript`."""

import json
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from typing_extensions import is_typeddict

from ..assets import WEB
from ..game import contract

PATH = WEB / "types" / "contract.d.ts"
HEADER = "// Written from scorekeeper/game/contract.py by `python -m scorekeeper.server.typescript`.\n"
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def _written(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    inner = [_written(part) for part in parts]
    if origin in (Union, UnionType):
        return " | ".join(inner)
    if origin:
        return {list: "Array<{}>", dict: "Record<{}>", tuple: "[{}]"}[origin].format(", ".join(inner))
    return str(kind.__name__) if is_typeddict(kind) else _PLAIN[kind]


def _lines() -> Iterator[str]:
    yield HEADER
    yield f"type Written = {_written(contract.Written)};"
    for name, shape in vars(contract).items():
        if is_typeddict(shape):
            yield f"\ninterface {name} {{"
            for key, kind in get_type_hints(shape).items():
                yield f"  {key}{'?' * (key in shape.__optional_keys__)}: {_written(kind)};"
            yield "}"


def declarations() -> str:
    return "\n".join(_lines()) + "\n"


if __name__ == "__main__":
    PATH.write_text(declarations(), encoding="utf-8")
