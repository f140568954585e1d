"""One set of dice on one table, thrown again and again."""

from collections.abc import Iterator

import numpy as np

from ...picture import Picture
from ..lens import grain, jpeg
from . import cloths, props
from .stage import Stage, View
from .tables import Styles


def throws_of_one_set(seed: int, styles: Styles) -> Iterator[tuple[Picture, np.ndarray]]:
    """Pictures of three dice, each with rows of box and value."""
    rng = np.random.default_rng([seed, 3])
    view = View(224, 112, rng.uniform(23, 32), rng.uniform(0, 45))
    stage = Stage(rng, view, cloths.TRAINING[int(rng.integers(6))](rng), cloths.decals(rng, 2))
    stage.world["smooth_dice"], style = 1, styles(rng)
    while True:
        values = rng.integers(1, 7, 3).tolist()
        places = [stage.under(rng.normal((x, 62), 5)) for x in (42, 112, 182)]
        dice = np.concatenate(
            [props.die(rng, style, at, value, rng.uniform(0, 7)) for at, value in zip(places, values, strict=True)]
        )
        stage.bound(dice)
        labels = np.column_stack([[stage.outline(die) for die in dice], values])
        yield jpeg(grain(rng, stage.render(dice), 3), 75), labels
