"""The body of a request to mend a game."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import ConfigDict

from ..errors import N_, ScorekeeperError
from ..records import Fields
from ..table.lines import FOLLOWS_UNSEEN, PLAYER, STARTS_TURN, Lines
from ..table.mending import Mending
from ..table.running import Named


class Mend(Fields):
    # A misspelt "preview" must not make the change.
    model_config = ConfigDict(extra="forbid")

    version: int | None = None
    preview: bool = False
    is_an_answer: bool = False

    missed: Any = None
    before: Named | None = None
    not_a_throw: Named | None = None
    stood_after: Named | None = None
    no_stand: Named | None = None
    turn: str | None = None
    round_again: int | None = None
    agreed: Literal[True] | None = None

    throw: Named | None = None
    player: str | None = None
    dice: Any = None
    starts_turn: bool | None = None
    follows_unseen: Literal[False] | None = None

    def chosen(self) -> Callable[[Mending], Lines]:
        said = self.model_dump(include={PLAYER, STARTS_TURN, FOLLOWS_UNSEEN}, exclude_none=True)
        ways: dict[str, Callable[[Mending, Any], Lines]] = {
            "missed": lambda mending, dice: mending.missed(dice, self._before()),
            "not_a_throw": Mending.not_a_throw,
            "stood_after": Mending.stood_after,
            "no_stand": Mending.no_stand,
            "throw": lambda mending, named: mending.told(named, said, self.dice),
            "turn": Mending.turn,
            "round_again": Mending.round_again,
            "agreed": lambda mending, _: mending.agreed(),
        }
        given = [name for name in ways if getattr(self, name) is not None]
        if len(given) != 1:
            raise ScorekeeperError(N_("A mend takes exactly one of these: %(names)s."), names=", ".join(ways))
        return lambda mending: ways[given[0]](mending, getattr(self, given[0]))

    def _before(self) -> Named:
        if self.before is None:
            raise ScorekeeperError(N_("The field %(field)s is missing."), field="before")
        return self.before
