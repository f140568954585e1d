"""The state that the page reads. `python -m scorekeeper.server.typescript` writes the same for the scripts."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

Rules = Literal["french", "danish"]
Phase = Literal["opening", "first", "second", "over"]
Place = Literal["best", "worst"]
NamedHand = tuple[str, str]
Gift = TypedDict("Gift", {"tokens": int, "from": str | None, "to": str | None})


class Leaving(TypedDict):
    leave: str


class Joining(TypedDict):
    join: str
    after: str


Written = str | Gift | Leaving | Joining


class Piles(TypedDict):
    phase: Phase
    pot: int
    tokens: dict[str, int]
    to_play: str | None
    winners: list[str]


class Stake(TypedDict):
    kind: Literal["sips", "money", "chore"]
    amount: int
    chore: str
    each_round: NotRequired[bool]


class Line(TypedDict):
    id: str
    index: int | None
    """Among the record's moves. None if it does not count."""
    move: Written
    by: str | None
    via: str
    picture: int | None
    replaced: str | None
    really: str | None
    at: str | None
    void: bool
    struck: bool
    tie_break: bool
    is_guessed: bool
    may_stand: bool
    kind: str | None
    """Of a hand that has a name."""


class Settlement(TypedDict):
    round: int
    phase: Phase
    best_hand: str
    hands: list[NamedHand]
    payments: list[Gift]
    nenettes: list[str]
    tie_breaks: list[Place]
    sips: list[tuple[str, int]]
    """To be drunk now."""


Contest = TypedDict(
    "Contest", {"for": Place | Literal["start", "both"], "players": list[str], "hands": list[NamedHand]}
)


class Target(TypedDict):
    """The hand that the player in turn must beat."""

    place: Place
    name: str
    hand: str
    kind: str | None
    at_stake: int


class Ending(TypedDict):
    hand: str | None
    """That won. None where nobody won by a throw."""
    kind: str | None
    took_the_whole_pot: bool
    """Whether that is why the loser lost."""
    losers: list[str]
    owed: list[tuple[str, int]]
    """Sips, cents or chores, by those who owe them."""


class Question(TypedDict):
    id: str
    dice: str
    sure: list[bool]
    doubt: str
    text: str
    blocking: bool
    waiting: int


class About(TypedDict):
    line: str
    name: str | None
    dice: str
    picture: int | None


class Notice(About):
    kind: Literal["stood", "whose", "dropped", "dice", "threw_again", "unseen"]


class Inquiry(About):
    topic: Literal["whose", "new_turn", "was_a_throw", "unseen", "turn", "dice", "win"]
    players: NotRequired[list[str]]
    unseen: NotRequired[str | None]
    stand: NotRequired[str | None]
    """The inferred stand that the win rests on."""


class Camera(TypedDict):
    condition: str
    text: str


class May(TypedDict):
    stand: bool
    hand_on: bool
    play_on: bool
    join: bool
    undo: bool
    redo: bool


class Preview(TypedDict):
    changes_winner: bool
    left_over: list[Written]
    guessed: list[str | None]
    before: Piles


class GameState(Piles):
    id: int
    version: int
    started: str | None
    rules: Rules
    players: list[str]
    """Clockwise."""
    house_rules: dict[str, str | int]
    stake: Stake | None
    is_history: bool
    """Imported, so it charges nothing."""
    round: int
    in_play: list[str]
    left: list[str]
    places: list[list[str]]
    dice_to_throw: int
    throws_made: int
    throws_left: int
    hands: list[NamedHand]
    target: Target | None
    contest: Contest | None
    last_throw: Line | None
    last_move: Line | None
    last_round: Settlement | None
    ending: Ending | None
    notice: Notice | None
    call: Literal["win", "421", "nenette"] | None
    may: May


class TableState(GameState):
    question: Question | None
    inquiry: Inquiry | None
    camera: Camera
    preview: NotRequired[Preview]


class Round(TypedDict):
    round: int
    lines: list[Line]
    result: Settlement | None
    tokens: dict[str, int]
    pot: int
