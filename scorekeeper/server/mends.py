"""The body of a request to mend a game."""

from typing import Any

from pydantic import ConfigDict

from ..errors import N_, ScorekeeperError
from ..game.events import Named, Said
from ..records import Fields


class Mend(Fields):
    # A misspelt "preview" must not make the change.
    model_config = ConfigDict(extra="forbid")

    version: int | None = None
    preview: bool = False

    missed: Any = None
    before: Named | None = None
    not_a_throw: Named | None = None
    stood_after: Named | None = None
    no_stand: Named | None = None
    throw: Named | None = None
    player: str | None = None
    turn: str | None = None
    one_more: str | None = None
    round_again: int | None = None

    def claim(self) -> Said:
        keys = ("missed", "not_a_throw", "stood_after", "no_stand", "throw", "turn", "one_more", "round_again")
        match [(key, value) for key in keys if (value := getattr(self, key)) is not None]:
            case [("missed", _)] if self.before is None:
                raise ScorekeeperError(N_("The field %(field)s is missing."), field="before")
            case [("missed", dice)] if self.before is not None:
                return Said("missed", self.before, dice)
            case [("not_a_throw" | "stood_after" | "no_stand" as claim, about)]:
                return Said(claim, about)
            case [("throw", about)]:
                return Said("a_throw" if self.player is None else "by", about, player=self.player)
            case [("turn" | "one_more" as claim, player)]:
                return Said(claim, player=player)
            case [("round_again", number)]:
                return Said("round_again", round=number)
        raise ScorekeeperError(N_("A mend takes exactly one of these: %(names)s."), names=", ".join(keys))
