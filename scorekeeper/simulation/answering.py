"""Refereeing a simulated game, for a table that answers every question truly or is never at the tablet."""

import math
import time
from dataclasses import dataclass, replace

from ..referee.beam import follow
from ..referee.questions import Question, Topic, question_for, rests_on_a_guess
from ..referee.throws import CameraThrow
from ..rules import State
from ..rules.moves import STAND
from ..rules.play import after
from .players import Played, Report

MOST_IN_A_ROW = 4


@dataclass(frozen=True)
class Outcome:
    is_right: bool
    """Whether it ended with exactly the true tokens."""
    taps: int
    seconds: list[float]
    """Of CPU, for each throw."""


def _answered(question: Question, reports: list[Report]) -> list[Report]:
    """Only what was asked is told."""
    at = len(reports) - 1 - question.back
    report, told = reports[at], list[Report]()
    if question.topic is Topic.MISSED:
        told = [Report(CameraThrow(((hand, 1.0),)), None) for hand in report.missed_before]
        told.append(replace(report, seen=replace(report.seen, may_follow_unseen=False), missed_before=()))
    elif report.seat is not None:
        seen = replace(report.seen, certainty=1.0)
        if question.topic is Topic.WHOSE:
            seen = replace(seen, seat=report.seat)
        elif question.topic is Topic.NEW_TURN:
            seen = replace(seen, starts_turn=report.starts_turn)
        told = [replace(report, seen=seen)]
    return [*reports[:at], *told, *reports[at + 1 :]]


def _tokens(state: State) -> object:
    return state.pot, state.held


class _Evening:
    def __init__(self, played: Played, answers: bool) -> None:
        self._start = played.game.states[0]
        self.beam, self.taps = follow(self._start, ()), 0
        self.reports: list[Report] = []
        self._answers = answers

    def answer_all(self, silent_seconds: float) -> None:
        for _ in range(MOST_IN_A_ROW if self._answers else 0):
            if not (question := question_for(self.beam.after_silence(silent_seconds))):
                return
            self.taps += 1
            if question.topic is Topic.TURN:
                return  # it costs its tap, and gets no answer
            self.reports = _answered(question, self.reports)
            self.beam = follow(self._start, [report.seen for report in self.reports])


def refereed(played: Played, answers: bool) -> Outcome:
    evening, seconds = _Evening(played, answers), []
    for report in played.reports:
        evening.reports.append(report)
        began = time.thread_time()
        evening.beam = follow(played.game.states[0], [told.seen for told in evening.reports])
        question = question_for(evening.beam)
        seconds.append(time.thread_time() - began)
        if question:
            evening.answer_all(0)
    evening.answer_all(math.inf)
    beam = evening.beam.after_silence(math.inf)
    has_stood = beam.has_stood(math.inf)
    state = after(beam.best.state, STAND) if has_stood else beam.best.state
    confirms = answers and state.phase == "over" and (has_stood or rests_on_a_guess(beam))
    return Outcome(_tokens(state) == _tokens(played.game.state), evening.taps + confirms, seconds)
