"""What the referee says when it has worked something out, or changed its mind."""

from collections.abc import Iterator

from ..rules.moves import STAND, STOP, is_throw
from .lines import Line, Lines, count_alike, is_inferred, is_unseen
from .log import Notice

LINES_OF_CONTEXT = 4


def notice(before: Lines, now: Lines) -> Notice | None:
    """Tell the one thing that matters most: a departure from the rules, then a change of mind, then a stand."""
    start = max(0, count_alike(before, now) - LINES_OF_CONTEXT)
    before, now = before[start:], now[start:]
    earlier, unspoken, known = {line.id: line for line in before}, _unspoken(now), _unspoken(before)
    new = [line for key, line in unspoken.items() if key not in known and is_inferred(line)]
    for line in new:
        if line.move != STAND and not is_unseen(line):
            return Notice("departure", line=line.id)
    if revision := next(_revisions(earlier, now), None):
        return revision
    for line in now:
        had_ended = any((line.id, move) in known.keys() - unspoken.keys() for move in (STAND, STOP))
        if had_ended and not line.void and not any((line.id, move) in unspoken for move in (STAND, STOP)):
            return Notice("threw_again", line.by)
        if is_unseen(line) and line.id not in earlier:
            return Notice("unseen", line.by)
    if now and now[-1].thrown_by and not (before and before[-1].thrown_by):
        return Notice("for_a_friend", line=now[-1].id)
    return Notice("stood", new[-1].by) if new and new[-1].move == STAND else None


def _unspoken(lines: Lines) -> dict[tuple[str, str], Line]:
    """Key the moves between throws by the throw before. One settled by silence gets a new id when a throw follows."""
    found, last_throw = {}, ""
    for line in (line for line in lines if not line.void):
        if is_throw(line.move) and not is_inferred(line):
            last_throw = line.id
        else:
            found[last_throw, str(line.move)] = line
    return found


def _revisions(earlier: dict[str, Line], now: Lines) -> Iterator[Notice]:
    for line in (line for line in now if is_throw(line.move) and not is_inferred(line)):
        old = earlier.get(line.id)
        if line.void and not (old and old.void):
            yield Notice(line.dropped_as or "dropped", line.by, str(line.move))
        elif old and not line.void and (old.void or old.by != line.by):
            yield Notice("whose", line.by, str(line.move))
        elif old and not line.void and old.move != line.move:
            yield Notice("dice", line.by, str(line.move))
