"""The state that the page reads. `python -m scorekeeper.server.typescript` writes the same for the scripts."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

Rules = Literal["french", "danish"]
Phase = Literal["opening", "first", "second", "over"]
Place = Literal["best", "worst"]
NamedHand = tuple[str, str]
Gift = TypedDict("Gift", {"tokens": int, "from": str | None, "to": str | None})


Written = str | Gift | dict[str, str | bool | int | list[str] | dict[str, int]]


class Sentence(TypedDict):
    text: str
    values: dict[str, str]
    """They fill its blanks. `name` and `other` are players."""


class Piles(TypedDict):
    phase: Phase
    pot: int
    tokens: dict[str, int]
    to_play: str | None
    winners: list[str]


class Stake(TypedDict):
    kind: Literal["sips", "money", "chore", "round"]
    amount: int
    chore: str
    each_round: NotRequired[bool]
    buys_round: NotRequired[bool]


class Line(TypedDict):
    id: str
    index: int | None
    """Among the record's moves. None if it does not count."""
    round: int
    move: Written
    words: Sentence | None
    """What to say of it. A throw has words only if a friend made it, and tokens moved by hand have none."""
    by: str | None
    via: str
    picture: int | None
    replaced: str | None
    really: str | None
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
    payments: list[tuple[str, str, int]]
    """Of money: payer, payee and cents."""
    round_buyers: list[str]


class Answer(TypedDict):
    id: str
    text: str
    name: str | None
    dice: str
    """These two fill the blanks in the text."""
    takes_dice: int
    """How many must be tapped in before it is sent."""


class Ago(TypedDict):
    throws: int
    seconds: int
    """Before the game's latest event."""


class Question(TypedDict):
    id: str
    doubt: str
    text: str
    names: list[str]
    """They fill the text's blanks: `names`, or `name` and `other`. It may also have one for the `dice`."""
    hands: list[NamedHand]
    """They fill the blank of that name."""
    by: str | None
    """Whose throw it is about, unless that is the question."""
    ago: Ago | None
    """None if it is about the latest throw, or about no throw."""
    dice: str
    shows_dice: bool
    sure: list[bool]
    unknown: list[bool]
    """For each of `dice`, whether it only stands in for one that nobody saw."""
    picture: int | None
    answers: list[Answer]
    blocking: bool
    """Whether it is about a throw that has not been counted yet."""
    waiting: int
    """How many throws wait behind it."""


class Notice(Sentence):
    """What the referee has just worked out, or changed its mind about."""

    kind: str


class Suggestion(TypedDict):
    """A habit that has become plain, offered as a house rule."""

    text: str
    yes: Written
    no: Written
    """These are the moves that answer it."""


class Camera(TypedDict):
    condition: str
    text: str


class May(TypedDict):
    stand: bool
    stop: bool
    """Whether a turn is in progress that the rules do not let end yet."""
    turn: list[str]
    skip: list[str]
    tie_goes_to: list[str]
    opens: list[str]
    """The players whom each of these moves may name."""
    one_more: list[str]
    """Those whose turn has just ended for want of throws, and who may be allowed another."""
    other_dice: str | None
    """The move that gives the opening or the tie-break its other number of dice."""
    hand_on: bool
    play_on: bool
    join: bool
    """Whether a latecomer may still come, now or for the next round."""
    undo: bool
    redo: bool


class Preview(TypedDict):
    changes_winner: bool
    left_over: list[Written]
    guessed: list[str | None]
    later_rounds: int
    """How many are struck out with the one that is played again."""
    before: Piles


class GameState(Piles):
    id: int
    version: int
    started: str | None
    rules: Rules
    players: list[str]
    """Clockwise."""
    sides: dict[str, float]
    """Where those sit whose places are known, in degrees clockwise from the top of the camera's picture."""
    house_rules: dict[str, str | int]
    stake: Stake | None
    is_history: bool
    """Imported, so it charges nothing."""
    round: int
    in_play: list[str]
    sitting_out: list[str]
    left: list[str]
    places: list[list[str]]
    dice_to_throw: int
    throws_made: int
    throws_left: int
    hands: list[NamedHand]
    target: Target | None
    worst: list[str]
    """In the second half, those who would be given tokens if the round ended now."""
    contest: Contest | None
    last_throw: Line | None
    last_move: Line | None
    last_round: Settlement | None
    about_to_move: list[Gift]
    """What is paid if the round's last player, who has thrown, now stands."""
    ending: Ending | None
    suggestion: Suggestion | None
    question: Question | None
    notice: Notice | None
    call: Literal["win", "421", "nenette"] | None
    may: May
    to_undo: int | None
    """The number of the event that Undo would take back."""


class TableState(GameState):
    camera: Camera
    currency: str | None
    is_paid: bool
    preview: NotRequired[Preview]


class Round(TypedDict):
    round: int
    lines: list[Line]
    result: Settlement | None
    tokens: dict[str, int]
    pot: int
