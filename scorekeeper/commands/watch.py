"""scorekeeper watch"""

from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from ..camera.footage import folder_frames
from ..camera.turning import FULL_TURN, HALF_TURN, turned
from ..camera.video import video_frames
from ..errors import ScorekeeperError, UnusableFileError
from ..live.archive import OBSERVATIONS, VIDEO, is_archive, observations_in, own_game_in
from ..live.reported import SUFFIXES, reported_in
from ..live.unattended import Counted, Unattended
from ..picture import Frame
from ..records import Record
from ..rules import State
from ..vision import DiceReader
from ..watcher import Throw
from ..watcher.listing import as_they_stand, played_back, throws_in
from ..watcher.throw import Reason
from .batch import Batch
from .replay import in_words


def _frames(path: Path, rotate: int) -> Iterator[Frame]:
    if (path / OBSERVATIONS).is_file():
        raise UnusableFileError(f"this is an unpacked recording: watch its zip, or its {VIDEO}")
    frames = folder_frames(path) if path.is_dir() else video_frames(path)
    return (replace(frame, picture=turned(frame.picture, rotate)) for frame in frames)


def _throws(path: Path, dice: int, rotate: int, batch: Batch) -> Iterator[Throw]:
    if is_archive(path):
        return as_they_stand(played_back(observations_in(path)))
    if path.suffix.lower() in SUFFIXES:
        return as_they_stand(reported_in(path, partial(batch.warn, path)))
    return throws_in(_frames(path, rotate), DiceReader(), dice)


def _played_into(record: Record, video: str, rotate: int, batch: Batch) -> tuple[list[Counted], State]:
    """Footage that breaks off still gives what it had."""
    path = Path(video)
    with Unattended(record) as evening:
        with batch.file(video):
            if is_archive(path):
                # The zip's own record holds these throws already.
                if own_game := own_game_in(path, record):
                    return own_game
                evening.follow(entry.observation for entry in observations_in(path))
            elif path.suffix.lower() in SUFFIXES:
                evening.hear(reported_in(path, partial(batch.warn, video)))
            else:
                evening.watch(_frames(path, rotate), DiceReader())
        return evening.throws(), evening.state


def _play_into(record: Record, video: str, rotate: int, batch: Batch) -> None:
    throws, state = _played_into(record, video, rotate, batch)
    if batch.exit_code and not throws:
        return
    for throw in throws:
        batch.result(asdict(throw), f"{throw.time:8.2f} s  {throw.dice:3}  {throw.player}{'  (asked)' * throw.asked}")
    batch.result(state.as_json(), f"{video}: {in_words(state)}")


def watch(video: str, dice: int, as_json: bool, game: str | None = None, rotate: int | None = None) -> int:
    batch, rotate = Batch(as_json), rotate or 0
    if rotate and Path(video).suffix.lower() in (".zip", *SUFFIXES):
        raise ScorekeeperError("--rotate turns a video or photos. A saved zip or a file of throws is played as it is.")
    if game is not None:
        with batch.file(game):
            _play_into(batch.record(game), video, rotate, batch)
        return batch.exit_code
    with batch.file(video):
        for throw in _throws(Path(video), dice, rotate, batch):
            doubt = f"  ({throw.doubt.value}?)" if throw.doubt else ""
            if throw.reason is Reason.UPSIDE_DOWN:
                doubt += f"  The picture seems to be upside down: try --rotate {(rotate + HALF_TURN) % FULL_TURN}."
            guessed = {"guessed": throw.unseen} if throw.unseen else {}
            batch.result(throw.as_json() | guessed, f"{throw.time:8.2f} s  {throw.as_seen}{doubt}")
    return batch.exit_code
