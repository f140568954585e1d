"""Three dice among glasses, tokens, coins, hands and blank cubes."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..picture import Picture
from ..vision.crops import overlaps
from ..vision.die import Box
from .lens import spoil
from .render import cloths, props
from .render.stage import Stage, View
from .render.tables import lay, marks_of
from .scenes import SHOWING, Scene

SLANT = 45


@dataclass(frozen=True)
class ClutteredTable:
    picture: Picture
    labels: np.ndarray
    """Rows of box and value, for the dice whose tops show whole."""
    half_hidden: np.ndarray
    tilt: float

    def counts(self, box: Box) -> bool:
        """A die half under a glass or a finger is neither demanded nor counted as false."""
        is_on_a_hidden_one = (overlaps(np.array([box]), self.half_hidden)[1] > 0.5).any()
        return bool(not is_on_a_hidden_one or (overlaps(np.array([box]), self.labels)[0] > 0.5).any())


def cluttered_tables(seed: int, weavers: Sequence[cloths.Weaver]) -> Iterator[ClutteredTable]:
    """Every third is seen at the full slant."""
    rng = np.random.default_rng([seed, 2])
    decals = cloths.decals(rng)
    for number in itertools.count():
        tilt = SLANT if number % 3 == 0 else rng.uniform(0, SLANT)
        view = View(480, 320, rng.uniform(24, 36), tilt, rng.normal(0, 0.05), rng.uniform(35, 60))
        stage = Stage(rng, view, weavers[int(rng.integers(len(weavers)))](rng), decals)
        stage.world["smooth_dice"] = 1
        things = lay(rng, stage, dice=3, clutter=5, margin=0.12, styles=props.die_style, kinds=props.CLUTTER)
        stage.bound(things)
        scene = Scene(stage.render(things), marks_of(stage, things, shrink=1))
        whole = scene.dice[:, SHOWING] == 1
        picture = spoil(rng, scene.picture, view.die_pixels, harsh=0.5)
        yield ClutteredTable(picture, scene.dice[whole, :5], scene.dice[~whole, :4], tilt)
