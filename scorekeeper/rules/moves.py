"""Moves, and how they are written in a record."""

import re
from dataclasses import dataclass

from ..errors import N_, IllegalMoveError
from .setup import Setup, bare_key, shown

STAND, PLAY_ON = "stand", "play on"
STOP, EXTRA_THROW = "stop", "extra throw"
"""The table lets a turn end early, or lets the player in turn make one throw more than the rules allow."""
POT = None


@dataclass(frozen=True)
class AboutAPlayer:
    seat: int


class Leave(AboutAPlayer):
    """That player leaves the game."""


class TurnOf(AboutAPlayer):
    """It is that player's turn now, whatever the rules say."""


class Skip(AboutAPlayer):
    """That player sits this round out."""


class TieGoesTo(AboutAPlayer):
    """That player gets the place that is tied, with no tie-break."""


_KEYS: dict[type[AboutAPlayer], str] = {Leave: "leave", TurnOf: "turn", Skip: "skip", TieGoesTo: "tie_goes_to"}


@dataclass(frozen=True)
class Transfer:
    """Tokens moved between seats or the POT."""

    source: int | None
    target: int | None
    count: int


@dataclass(frozen=True)
class Join:
    """A latecomer takes the next seat number, wherever they sit."""

    name: str
    seat: int
    after: int


Move = str | AboutAPlayer | Transfer | Join
"""A string is a hand, STAND, STOP, EXTRA_THROW or PLAY_ON."""

Written = str | dict[str, str | int | None]


def is_throw(move: object) -> bool:
    return isinstance(move, str) and move.isdigit()


def read_move(setup: Setup, written: object) -> Move:
    if isinstance(written, dict):
        fields = {bare_key(str(key)): value for key, value in written.items()}
        for kind, key in _KEYS.items():
            if fields.keys() == {bare_key(key)}:
                return kind(setup.seat(*fields.values()))
        if fields.keys() == {"join", "after"} and isinstance(fields["join"], str):
            return Join(fields["join"].strip(), len(setup.players), setup.seat(fields["after"]))
        if fields.keys() == {"tokens", "from", "to"} and type(fields["tokens"]) is int:
            source, target = (POT if fields[end] is None else setup.seat(fields[end]) for end in ("from", "to"))
            return Transfer(source, target, fields["tokens"])
    elif isinstance(written, str | int | float | list) and len(text := str(written).strip().lower()) <= 20:
        if text in (STAND, STOP, EXTRA_THROW, PLAY_ON):
            return text
        digits = re.sub(r"\.0$" if isinstance(written, float) else r"(?<=\d)[\s,/+–-]+(?=\d)", "", text)
        digits = digits.strip("[]") if isinstance(written, list) else digits
        if re.fullmatch(r"[1-6]{3}|[1-6]", digits):
            return "".join(sorted(digits, reverse=True))
    raise IllegalMoveError(
        N_("%(given)s is not a move: give one or three dice from 1 to 6, or stand."), given=shown(written)
    )


def write_move(setup: Setup, move: Move) -> Written:
    if isinstance(move, AboutAPlayer):
        return {_KEYS[type(move)]: setup.players[move.seat]}
    if isinstance(move, Join):
        return {"join": move.name, "after": setup.players[move.after]}
    if isinstance(move, Transfer):
        source, target = (POT if seat is None else setup.players[seat] for seat in (move.source, move.target))
        return {"tokens": move.count, "from": source, "to": target}
    return move
