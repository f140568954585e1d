"""What a camera game of 1,000 moves costs beside one of 100. Run as `python -m benchmarks.long_games`."""

import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import mean, median

from scorekeeper.game.events import Said
from scorekeeper.rules import Game
from scorekeeper.store import Database
from scorekeeper.table import Table
from tests.people import People, start
from tests.running import Server

LENGTHS = (100, 1000)
THROWS_TIMED, MENDS_TIMED, STARTS_TIMED = 60, 10, 5
# The best hand is worth one token, so the pot lasts for 99 rounds.
HOUSE = {"pot": 99, "followers": "free"}
POOR_HANDS = "665 664 663 662 655 653 652 644 643 642 633 632 622 554 553 552 544 542 533 532".split()


def milliseconds(act: Callable[[], object]) -> float:
    began = time.perf_counter()
    act()
    return (time.perf_counter() - began) * 1000


def script(moves: int) -> list[str]:
    """Make up the throws of a game that is still going on after so many moves."""
    random, game, words = Random(421), Game("french", "ABC", HOUSE | {"starter": "A"}), []
    while len(game.moves) < moves:
        words.append(f"{game.state.to_play}:{(hand := random.choice(POOR_HANDS))}")
        game.push(hand)
        if game.state.turn and game.state.turn.throws == 2 and random.random() < 0.3:
            game.push("stand")
    return words


def costs(folder: Path, moves: int) -> dict[str, float]:
    with closing(Database(folder)) as database:
        people, throws, mends = start(Table(database), **HOUSE), [], []
        words = script(moves)
        for left, word in zip(range(len(words), 0, -1), words, strict=True):
            throws.append(milliseconds(lambda word=word: people.throw(word)))
            if left <= MENDS_TIMED:
                mends.append(mend_time(people))
        assert people.view["phase"] != "over" and len(people.game.sheet.places) > 0.95 * moves
        loading = median(milliseconds(lambda: Table(database)) for _ in range(STARTS_TIMED))
    # A mend and its undo push the referee's last steps out of its memory, so the throws among them are timed apart.
    throws, among_mends = throws[:-MENDS_TIMED], throws[-MENDS_TIMED:]
    return {
        "a throw": mean(throws[-THROWS_TIMED:]),
        "a throw, over the whole game": mean(throws),
        "the slowest throw": max(throws),
        "a throw just after a mend and its undo": mean(among_mends),
        "a mend of the last round": mean(mends),
        "start-up": median(milliseconds(lambda: first_state(folder)) for _ in range(STARTS_TIMED)),
        "of which loading the game": loading,
    }


def mend_time(people: People) -> float:
    sheet = people.game.sheet
    paid = next(place for place, state in enumerate(sheet.states) if state.last is sheet.state.last)
    line = sheet.lines[paid - 1]
    spent = milliseconds(lambda: people.do(Said("missed", line.id, "531")))
    people.undo()
    return spent


def first_state(folder: Path) -> None:
    with Server(folder) as server:
        assert server.state["id"] == 1


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        short, long = (costs(Path(scratch, str(moves)), moves) for moves in LENGTHS)
    for what in short:
        print(f"{what}: {short[what]:.1f} ms and {long[what]:.1f} ms, {long[what] / short[what]:.2f} times")


if __name__ == "__main__":
    main()
