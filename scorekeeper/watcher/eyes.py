"""From frames to tracks, reading as few of them as will do."""

from statistics import median

from ..picture import Frame
from ..vision import DiceReader, Die
from .backdrop import Backdrop, Surroundings
from .motion import MotionGate, thumbnail
from .tracks import Tracks, apart

SEARCH_EVERY_SECONDS = 0.5
SECOND_LOOKS_SECONDS = 0.45
UNKNOWN_DIE_SHARE = 1 / 16  # of the picture's longer side


class Eyes:
    def __init__(self, reader: DiceReader) -> None:
        self.reader, self.tracks = reader, Tracks()
        self.dice: list[Die] = []
        self.backdrop: Backdrop | None = None
        self._gate = MotionGate()
        self._die_pixels: float | None = None
        self._around: list[Surroundings] = []
        self._moved_at = self._searched_at = float("-inf")

    def look(self, frame: Frame, expected: int) -> None:
        small, now = thumbnail(frame.picture), frame.time
        if self._gate.changed(small):
            self._moved_at = now
        self.backdrop = self.backdrop or Backdrop(small, frame.picture.shape[1], now)
        unsettled = not all(track.resting and track.sure for track in self.tracks.current)
        short = sum(die.sure for die in self.dice) < max(1, expected)
        # Dice of a new size are searched for once things stop, or now and then until any have been seen.
        search = (
            short
            and self._searched_at < self._moved_at
            and now - self._searched_at >= SEARCH_EVERY_SECONDS
            and (self._moved_at < now or not self._die_pixels)
        )
        if search or self._moved_at == now or (unsettled and now - self._moved_at < SECOND_LOOKS_SECONDS):
            self._read(frame, search)
            trusted = [track.die for track in self.tracks.current if track.proven or track.ever_sure]
            self.backdrop.update(small, trusted, now)
            if self.backdrop.shaken_at == now:
                self.tracks.forget_glimpses()
            self.dice = [die for die in self.dice if die.sure or self._may_be_real(die, trusted, self.backdrop)]
            self._around = [self.backdrop.round_about(die, self.dice, now) for die in self.dice]
        self.tracks.update(self.dice, self._around, now)

    def _may_be_real(self, die: Die, trusted: list[Die], backdrop: Backdrop) -> bool:
        if self._die_pixels and not 0.55 < die.size / self._die_pixels < 1.7:
            return False
        reach = 1.5 if die.legible else 0.3  # as far as a bump carries a die
        return any(apart(die, other) < reach for other in trusted) or not backdrop.shows(die)

    def _read(self, frame: Frame, search: bool) -> None:
        size = self._die_pixels or max(frame.picture.shape) * UNKNOWN_DIE_SHARE
        self.dice = self.reader.read(frame.picture, size)
        if search:
            self._searched_at = frame.time
            self.dice = max(self.dice, self.reader.read(frame.picture), key=lambda dice: sum(die.sure for die in dice))
        if sizes := [die.size for die in self.dice if die.sure]:
            # Every change of scale makes the boxes tremble, so small ones are ignored.
            usual = median(sizes)
            self._die_pixels = size if 0.8 < usual / size < 1.3 else usual
