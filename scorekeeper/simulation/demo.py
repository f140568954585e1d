"""Renders the demo's footage: `python -m scorekeeper.simulation.demo`."""

import av
import numpy as np

from ..assets import DEMO_FOOTAGE, DEMO_RECORD
from ..records import open_record
from ..rules.moves import Written
from .film.evening import scripted_play
from .film.filming import Filming
from .film.habits import Habits
from .film.tabletop import Tabletop
from .render import cloths, props
from .render.stage import Stage, View

WIDTH, HEIGHT, RATE = 800, 450, 20
# Each leader stands by passing the dice. In the second round Chloé leads, though Anne took.
MOVES: tuple[Written, ...] = (
    "5", "1", "3",
    "653", "654", "stand", "532", "421", "643", "542",
    {"turn": "Chloé"}, "631", "611", "stand", "532", "531", "642", "221",
    "432", "stand", "111", "554",
    "543", "stand", "665", "422",
    "632", "654", "stand", "531", "553", "642", "421",
)  # fmt: skip


def main() -> None:
    rng = np.random.default_rng(12)
    felt = (rng.normal(1, 0.04, (512, 512, 1)) * (70, 125, 35)).astype(np.uint8)
    stage = Stage(rng, View(WIDTH, HEIGHT, 38, 28), felt, cloths.decals(rng))
    ivory = props.thing(
        props.DIE, (0, 0, 0.5), (0.5, 0.5, 0.5), (0.9, 0.96, 0.98), rounding=0.09, ball=0.76, mark_colour=(0.1,) * 3,
        ace_colour=(0.1, 0.1, 0.75), ace_scale=1.4, pip_radius=0.095, pip_spread=0.24, six_spread=0.26, pip_depth=0.6,
    )  # fmt: skip
    table = Tabletop(rng, Filming(rng, stage, faults=0), ivory, RATE, Habits())
    with av.open(DEMO_FOOTAGE, "w") as video:
        stream = video.add_stream("libx264", RATE, {"crf": "23"}, width=WIDTH, height=HEIGHT, pix_fmt="yuv420p")
        for frame in scripted_play(table, open_record(DEMO_RECORD).game, MOVES):
            video.mux(stream.encode(av.VideoFrame.from_ndarray(frame.picture, "bgr24")))
        video.mux(stream.encode())


if __name__ == "__main__":
    main()
