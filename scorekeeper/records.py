"""Reading game records and other JSON from outside, within stated limits."""

import json
import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from .errors import N_, IllegalMoveError, ScorekeeperError, UnusableFileError
from .game.game import MAX_MOVES, TOO_MANY_MOVES
from .rules import Game
from .rules.game import FORMAT
from .rules.names import is_plain_text, person
from .rules.setup import HouseRules, Setup, bare_key, shown
from .rules.stakes import Stake

MAX_BYTES = 256_000
MAX_DEPTH = 8
MOST_WARNINGS = 20
HAND = "^[1-6]$|^[1-6]{3}$"
TOO_LARGE = N_("That is larger than the limit of %(size)s kB.")
UNKNOWN_KEY = N_("The key %(key)s is not known, and was passed over.")
_HOUSE_RULES = set(map(bare_key, asdict(HouseRules())))
_ONLY_IN_A_STATE = {"phase", "to_play", "winners"}

Shape = TypeVar("Shape", bound="Fields")


class Fields(BaseModel):
    """A JSON object whose keys may be in any letter case, with or without spaces, hyphens and underscores."""

    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _usual_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = {bare_key(field.alias or name): field.alias or name for name, field in cls.model_fields.items()}
        exact = {key: value for key, value in data.items() if key in known.values()}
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
    kind: Literal["sips", "money", "chore", "round"]
    amount: int = Field(1, ge=1, le=1_000_000, strict=False)
    chore: str = Field("", max_length=60)
    each_round: bool = False
    buys_round: bool = False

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
        each_round, buys_round = self.each_round and self.kind == "sips", self.buys_round and self.kind != "round"
        return Stake(self.kind, self.amount, self.chore, each_round, buys_round)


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
    sides: Any = None
    # These two are the start route's own.
    following: Any = None
    beside: Any = None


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
    sides: tuple[float | None, ...] = ()
    """For each player, in degrees clockwise from the top of the picture."""


def _started(given: object) -> str | None:
    """Convert an ISO 8601 time to UTC. One with no zone is this machine's local time."""
    try:
        return datetime.fromisoformat(str(given).strip().upper()).astimezone(UTC).isoformat(timespec="seconds")
    except (ValueError, OverflowError, OSError):
        return None


def _sides(given: object, setup: Setup) -> dict[int, float]:
    """Read, by seat, the sides that can be understood."""
    sides = {}
    for name, side in given.items() if isinstance(given, dict) else ():
        with suppress(IllegalMoveError, ValueError, OverflowError):
            if math.isfinite(degrees := float(str(side))):
                sides[setup.seat(name)] = degrees % 360
    return sides


def _notes(given: object) -> Iterator[Note]:
    for note in given if isinstance(given, list) else ():
        with suppress(ScorekeeperError):
            yield Note.read(note)


def read_stake(data: object) -> Stake | None:
    stake = _Staked.read(data).stake
    return stake.as_stake() if stake else None


def check_new_stake(stake: Stake | None) -> None:
    """A record may be from before this was refused."""
    if stake and stake.kind == "chore" and not person(stake.chore):
        raise ScorekeeperError(N_("Say what the loser’s chore is."))


def _inside(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _is_deeper_than(depth: int, value: object) -> bool:
    return isinstance(value, dict | list) and (not depth or any(_is_deeper_than(depth - 1, v) for v in _inside(value)))


def _as_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuse house rules that are given twice, of which one set would be passed over."""
    if sum(bare_key(key) == "houserules" for key, _ in pairs) > 1:
        raise ScorekeeperError(N_("The key house_rules is given twice. Put all the house rules under one."))
    return dict(pairs)


def read_json(data: bytes) -> object:
    """Parse JSON in UTF-8 or UTF-16, and refuse it if it is too large or too deep."""
    if len(data) > MAX_BYTES:
        raise ScorekeeperError(TOO_LARGE, size=MAX_BYTES // 1000)
    try:
        with suppress(RecursionError):
            if not _is_deeper_than(MAX_DEPTH, value := json.loads(data, object_pairs_hook=_as_object)):
                return value
    except UnicodeError:
        raise ScorekeeperError(N_("That is not text in UTF-8 or UTF-16.")) from None
    except ValueError as error:
        line, column = getattr(error, "lineno", 1), getattr(error, "colno", 1)
        raise ScorekeeperError(
            N_("That is not JSON (line %(line)s, column %(column)s)."), line=line, column=column
        ) from None
    raise ScorekeeperError(N_("That is nested more than %(depth)s deep."), depth=MAX_DEPTH)


def _house_rules_among(value: object) -> list[str]:
    """List the keys of an object that name a house rule. The pot of a game's state is no rule."""
    if not isinstance(value, dict):
        return []
    rules = _HOUSE_RULES - {"pot"} if _ONLY_IN_A_STATE & value.keys() else _HOUSE_RULES
    return [key for key in value if bare_key(_without_accents(key)) in rules]


def _without_accents(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))


def _holds_house_rules(value: object, players: Sequence[str]) -> bool:
    """Tell whether there is a house rule at any depth. A player called Ace is none."""
    return any(key not in players for key in _house_rules_among(value)) or any(
        _holds_house_rules(part, players) for part in _inside(value)
    )


def _stake_in(data: Any) -> object:
    return next((value for key, value in data.items() if bare_key(key) == "stake"), None)


def _refuse_stray_house_rules(data: Any, players: Sequence[str]) -> None:
    """Refuse house rules outside `house_rules`, since passing them over would play another game than was meant."""
    if rules := _house_rules_among(data) + _house_rules_among(_stake_in(data)):
        raise ScorekeeperError(N_("The key %(key)s is a house rule. Move it into house_rules."), key=shown(rules[0]))
    for key in _Record.unknown_keys(data):
        if _holds_house_rules(data[key], players) or (data[key] and bare_key(key).startswith("houserul")):
            raise ScorekeeperError(
                N_("The key %(key)s is not known, but holds house rules. Put them under house_rules."), key=shown(key)
            )


def _warnings(data: Any, started: object) -> Iterator[ScorekeeperError]:
    for key in [*_Record.unknown_keys(data), *_Stake.unknown_keys(_stake_in(data))][:MOST_WARNINGS]:
        yield ScorekeeperError(UNKNOWN_KEY, key=shown(key))
    if started is not None and not _started(started):
        yield ScorekeeperError(
            N_("The key started holds %(given)s, not a time such as 2026-03-04T20:15, and was passed over."),
            given=shown(started),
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
    _refuse_stray_house_rules(data, fields.players)
    game = Game(fields.rules, fields.players, fields.house_rules, as_recorded=bool(fields.moves) or not is_to_be_played)
    for index, move in enumerate(fields.moves or []):
        try:
            game.push(move)
        except IllegalMoveError as error:
            raise RecordMoveError(index, error) from None
    stake = fields.stake.as_stake() if fields.stake else None
    warnings, sides = [*_warnings(data, fields.started)], _sides(fields.sides, game.setup)
    if fields.sides and (not isinstance(fields.sides, dict) or len(sides) < len(fields.sides)):
        warnings.append(ScorekeeperError(N_("In sides, whatever is not a player with degrees was passed over.")))
    by_seat = tuple(map(sides.get, range(len(game.setup.players)))) if sides else ()
    return Record(game, stake, _started(fields.started), tuple(_notes(fields.corrections)), tuple(warnings), by_seat)


def open_record(path: Path | str) -> Record:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnusableFileError(f"the file cannot be opened ({error.strerror})") from None
    if not data.strip():
        raise UnusableFileError("the file is empty")
    return read_record(read_json(data))
