"""How well the referee follows simulated games, without pixels. Run as `python -m benchmarks.refereeing`.

It was fitted on `--fitting`: sensible players, and seeds below 10,000.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from statistics import mean, quantiles

import click

from scorekeeper.referee.throws import Prior
from scorekeeper.simulation.answering import Outcome, refereed
from scorekeeper.simulation.friends import GAMES, HABITS, UNSEEN_HABITS, habits_together, play
from scorekeeper.simulation.players import FITTED_ON, OTHER_KINDS
from scorekeeper.simulation.reports import Faults, watched

FIRST_TEST_SEED, SEEDS_IN_A_ROW = 200_000, 400
THREE = "three habits"
ROWS = (*HABITS, THREE, *UNSEEN_HABITS, *GAMES)
TWO_TO_FIVE, TWO_TO_EIGHT = range(2, 6), range(2, 9)


@dataclass(frozen=True)
class Trial:
    row: str
    """A habit, or a game that is played by the book."""
    is_fitting: bool
    gives_sides: bool
    is_attended: bool
    faults: Faults


@dataclass(frozen=True)
class Result:
    is_right: bool
    questions: list[str]
    seconds: list[float]


def outcome(trial: Trial, number: int) -> Outcome:
    kinds, first = (FITTED_ON, 0) if trial.is_fitting else (OTHER_KINDS, FIRST_TEST_SEED)
    seed = first + ROWS.index(trial.row) * SEEDS_IN_A_ROW + number
    if trial.row in GAMES:
        played = play(seed, [trial.row], TWO_TO_FIVE, kinds.values())
    else:
        habits = habits_together(seed, 3) if trial.row == THREE else [trial.row]
        played = play(seed, GAMES, TWO_TO_EIGHT, kinds.values(), habits)
    reports, sides = watched(seed, played, trial.faults)
    return refereed(played, reports, Prior(sides if trial.gives_sides else ()), trial.is_attended)


def result(trial: Trial, number: int) -> Result:
    whole = outcome(trial, number)
    return Result(whole.is_right, whole.questions, whole.seconds)


def in_words(name: str, results: list[Result]) -> str:
    silent = mean(not (one.is_right or one.questions) for one in results)
    slowest = quantiles([seconds for one in results for seconds in one.seconds], n=100)[-1]
    topics = Counter(doubt for one in results for doubt in one.questions)
    return (
        f"{name:38} {len(results):4} games  {mean(one.is_right for one in results):6.1%} right  {silent:5.1%} wrong in "
        f"silence  {topics.total() / len(results):4.2f} questions  {slowest * 1000:4.1f} ms  {dict(topics)}"
    )


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(ROWS))
@click.option("--games", default=110, type=click.IntRange(1, SEEDS_IN_A_ROW), help="In each row.")
@click.option("--side-right", default=Faults.side_right)
@click.option("--sides/--no-sides", default=True, help="Whether the table says where people sit.")
@click.option("--answers", is_flag=True, help="The table answers each question truly.")
@click.option("--fitting", is_flag=True)
def main(rows: tuple[str, ...], games: int, side_right: float, sides: bool, answers: bool, fitting: bool) -> None:
    trial, with_one_habit = Trial("", fitting, sides, answers, Faults(side_right)), []
    with ProcessPoolExecutor() as pool:
        for row in rows or ROWS:
            results = list(pool.map(partial(result, replace(trial, row=row)), range(games)))
            click.echo(in_words(row, results))
            with_one_habit += results if row in HABITS else []
    if with_one_habit:
        click.echo(in_words("all with one habit", with_one_habit))


if __name__ == "__main__":
    main()
