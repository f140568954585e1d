"""A game as a record, and a record as a game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .. import rules
from ..rules.game import write_record
from ..rules.moves import is_throw
from ..rules.stakes import Stake
from .events import Recorded, Started
from .evidence import as_hand
from .game import Game
from .lines import CORRECTION, RECORD, REFEREE, Line, line_for
from .log import Entry, Revision, Ruling

Note = Mapping[str, Any]
"""What a record's `corrections` say about one move."""


def entries_for(played: rules.Game, notes: Mapping[int, Note], stake: Stake | None, at: float) -> list[Entry]:
    """Write a record as a log with one entry for each move, so that they can be undone one by one."""
    entries = [Entry(0, at, Started(), Revision(0, 0, Ruling(stake=stake)))]
    for number, (move, state) in enumerate(zip(played.moves, played.states, strict=False)):
        line = line_for(state, move, RECORD, f"e{number + 1}")
        line = _with_note(line, notes[number]) if number in notes else line
        entries.append(Entry(number + 1, at, Recorded(), Revision(number, number, Ruling((line,), stake=stake))))
    return entries


def _with_note(line: Line, note: Note) -> Line:
    if line.is_about("tokens") and note["makes_good"]:
        return replace(line, via=CORRECTION)
    line = replace(line, replaced=note["replaced"])
    if not is_throw(line.move):
        return line
    really = as_hand(note["really"] or "")
    is_another_hand = really != line.move and len(really) == len(line.move)
    return replace(line, really=really if is_another_hand else None, via=REFEREE if note["unseen"] else RECORD)


def _note_on(line: Line) -> dict[str, object]:
    note = {
        "really": line.really,
        "replaced": line.replaced,
        "makes_good": line.via == CORRECTION and line.is_about("tokens"),
        "unseen": line.via == REFEREE and is_throw(line.move),
    }
    return {name: value for name, value in note.items() if value}


def record_of(game: Game) -> dict[str, object]:
    moves, stake = game.sheet.moves, game.ruling.stake
    corrections = [{"move": number} | note for number, line in enumerate(moves) if (note := _note_on(line))]
    seated = zip(game.state.setup.players, game.sheet.prior.sides, strict=False)
    sides = {name: side for name, side in seated if side is not None}
    more = {"sides": sides, "stake": stake and stake.as_json(), "started": game.started, "corrections": corrections}
    written = write_record(game.sheet.states, []) | {"moves": [line.move for line in moves]}
    return written | {name: value for name, value in more.items() if value}
