"""Marking what the watcher reported against what was thrown."""

from collections.abc import Sequence

from ...watcher import Doubt, Throw
from .players import Truth

SILENT_FAULTS = ("missed", "doubled", "wrong")


def mark(truth: Sequence[Truth], reports: Sequence[Throw]) -> list[str]:
    """One word for each true throw. A report belongs to the last throw released before it."""
    ends, marks = [*(throw.released for throw in truth[1:]), float("inf")], []
    for throw, end in zip(truth, ends, strict=True):
        own = [report for report in reports if throw.released <= report.time < end]
        latest = {report.number: report for report in own if report.doubt is not Doubt.MOVED}
        counted = [report.hand for report in latest.values() if report.sure]
        asked = any(report.doubt not in (None, Doubt.MOVED) for report in own)
        if len(counted) > 1:
            marks.append("doubled")
        elif counted and counted != [throw.hand]:
            marks.append("wrong")
        elif asked:
            marks.append("asked")
        else:
            marks.append("right" if counted else "offered" if own else "missed")
    return marks
