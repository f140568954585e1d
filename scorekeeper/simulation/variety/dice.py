"""The kinds of dice that people own."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from ..render import props
from ..render.cloths import any_colour
from ..render.tables import Styles

RED = np.array([0.1, 0.09, 0.85])


def _painted(style: props.Things, body: np.ndarray, pips: np.ndarray, clear: float = 0.0) -> props.Things:
    """The renderer holds colours as light, which is the square of what a screen shows."""
    style["colour"], style["vein_colour"] = body**2, (0.8 * body) ** 2
    style["mark_colour"] = style["ace_colour"] = pips**2
    style["clear"], style["red_four"] = clear, 0
    return style


def _translucent(rng: Generator, clear: float) -> props.Things:
    body = RED * rng.uniform(0.55, 1.15) if rng.random() < 0.5 else any_colour(rng, (0.4, 1), 0.35)
    style = _painted(props.die_style(rng), body, np.full(3, rng.uniform(0.75, 1)), clear)
    style["veins"] = 0
    return style


def casino(rng: Generator) -> props.Things:
    """Knife edges, and large pips that lie flush."""
    style = _translucent(rng, rng.uniform(0.3, 0.95))
    style["rounding"], style["ball"] = rng.uniform(0.01, 0.05), 0.9
    style["pip_spread"], style["six_spread"] = rng.uniform(0.26, 0.31), rng.uniform(0.3, 0.33)
    style["pip_radius"], style["pip_depth"], style["ace_scale"] = rng.uniform(0.1, 0.145), 0, 1
    style["layout"] = rng.integers(8)
    return style


def glassy(rng: Generator) -> props.Things:
    """The pips of the far faces show through."""
    style = _translucent(rng, rng.uniform(0.75, 1))
    style["shine"], style["pip_depth"] = rng.uniform(0.6, 1.5), rng.uniform(0.6, 1.3)
    return style


def wooden(rng: Generator) -> props.Things:
    """From beech to walnut, with small pips that are burnt in or gilded."""
    wood = np.array([rng.uniform(0.25, 0.6), rng.uniform(0.5, 0.8), 1])
    if rng.random() < 0.5:
        body = wood * rng.uniform(0.55, 0.95)
        pips = body * rng.uniform(0.05, 0.5)
    else:
        body = (wood**2 if rng.random() < 0.6 else wood[::-1] ** 3) * rng.uniform(0.3, 0.8)
        pips = np.array([rng.uniform(0.2, 0.55), rng.uniform(0.7, 0.85), 0.95])
    style = _painted(props.die_style(rng), body, pips)
    style["pip_radius"] *= rng.uniform(0.65, 1)
    return style


def worn_round(rng: Generator) -> props.Things:
    """Nothing marks where one face ends."""
    style = props.die_style(rng)
    if rng.random() < 0.7:
        ivory = np.array([rng.uniform(0.8, 1), 0.98, 1]) * rng.uniform(0.8, 1)
        style = _painted(style, ivory, np.full(3, rng.uniform(0, 0.2)))
        style["veins"] = 0
    style["rounding"], style["ball"] = rng.uniform(0.1, 0.25), rng.uniform(0.67, 0.76)
    style["six_spread"] = style["pip_spread"] = rng.uniform(0.18, 0.25)
    style["pip_radius"], style["ace_scale"] = rng.uniform(0.05, 0.085), 1
    return style


_SHARES = {
    props.die_style: 10,
    props.awkward_style: 5,
    props.dark_style: 3,
    worn_round: 3,
    wooden: 3,
    casino: 2,
    glassy: 2,
}
STYLES: Sequence[Styles] = [style for style, share in _SHARES.items() for _ in range(share)]
