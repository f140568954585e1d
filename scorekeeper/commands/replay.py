"""scorekeeper replay"""

from ..rules import State
from .batch import Batch


def in_words(state: State) -> str:
    tokens = ", ".join(f"{name} {count}" for name, count in state.tokens.items())
    now = f"won by {' and '.join(state.winners)}" if state.phase == "over" else f"{state.to_play} to play"
    return f"{now}; pot {state.pot}, {tokens}"


def replay(paths: tuple[str, ...], as_json: bool) -> int:
    batch = Batch(as_json)
    for path in paths:
        with batch.file(path):
            state = batch.record(path).game.state
            batch.result(state.as_json(), f"{path}: {in_words(state)}")
    return batch.exit_code
