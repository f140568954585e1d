"""False dice on cluttered tables, and the top face at 45 degrees, in renders on cloths kept out of training."""

import click
import cv2
import numpy as np

from scorekeeper.evaluation.score import Score
from scorekeeper.evaluation.sheet import contact_sheet
from scorekeeper.simulation.lens import spoil
from scorekeeper.simulation.render import cloths
from scorekeeper.simulation.render.stage import View
from scorekeeper.simulation.render.tables import table
from scorekeeper.simulation.scenes import SHOWING
from scorekeeper.vision import DiceReader
from scorekeeper.vision.crops import overlaps


@click.command()
@click.option("--tables", default=1000, help="Every third is seen at 45 degrees.")
@click.option("--seed", default=1000, help="Seeds below 1000 are for tuning.")
@click.option("--sheet", help="Write the misses to this picture.")
def main(tables: int, seed: int, sheet: str | None) -> None:
    cv2.setNumThreads(1)
    rng, reader = np.random.default_rng([seed, 2]), DiceReader()
    decals, everything, slanted = cloths.decals(rng), Score(), Score()
    for number in range(tables):
        tilt = 45 if number % 3 == 0 else rng.uniform(0, 45)
        view = View(480, 320, rng.uniform(24, 36), tilt, rng.normal(0, 0.05), rng.uniform(35, 60))
        cloth = cloths.HELD_OUT[rng.integers(len(cloths.HELD_OUT))](rng)
        scene = table(rng, view, cloth, decals, dice=3, clutter=5, shrink=1, margin=0.12)
        picture = spoil(rng, scene.picture, view.die_pixels, harsh=0.5)
        whole = scene.dice[:, SHOWING] == 1
        # A die half under a glass or a finger is neither demanded nor counted as false.
        dice = [
            die
            for die in reader.read(picture)
            if not (overlaps(np.array([die.box]), scene.dice[~whole])[1] > 0.5).any()
            or (overlaps(np.array([die.box]), scene.dice[whole])[0] > 0.5).any()
        ]
        for score in (everything, slanted)[: 1 + (tilt == 45)]:
            score.add(str(number), picture, scene.dice[whole, :5], dice)
    print("all tables:", dict(everything.counts))
    print("at 45 degrees:", dict(slanted.counts))
    if sheet:
        cv2.imwrite(sheet, contact_sheet(everything.misses))


if __name__ == "__main__":
    main()
