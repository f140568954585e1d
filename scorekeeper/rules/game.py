"""A game is its list of moves; its state is a fold over them."""

from collections.abc import Mapping, Sequence

from ..errors import N_, IllegalMoveError
from .moves import Move, read_move, write_move
from .play import after, start
from .setup import Setup
from .state import State

FORMAT = 1


class Game:
    """A stack of moves.

    >>> game = Game("french", ["Anne", "Bo"])
    >>> for move in ("6", "3", "421", "stand", "654"):
    ...     state = game.push(move)
    >>> state.tokens, state.to_play
    ({'Anne': 0, 'Bo': 10}, 'Bo')
    >>> game.pop(), game.state.pot
    ('654', 21)
    """

    def __init__(
        self,
        rules: str,
        players: Sequence[str],
        house_rules: Mapping[str, object] | None = None,
        as_recorded: bool = False,
    ) -> None:
        self.setup = Setup.agree(rules, players, house_rules, as_recorded)
        self.moves: list[Move] = []
        self.states = [start(self.setup)]

    @property
    def state(self) -> State:
        return self.states[-1]

    def push(self, written: object) -> State:
        """Play a move as a record writes it. An illegal move raises IllegalMoveError and changes nothing."""
        move = read_move(self.state.setup, written)
        self.states.append(after(self.state, move))
        self.moves.append(move)
        return self.state

    def pop(self) -> object:
        if not self.moves:
            raise IllegalMoveError(N_("There is nothing to undo."))
        return write_move(self.states.pop().setup, self.moves.pop())

    def record(self) -> dict[str, object]:
        return write_record(self.states, self.moves)


def write_record(states: Sequence[State], moves: Sequence[Move]) -> dict[str, object]:
    """Latecomers are in its moves, and not among its players."""
    setup = states[0].setup
    return {
        "format": FORMAT,
        "rules": setup.rules,
        "players": list(setup.players),
        "house_rules": setup.house_rules,
        "moves": [write_move(states[-1].setup, move) for move in moves],
    }
