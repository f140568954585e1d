"""Footage played into a game with nobody at the tablet, by the very table that `serve` runs."""

import math
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from ..perception.observation import Observation
from ..picture import Frame
from ..records import Record
from ..rules import State
from ..store import Database
from ..vision import DiceReader
from ..watcher import Throw, Watcher
from ..watcher.follower import Follower
from .inquiries import inquiry
from .lull import Lull
from .table import Table

BLANK = np.zeros((8, 8, 3), np.uint8)


@dataclass(frozen=True)
class Counted:
    time: float
    dice: str
    player: str
    asked: bool


class Unattended:
    """Use it in a `with`: its game is kept in a folder that goes with it."""

    def __init__(self, record: Record) -> None:
        self._record, self._stack = record, ExitStack()
        self._inquiries: set[tuple[str, bool]] = set()
        self._noted_version = 0

    def __enter__(self) -> Self:
        folder = self._stack.enter_context(tempfile.TemporaryDirectory(prefix="scorekeeper-watch-"))
        self.table = Table(self._stack.enter_context(closing(Database(Path(folder)))), unattended=True)
        self.table.start(self._record)
        self._lull = Lull(self.table)
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def watch(self, frames: Iterable[Frame], reader: DiceReader) -> None:
        watcher = Watcher(reader, self.table.dice_wanted)
        try:
            for frame in frames:
                self._see(watcher.see(frame))
                self._lull.follow(frame.time, watcher.activity, watcher.observation)
                watcher.dice = self.table.dice_wanted
        finally:
            self._end(watcher.finish())

    def follow(self, observations: Iterable[Observation]) -> None:
        follower = Follower()
        try:
            for number, observation in enumerate(observations):
                observation = observation if number else replace(observation, cut=True)
                self._see(follower.follow(observation, self.table.dice_wanted))
                self._lull.follow(observation.time, follower.activity, observation)
        finally:
            self._end(follower.finish(self.table.dice_wanted))

    def _see(self, throw: Throw | None) -> None:
        if throw:
            self.table.see(throw if throw.picture.size else replace(throw, picture=BLANK))
        game = self.table.game()
        if game.stored.version != self._noted_version and (asked := inquiry(game, infers=True)):
            self._inquiries.add((asked["line"], asked["topic"] == "win"))
        self._noted_version = game.stored.version

    def _end(self, last: Throw | None) -> None:
        self._see(last)
        self.table.hear_silence(self.table.game().stored.version, math.inf)
        self._see(None)

    @property
    def state(self) -> State:
        return self.table.game().state

    @property
    def questions(self) -> set[tuple[str, bool]]:
        """The id of each throw that the table would have been asked about, and whether it was to confirm the win."""
        lines = self.table.game().lines
        return self._inquiries | {(line.id, False) for line in lines if line.seen and line.seen["was_asked"]}

    def throws(self) -> list[Counted]:
        """Those that the camera saw, as they finally stand."""
        asked = {line_id for line_id, _ in self.questions}
        seen = ((entry, entry.seen["time"]) for entry in self.table.game().entries if entry.seen)
        return [Counted(round(time, 2), entry.move, entry.by or "", entry.id in asked) for entry, time in seen]
