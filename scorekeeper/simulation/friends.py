"""Simulated friends who play a whole game, by the book or with habits of their own."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from ..rules import Game, State
from ..rules.hands import Hand
from ..rules.moves import DICE_WORDS, EXTRA_THROW, STAND, STOP, other_number_of_dice
from .players import Kind

NAMES = ("Anne", "Bo", "Chloé", "Dan", "Eva", "Finn", "Gaby", "Hugo")
GAMES: dict[str, tuple[str, dict[str, object], int]] = {
    "french": ("french", {}, 2),
    "danish": ("danish", {}, 3),
    "le bon": ("french", {"followers": "free"}, 2),
}
"""The rules, the house rules and the fewest players."""

ALWAYS = " always"
HABITS = {
    "names not in seat order": 1.0,
    "anticlockwise": 1.0,
    "opening skipped": 1.0,
    "opening with other dice": 1.0,
    "opening begun by another": 1.0,
    "winner leads": 0.3,
    "winner leads always": 1.0,
    "next player leads": 0.3,
    "next player leads always": 1.0,
    "follower stops early": 0.4,
    "follower stops early always": 1.0,
    "throw too many": 0.1,
    "throws for a friend": 0.08,
    "throws for a friend always": 1.0,
    "sits out": 0.08,
    "cocked die thrown again": 0.03,
    "fiddling between rounds": 0.3,
    "fiddling within a round": 0.08,
    "tie thrown off with other dice always": 1.0,
}
"""Each with its chance at any opportunity. It happens once in a game, unless its name ends in ALWAYS."""
UNSEEN_HABITS = {"tie given by word": 1.0}
"""Nothing shows what the table decided, so the best that a referee can do is to ask."""
LONGEST_FIDDLE = 8
FEWEST_WHO_CAN_CHANGE_ORDER = 3


@dataclass(frozen=True)
class Roll:
    """Dice that left someone's hand."""

    arm: int
    """The seat of whoever threw them."""
    thrown: str
    kept: str = ""
    seat: int | None = None
    """For whom they count. None if for nobody."""
    state: State | None = None
    """The game just before a roll that counts."""
    is_cocked: bool = False
    """Whether the first die thrown does not lie flat."""

    @property
    def hand(self) -> Hand:
        return "".join(sorted(self.thrown + self.kept, reverse=True))


@dataclass(frozen=True)
class Played:
    game: Game
    rolls: list[Roll]
    chairs: list[int]
    """The seats, clockwise."""


class _Friends:
    def __init__(self, random: Random, game: Game, kinds: Collection[Kind], habits: Collection[str]) -> None:
        self.random, self.game, self.habits, self.shown = random, game, habits, set[str]()
        self.names = game.setup.players
        self.kinds = random.choices(list(kinds), k=len(self.names))
        self.absent, self.friend = random.sample(range(len(self.names)), 2)

    def does(self, habit: str) -> bool:
        """Decide whether the table follows that habit at this opportunity."""
        for name in (habit, habit + ALWAYS):
            is_open = name in self.habits and (name.endswith(ALWAYS) or name not in self.shown)
            if is_open and self.random.random() < (HABITS | UNSEEN_HABITS)[name]:
                self.shown.add(name)
                return True
        return False

    def dice(self, count: int) -> str:
        return "".join(self.random.choices("123456", k=count))

    def play(self) -> Iterator[Roll]:
        self.begin()
        while (state := self.game.state).phase != "over":
            if state.contest:
                yield from self.contest(state)
                continue
            if state.is_between_rounds and state.last:
                yield from self.fiddle("fiddling between rounds")
                self.choose_a_leader(state)
            elif state.turns:
                yield from self.fiddle("fiddling within a round")
            if len(state.playing) >= FEWEST_WHO_CAN_CHANGE_ORDER and self.does("sits out"):
                self.game.push({"skip": self.game.state.to_play})
            else:
                yield from self.turn()

    def begin(self) -> None:
        game, (first, *others) = self.game, self.names
        if len(self.names) >= FEWEST_WHO_CAN_CHANGE_ORDER:
            if (shuffled := self.random.sample(others, len(others))) != others and self.does("names not in seat order"):
                game.push({"seats": [first, *shuffled]})
            if self.does("anticlockwise"):
                game.push({"rule": "play_goes", "is": "anticlockwise"})
        if self.does("opening skipped"):
            game.push({"turn": self.random.choice([first, self.random.choice(self.names)])})
            return
        if self.does("opening with other dice"):
            game.push(DICE_WORDS[other_number_of_dice(game.state.dice_to_throw)])
        if self.does("opening begun by another"):
            game.push({"opens": self.random.choice(others)})

    def contest(self, state: State) -> Iterator[Roll]:
        assert state.contest
        if state.round and not state.contest.thrown:
            if self.does("tie given by word"):
                self.game.push({"tie_goes_to": self.names[self.random.choice(state.contest.throwers)]})
                return
            if state.dice_to_throw == state.setup.house.tie_dice and self.does("tie thrown off with other dice"):
                state = self.game.push(DICE_WORDS[other_number_of_dice(state.dice_to_throw)])
        yield self.count(state.seat_to_play or 0, self.dice(state.dice_to_throw))

    def choose_a_leader(self, state: State) -> None:
        assert state.last
        leaders = {"winner leads": state.last.best[0], "next player leads": state.seat_after(state.last.turns[0].seat)}
        for habit, seat in leaders.items():
            if seat != state.seat_to_play and self.does(habit):
                self.game.push({"turn": self.names[seat]})
                return

    def fiddle(self, habit: str) -> Iterator[Roll]:
        if self.does(habit):
            arm = self.random.choice([self.game.state.seat_to_play or 0, self.random.randrange(len(self.names))])
            yield from (Roll(arm, self.dice(3)) for _ in range(self.random.randint(1, LONGEST_FIDDLE)))

    def turn(self) -> Iterator[Roll]:
        game, random = self.game, self.random
        arm = seat = game.state.seat_to_play or 0
        if seat == self.absent or "throws for a friend always" not in self.habits:
            others = [other for other in range(len(self.names)) if other != seat]
            friend = self.friend if seat == self.absent else random.choice(others)
            arm = friend if self.does("throws for a friend") else seat
        kind, kept = self.kinds[seat], ""
        while True:
            thrown = self.dice(3 - len(kept))
            if self.does("cocked die thrown again"):
                yield Roll(arm, thrown, kept, is_cocked=True)
                thrown, kept = self.dice(1), kept + thrown[1:]
            goes_on = game.state.throws_left == 1 and self.does("throw too many")
            if goes_on:
                game.push(EXTRA_THROW)
            yield self.count(arm, thrown, kept)
            if not (state := game.state).turn:
                return
            if not goes_on and kind.stands(random, state) and (state.may_stand or self.does("follower stops early")):
                game.push(STAND if state.may_stand else STOP)
                return
            kept = kind.keeps(random, state.turn.hand)

    def count(self, arm: int, thrown: str, kept: str = "") -> Roll:
        roll = Roll(arm, thrown, kept, self.game.state.seat_to_play, self.game.state)
        self.game.push(roll.hand)
        return roll


def play(
    seed: int, games: Collection[str], players: Collection[int], kinds: Collection[Kind], habits: Collection[str] = ()
) -> Played:
    """Play one of these games, and deal afresh until each of the habits has shown. They must go together."""
    for attempt in count():
        random = Random(f"{seed} {attempt}")
        rules, house, fewest = GAMES[random.choice(sorted(games))]
        names = NAMES[: random.choice([number for number in players if number >= fewest])]
        friends = _Friends(random, Game(rules, names, house), kinds, habits)
        rolls = list(friends.play())
        if friends.shown == set(habits):
            break
    return Played(friends.game, rolls, list(friends.game.state.clockwise))


def habits_together(seed: int, number: int) -> list[str]:
    """Draw so many habits that one table can have."""
    random = Random(seed)
    while True:
        habits = random.sample(sorted(HABITS), number)
        topics = [
            next((word for word in ("leads", "opening", "early", "friend") if word in one), one) for one in habits
        ]
        if len(set(topics)) == number:
            return habits
