"""What the referee says when it has worked something out, or changed its mind."""

from ..rules.moves import STAND, is_throw
from .lines import Lines, count_alike, is_inferred, is_unseen
from .log import Notice


def notice(before: Lines, now: Lines) -> Notice | None:
    """Tell the first thing that the referee has changed its mind about, or else the last that it has inferred."""
    start = max(0, count_alike(before, now) - 1)
    before, now = before[start:], now[start:]
    earlier = {line.id: line for line in before}
    for line in (line for line in now if is_throw(line.move) and not is_inferred(line)):
        old = earlier.get(line.id)
        if line.void and not (old and old.void):
            return Notice("dropped", line.by, str(line.move))
        if old and not line.void and (old.void or old.by != line.by):
            return Notice("whose", line.by, str(line.move))
        if old and not line.void and old.move != line.move:
            return Notice("dice", line.by, str(line.move))
    # Stands are known by the line before them: one that silence settled gets another id when a throw bears it out.
    old_stands, stands = (
        {last.id: line for last, line in zip(lines, lines[1:], strict=False) if line.move == STAND and not line.void}
        for lines in (before, now)
    )
    for line in now:
        if line.id in old_stands and line.id not in stands and not line.void:
            return Notice("threw_again", line.by)
        if is_unseen(line) and line.id not in earlier:
            return Notice("unseen", line.by)
    new = [stand for last_id, stand in stands.items() if is_inferred(stand) and last_id not in old_stands]
    return Notice("stood", new[-1].by) if new else None
