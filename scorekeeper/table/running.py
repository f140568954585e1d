"""A stored game played through the rules."""

import math
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ..errors import N_, IllegalMoveError, NotFoundError, StaleError
from ..records import MAX_MOVES, TOO_MANY_MOVES, Note, Record, write_stake
from ..referee.reading import Reading
from ..rules import Setup, State
from ..rules.game import write_record
from ..rules.moves import Move, Transfer, is_throw, read_move
from ..rules.play import after, start
from ..rules.stakes import Stake
from ..store import Change, Entry, StoredGame
from .dealing import Dealer
from .lines import CORRECTION, RECORD, REFEREE, Lines, is_inferred, line_for

Named = int | str
"""A move by its number in the record, or a line by its id."""


class ChoiceNeededError(StaleError):
    """A correction that changes who should have played since. `choices` shows where each way leads."""

    def __init__(self, choices: dict[str, Any]) -> None:
        super().__init__(N_("That changes who should have played since: choose rewind or keep."))
        self.choices = choices


def new_id() -> str:
    return secrets.token_hex(6)


def _imported(state: State, move: Move, note: Note | None) -> Entry:
    line = line_for(state, move, RECORD, new_id())
    if note and isinstance(move, Transfer) and note.makes_good:
        return replace(line, via=CORRECTION)
    if note and is_throw(move):
        really = note.really and str(read_move(state.setup, note.really))
        line = replace(line, really=really if really != move and len(really or "") == len(line.move) else None)
        return replace(line, replaced=note.replaced, via=REFEREE if note.unseen else RECORD)
    return line


def unstored(record: Record, is_history: bool = False) -> StoredGame:
    """A record as a log with one change for each move, so that they can be undone one by one."""
    game, notes = record.game, {note.move: note for note in record.notes}
    steps = enumerate(zip(game.moves, game.states, strict=False))
    changes = tuple(Change(at, at, (_imported(state, move, notes.get(at)),)) for at, (move, state) in steps)
    setup = write_record(game.states, []) | write_stake(record.stake) | ({"is_history": True} if is_history else {})
    return StoredGame(0, setup, 0, changes, len(changes), record.started)


@dataclass(frozen=True)
class RunningGame:
    stored: StoredGame
    entries: list[Entry]
    """The lines that are moves."""
    moves: list[Move]
    states: list[State]
    lines: Lines
    dealer: Dealer = field(compare=False)

    @classmethod
    def of(cls, stored: StoredGame) -> "RunningGame":
        setup = Setup.agree(
            stored.setup["rules"], stored.setup["players"], stored.setup["house_rules"], as_recorded=True
        )
        return cls(stored, [], [], [start(setup)], [], Dealer(setup)).become(stored)

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def stake(self) -> Stake | None:
        return Stake(**self.stored.setup["stake"]) if "stake" in self.stored.setup else None

    @property
    def is_history(self) -> bool:
        return bool(self.stored.setup.get("is_history"))

    @property
    def last_throw(self) -> int | None:
        return next((index for index in reversed(range(len(self.moves))) if is_throw(self.moves[index])), None)

    @cached_property
    def is_refereed(self) -> bool:
        return any(line.open for line in self.lines)

    @property
    def silent_seconds(self) -> float:
        """A game that silence has settled, or that is over, is read as if nobody has thrown since."""
        is_settled = self.state.phase == "over" or (bool(self.entries) and is_inferred(self.entries[-1]))
        return math.inf if is_settled else 0.0

    @cached_property
    def reading(self) -> Reading:
        return self.dealer.reading(self.lines).after_silence(self.silent_seconds)

    @property
    def has_been_undone(self) -> bool:
        return self.stored.done < len(self.stored.changes)

    def true_move(self, index: int) -> Move:
        return self.entries[index].really or self.moves[index]

    def place_of(self, named: Named) -> int:
        """Among the lines."""
        if isinstance(named, int):
            if not 0 <= named < len(self.entries):
                raise NotFoundError(N_("The game has no move %(index)s."), index=named)
            return next(place for place, line in enumerate(self.lines) if line is self.entries[named])
        place = next((place for place, line in enumerate(self.lines) if line.id == named), None)
        if place is None:
            raise StaleError(N_("That move has been changed in the meantime."))
        return place

    def index_at(self, place: int) -> int:
        """How many moves come before that line."""
        return sum(not line.void for line in self.lines[:place])

    def _notes(self) -> Iterator[dict[str, object]]:
        for index, entry in enumerate(self.entries):
            note = {
                "really": entry.really,
                "replaced": entry.replaced,
                "makes_good": entry.via == CORRECTION,
                "unseen": entry.via == REFEREE and is_throw(entry.move),
            }
            if any(note.values()):
                yield {"move": index} | {name: value for name, value in note.items() if value}

    def record(self) -> dict[str, object]:
        more = {"started": self.stored.started, "corrections": list(self._notes())}
        written = write_record(self.states, self.moves) | write_stake(self.stake)
        return written | {name: value for name, value in more.items() if value}

    def become(self, stored: StoredGame) -> "RunningGame":
        lines = stored.lines()
        entries = [line for line in lines if not line.void]
        pairs = enumerate(zip(entries, self.entries, strict=False))
        same = next((index for index, (new, old) in pairs if new is not old), min(len(entries), len(self.entries)))
        moves, states = self.moves[:same], self.states[: same + 1]
        for entry in entries[same:]:
            moves.append(read_move(states[-1].setup, entry.move))
            states.append(after(states[-1], moves[-1]))
        return RunningGame(stored, entries, moves, states, lines, self.dealer)

    def change_to(self, lines: Sequence[Entry]) -> Change:
        """The least that makes its lines these."""

        def alike(pairs: Iterator[tuple[Entry, Entry]]) -> int:
            count = 0
            for new, old in pairs:
                if new is not old and (new.id != old.id or new != old):
                    break
                count += 1
            return count

        head = alike(zip(lines, self.lines, strict=False))
        tail = alike(zip(reversed(lines[head:]), reversed(self.lines[head:]), strict=False))
        return Change(head, len(self.lines) - tail, tuple(lines[head : len(lines) - tail]))

    def changed(self, change: Change) -> "RunningGame":
        stored = self.stored
        changes = (*stored.changes[: stored.done], change)
        game = self.become(replace(stored, changes=changes, done=len(changes), version=stored.version + 1))
        if max(len(changes), len(game.moves)) > MAX_MOVES:
            raise IllegalMoveError(TOO_MANY_MOVES, most=MAX_MOVES)
        return game

    def trying(self, lines: Sequence[Entry]) -> "RunningGame":
        return self.changed(self.change_to(lines))

    def stepped(self, step: int) -> "RunningGame":
        """One change back (-1) or forward again (+1)."""
        stored = self.stored
        if step < 0 and self.has_a_new_stake:
            return self._with_stake(stored.setup["staked"]["before"])
        if not 0 <= stored.done + step <= len(stored.changes):
            raise IllegalMoveError(N_("There is nothing to undo.") if step < 0 else N_("There is nothing to redo."))
        return self.become(replace(stored, done=stored.done + step, version=stored.version + 1))

    @property
    def has_a_new_stake(self) -> bool:
        """Whether the last thing done was to correct it. An undo then means that."""
        return self.stored.setup.get("staked", {}).get("version") == self.stored.version

    def played_for(self, stake: Stake | None) -> "RunningGame":
        staked = {"version": self.stored.version + 1, "before": write_stake(self.stake)}
        return self._with_stake(write_stake(stake) | {"staked": staked})

    def _with_stake(self, written: dict[str, object]) -> "RunningGame":
        setup = {name: value for name, value in self.stored.setup.items() if name not in ("stake", "staked")} | written
        return replace(self, stored=replace(self.stored, setup=setup, version=self.stored.version + 1))

    def without_last_change(self) -> "RunningGame":
        """Unlike an undo, it leaves nothing to redo."""
        stored = self.stepped(-1).stored
        return self.become(replace(stored, changes=stored.changes[: stored.done]))
