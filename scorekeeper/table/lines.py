"""The kinds of line in a game's log, and small changes to them."""

from collections.abc import Sequence
from dataclasses import replace

from ..rules import State
from ..rules.moves import STAND, Move, is_throw, write_move
from ..store import Entry

# Where a line came from.
HAND, CAMERA, RECORD, REFEREE, CORRECTION = "hand", "camera", "record", "referee", "correction"
# What the table can say of a throw. Having said anything, it has said that it was one.
IS_A_THROW, PLAYER, STARTS_TURN, FOLLOWS_UNSEEN, DICE = "throw", "player", "starts_turn", "follows_unseen", "dice"

Lines = list[Entry]


def line_for(state: State, move: Move, via: str, line_id: str) -> Entry:
    by = state.to_play if is_throw(move) or move == STAND else None
    return Entry(write_move(state.setup, move), by, via, id=line_id)


def is_inferred(line: Entry) -> bool:
    """Such a line is worked out anew at each deal."""
    return line.open and line.via == REFEREE


def is_a_join(line: Entry) -> bool:
    return isinstance(line.move, dict) and "join" in line.move


def is_unseen(line: Entry) -> bool:
    return is_inferred(line) and is_throw(line.move)


def thrown_after(inferred: Entry) -> str:
    """The id of the throw before which that line was inferred."""
    return inferred.id.rpartition(".")[0]


def guessed(before: Sequence[Entry], now: Sequence[Entry]) -> Lines:
    """The unseen throws that are new."""
    earlier = {thrown_after(line) for line in before if is_unseen(line)}
    return [line for line in now if is_unseen(line) and thrown_after(line) not in earlier]


def left_over(before: Sequence[Entry], now: Sequence[Entry]) -> Lines:
    """The lines that counted and no longer do, though nobody struck them out."""
    counted = {line.id for line in before if not line.void}
    return [line for line in now if line.void and not line.struck and line.id in counted]


def saying(line: Entry, **said: object) -> Entry:
    return replace(line, said=(line.said or {}) | said | {IS_A_THROW: True}, void=False, struck=False)


def has_said(line: Entry, what: str) -> bool:
    return what in (line.said or {})


def is_guessed(line: Entry) -> bool:
    """Whether the camera was in doubt of its dice, and nobody has said what they were."""
    if not line.seen or has_said(line, DICE):
        return False
    return line.seen["was_asked"] or (bool(line.seen["doubt"]) and len(line.move) == len(line.seen["dice"]))


def struck(line: Entry) -> Entry:
    return replace(line, void=True, struck=True, open=line.open and line.via != REFEREE)


def closed(lines: Sequence[Entry]) -> Lines:
    """As they stand, for good."""
    return [replace(line, open=False, struck=line.void) if line.open else line for line in lines]


def with_last_stand_closed(lines: Sequence[Entry]) -> Lines:
    """Whoever acts on what the screen shows has agreed to the stand that it rests on."""
    lines = list(lines)
    place = len(lines)
    while place and is_inferred(lines[place - 1]):
        place -= 1
    return lines[:place] + closed(lines[place:])


def replacing(lines: Sequence[Entry], place: int, *new: Entry) -> Lines:
    return [*lines[:place], *new, *lines[place + 1 :]]
