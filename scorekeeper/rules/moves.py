"""Moves, and how they are written in a record."""

import re
from dataclasses import dataclass

from ..errors import N_, IllegalMoveError
from .setup import CHANGEABLE, CHOICES, Setup, bare_key, house_rule, shown

STAND, PLAY_ON = "stand", "play on"
STOP, EXTRA_THROW = "stop", "extra throw"
"""The table lets a turn end early, or lets the player in turn make one throw more than the rules allow."""
DICE_WORDS = {1: "one die", 3: "three dice"}
"""The opening or the tie-break is thrown with so many."""
WORDS = (STAND, STOP, EXTRA_THROW, PLAY_ON, *DICE_WORDS.values())
POT = None


@dataclass(frozen=True)
class AboutAPlayer:
    seat: int


class Leave(AboutAPlayer):
    """That player leaves the game."""


class LeaveAndPay(Leave):
    """That player leaves, and owes the stake on the tokens that they held."""


class TurnOf(AboutAPlayer):
    """It is that player's turn now, whatever the rules say."""


class Skip(AboutAPlayer):
    """That player sits this round out."""


class TieGoesTo(AboutAPlayer):
    """That player gets the place that is tied, with no tie-break."""


class Opens(AboutAPlayer):
    """That player makes the opening's first throw."""


_KEYS: dict[type[AboutAPlayer], str] = {
    Leave: "leave",
    TurnOf: "turn",
    Skip: "skip",
    TieGoesTo: "tie_goes_to",
    Opens: "opens",
}


@dataclass(frozen=True)
class Swap:
    """Two players change places."""

    seat: int
    other: int


@dataclass(frozen=True)
class Seating:
    """The players sit in this order, clockwise. Nobody has moved: their names were given in another."""

    seats: tuple[int, ...]


@dataclass(frozen=True)
class NewRule:
    """A house rule holds from now on."""

    rule: str
    choice: str | int


@dataclass(frozen=True)
class Transfer:
    """Tokens moved between seats or the POT."""

    source: int | None
    target: int | None
    count: int


@dataclass(frozen=True)
class Recount:
    """Each of these seats holds so many tokens, whatever happened before. The pot has the rest."""

    held: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Result:
    """The game ended with so many tokens at each of these seats, and the fewest won."""

    held: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Join:
    """A latecomer takes the next seat number, wherever they sit. Someone who returns has their old one."""

    name: str
    seat: int
    after: int
    waits: bool = False
    """Whether they may come in mid-round, and then play from the next."""


class TakeOver(Join):
    """A newcomer takes the chair, the tokens and the hand of the player `after`, who leaves."""


Move = str | AboutAPlayer | Transfer | Recount | Result | Join | Swap | Seating | NewRule
"""A string is a hand, or one of WORDS."""

Written = str | dict[str, str | bool | int | list[str] | dict[str, int] | None]


def is_throw(move: object) -> bool:
    return isinstance(move, str) and move.isdigit()


def is_part_of_a_turn(move: object) -> bool:
    return is_throw(move) or move in (STAND, STOP)


def other_number_of_dice(count: int) -> int:
    return 1 if count > 1 else 3


def _are_counts(given: object) -> bool:
    return isinstance(given, dict) and all(type(count) is int and count >= 0 for count in given.values())


def _new_rule(setup: Setup, name: object, choice: object) -> NewRule:
    for rule in CHANGEABLE:
        if bare_key(rule) == bare_key(str(name)):
            return NewRule(rule, house_rule(rule, choice, CHOICES[setup.rules][rule]))
    raise IllegalMoveError(N_("Only these house rules can change in a game: %(names)s."), names=", ".join(CHANGEABLE))


def _seat_for(setup: Setup, name: str) -> int:
    try:
        return setup.seat(name)
    except IllegalMoveError:
        return len(setup.players)


def _coming_or_going(setup: Setup, fields: dict[str, object]) -> Move | None:
    keys, name = fields.keys(), fields.get("join")
    if keys == {"leave", "pays"} and isinstance(fields["pays"], bool):
        return (LeaveAndPay if fields["pays"] else Leave)(setup.seat(fields["leave"]))
    if not isinstance(name, str):
        return None
    if keys == {"join", "for"}:
        return TakeOver(name.strip(), _seat_for(setup, name), setup.seat(fields["for"]))
    if keys - {"waits"} == {"join", "after"} and isinstance(waits := fields.get("waits", False), bool):
        return Join(name.strip(), _seat_for(setup, name), setup.seat(fields["after"]), waits)
    return None


def read_move(setup: Setup, written: object) -> Move:
    if isinstance(written, dict):
        fields = {bare_key(str(key)): value for key, value in written.items()}
        for kind, key in _KEYS.items():
            if fields.keys() == {bare_key(key)}:
                return kind(setup.seat(*fields.values()))
        if move := _coming_or_going(setup, fields):
            return move
        if fields.keys() == {"tokens", "from", "to"} and type(fields["tokens"]) is int:
            source, target = (POT if fields[end] is None else setup.seat(fields[end]) for end in ("from", "to"))
            return Transfer(source, target, fields["tokens"])
        for counted, key in ((Recount, "holds"), (Result, "result")):
            if fields.keys() == {key} and _are_counts(fields[key]):
                return counted(tuple((setup.seat(name), count) for name, count in fields[key].items()))
        if fields.keys() == {"swap", "with"}:
            return Swap(setup.seat(fields["swap"]), setup.seat(fields["with"]))
        if fields.keys() == {"seats"} and isinstance(fields["seats"], list):
            return Seating(tuple(map(setup.seat, fields["seats"])))
        if fields.keys() == {"rule", "is"}:
            return _new_rule(setup, fields["rule"], fields["is"])
    elif isinstance(written, str | int | float | list) and len(text := str(written).strip().lower()) <= 20:
        if text in WORDS:
            return text
        digits = re.sub(r"\.0$" if isinstance(written, float) else r"(?<=\d)[\s,/+–-]+(?=\d)", "", text)
        digits = digits.strip("[]") if isinstance(written, list) else digits
        if re.fullmatch(r"[1-6]{3}|[1-6]", digits):
            return "".join(sorted(digits, reverse=True))
    raise IllegalMoveError(
        N_("%(given)s is not a move: give one or three dice from 1 to 6, or stand."), given=shown(written)
    )


def write_move(setup: Setup, move: Move) -> Written:
    if isinstance(move, LeaveAndPay):
        return {"leave": setup.players[move.seat], "pays": True}
    if isinstance(move, AboutAPlayer):
        return {_KEYS[type(move)]: setup.players[move.seat]}
    if isinstance(move, TakeOver):
        return {"join": move.name, "for": setup.players[move.after]}
    if isinstance(move, Join):
        return {"join": move.name, "after": setup.players[move.after], **({"waits": True} if move.waits else {})}
    if isinstance(move, Transfer):
        source, target = (POT if seat is None else setup.players[seat] for seat in (move.source, move.target))
        return {"tokens": move.count, "from": source, "to": target}
    if isinstance(move, Recount | Result):
        key = "holds" if isinstance(move, Recount) else "result"
        return {key: {setup.players[seat]: count for seat, count in move.held}}
    if isinstance(move, Swap):
        return {"swap": setup.players[move.seat], "with": setup.players[move.other]}
    if isinstance(move, Seating):
        return {"seats": [setup.players[seat] for seat in move.seats]}
    if isinstance(move, NewRule):
        return {"rule": move.rule, "is": move.choice}
    return move
