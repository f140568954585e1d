"""Marking what the watcher reported against what was thrown."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..perception.observation import degrees_apart
from ..watcher import Doubt, Throw
from .film.tabletop import Truth

SILENT_FAULTS = ("missed", "doubled", "wrong", "not asked")
NEVER_TO_BE_COUNTED = ("cocked", "out of view")


@dataclass(frozen=True)
class Mark:
    word: str
    truth: Truth | None
    """None for what was reported before the first throw."""
    reports: list[Throw]
    """As each finally stood."""


def final(reports: Sequence[Throw]) -> list[Throw]:
    return list({report.number: report for report in reports}.values())


def _word(truth: Truth, own: Sequence[Throw]) -> str:
    """An offer holds nothing up and the next throw erases it, so a throw that was only offered is missed."""
    counted = [report for report in final(own) if report.sure]
    if len(counted) > 1:
        return "doubled"
    if counted and truth.trouble in NEVER_TO_BE_COUNTED:
        return "not asked"
    if counted and counted[0].hand != truth.hand:
        return "wrong"
    if any(report.doubt not in (None, Doubt.MOVED) for report in own):
        return "asked"
    return "right" if counted else "missed"


def mark(truth: Sequence[Truth], reports: Sequence[Throw]) -> list[Mark]:
    """One for each true throw, and for each report before the first. A report belongs to the last throw released."""
    first_told = {report.number: report.time for report in reversed(reports)}
    starts = [throw.released for throw in truth] + [float("inf")]
    early = final([report for report in reports if first_told[report.number] < starts[0]])
    words = {None: "doubled", Doubt.MOVED: "offered"}
    marks = [Mark(words.get(report.doubt, "asked"), None, [report]) for report in early]
    for throw, end in zip(truth, starts[1:], strict=True):
        own = [report for report in reports if throw.released <= first_told[report.number] < end]
        marks.append(Mark(_word(throw, own), throw, final(own)))
    return marks


def has_right_side(report: Throw, throw: Truth, all_throws: Sequence[Truth]) -> bool:
    """Whether, of the seats at that table, the thrower's is the nearest to the side reported."""
    if (side := report.side) is None:
        return False
    return min(all_throws, key=lambda other: degrees_apart(other.side, side)).seat == throw.seat
