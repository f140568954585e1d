"""Correcting a misread throw. People may have played on from what the screen showed, so the table chooses."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ..errors import N_, StaleError
from ..rules.moves import STAND, is_throw, read_move
from ..rules.play import after
from .events import Said
from .keeping import minding_old_corrections, with_play_kept, without_overtaken
from .lines import (
    CORRECTION,
    HAND,
    REFEREE,
    Line,
    Lines,
    closed_from,
    is_overruling,
    left_over,
    line_for,
    replacing,
    saying,
)
from .redealing import dealt_anew
from .scoresheet import CHANGED_MEANWHILE, Scoresheet


class ChoiceNeededError(StaleError):
    """A correction that changes who should have played since. `choices` shows where each way leads."""

    def __init__(self, choices: dict[str, Any]) -> None:
        super().__init__(N_("That changes who should have played since: choose rewind or keep."))
        self.choices = choices


def corrected(sheet: Scoresheet, said: Said) -> Lines:
    def by(way: Callable[[Scoresheet, Lines, int], Lines]) -> Lines:
        def change(sheet: Scoresheet) -> Lines:
            sheet = without_overtaken(sheet, place := sheet.place_of(said.about))
            return way(sheet, _with_true_dice(sheet, place, said.move), place)

        return minding_old_corrections(sheet, change)

    if _is_same_play(sheet.lines, plain := by(with_play_kept)):
        return plain
    later = sheet.lines[sheet.place_of(said.about) + 1 :]
    ways: dict[str, Callable[[Scoresheet, Lines, int], Lines]] = {"rewind": _rewound, "keep": kept}
    if any(line.open for line in later):
        ways["deal"] = partial(dealt_anew, is_an_answer=True)
    if said.choice in ways:
        return by(ways[said.choice])
    sheets = {choice: sheet.with_lines(by(way)) for choice, way in ways.items()}
    choices = {choice: then.state.as_json() for choice, then in sheets.items()}
    for choice, then in sheets.items():
        choices[choice]["left_over"] = [line.move for line in left_over(sheet.lines, then.lines) if line.move != STAND]
    choices["rewind"]["moves_lost"] = sum(not line.void and line.via != CORRECTION for line in later)
    choices["keep"]["asks_about_a_tie"] = sheets["keep"].held_up_at is not None
    raise ChoiceNeededError(choices)


def kept(sheet: Scoresheet, lines: Lines, place: int) -> Lines:
    return closed_from(with_play_kept(sheet, lines, place), place)


def _rewound(sheet: Scoresheet, lines: Lines, place: int) -> Lines:
    return lines[: place + 1]


def _is_same_play(before: Lines, now: Lines) -> bool:
    """Tell whether every move still counts, with no more overruling than before."""

    def overruling(lines: Lines) -> set[str]:
        return {f"{line.id} {line.move}" for line in lines if is_overruling(line) and not line.void}

    counted = {line.id for line in now if not line.void}
    is_all_counted = all(line.id in counted for line in before if not line.void and line.via != CORRECTION)
    return is_all_counted and overruling(now) <= overruling(before)


def _with_true_dice(sheet: Scoresheet, place: int, written: object) -> Lines:
    old, state = sheet.lines[place], sheet.states[place]
    if old.void:
        raise StaleError(CHANGED_MEANWHILE)
    after(state, move := read_move(state.setup, written))
    was = old.true_move if isinstance(old.true_move, str) else None
    new = replace(line_for(state, move, HAND, old.id), picture=old.picture, replaced=was)
    if is_throw(move) and is_throw(old.move):
        new = with_dice(old, str(move))
    return replacing(sheet.lines, place, new)


def with_dice(line: Line, dice: str) -> Line:
    """Say what a throw's dice were."""
    if dice != line.true_move:
        replaced = None if line.via == REFEREE else str(line.true_move)
        line = replace(line, move=dice, via=HAND, replaced=replaced, really=None)
    return saying(replace(line, via=HAND) if line.via == REFEREE else line, dice=True)
