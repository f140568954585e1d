"""False dice on cluttered tables, and the top face at 45 degrees, in renders on cloths kept out of training."""

from itertools import islice
from pathlib import Path

import click
import cv2

from scorekeeper.assets import MODELS
from scorekeeper.evaluation.score import Score
from scorekeeper.evaluation.sheet import contact_sheet
from scorekeeper.simulation.cluttered import SLANT, cluttered_tables
from scorekeeper.simulation.render import cloths
from scorekeeper.vision import DiceReader


@click.command()
@click.option("--tables", default=1000, help="Every third is seen at 45 degrees.")
@click.option("--seed", default=1000, help="Seeds below 1000 are for tuning.")
@click.option("--sheet", help="Write the misses to this picture.")
@click.option("--models", default=MODELS, type=Path)
def main(tables: int, seed: int, sheet: str | None, models: Path) -> None:
    cv2.setNumThreads(1)
    reader, everything, slanted = DiceReader(models), Score(), Score()
    for number, table in enumerate(islice(cluttered_tables(seed, cloths.HELD_OUT), tables)):
        dice = [die for die in reader.read(table.picture) if table.counts(die.box)]
        for score in (everything, slanted)[: 1 + (table.tilt == SLANT)]:
            score.add(str(number), table.picture, table.labels, dice)
    print("all tables:", dict(everything.counts))
    print("at 45 degrees:", dict(slanted.counts))
    if sheet:
        cv2.imwrite(sheet, contact_sheet(everything.misses))


if __name__ == "__main__":
    main()
