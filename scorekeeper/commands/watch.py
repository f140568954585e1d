"""scorekeeper watch"""

from collections.abc import Iterator
from pathlib import Path

from ..camera.footage import folder_frames, video_frames
from ..errors import UnusableFileError
from ..recording.archive import OBSERVATIONS, VIDEO, is_archive, observations_in
from ..vision import DiceReader
from ..watcher import Throw
from ..watcher.listing import as_they_stand, played_back, throws_in
from .batch import Batch


def _throws(path: Path, dice: int) -> Iterator[Throw]:
    if is_archive(path):
        return as_they_stand(played_back(observations_in(path)))
    if (path / OBSERVATIONS).is_file():
        raise UnusableFileError(f"this is an unpacked recording: watch its zip, or its {VIDEO}")
    return throws_in(folder_frames(path) if path.is_dir() else video_frames(path), DiceReader(), dice)


def watch(video: str, dice: int, as_json: bool) -> int:
    batch = Batch(as_json)
    with batch.file(video):
        for throw in _throws(Path(video), dice):
            doubt = f"  ({throw.doubt.name.lower()}?)" if throw.doubt else ""
            batch.result(throw.as_json(), f"{throw.time:8.2f} s  {throw.hand}{doubt}")
    return batch.exit_code
