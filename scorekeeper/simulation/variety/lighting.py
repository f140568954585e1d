"""Light that does not favour a die's top face."""

import numpy as np
from numpy.random import Generator

from ..render.stage import Stage

LOWEST_LAMP = 0.25  # the sine of its height


def _lamp_from(rng: Generator, stage: Stage, way: np.ndarray) -> None:
    way = np.append(way[:2], max(way[2], LOWEST_LAMP * float(np.linalg.norm(way))))
    stage.lamps[0] = way / np.linalg.norm(way)
    stage.world["lamps"], stage.world["softness"] = stage.lamps.ravel(), rng.uniform(0.02, 0.15)
    stage.world["lamp_colours"][0, :3] = rng.normal(rng.uniform(0.5, 1.1), 0.04, 3)
    stage.world["sky"] *= rng.uniform(0.3, 1)


def relight(rng: Generator, stage: Stage) -> None:
    to_camera = stage.eye / np.linalg.norm(stage.eye)
    match rng.choice(["as it is", "flash", "low lamp", "overcast"], p=[0.55, 0.18, 0.12, 0.15]):
        case "flash":
            _lamp_from(rng, stage, rng.normal(to_camera, 0.12))
        case "low lamp":
            _lamp_from(rng, stage, np.append(rng.normal(0, 1, 2), 0))
        case "overcast":
            stage.world["bounce"] = stage.world["sky"] = rng.normal(rng.uniform(0.6, 1), 0.03, 3)
            stage.world["lamp_colours"] *= rng.uniform(0.05, 0.4)
    if rng.random() < 0.12:  # the top faces mirror a window
        stage.world["window"], stage.world["glare"] = to_camera * (-1, -1, 1), rng.uniform(0.2, 0.9)
