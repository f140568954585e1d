"""Whole filmed games with nobody at the tablet, as `watch --game` plays them. Run as `python -m benchmarks.games`.

Every other table has one of the simulated habits, and says where people sit. The rest keep the rules, and do not.
Films and their observations are kept under build/, so it can be stopped and run again.
"""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from statistics import mean

import click
import cv2

from scorekeeper.live.unattended import Unattended
from scorekeeper.records import read_record
from scorekeeper.simulation.friends import HABITS
from scorekeeper.simulation.library import Film, film
from scorekeeper.simulation.observing import observed, room_for

from .contenders import FILMS

WHOLE_GAME, RATES = 1000, (10, 12, 15)


@dataclass(frozen=True)
class Result:
    habit: str | None
    is_right: bool
    questions: list[str]
    throws: int
    table: list[str]


def habit_of(seed: int) -> str | None:
    return list(HABITS)[seed // 2 % len(HABITS)] if seed % 2 else None


def filmed(seed: int) -> Film:
    cv2.setNumThreads(1)
    return film(FILMS, seed, WHOLE_GAME, rate=RATES[seed % len(RATES)], mishaps=False, habit=habit_of(seed))


def followed(seed: int) -> Result:
    shot = filmed(seed)
    true = read_record(shot.record).game.state
    with Unattended(read_record(shot.record | {"moves": []})) as evening:
        evening.follow(entry.observation for entry in observed(shot, room_for(seed, 0)))
        state, questions = evening.state, list(evening.asked.doubts.values())
    is_right = (state.pot, state.held) == (true.pot, true.held)
    return Result(habit_of(seed), is_right, questions, len(shot.truth), shot.habits)


@click.command()
@click.option("--seed", default=12_000, help="The first table's seed.")
@click.option("--games", default=20)
def main(seed: int, games: int) -> None:
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(followed, range(seed, seed + games)))
    for number, result in enumerate(results, seed):
        click.echo(f"{number}: {result}")
    kinds = {
        "by the book": [one for one in results if not one.habit],
        "with a habit": [one for one in results if one.habit],
    }
    for name, some in (kinds | {"all": results}).items():
        wrong = [one for one in some if not one.is_right]
        click.echo(
            f"{name}: {len(some) - len(wrong)} of {len(some)} ended with the right tokens, and "
            f"{sum(not one.questions for one in wrong)} of the others asked nothing; "
            f"{mean(len(one.questions) for one in some):.2f} questions a game; {sum(one.throws for one in some)} throws"
        )


if __name__ == "__main__":
    main()
