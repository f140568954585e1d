"""The throws in finished footage, each listed once."""

from collections.abc import Iterable, Iterator

from ..picture import Frame
from ..vision import DiceReader
from .throw import Doubt, Throw
from .watcher import Watcher


def throws_in(frames: Iterable[Frame], reader: DiceReader, dice: int = 3) -> Iterator[Throw]:
    """A doubtful throw is held back in case a better look replaces it. Dice that were merely moved are left out."""
    watcher, held = Watcher(reader, dice), None
    try:
        for frame in frames:
            throw = watcher.see(frame)
            if throw is None or throw.doubt is Doubt.MOVED:
                continue
            earlier, held = held, None if throw.sure else throw
            if earlier and earlier.number != throw.number:
                yield earlier
            if throw.sure:
                yield throw
    except Exception:
        if held:
            yield held
        raise
    if held:
        yield held
