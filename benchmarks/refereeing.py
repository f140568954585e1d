"""How well the referee follows simulated games, without pixels. Run as `python -m benchmarks.refereeing`.

It was fitted on `--fitting`: sensible players and seeds below 1000.
"""

from statistics import mean, quantiles

import click

from scorekeeper.simulation.answering import refereed
from scorekeeper.simulation.players import FITTED_ON, GAMES, OTHER_KINDS, Faults, play

FIRST_TEST_SEED = 10_000


@click.command()
@click.option("--games", default=340, help="Of each kind.")
@click.option("--side-right", default=Faults.side_right)
@click.option("--fitting", is_flag=True)
def main(games: int, side_right: float, fitting: bool) -> None:
    kinds, first = (FITTED_ON, 0) if fitting else (OTHER_KINDS, FIRST_TEST_SEED)
    for name in GAMES:
        played = [play(seed, name, kinds, Faults(side_right)) for seed in range(first, first + games)]
        asked, alone = ([refereed(game, answers) for game in played] for answers in (True, False))
        slowest = quantiles([seconds for outcome in alone for seconds in outcome.seconds], n=100)[-1]
        click.echo(
            f"{name}: {games} games of {mean(len(game.reports) for game in played):.0f} throws; "
            f"{mean(outcome.is_right for outcome in asked):.1%} right on {mean(one.taps for one in asked):.2f} taps, "
            f"{mean(outcome.is_right for outcome in alone):.1%} with none; 99th percentile {slowest * 1000:.1f} ms"
        )


if __name__ == "__main__":
    main()
