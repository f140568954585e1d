"""Dice, and the things on a table that are no dice."""

from collections.abc import Callable, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from .cloths import any_colour
from .shapes import BLOCK, DIE, DISC, GLASS, THING

Things = np.ndarray
Point = Sequence[float] | np.ndarray
FACES = {1: (0, 0, 1), 2: (1, 0, 0), 3: (0, 1, 0), 4: (0, -1, 0), 5: (-1, 0, 0), 6: (0, 0, -1)}


def rotation(axis: Point, angle: float) -> np.ndarray:
    return cv2.Rodrigues(np.asarray(axis, float) * angle)[0]


def yaw(angle: float) -> np.ndarray:
    return rotation((0, 0, 1), angle)


def face_up(value: int) -> np.ndarray:
    if value in (1, 6):
        return rotation((1, 0, 0), np.pi * (value == 6))
    return rotation(np.cross(FACES[value], (0, 0, 1)), np.pi / 2)


def top_value(axes: np.ndarray) -> int:
    return max(FACES, key=lambda value: float(axes.reshape(3, 3)[2] @ FACES[value]))


def thing(shape: int, centre: Point, half: Point, colour: Point, **fields: Any) -> Things:
    made = np.zeros(1, THING)
    defaults = {"axes": np.eye(3), "decal": -1, "polish": 30, "shine": 0.3, "rounding": min(half) / 4}
    given = {"shape": shape, "centre": centre, "half": half, "colour": colour}
    for name, value in (defaults | given | fields).items():
        # Colours are chosen as a screen shows them, and lit as light.
        made[name] = np.ravel(value) ** 2 if name.endswith("colour") else np.ravel(value)
    return made


def _die_colours(rng: Generator) -> tuple[np.ndarray, np.ndarray, float]:
    white, black = np.full(3, rng.uniform(0.85, 1)), np.full(3, rng.uniform(0.04, 0.25))
    kind = rng.random()
    if kind < 0.33:
        ivory = white * [1 - rng.random() ** 2 * 0.3, 1 - rng.random() * 0.04, 1]
        return ivory, black if rng.random() < 0.8 else any_colour(rng, (0.7, 1)) * 0.75, 0.0
    if kind < 0.43:
        return black, white if rng.random() < 0.6 else any_colour(rng, (0.5, 1), 0.55), 0.0
    if kind < 0.6:
        red = np.array([rng.uniform(0.05, 0.3), rng.uniform(0.05, 0.25), rng.uniform(0.55, 1)])
        body = red if rng.random() < 0.35 else any_colour(rng, (0.55, 1), 0.4)
        return body, white, rng.uniform(0.3, 0.95)
    while True:
        body = any_colour(rng, (0.15, 1), 0.2)
        gold = np.array([0.3, 0.7, 0.88]) * rng.uniform(0.8, 1.1)
        pips = [white, white, black, black, gold, any_colour(rng)][rng.integers(6)]
        if abs((body - pips) @ [0.15, 0.55, 0.3]) > 0.17:
            return body, pips, 0.0


def die_style(rng: Generator) -> Things:
    body, pips, clear = _die_colours(rng)
    spread = rng.uniform(0.19, 0.29)
    row = min(0.3, spread * rng.uniform(1, 1.2))
    radius = min(rng.uniform(0.068, 0.115), row * 0.48)
    asian = rng.random() < 0.15
    red_ace = body.min() > 0.55 and (asian or rng.random() < 0.1)
    ball = max(rng.choice([0.9, rng.uniform(0.66, 0.8), 0.71]), np.hypot(0.5, np.hypot(spread, row) + radius))
    return thing(
        DIE, (0, 0, 0.5), (0.5, 0.5, 0.5), body,
        rounding=rng.choice([0.02, rng.uniform(0.03, 0.1), rng.uniform(0.08, 0.18)]), ball=ball,
        mark_colour=pips, ace_colour=(0.12, 0.1, 0.8) if red_ace else pips, red_four=red_ace and asian,
        ace_scale=rng.uniform(1.3, 2.2) if asian or rng.random() < 0.1 else 1.0,
        vein_colour=(body * 0.5 + any_colour(rng, (0, 0.7), 0) * 0.5), vein_scale=rng.choice([3, 6, 12, 40]),
        veins=rng.uniform(0.3, 1) * (rng.random() < (0.1 if body.min() > 0.6 else 0.35)),
        clear=clear, shine=rng.uniform(0.05, 1), polish=np.exp(rng.uniform(2.3, 5.2)),
        pip_radius=radius, pip_spread=spread, six_spread=row, pip_depth=rng.choice([0, 0.4, 0.8, 1.2]),
        pip_hole=0.7 * (rng.random() < 0.04), layout=rng.integers(8) + 8 * (asian and rng.random() < 0.5),
    )  # fmt: skip


def awkward_style(rng: Generator) -> Things:
    """Fancy dice: pips that differ from the body by hue alone, two-tone swirls, fat pips and streaks of glare."""
    style = die_style(rng)
    if rng.random() < 0.55:
        while True:
            body = any_colour(rng, (0, 1), 0.15) if rng.random() < 0.7 else np.full(3, rng.uniform(0.12, 0.4))
            vein = [body * rng.uniform(0.1, 0.5), any_colour(rng), body**0.5][rng.integers(3)]
            pips = any_colour(rng, (0.55, 1), 0.45) if rng.random() < 0.7 else np.full(3, rng.choice([0.08, 0.95]))
            if min(np.abs(pips - body).max(), np.abs(pips - vein).max()) > 0.27:
                break
        style["colour"], style["vein_colour"] = body**2, vein**2
        style["mark_colour"] = style["ace_colour"] = pips**2
        style["veins"], style["vein_scale"] = rng.uniform(0.6, 1) * (rng.random() < 0.6), rng.choice([1.5, 3, 5, 9, 25])
        style["clear"] *= rng.random() < 0.3
    if rng.random() < 0.3:
        style["pip_spread"] = rng.uniform(0.23, 0.29)
        style["six_spread"] = row = min(0.3, style["pip_spread"][0] * rng.uniform(1, 1.2))
        style["pip_radius"], style["ball"] = row * rng.uniform(0.4, 0.49), np.maximum(style["ball"], 0.74)
        style["ace_scale"] = np.minimum(style["ace_scale"], 1.6)
    if rng.random() < 0.35:
        width = rng.choice([rng.uniform(0.025, 0.08), rng.uniform(0.08, 0.3)], p=[0.7, 0.3])
        style["streak"] = (
            rng.uniform(0.2, 0.9 if width < 0.08 else 0.5),
            rng.uniform(0, 0.4),
            width,
            rng.normal(0, 0.15),
        )
    return style


def dark_style(rng: Generator) -> Things:
    """Dark glossy dice with coloured pips, and metallic ones with black: little contrast, much glare."""
    style = awkward_style(rng)
    black, red = np.full(3, rng.uniform(0.08, 0.3)), np.array([0.15, 0.13, 1]) * rng.uniform(0.5, 0.95)
    body, pips = black, red if rng.random() < 0.6 else any_colour(rng, (0.6, 1), 0.5)
    vein = any_colour(rng, (0.6, 1), 0.3) if rng.random() < 0.5 else black * 1.3
    if np.abs(vein - pips).max() < 0.35:
        vein = black
    if rng.random() < 0.25:
        body, pips = any_colour(rng, (0.4, 0.9), 0.45), np.full(3, rng.choice([0.08, 0.08, 0.95]))
        vein = body * rng.uniform(0.45, 0.8)
    style["colour"], style["vein_colour"], style["veins"], style["clear"] = body**2, vein**2, 1, 0
    style["mark_colour"] = style["ace_colour"] = pips**2
    style["vein_scale"], style["pip_hole"], style["shine"] = rng.uniform(1, 5), 0, rng.uniform(0.05, 0.5)
    style["streak"] = (
        rng.random() ** 2 * (rng.random() < 0.6),
        rng.uniform(0.05, 0.42),
        rng.uniform(0.03, 0.11),
        rng.normal(0, 0.15),
    )
    return style


def die(rng: Generator, style: Things, at: Point, value: int, angle: float, size: float = 1.0) -> Things:
    made = style.copy()
    made["centre"], made["axes"] = (at[0], at[1], size / 2), (yaw(angle) @ face_up(value)).ravel()
    made["seed"] = rng.uniform(0, 50)
    for length in ("half", "rounding", "ball"):
        made[length] *= size
    return made


def rod(start: Point, end: Point, radius: float, colour: Point, **fields: Any) -> Things:
    way = np.subtract(end, start)
    length = float(np.linalg.norm(way)) + 1e-6
    axes = yaw(np.arctan2(way[1], way[0])) @ rotation((0, -1, 0), np.arcsin(way[2] / length))
    half = (length / 2 + radius, radius, radius)
    return thing(BLOCK, np.add(start, end) / 2, half, colour, axes=axes, rounding=radius, **fields)


def tokens(rng: Generator) -> Things:
    radius, height = rng.uniform(0.45, 1.25), rng.uniform(0.05, 0.12)
    colour, ink, decal = any_colour(rng, (0, rng.choice([0.1, 1]))), any_colour(rng), rng.integers(48, 96)
    stacked = rng.random() < 0.5
    pile = []
    for level in range(rng.integers(1, 5)):
        at = (*rng.normal(0, 0.08 if stacked else 0.7, 2), height * (1 + level * (2 if stacked else 0.5)))
        look = {"decal": decal if decal % 3 else -1, "mark_colour": ink, "axes": yaw(rng.uniform(0, 7))}
        pile.append(thing(DISC, at, (radius, radius, height), colour, **look))
    return np.concatenate(pile)


def coin_or_cap(rng: Generator) -> Things:
    metal = np.array([(0.7, 0.7, 0.7), (0.35, 0.65, 0.8), (0.3, 0.42, 0.7), any_colour(rng)])[rng.integers(4)]
    radius, height = rng.uniform(0.35, 0.95), rng.choice([0.05, 0.05, 0.2, 0.35])
    return thing(
        DISC, (0, 0, height), (radius, radius, height), metal, decal=rng.integers(48, 96),
        mark_colour=metal * rng.uniform(0.3, 1.2), shine=1, polish=15, rounding=height * rng.uniform(0.1, 1),
    )  # fmt: skip


def glass(rng: Generator) -> Things:
    radius, height = rng.uniform(1.1, 2.3), rng.uniform(1.3, 3.2)
    clear = rng.uniform(0.75, 0.95) * (rng.random() < 0.8)
    wall = np.full(3, 0.95) if clear else any_colour(rng)
    level = height * rng.uniform(0.2, 0.85)
    drink = np.array([(0.1, 0.6, 0.9), (0.1, 0.05, 0.35), (0.05, 0.1, 0.15), (0.8, 0.9, 0.95)])[rng.integers(4)]
    return np.concatenate([
        thing(GLASS, (0, 0, height), (radius, radius, height), wall, ball=0.3 - height, rounding=0.06,
              clear=clear, shine=1, polish=90),
        thing(DISC, (0, 0, level + 0.1), (radius * 0.9, radius * 0.9, level), drink, rounding=0.05, shine=0.8,
              decal=rng.choice([48, 56, 64, 72, 80, 88, -1]), mark_colour=np.full(3, rng.choice([0.3, 0.95]))),
    ])  # fmt: skip


def block(rng: Generator) -> Things:
    """A sugar lump, a sweet, a lighter, a card or a phone."""
    sizes = [rng.uniform(0.3, 0.7, 3), (0.5, 0.5, 0.5), (2.2, 0.7, 0.35), (1.8, 2.7, 0.02), (2.2, 4.4, 0.25)]
    half = np.array(sizes[rng.choice([0, 0, 0, 1, 2, 3, 4])])
    colour = any_colour(rng, (0, rng.choice([0.1, 1])))
    return thing(
        BLOCK, (0, 0, half[2]), half, colour, rounding=half.min() * rng.uniform(0.1, 1),
        decal=rng.integers(48) if rng.random() < 0.6 else -1, mark_colour=any_colour(rng),
        veins=rng.random() < 0.3, vein_colour=colour * 0.7, vein_scale=rng.uniform(2, 20), shine=rng.random(),
    )  # fmt: skip


def keyboard(rng: Generator) -> Things:
    shade, size = np.full(3, rng.choice([0.12, 0.2, 0.9])), rng.uniform(0.35, 0.55)
    step = size * rng.uniform(2.15, 2.5)
    parts = [thing(BLOCK, (0, 0, 0.15), (step * 3.4, step * 2, 0.15), np.full(3, rng.uniform(0.1, 0.8)))]
    height = rng.uniform(0.05, 0.25)
    for row in (-1, 0, 1):
        for column in np.arange(-2.5, 3):
            at, ink = ((column + row * 0.25) * step, row * step, 0.3 + height), 1 - shade
            parts.append(thing(BLOCK, at, (size, size, height), shade, decal=rng.integers(48), mark_colour=ink))
    return np.concatenate(parts)


def cable(rng: Generator) -> Things:
    radius, colour = rng.uniform(0.08, 0.25), np.full(3, rng.choice([0.1, 0.95]))
    angles = np.cumsum(rng.normal(rng.normal(0, 0.3), 0.2, 7))
    path = np.cumsum(np.c_[np.cos(angles), np.sin(angles), 0 * angles] * 1.3, 0)
    path += (0, 0, radius) - path[0]
    plug = thing(BLOCK, (0, 0, 0.25), (0.7, 0.42, 0.25), colour, axes=yaw(angles[1]))
    return np.concatenate([plug, *(rod(a, b, radius, colour) for a, b in zip(path, path[1:], strict=False))])


def hand(rng: Generator, curl: float | None = None) -> Things:
    """A hand whose palm is over the origin, with the fingers towards +x and the arm towards -x."""
    skin = np.array([rng.uniform(0.55, 0.72), rng.uniform(0.7, 0.79), 1]) * rng.uniform(0.35, 0.95)
    look = {"shine": 0.15, "polish": 8, "veins": 0.5, "vein_colour": skin * [0.8, 0.8, 0.92], "vein_scale": 2}
    sleeve = any_colour(rng) if rng.random() < 0.5 else skin
    parts = [
        thing(BLOCK, (0, 0, 1.6), (2.7, 2.4, 0.7), skin, rounding=0.7, **look),
        rod((-3.6, 0, 1.9), (-8, 0, 2.6), 1.5, skin, **look),
        rod((-8, 0, 2.6), (-18, 0, 4.5), 1.9, sleeve, shine=0),
    ]
    for side, length in ((-1.8, 1.6), (-0.6, 2.1), (0.6, 2.3), (1.8, 2.1), (2.9, 1.6)):
        bend = rng.uniform(0, 1) if curl is None else curl
        knuckle = np.array([2.3 if side < 2 else -0.8, side * (1 if side < 2 else 0.8), 1.7])
        joint = knuckle + [length, side * rng.uniform(0, 0.25) + (side > 2), 0]
        tip = joint + [length * (1 - 0.7 * bend), 0, -1.1 * bend]
        nail = tip + [0, 0, 0.3]
        parts += [rod(knuckle, joint, 0.56, skin, **look), rod(joint, tip, 0.5, skin, **look)]
        parts.append(thing(BLOCK, nail, (0.38, 0.3, 0.24), skin**0.6, rounding=0.24))
    return np.concatenate(parts)


def rim(rng: Generator) -> Things:
    """One side of a dice tray."""
    height = rng.uniform(0.3, 0.8)
    return thing(BLOCK, (0, 0, height), (12, rng.uniform(0.2, 0.6), height), any_colour(rng, (0, 0.7)))


def moved(things: Things, to: Point, angle: float = 0.0) -> Things:
    turn, placed = yaw(angle), things.copy()
    placed["centre"] = things["centre"] @ turn.T + (to[0], to[1], to[2] if len(to) > 2 else 0)
    placed["axes"] = (turn @ things["axes"].reshape(-1, 3, 3)).reshape(-1, 9)
    return placed


CLUTTER: Sequence[Callable[[Generator], Things]] = (
    *(tokens, coin_or_cap, block) * 3, glass, glass, keyboard, cable, hand, rim,
)  # fmt: skip
