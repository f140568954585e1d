"""scorekeeper watch"""

from pathlib import Path

from ..camera.footage import folder_frames, video_frames
from ..vision import DiceReader
from ..watcher.listing import throws_in
from .batch import Batch


def watch(video: str, dice: int, as_json: bool) -> int:
    batch, path = Batch(as_json), Path(video)
    with batch.file(video):
        for throw in throws_in(folder_frames(path) if path.is_dir() else video_frames(path), DiceReader(), dice):
            doubt = f"  ({throw.doubt.name.lower()}?)" if throw.doubt else ""
            batch.result(throw.as_json(), f"{throw.time:8.2f} s  {throw.hand}{doubt}")
    return batch.exit_code
