"""A game in which one player is called something else, from its first event on."""

from dataclasses import dataclass, replace
from typing import Any

from ..rules import Setup
from ..rules.names import name_key
from .events import Said, Tapped
from .game import Game
from .lines import Line
from .log import Entry, Ruling


@dataclass(frozen=True)
class Renaming:
    old: str
    new: str

    def game(self, game: Game) -> Game:
        then = Game.of(self.setup(game.sheet.states[0].setup), list(map(self._entry, game.entries)), game.sheet.prior)
        return replace(game, entries=then.entries, log=then.log, sheet=then.sheet, version=game.version + 1)

    def setup(self, setup: Setup) -> Setup:
        house = replace(setup.house, starter=self._name(setup.house.starter))
        return Setup(setup.rules, tuple(map(self._name, setup.players)), house)

    def move(self, move: Any) -> Any:
        """Every text in a written move is a name, except in a house rule."""
        if not isinstance(move, dict) or "rule" in move:
            return move
        return {key: self._names(value) for key, value in move.items()}

    def _name(self, name: Any) -> Any:
        return self.new if isinstance(name, str) and name_key(name) == name_key(self.old) else name

    def _names(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self._name(name): count for name, count in value.items()}
        return list(map(self._name, value)) if isinstance(value, list) else self._name(value)

    def _line(self, line: Line) -> Line:
        return replace(
            line,
            move=self.move(line.move),
            by=self._name(line.by),
            thrown_by=self._name(line.thrown_by),
            said=replace(line.said, player=self._name(line.said.player)),
            played_as=line.played_as and (self._name(line.played_as[0]), line.played_as[1]),
        )

    def _ruling(self, ruling: Ruling) -> Ruling:
        question, notice = ruling.question, ruling.notice
        return replace(
            ruling,
            lines=tuple(map(self._line, ruling.lines)),
            pending=tuple(map(self._line, ruling.pending)),
            offer=ruling.offer and self._line(ruling.offer),
            question=question and replace(question, players=tuple(map(self._name, question.players))),
            notice=notice and replace(notice, name=self._name(notice.name)),
        )

    def _entry(self, entry: Entry) -> Entry:
        event = entry.event
        if isinstance(event, Tapped):
            event = replace(event, move=self.move(event.move))
        elif isinstance(event, Said):
            event = replace(event, move=self.move(event.move), player=self._name(event.player))
        return replace(entry, event=event, revision=replace(entry.revision, ruling=self._ruling(entry.revision.ruling)))
