"""When to report: dice at rest, judged against those that lay there before."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..picture import Frame
from ..vision import DiceReader, Die
from .cocked import FlatDice
from .eyes import Eyes
from .judge import Verdict, is_same_die, judge
from .throw import Doubt, Throw
from .tracks import HELD, Track, apart

ALREADY_THERE_SECONDS = 0.02
AWAY_SECONDS = 0.25
# How long each kind of trouble may take to clear up by itself before it is acted on.
PATIENCE = {None: 0.0, Doubt.UNCLEAR: 0.7, Doubt.COCKED: 0.7, Doubt.EXTRA: 0.7, Doubt.MISSING: 2.5}
HAND_LEAVES_SECONDS = 1.0
TOPPLE_SECONDS = 0.8
PLACES_REMEMBERED = 6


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
        self._eyes, self._flat = Eyes(self._reader), FlatDice()
        self._lying: list[Die] = []
        self._last: Throw | None = None
        self._started = self._whole_at = now
        self._settled_at, self._were_away = float("-inf"), False

    def see(self, frame: Frame) -> Throw | None:
        if frame.cut or frame.picture.shape != self._shape:
            self._shape = frame.picture.shape
            self._forget(frame.time)
        self._eyes.look(frame, self.dice)
        on_table = [track for track in self._eyes.tracks.current if not track.held or self._is_kept(track)]
        if sum(track.seen_at == frame.time for track in on_table) >= min(len(self._lying), max(self.dice, 3)):
            self._whole_at = frame.time
        self._were_away |= frame.time - self._whole_at > AWAY_SECONDS
        # Something that flickers in and out of looking like a die must not hold up the real ones.
        tracks = [track for track in on_table if track.resting or track.die.sure or self.dice == 1]
        if self.dice > 1 and sum(track.sure and track.resting for track in tracks) >= self.dice:
            tracks = [track for track in tracks if track.die.sure or track.sure or track.rolled or self._is_kept(track)]
        if not tracks or not all(track.resting for track in tracks):
            return None
        if arrived := [track for track in tracks if not self._is_kept(track)]:
            return self._consider(frame, tracks, arrived)
        if len(tracks) >= len(self._lying):
            self._were_away = False
        return self._better_look(frame, tracks)

    def _is_kept(self, track: Track) -> bool:
        return any(is_same_die(track, before) for before in self._lying)

    def _consider(self, frame: Frame, tracks: list[Track], arrived: list[Track]) -> Throw | None:
        if all(track.arrived - self._started <= ALREADY_THERE_SECONDS for track in arrived):
            self._settle(tracks, frame.time)
            return None
        thrown = self._thrown(tracks, arrived)
        doubt = self._doubt(thrown, frame)
        waited = frame.time - max(track.since for track in arrived)
        touched = any(track.around.changed > HELD or (track.touched and not track.rolled) for track in arrived)
        if waited < max(PATIENCE[doubt], HAND_LEAVES_SECONDS * touched):
            return None
        gone = [before for before in self._lying if not any(is_same_die(track, before) for track in tracks)]
        shaken = self._eyes.backdrop is not None and self._eyes.backdrop.shaken_at > frame.time - 1.5
        verdict = judge(arrived, gone, self._were_away, shaken)
        if verdict is Verdict.THROW and not any(track.rolled or track.sure for track in arrived):
            # Nothing rolled and nothing is plain: only a whole hand of such dice is worth a question.
            verdict = verdict if len(arrived) >= min(self.dice, 3) or doubt is Doubt.UNCLEAR else Verdict.NO_THROW
        if self.dice > 1 and len(tracks) - len(arrived) >= self.dice and len(arrived) < self.dice:
            # The hand lies as it did, and something has joined it.
            verdict = Verdict.NO_THROW
        if doubt is Doubt.MISSING and (verdict is not Verdict.THROW or (len(arrived) == 1 and not arrived[0].rolled)):
            return None
        same_throw = self._completes_last(arrived, gone)
        if self._toppled(arrived, gone) and not same_throw:
            doubt = Doubt.MOVED
        self._settle(tracks, frame.time)
        if not self.dice or not thrown or (verdict is Verdict.NO_THROW and not same_throw):
            return None
        self._number += not same_throw
        return self._report(frame, thrown, doubt if same_throw or verdict is Verdict.THROW else Doubt.MOVED, gone)

    def _thrown(self, tracks: list[Track], arrived: list[Track]) -> list[Track]:
        """The dice that make the hand, the likeliest first."""
        if self.dice == 1:
            # The other two dice may lie anywhere.
            tracks = [track for track in arrived if track.rolled] or arrived
        likeliest = sorted(tracks, key=lambda track: (not track.sure, track not in arrived, -track.since))
        spare = [track for track in likeliest[self.dice :] if track.sure or track.rolled]
        return likeliest[: self.dice] + spare

    def _doubt(self, thrown: Sequence[Track], frame: Frame) -> Doubt | None:
        if len(thrown) != self.dice:
            return Doubt.MISSING if len(thrown) < self.dice else Doubt.EXTRA
        for track in thrown:
            beside = [other.die for other in thrown if other is not track]
            if self._flat.is_cocked(track.die, beside, max(frame.picture.shape)):
                return Doubt.COCKED
        return None if all(track.sure for track in thrown) else Doubt.UNCLEAR

    def _completes_last(self, arrived: Sequence[Track], gone: Sequence[Die]) -> bool:
        """Whether this is the die that the last question was about, uncovered or laid flat."""
        if not self._last or len(arrived) > 1 or self.dice == 1:
            return False
        if self._last.doubt is Doubt.MISSING:
            return not gone
        return self._last.doubt in (Doubt.COCKED, Doubt.UNCLEAR) and self._toppled(arrived, gone)

    def _toppled(self, arrived: Sequence[Track], gone: Sequence[Die]) -> bool:
        """Whether a die that seemed at rest fell over a moment later."""
        soon = arrived[0].since - self._settled_at < TOPPLE_SECONDS and not self._were_away
        return soon and len(arrived) == 1 and any(apart(arrived[0].die, before) < 1 for before in gone)

    def _settle(self, tracks: Sequence[Track], now: float) -> None:
        lying = [replace(track.die, sure=track.sure) for track in tracks]
        if self.dice <= 1:
            # A die under someone's arm is still there, and must not pass for a new one when the arm lifts.
            lying += [before for before in self._lying if all(apart(before, die) > 0.5 for die in lying)]
            lying = lying[: max(len(tracks), min(len(self._lying), PLACES_REMEMBERED))]
        self._lying, self._settled_at, self._whole_at, self._were_away = lying, now, now, False
        for track in tracks:
            track.rolled = False

    def _better_look(self, frame: Frame, tracks: list[Track]) -> Throw | None:
        """The dice of an open question, now read for sure."""
        last = self._last
        if not last or last.doubt not in (Doubt.UNCLEAR, Doubt.EXTRA) or len(last.values) != self.dice:
            return None
        same = [track for track in tracks if any(die and apart(track.die, die) < 0.3 for die in last.dice)]
        if self._doubt(same if last.doubt is Doubt.UNCLEAR else tracks, frame) or any(
            t.touched for t in same
        ):
            return None
        if len(same) != self.dice:
            return None
        self._settle(tracks, frame.time)
        return self._report(frame, same, None, [])

    def _report(self, frame: Frame, thrown: Sequence[Track], doubt: Doubt | None, gone: Sequence[Die]) -> Throw:
        dice = [replace(track.die, sure=track.sure) for track in thrown[: self.dice]]
        # A die out of sight is most likely a kept one that was moved away.
        kept = list((Counter(die.value for die in gone) - Counter(die.value for die in dice)).elements())
        guesses = [(value, None) for value in (kept + [1] * self.dice)[: self.dice - len(dice)]]
        pairs = sorted([*((die.value, die) for die in dice), *guesses], key=lambda pair: -pair[0])
        values, seen = zip(*pairs, strict=True)
        self._last = Throw(frame.time, values, seen, doubt, self._number, frame.picture)
        if doubt is None:
            self._flat.note(dice)
        return self._last
