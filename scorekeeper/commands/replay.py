"""scorekeeper replay"""

from ..records import open_record
from .batch import Batch


def replay(paths: tuple[str, ...], as_json: bool) -> int:
    batch = Batch(as_json)
    for path in paths:
        with batch.file(path):
            state = open_record(path).game.state
            tokens = ", ".join(f"{name} {count}" for name, count in state.tokens.items())
            now = f"won by {' and '.join(state.winners)}" if state.phase == "over" else f"{state.to_play} to play"
            batch.result(state.as_json(), f"{path}: {now}; pot {state.pot}, {tokens}")
    return batch.exit_code
