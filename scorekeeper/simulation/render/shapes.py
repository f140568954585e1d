"""The solids that things are made of, as distance fields in their own axes."""

import math
from typing import Any

import numpy as np

from .vectors import Vec, along, dot, kernel, unit, unturned, vec

DIE, BLOCK, DISC, GLASS = range(4)
MISS = 1e9

THING = np.dtype(
    [
        ("shape", "i8"),
        ("centre", "f8", 3),
        ("axes", "f8", 9),
        ("half", "f8", 3),
        ("rounding", "f8"),
        ("ball", "f8"),  # radius of the sphere that cuts a die's corners off
        ("colour", "f8", 3),
        ("vein_colour", "f8", 3),
        ("mark_colour", "f8", 3),
        ("ace_colour", "f8", 3),
        ("red_four", "f8"),
        ("shine", "f8"),
        ("polish", "f8"),
        ("clear", "f8"),
        ("veins", "f8"),
        ("vein_scale", "f8"),
        ("pip_radius", "f8"),
        ("pip_spread", "f8"),
        ("six_spread", "f8"),
        ("pip_depth", "f8"),
        ("pip_hole", "f8"),
        ("ace_scale", "f8"),
        ("streak", "f8", 4),  # a lamp's image on the top face: strength, radius, width, and its bend round pips
        ("layout", "i8"),  # bits: which diagonal the 2 and 3 take, which way the 6 lies
        ("rough", "i8"),  # for speed: 1 paints it and its shadow at half the resolution; 2 also drops the shadow
        ("decal", "i8"),
        ("seed", "f8"),
        ("seen", "f8", 4),  # pixels that it may cover
        ("felt", "f8", 4),  # pixels that it may cover, shade or be mirrored in
    ]
)


@kernel
def distance(thing: Any, p: Vec) -> float:
    r = thing.rounding
    z = abs(p[2]) - thing.half[2] + r
    if thing.shape >= DISC:
        radial = math.sqrt(p[0] * p[0] + p[1] * p[1])
        x = radial - thing.half[0] + r
        solid = math.sqrt(max(x, 0.0) ** 2 + max(z, 0.0) ** 2) + min(max(x, z), 0.0) - r
        if thing.shape == GLASS:
            return max(solid, -max(radial - thing.half[0] * 0.92, thing.ball - p[2]))
        return solid
    x = abs(p[0]) - thing.half[0] + r
    y = abs(p[1]) - thing.half[1] + r
    outside = math.sqrt(max(x, 0.0) ** 2 + max(y, 0.0) ** 2 + max(z, 0.0) ** 2)
    solid = outside + min(max(x, max(y, z)), 0.0) - r
    if thing.shape == DIE:
        return max(solid, math.sqrt(dot(p, p)) - thing.ball)
    return solid


@kernel
def normal(thing: Any, p: Vec) -> Vec:
    e = 0.006
    a = distance(thing, (p[0] + e, p[1] - e, p[2] - e))
    b = distance(thing, (p[0] - e, p[1] - e, p[2] + e))
    c = distance(thing, (p[0] - e, p[1] + e, p[2] - e))
    d = distance(thing, (p[0] + e, p[1] + e, p[2] + e))
    return unit((a - b - c + d, -a - b + c + d, -a + b - c + d))


@kernel
def local(thing: Any, p: Vec) -> Vec:
    return unturned(thing.axes, along(p, vec(thing.centre), -1.0))


@kernel
def span(thing: Any, start: Vec, way: Vec, pad: float) -> tuple[float, float]:
    """Where a ray enters and leaves the thing's padded box."""
    near, far = 0.0, MISS
    for k in range(3):
        inverse = 1.0 / (way[k] if abs(way[k]) > 1e-9 else 1e-9)
        middle, reach = -start[k] * inverse, abs(inverse) * (thing.half[k] + pad)
        near, far = max(near, middle - reach), min(far, middle + reach)
    return near, far


@kernel
def hit(thing: Any, start: Vec, way: Vec, limit: float) -> float:
    start, way = local(thing, start), unturned(thing.axes, way)
    t, far = span(thing, start, way, 0.0)
    far = min(far, limit)
    for _ in range(40):
        if t > far:
            break
        step = distance(thing, along(start, way, t))
        if step < 0.003:
            return t
        t += step
    return MISS


@kernel
def light_past(thing: Any, start: Vec, way: Vec, softness: float) -> float:
    """The share of a lamp that shows past the thing."""
    start, way = local(thing, start), unturned(thing.axes, way)
    t, far = span(thing, start, way, min(0.6, softness * 1.5))
    t, least = max(t, 0.03), 1.0
    for _ in range(12):
        if t > far or least <= -1.0:
            break
        gap = distance(thing, along(start, way, t))
        least = min(least, gap / (softness * t))
        t += max(abs(gap), 0.08)
    least = max(least, -1.0)
    lit = 0.25 * (1.0 + least) ** 2 * (2.0 - least)
    return lit + (1.0 - lit) * thing.clear * 0.6
