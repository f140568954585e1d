"""Reading game records and other JSON from outside, within stated limits."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from .errors import N_, IllegalMoveError, ScorekeeperError, UnusableFileError
from .rules import Game
from .rules.game import FORMAT
from .rules.names import is_plain_text, person
from .rules.setup import bare_key, shown
from .rules.stakes import Stake

MAX_BYTES = 256_000
MAX_DEPTH = 8
MAX_MOVES = 10_000
MOST_WARNINGS = 20
HAND = "^[1-6]$|^[1-6]{3}$"
TOO_LARGE = N_("That is larger than the limit of %(size)s kB.")
TOO_MANY_MOVES = N_("A game holds at most %(most)s moves.")

Shape = TypeVar("Shape", bound="Fields")


class Fields(BaseModel):
    """A JSON object whose keys may be in any letter case, with or without spaces, hyphens and underscores."""

    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _usual_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = {bare_key(name): name for name in cls.model_fields}
        exact = {key: value for key, value in data.items() if key in cls.model_fields}
        return {known.get(bare_key(key), key): value for key, value in data.items()} | exact

    @classmethod
    def unknown_keys(cls, data: object) -> list[str]:
        known = set(map(bare_key, cls.model_fields))
        return [key for key in data if bare_key(key) not in known] if isinstance(data, dict) else []

    @classmethod
    def read(cls: type[Shape], data: object) -> Shape:
        if not isinstance(data, dict):
            raise ScorekeeperError(N_("A JSON object is needed here."))
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(str(part) for part in first["loc"] if part not in ("int", "str"))
            if first["type"] == "extra_forbidden":
                raise ScorekeeperError(N_("There is no field %(field)s."), field=shown(field)) from None
            if first["type"] == "missing":
                raise ScorekeeperError(N_("The field %(field)s is missing."), field=field) from None
            raise ScorekeeperError(
                N_("The field %(field)s cannot be %(given)s."), field=field, given=shown(first["input"])
            ) from None


class _Stake(Fields):
    kind: Literal["sips", "money", "chore"]
    amount: int = Field(1, ge=1, le=1_000_000, strict=False)
    chore: str = Field("", max_length=60)
    each_round: bool = False

    @field_validator("kind", mode="before")
    @classmethod
    def _lower(cls, kind: Any) -> Any:
        return kind.lower() if isinstance(kind, str) else kind

    @field_validator("chore")
    @classmethod
    def _one_line(cls, chore: str) -> str:
        if not is_plain_text(chore):
            raise ValueError(chore)
        return chore.strip()

    def as_stake(self) -> Stake:
        return Stake(self.kind, self.amount, self.chore, self.each_round and self.kind == "sips")


class _Staked(Fields):
    stake: _Stake | None


class _Record(Fields):
    format: Any = FORMAT
    rules: str
    players: list[str]
    house_rules: dict[str, Any] | None = None
    moves: list[Any] | None = None
    stake: _Stake | None = None
    # The first release took any value for these, so what cannot be understood is passed over.
    started: Any = None
    corrections: Any = None
    following: Any = None  # the start route's own


class Note(Fields):
    """What a record's moves cannot say about one of them."""

    move: int
    really: str | None = Field(None, pattern=HAND)
    replaced: str | None = Field(None, pattern=f"{HAND}|^stand$")
    makes_good: bool = False
    unseen: bool = False


class RecordMoveError(IllegalMoveError):
    """An illegal move, with its place in the record."""

    def __init__(self, index: int, cause: IllegalMoveError) -> None:
        super().__init__(N_("Move %(index)s (counted from 0): %(cause)s"), index=index, cause=cause)


@dataclass(frozen=True)
class Record:
    game: Game
    stake: Stake | None = None
    started: str | None = None
    notes: tuple[Note, ...] = ()
    warnings: tuple[ScorekeeperError, ...] = ()


def _started(given: object) -> str | None:
    try:
        date = datetime.fromisoformat(str(given))
        return date.replace(tzinfo=date.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
    except (ValueError, OverflowError):
        return None


def _notes(given: object) -> Iterator[Note]:
    for note in given if isinstance(given, list) else ():
        with suppress(ScorekeeperError):
            yield Note.read(note)


def write_stake(stake: Stake | None) -> dict[str, object]:
    if not stake:
        return {}
    return {"stake": {name: value for name, value in asdict(stake).items() if value is not False}}


def read_stake(data: object) -> Stake | None:
    stake = _Staked.read(data).stake
    return stake.as_stake() if stake else None


def check_new_stake(stake: Stake | None) -> None:
    """A record may be from before this was refused."""
    if stake and stake.kind == "chore" and not person(stake.chore):
        raise ScorekeeperError(N_("Say what the loser’s chore is."))


def _depth(text: str) -> int:
    depth = deepest = 0
    # An unclosed string runs to the end, so the search never starts over inside it.
    for token in re.findall(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', text, re.DOTALL):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        deepest = max(deepest, depth)
    return deepest


def read_json(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise ScorekeeperError(TOO_LARGE, size=MAX_BYTES // 1000)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise ScorekeeperError(N_("That is not text in UTF-8 or UTF-16.")) from None
    if _depth(text) > MAX_DEPTH:
        raise ScorekeeperError(N_("That is nested more than %(depth)s deep."), depth=MAX_DEPTH)
    try:
        return json.loads(text)
    except ValueError as error:
        line, column = getattr(error, "lineno", 1), getattr(error, "colno", 1)
        raise ScorekeeperError(
            N_("That is not JSON (line %(line)s, column %(column)s)."), line=line, column=column
        ) from None


def _warnings(data: Any) -> tuple[ScorekeeperError, ...]:
    stake = next((value for key, value in data.items() if bare_key(key) == "stake"), None)
    unknown = [*_Record.unknown_keys(data), *_Stake.unknown_keys(stake)][:MOST_WARNINGS]
    return tuple(
        ScorekeeperError(N_("The key %(key)s is not known, and was passed over."), key=shown(key)) for key in unknown
    )


def read_record(data: object, is_to_be_played: bool = False) -> Record:
    """Play a record that has been parsed from JSON through the rules. Names are checked fully only for a new game."""
    fields = _Record.read(data)
    if str(fields.format) not in (str(FORMAT), f"{FORMAT}.0"):
        raise ScorekeeperError(
            N_("This release reads records of format %(known)s, not %(given)s."),
            known=FORMAT,
            given=shown(fields.format),
        )
    if len(fields.moves or []) > MAX_MOVES:
        raise ScorekeeperError(TOO_MANY_MOVES, most=MAX_MOVES)
    game = Game(fields.rules, fields.players, fields.house_rules, as_recorded=bool(fields.moves) or not is_to_be_played)
    for index, move in enumerate(fields.moves or []):
        try:
            game.push(move)
        except IllegalMoveError as error:
            raise RecordMoveError(index, error) from None
    stake = fields.stake.as_stake() if fields.stake else None
    return Record(game, stake, _started(fields.started), tuple(_notes(fields.corrections)), _warnings(data))


def open_record(path: Path | str) -> Record:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnusableFileError(f"the file cannot be opened ({error.strerror})") from None
    if not data.strip():
        raise UnusableFileError("the file is empty")
    return read_record(read_json(data))
