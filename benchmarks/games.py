"""Whole filmed games with nobody at the tablet, as `watch --game` plays them. Run as `python -m benchmarks.games`.

Films and their observations are kept under build/, so it can be stopped and run again.
"""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from statistics import mean, median

import click
import cv2

from scorekeeper.live.unattended import Unattended
from scorekeeper.records import read_record
from scorekeeper.simulation.library import film

from .contenders import FILMS
from .signs import observations

WHOLE_GAME, RATES = 1000, (10, 12, 15)


@dataclass(frozen=True)
class Result:
    is_right: bool
    questions: int
    throws: int
    to_the_right_player: int
    """With the right dice, too."""
    habits: list[str]


def followed(seed: int) -> Result:
    cv2.setNumThreads(1)
    shot = film(FILMS, seed, WHOLE_GAME, rate=RATES[seed % len(RATES)], mishaps=False)
    true = read_record(shot.record).game.state
    with Unattended(read_record(shot.record | {"moves": []})) as evening:
        evening.follow(entry.observation for entry in observations(shot))
        state, counted, questions = evening.state, evening.throws(), len(evening.questions)
    ends = [throw.released for throw in shot.truth[1:]] + [float("inf")]
    right = [
        [(one.dice, one.player) for one in counted if throw.released <= one.time < end]
        == [(throw.hand, true.setup.players[throw.seat])]
        for throw, end in zip(shot.truth, ends, strict=True)
        if not throw.practice
    ]
    return Result((state.pot, state.held) == (true.pot, true.held), questions, len(right), sum(right), shot.habits)


@click.command()
@click.option("--seed", default=6020, help="The first table's seed.")
@click.option("--games", default=40)
def main(seed: int, games: int) -> None:
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(followed, range(seed, seed + games)))
    for number, result in enumerate(results, seed):
        click.echo(f"{number}: {result}")
    wrong, questions = [one for one in results if not one.is_right], [one.questions for one in results]
    click.echo(f"{games - len(wrong)} of {games} ended with the right tokens")
    click.echo(f"of the others, {sum(not one.questions for one in wrong)} asked nothing")
    click.echo(f"questions a game: mean {mean(questions):.2f}, median {median(questions)}")
    right, throws = sum(one.to_the_right_player for one in results), sum(one.throws for one in results)
    click.echo(f"{right} of {throws} throws went to the right player with the right dice")


if __name__ == "__main__":
    main()
