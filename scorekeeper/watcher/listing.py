"""The throws in finished footage, each listed once."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..perception.log import Logged
from ..picture import Frame
from ..vision import DiceReader
from .follower import Follower
from .throw import Doubt, Throw
from .watcher import Watcher


def throws_in(frames: Iterable[Frame], reader: DiceReader, dice: int = 3) -> Iterator[Throw]:
    def reports() -> Iterator[Throw | None]:
        watcher = Watcher(reader, dice)
        yield from map(watcher.see, frames)
        yield watcher.finish()

    return as_they_stand(filter(None, reports()))


def played_back(log: Iterable[Logged]) -> Iterator[Throw]:
    """Every report that these observations lead to, offers and better looks included."""
    follower, entry = Follower(), None
    for number, entry in enumerate(log):
        observation = entry.observation if number else replace(entry.observation, cut=True)
        if throw := follower.follow(observation, entry.wanted):
            yield throw
    if entry and (throw := follower.finish(entry.wanted)):
        yield throw


def as_they_stand(reports: Iterable[Throw]) -> Iterator[Throw]:
    """Each is held back in case a better look replaces it. Dice that were merely moved are left out."""
    held = None
    try:
        for throw in reports:
            if throw.doubt is Doubt.MOVED:
                continue
            earlier, held = held, throw
            if earlier and earlier.number != throw.number:
                yield earlier
    except Exception:
        if held:
            yield held
        raise
    if held:
        yield held
