"""When to report: dice at rest, judged against those that lay there before."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..picture import Frame
from ..vision import DiceReader, Die
from .cocked import FlatDice
from .eyes import Eyes
from .judge import Verdict, judge
from .layout import Layout
from .throw import Doubt, Throw
from .tracks import HELD, Track, apart

# How long each kind of trouble may take to clear up by itself before it is acted on.
PATIENCE = {None: 0.0, Doubt.UNCLEAR: 0.7, Doubt.COCKED: 0.7, Doubt.EXTRA: 0.7, Doubt.MISSING: 2.5}
HAND_LEAVES_SECONDS = 1.0
LAIN_ENOUGH_SECONDS = 0.5


@dataclass(frozen=True)
class Rest:
    """Dice at rest, some of them newly arrived."""

    frame: Frame
    tracks: list[Track]
    arrived: list[Track]
    thrown: list[Track]
    doubt: Doubt | None


class Watcher:
    """Feed it frames in order; `see` returns a throw when one has come to rest."""

    def __init__(self, reader: DiceReader, dice: int = 3) -> None:
        self.dice = dice
        """How many dice a throw has. It may change between frames."""
        self._reader, self._number = reader, 0
        self._shape: tuple[int, ...] = ()
        self._forget(0.0)

    @property
    def seen(self) -> list[Die]:
        """The dice in the latest frame."""
        return self._eyes.dice

    def _forget(self, now: float) -> None:
        self._eyes, self._flat, self._layout = Eyes(self._reader), FlatDice(), Layout(now)
        self._last: Throw | None = None
        self._waiting: Rest | None = None
        self._started = now

    def see(self, frame: Frame) -> Throw | None:
        if frame.cut or frame.picture.shape != self._shape:
            self._shape = frame.picture.shape
            self._forget(frame.time)
        self._eyes.look(frame, self.dice)
        current, layout = self._eyes.tracks.current, self._layout
        if (waiting := self._waiting) and not any(track in current for track in waiting.arrived):
            # Gathered before the doubt had cleared up: ask now, or the throw is lost.
            return self._decide(replace(waiting, frame=replace(waiting.frame, time=frame.time)))
        on_table = [track for track in current if not track.held or layout.holds(track)]
        layout.count(sum(track.seen_at == frame.time for track in on_table), frame.time)
        tracks = self._without_lookalikes(on_table)
        if not tracks or not all(track.resting for track in tracks):
            return None
        if arrived := [track for track in tracks if not layout.holds(track)]:
            return self._consider(frame, tracks, arrived)
        layout.unchanged(tracks)
        return self._better_look(frame, tracks)

    def _without_lookalikes(self, tracks: list[Track]) -> list[Track]:
        """Foam, a token or a pattern that flickers in and out of looking like a die must not hold up the real ones."""
        if sum(track.sure and track.resting for track in tracks) >= max(self.dice, 3):
            for track in tracks:
                track.lookalike |= not (track.proven or track.ever_sure or self._layout.holds(track))
        return [track for track in tracks if track.ever_sure or (track.resting and not track.lookalike)]

    def _consider(self, frame: Frame, tracks: list[Track], arrived: list[Track]) -> Throw | None:
        was_there = all(track.arrived == self._started for track in arrived)
        if was_there or self._layout.shifted_as_one(tracks):
            self._layout.settle(tracks, self.dice, frame.time)
            return None
        thrown = self._thrown(tracks, arrived)
        rest = Rest(frame, tracks, arrived, thrown, self._doubt(thrown, frame))
        waited = frame.time - max(track.since for track in arrived)
        touched = any(track.around.changed > HELD or (track.touched and not track.rolled) for track in arrived)
        if waited >= max(PATIENCE[rest.doubt], HAND_LEAVES_SECONDS * touched):
            return self._decide(rest)
        if rest.doubt and not touched and waited >= LAIN_ENOUGH_SECONDS and any(track.rolled for track in arrived):
            self._waiting = rest
        return None

    def _decide(self, rest: Rest) -> Throw | None:
        layout, arrived, doubt, now = self._layout, rest.arrived, rest.doubt, rest.frame.time
        self._waiting, gone = None, layout.gone(rest.tracks)
        shaken = self._eyes.backdrop is not None and self._eyes.backdrop.shaken_at > now - 1.5
        verdict = judge(arrived, gone, layout.were_away, shaken)
        if self.dice > 1 and len(rest.tracks) - len(arrived) >= self.dice > len(arrived):
            verdict = Verdict.NO_THROW  # the hand lies as it did, and something has joined it
        plain = sum(2 * track.rolled + track.sure for track in arrived)
        if doubt is Doubt.MISSING and (verdict is not Verdict.THROW or plain < 2):
            return None
        toppled = layout.toppled(arrived, gone)
        completes = self._completes_last(arrived, gone, toppled)
        layout.settle(rest.tracks, self.dice, now)
        if not self.dice or (verdict is Verdict.NO_THROW and not completes):
            return None
        self._number += not completes
        counts = completes or (verdict is Verdict.THROW and not toppled)
        return self._report(rest.frame, rest.thrown, doubt if counts else Doubt.MOVED, gone)

    def _thrown(self, tracks: list[Track], arrived: list[Track]) -> list[Track]:
        """The dice that make the hand, the likeliest first, and then any that are too plain to ignore."""
        if self.dice == 1:
            # The other two dice may lie anywhere.
            tracks = [track for track in arrived if track.rolled] or arrived
        likeliest = sorted(tracks, key=lambda track: (not track.sure, track not in arrived, -track.since))
        spare = [track for track in likeliest[self.dice :] if track.ever_sure or track.rolled]
        return likeliest[: self.dice] + spare

    def _doubt(self, thrown: Sequence[Track], frame: Frame) -> Doubt | None:
        if len(thrown) != self.dice:
            return Doubt.MISSING if len(thrown) < self.dice else Doubt.EXTRA
        if not all(track.sure for track in thrown):
            return Doubt.UNCLEAR
        cocked = (self._flat.is_cocked(track.die, max(frame.picture.shape)) for track in thrown)
        return Doubt.COCKED if any(cocked) else None

    def _completes_last(self, arrived: Sequence[Track], gone: Sequence[Die], toppled: bool) -> bool:
        """Whether this is the die that the last question was about, uncovered or fallen flat."""
        if not self._last or len(arrived) > 1 or self.dice == 1:
            return False
        if self._last.doubt is Doubt.MISSING:
            return not gone
        return self._last.doubt in (Doubt.COCKED, Doubt.UNCLEAR) and toppled

    def _better_look(self, frame: Frame, tracks: list[Track]) -> Throw | None:
        """The dice of an open question, now read for sure."""
        last = self._last
        if not last or last.doubt is not Doubt.UNCLEAR or len(last.values) != self.dice:
            return None
        same = [track for track in tracks if any(die and apart(track.die, die) < 0.3 for die in last.dice)]
        if self._doubt(same, frame) or any(track.touched for track in same):
            return None
        self._layout.settle(tracks, self.dice, frame.time)
        return self._report(frame, same, None, [])

    def _report(self, frame: Frame, thrown: Sequence[Track], doubt: Doubt | None, gone: Sequence[Die]) -> Throw:
        dice = [track.reading for track in thrown[: self.dice]]
        # A die out of sight is most likely a kept one that was moved away.
        kept = list((Counter(die.value for die in gone) - Counter(die.value for die in dice)).elements())
        guesses = [(value, None) for value in (kept + [1] * self.dice)[: self.dice - len(dice)]]
        pairs = sorted([*((die.value, die) for die in dice), *guesses], key=lambda pair: -pair[0])
        values, seen = zip(*pairs, strict=True)
        self._last = Throw(frame.time, values, seen, doubt, self._number, frame.picture)
        if doubt is None:
            self._flat.note(dice)
        return self._last
