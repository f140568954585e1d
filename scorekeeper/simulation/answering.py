"""Playing a simulated game's reports into a game, for a table that answers truly or is never at the tablet."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..errors import ScorekeeperError
from ..game import Game, answers
from ..game.events import Event, Seen, Silence
from ..game.log import Question
from ..game.pending import FOR_GOOD
from ..game.questions import Asked, open_questions
from ..game.record import entries_for
from ..referee.throws import Prior
from ..rules import Game as Record
from .friends import Played
from .reports import Report

MOST_ANSWERS_IN_A_ROW = 4


@dataclass(frozen=True)
class Outcome:
    game: Game
    is_right: bool
    """Whether it ended with exactly the true tokens."""
    questions: list[str]
    """The doubt of each."""
    seconds: list[float]
    """Of CPU, for each throw."""


class _Evening:
    def __init__(self, played: Played, prior: Prior, is_attended: bool) -> None:
        setup = played.game.setup
        blank = Record(setup.rules, setup.players, setup.house_rules)
        self.game, self.asked = Game.of(setup, entries_for(blank, {}, None, 0.0), prior), Asked()
        self._played, self._is_attended, self._reports = played, is_attended, dict[str, Report]()

    def _add(self, event: Event) -> None:
        self.game = self.game.after(event, 0.0) or self.game
        self.asked.note(self.game.ruling, self.game.sheet)

    def see(self, report: Report) -> None:
        self._reports[self.game.next_id] = report
        self._add(Seen(self.game.next_id, report.seen, is_attended=self._is_attended))

    def fall_silent(self) -> None:
        self._add(Silence(FOR_GOOD))

    def answer(self) -> None:
        for _ in range(MOST_ANSWERS_IN_A_ROW * self._is_attended):
            question, shown = (
                next(open_questions(self.game.ruling, self.game.sheet), None),
                answers.question_in(self.game),
            )
            if not (question and shown and (truth := self._truth(question))):
                return
            # An answer that the game refuses has cost its tap all the same.
            with suppress(ScorekeeperError):
                self._add(answers.event_for(self.game, shown["id"], *truth))

    def _truth(self, question: Question) -> tuple[str | None, object] | None:
        """Return an answer's id and its move. Only what was asked is told, and nobody opens the round log."""
        true, report = self._played.game, self._reports.get(question.line)
        if question.doubt == "win":
            return ("count", None) if self.game.state.winners == true.state.winners else None
        if not report or question.doubt in ("turn", "tokens"):
            return None
        if question.doubt == "missed":
            return ("missed", report.missed_before[-1]) if report.missed_before else ("none-missed", None)
        if not (report.roll and (state := report.roll.state)):
            return None, None
        if question.doubt == "whose":
            return f"player-{state.to_play}", None
        if question.doubt == "new_turn":
            return "same-turn" if state.turn else "new-turn", None
        if question.doubt == "lead":
            return ("count", None) if state.to_play == question.players[0] else None
        return ("count", None) if question.doubt == "was_a_throw" else (None, report.roll.hand)


def refereed(played: Played, reports: Sequence[Report], prior: Prior, is_attended: bool = False) -> Outcome:
    evening, seconds = _Evening(played, prior, is_attended), []
    for report in reports:
        began = time.thread_time()
        evening.see(report)
        seconds.append(time.thread_time() - began)
        evening.answer()
    evening.fall_silent()
    evening.answer()
    state, true = evening.game.state, played.game.state
    is_right = (state.pot, state.held) == (true.pot, true.held)
    return Outcome(evening.game, is_right, list(evening.asked.doubts.values()), seconds)
