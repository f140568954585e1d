"""Footage played into a game with nobody at the tablet, by the very table that `serve` runs."""

import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np

from ..game.pending import MOVED
from ..game.questions import open_questions
from ..perception.observation import Observation
from ..picture import Frame
from ..records import Record
from ..rules import State
from ..store import Database
from ..table import Table
from ..vision import DiceReader
from ..watcher import Throw, Watcher
from ..watcher.follower import Follower
from .reporter import FOR_GOOD, Reporter
from .silence import SilenceTimer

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
        self._asked: set[tuple[str, bool]] = set()
        self._events_noted = 0

    def __enter__(self) -> Self:
        folder = self._stack.enter_context(tempfile.TemporaryDirectory(prefix="scorekeeper-watch-"))
        self.table = Table(self._stack.enter_context(closing(Database(Path(folder)))))
        self.table.start(self._record)
        self._reporter = Reporter(self.table, is_attended=False)
        self._silence = SilenceTimer(self._reporter)
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def watch(self, frames: Iterable[Frame], reader: DiceReader) -> None:
        watcher = Watcher(reader, self._reporter.dice_wanted)
        try:
            for frame in frames:
                self._see(watcher.see(frame))
                self._silence.follow(frame.time, watcher.activity, watcher.observation)
                watcher.dice = self._reporter.dice_wanted
        finally:
            self._end(watcher.finish())

    def follow(self, observations: Iterable[Observation]) -> None:
        follower = Follower()
        try:
            for number, observation in enumerate(observations):
                observation = observation if number else replace(observation, cut=True)
                self._see(follower.follow(observation, self._reporter.dice_wanted))
                self._silence.follow(observation.time, follower.activity, observation)
        finally:
            self._end(follower.finish(self._reporter.dice_wanted))

    def _see(self, throw: Throw | None) -> None:
        if throw:
            self._reporter.see(throw if throw.picture.size else replace(throw, picture=BLANK))
        game = self.table.game()
        if len(game.entries) != self._events_noted:
            asked = (one for one in open_questions(game.ruling, game.sheet) if one.doubt != MOVED)
            self._asked |= {(one.line, one.doubt == "win") for one in islice(asked, 1)}
        self._events_noted = len(game.entries)

    def _end(self, last: Throw | None) -> None:
        self._see(last)
        self._reporter.hear_silence(self.table.game().version, FOR_GOOD)
        self._see(None)

    @property
    def state(self) -> State:
        return self.table.game().state

    @property
    def questions(self) -> set[tuple[str, bool]]:
        """The id of each throw that the table would have been asked about, and whether it was to confirm the win."""
        lines = self.table.game().sheet.lines
        return self._asked | {(line.id, False) for line in lines if line.seen and line.seen.was_asked}

    def throws(self) -> list[Counted]:
        """List those that the camera saw, as they finally stand."""
        asked = {line_id for line_id, _ in self.questions}
        return [
            Counted(round(line.seen.time or 0.0, 2), str(line.move), line.by or "", line.id in asked)
            for line in self.table.game().sheet.moves
            if line.seen
        ]
