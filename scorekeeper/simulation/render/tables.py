"""Still tables: dice among clutter, with the truth about them."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from ..scenes import NO_DIE
from . import props
from .shapes import DIE
from .stage import Stage

Styles = Callable[[Generator], props.Things]


def _clear_of(things: props.Things, at: np.ndarray, room: float) -> bool:
    offset = np.append(at, 0.5) - things["centre"]
    local = np.einsum("nij,ni->nj", things["axes"].reshape(-1, 3, 3), offset)
    return bool((np.linalg.norm((np.abs(local) - things["half"]).clip(0), axis=1) >= room).all())


def lay(
    rng: Generator, stage: Stage, dice: int, clutter: int, margin: float, styles: Styles, kinds: Sequence[Styles]
) -> props.Things:
    """So many dice in those styles, among so many things of those kinds."""
    size = np.array([stage.view.width, stage.view.height])
    things = props.tokens(rng)[:0]
    for _ in range(clutter):
        prop = kinds[int(rng.integers(len(kinds)))](rng)
        at, angle = stage.under(rng.uniform(0, 1, 2) * size), rng.uniform(0, 7)
        if prop["half"].max() > 3:  # big things reach in from the edge
            at *= 1.5
            angle = np.arctan2(-at[1], -at[0]) + rng.normal(0, 0.4) + (len(prop) == 1) * np.pi / 2
        things = np.concatenate([things, props.moved(prop, at, angle)])
    style, same, huddle = styles(rng), rng.choice([0.1, 0.9]), rng.choice([0.1, 0.3, 0.75])
    last, angle = None, 0.0
    for _ in range(dice * 4):
        if last is not None and rng.random() < huddle:
            flush = rng.random() < 0.6
            way = angle + rng.integers(4) * np.pi / 2 + rng.normal(0, 0.15)
            at = last + np.array([np.cos(way), np.sin(way)]) * (1.05 if flush else rng.uniform(1.2, 1.5))
            angle, room = angle + rng.normal(0, 0.05 if flush else 0.6), 0.5
        else:
            at, angle, room = stage.under(rng.uniform(margin, 1 - margin, 2) * size), rng.uniform(0, 7), 0.7
        if _clear_of(things, at, room):
            style = style if rng.random() < same else styles(rng)
            made = props.die(rng, style, at, int(rng.integers(1, 7)), angle, rng.uniform(0.9, 1.02))
            things, last = np.concatenate([things, made]), at
            if (things["shape"] == DIE).sum() == dice:
                break
    return things


def _showing(stage: Stage, index: int, die: np.ndarray) -> float:
    """The share of a die's top face that nothing hides."""
    grid = np.array([(x, y, 0) for x in (-0.3, 0, 0.3) for y in (-0.3, 0, 0.3)]) * die["half"][0] * 2
    axes = die["axes"].reshape(3, 3)
    flat = axes @ props.face_up(props.top_value(axes)).T
    x, y = stage.project(grid @ flat.T + die["centre"] + [0, 0, die["half"][0]]).T
    inside = (x >= 0) & (x < stage.view.width) & (y >= 0) & (y < stage.view.height)
    return float((stage.owner[y[inside].astype(int), x[inside].astype(int)] == index).sum() / len(grid))


def marks_of(stage: Stage, things: props.Things, shrink: float) -> np.ndarray:
    """The truth about what was last rendered."""
    pixels = np.bincount(stage.owner.ravel() + 1, minlength=len(things) + 1)[1:]
    marks = []
    for index, thing in enumerate(things):
        if thing["shape"] == DIE:
            box, showing = stage.outline(thing) / shrink, _showing(stage, index, thing)
            marks.append([*box, props.top_value(thing["axes"]), showing, *stage.lean(thing)])
        elif pixels[index] > 300 and thing["half"].max() < 2.5:
            marks.append([*thing["seen"] / shrink, NO_DIE, 1, np.nan, np.nan])
    return np.array(marks, np.float32).reshape(-1, 8)
