"""A stored game played through the rules, and the changes that can be made to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..errors import N_, IllegalMoveError, NotFoundError, StaleError
from ..records import MAX_MOVES, TOO_MANY_MOVES, Record, write_stake
from ..rules import Setup, State
from ..rules.corrections import play_out, token_repair
from ..rules.game import write_record
from ..rules.moves import STAND, Move, is_throw, read_move, write_move
from ..rules.play import after, start
from ..rules.stakes import Stake
from ..store import Change, Entry, StoredGame

REWIND, KEEP = "rewind", "keep"


class ChoiceNeededError(StaleError):
    """A correction that changes who should have played since. `choices` shows where each way leads."""

    def __init__(self, choices: dict[str, Any]) -> None:
        super().__init__(N_("That changes who should have played since: choose rewind or keep."))
        self.choices = choices


def _entry(state: State, move: Move, via: str, picture: int | None = None) -> Entry:
    by = state.to_play if is_throw(move) or move == STAND else None
    return Entry(write_move(state.setup, move), by, via, picture)


def unstored(record: Record) -> StoredGame:
    """A record as a log with one change for each move, so that they can be undone one by one."""
    game = record.game
    steps = enumerate(zip(game.moves, game.states, strict=False))
    changes = tuple(Change(index, index, (_entry(state, move, "record"),)) for index, (move, state) in steps)
    return StoredGame(0, write_record(game.setup, []) | write_stake(record.stake), 0, changes, len(changes))


@dataclass(frozen=True)
class RunningGame:
    stored: StoredGame
    entries: list[Entry]
    moves: list[Move]
    states: list[State]

    @classmethod
    def of(cls, stored: StoredGame) -> "RunningGame":
        setup = Setup.agree(stored.setup["rules"], stored.setup["players"], stored.setup["house_rules"])
        return cls(stored, [], [], [start(setup)]).become(stored)

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def stake(self) -> Stake | None:
        return Stake(**self.stored.setup["stake"]) if "stake" in self.stored.setup else None

    @property
    def last_throw(self) -> int | None:
        return next((index for index in reversed(range(len(self.moves))) if is_throw(self.moves[index])), None)

    def true_move(self, index: int) -> Move:
        return self.entries[index].really or self.moves[index]

    def record(self) -> dict[str, object]:
        return write_record(self.state.setup, self.moves) | write_stake(self.stake)

    def become(self, stored: StoredGame) -> "RunningGame":
        entries = stored.entries()
        pairs = enumerate(zip(entries, self.entries, strict=False))
        same = next((index for index, (new, old) in pairs if new is not old), min(len(entries), len(self.entries)))
        moves, states = self.moves[:same], self.states[: same + 1]
        for entry in entries[same:]:
            moves.append(read_move(states[0].setup, entry.move))
            states.append(after(states[-1], moves[-1]))
        return RunningGame(stored, entries, moves, states)

    def changed(self, change: Change) -> "RunningGame":
        stored = self.stored
        if stored.done >= MAX_MOVES:
            raise IllegalMoveError(TOO_MANY_MOVES, most=MAX_MOVES)
        changes = (*stored.changes[: stored.done], change)
        return self.become(replace(stored, changes=changes, done=len(changes), version=stored.version + 1))

    def stepped(self, step: int) -> "RunningGame":
        """One change back (-1) or forward again (+1)."""
        stored = self.stored
        if not 0 <= stored.done + step <= len(stored.changes):
            raise IllegalMoveError(N_("There is nothing to undo.") if step < 0 else N_("There is nothing to redo."))
        return self.become(replace(stored, done=stored.done + step, version=stored.version + 1))

    def without_last_change(self) -> "RunningGame":
        """Unlike an undo, it leaves nothing to redo."""
        stored = self.stepped(-1).stored
        return self.become(replace(stored, changes=stored.changes[: stored.done]))

    def playing(self, written: object, via: str, picture: int | None = None, replaced: str | None = None) -> Change:
        entry = _entry(self.state, read_move(self.state.setup, written), via, picture)
        return Change(len(self.moves), len(self.moves), (replace(entry, replaced=replaced),))

    @property
    def may_hand_on(self) -> bool:
        return bool(self.moves) and is_throw(self.moves[-1]) and self.states[-2].may_stand

    def handing_on(self) -> Change:
        """The last throw was the next player's: whoever was in turn had stood."""
        if not self.may_hand_on:
            raise IllegalMoveError(N_("The last move cannot have been the next player's throw."))
        before, count = self.states[-2], len(self.moves)
        thrown = replace(self.entries[-1], by=after(before, STAND).to_play)
        return Change(count - 1, count, (_entry(before, STAND, "hand"), thrown))

    def correcting(self, index: int, written: object, choice: str | None) -> Change:
        if not 0 <= index < len(self.moves):
            raise NotFoundError(N_("The game has no move %(index)s."), index=index)
        before, old, count = self.states[index], self.entries[index], len(self.moves)
        move = read_move(before.setup, written)
        after(before, move)
        was = old.really or old.move
        new = replace(_entry(before, move, "hand", old.picture), replaced=was if isinstance(was, str) else None)
        # Tokens already made good for a kept correction must not move a second time.
        repaired = any(entry.really and state.round == before.round for entry, state in self._steps())
        if not repaired and play_out(before, [move, *self.moves[index + 1 :]], self.states[index:]):
            return Change(index, index + 1, (new,))
        ways = {REWIND: Change(index, count, (new,))}
        if keeping := self._keeping(index, move):
            ways[KEEP] = keeping
        if choice in ways:
            return ways[choice]
        previews = {name: self.changed(change).state.as_json() for name, change in ways.items()}
        previews[REWIND]["moves_lost"] = count - index - 1
        raise ChoiceNeededError(previews)

    def _steps(self) -> Sequence[tuple[Entry, State]]:
        return list(zip(self.entries, self.states, strict=False))

    def _keeping(self, index: int, move: Move) -> Change | None:
        if not (isinstance(move, str) and is_throw(move) and is_throw(self.moves[index])):
            return None
        was = [self.true_move(place) for place in range(len(self.moves))]
        transfers = token_repair(was, [*was[:index], move, *was[index + 1 :]], self.states, index)
        if transfers is None:
            return None
        repairs = [_entry(self.state, transfer, "correction") for transfer in transfers]
        amended = replace(self.entries[index], really=move)
        return Change(index, len(self.moves), (amended, *self.entries[index + 1 :], *repairs))
