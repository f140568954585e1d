"""The colour of a point on a thing or on the cloth."""

import math
from typing import Any

from .shapes import DIE, span
from .vectors import Vec, along, dot, kernel, mixed, ramp, scaled, tinted, turned, unit, vec


@kernel
def _mirrored(x: float, size: int) -> float:
    period = 2.0 * (size - 1)
    x = abs(x)
    x -= period * math.floor(x / period)
    return min(min(x, period - x), size - 1.001)


@kernel
def texel(picture: Any, u: float, v: float) -> Vec:
    u, v = _mirrored(u, picture.shape[1]), _mirrored(v, picture.shape[0])
    x, y = int(u), int(v)
    upper = mixed(_pixel(picture, y, x), _pixel(picture, y, x + 1), u - x)
    lower = mixed(_pixel(picture, y + 1, x), _pixel(picture, y + 1, x + 1), u - x)
    colour = scaled(mixed(upper, lower, v - y), 1 / 255)
    return tinted(colour, colour)  # pictures are stored with a gamma near 2


@kernel
def _pixel(picture: Any, y: int, x: int) -> Vec:
    return (float(picture[y, x, 0]), float(picture[y, x, 1]), float(picture[y, x, 2]))


@kernel
def _face(p: Vec) -> tuple[int, int, float, float]:
    """Axis, value and face coordinates. +z is 1, +x is 2, +y is 3; opposites add up to 7."""
    x, y, z = abs(p[0]), abs(p[1]), abs(p[2])
    if z >= x and z >= y:
        return 2, (1 if p[2] > 0 else 6), p[0], p[1]
    if x >= y:
        return 0, (2 if p[0] > 0 else 5), p[1], p[2]
    return 1, (3 if p[1] > 0 else 4), p[0], p[2]


@kernel
def _pip(die: Any, p: Vec) -> tuple[float, int, Vec]:
    """Distance to the nearest pip in pip radii, the face's value, and the way out of the pip."""
    axis, value, u, v = _face(scaled(p, 0.5 / die.half[0]))
    s = die.pip_spread
    du, dv = u, v
    if value >= 4:
        du, dv = u - math.copysign(s, u), v - math.copysign(s, v)
    if value == 6:
        row = die.six_spread
        if die.layout & 4:
            du = u if abs(u) < row / 2 else u - math.copysign(row, u)
        else:
            dv = v if abs(v) < row / 2 else v - math.copysign(row, v)
    if value in (2, 3):
        lean = 1.0 if die.layout & (value - 1) else -1.0
        if value == 2 and die.layout & 8:  # Asian dice set the two square to the edges
            du, dv = u - math.copysign(s * 0.9, u), v
        else:
            side = math.copysign(s, u + lean * v)
            du, dv = u - side, v - side * lean
    if value in (3, 5) and u * u + v * v < du * du + dv * dv:
        du, dv = u, v
    radius = die.pip_radius * (die.ace_scale if value == 1 else 1.0)
    du, dv = du / radius, dv / radius
    out = (du, dv, 0.0) if axis == 2 else (0.0, du, dv) if axis == 0 else (du, 0.0, dv)
    return math.sqrt(du * du + dv * dv), value, out


@kernel
def _body(thing: Any, p: Vec) -> Vec:
    if thing.veins == 0.0:
        return vec(thing.colour)
    x, y, z = along((thing.seed, thing.seed * 1.7, -thing.seed), p, thing.vein_scale)
    swirl = math.sin(x + 1.9 * math.sin(y * 1.3 + z)) * math.sin(z + 1.6 * math.sin(x * 1.7 - y))
    return mixed(vec(thing.colour), vec(thing.vein_colour), thing.veins * ramp(-0.3, 0.8, swirl))


@kernel
def _seen_through(die: Any, p: Vec, n: Vec, way: Vec, body: Vec) -> Vec:
    """A translucent die shows the pips of its far faces, once directly and once mirrored."""
    cosine = -dot(n, way)
    way = unit(along(scaled(way, 0.67), n, 0.67 * cosine - math.sqrt(0.55 + 0.45 * cosine**2)))
    colour, strength = body, die.clear
    for _ in range(2):
        p = along(p, way, span(die, p, way, 0.0)[1])
        gap, _value, _out = _pip(die, p)
        axis = _face(p)[0]
        colour = scaled(colour, 1.0 - strength * (0.55 if axis == 2 else 0.2))
        ghost = tinted(vec(die.mark_colour), mixed(body, (1.0, 1.0, 1.0), 0.1))
        colour = mixed(colour, ghost, strength * (1.0 - ramp(0.8, 1.2, gap)))
        way = tinted(way, (1.0 - 2 * (axis == 0), 1.0 - 2 * (axis == 1), 1.0 - 2 * (axis == 2)))
        strength *= 0.55
    return colour


@kernel
def _streak(die: Any, p: Vec, n: Vec, gap: float) -> float:
    """A moulded face is never quite flat, so it draws a lamp out into arcs that bend round the pips."""
    x, y, _ = turned(die.axes, p)
    reach = math.hypot(x - 0.3 * math.sin(die.seed * 3.1), y - 0.3 * math.sin(die.seed * 5.3))
    reach += die.streak[3] * math.exp(-1.5 * max(gap - 1.0, 0.0)) + 0.04 * math.sin(9 * x + die.seed)
    arc = 1.0 - ramp(die.streak[2] * 0.4, die.streak[2], abs(reach - die.streak[1]))
    return die.streak[0] * arc * ramp(0.6, 0.95, turned(die.axes, n)[2])


@kernel
def surface(thing: Any, p: Vec, n: Vec, way: Vec, decals: Any) -> tuple[Vec, Vec]:
    """Colour and shading normal, all in the thing's own axes."""
    body = _body(thing, p)
    if thing.shape != DIE:
        if thing.decal >= 0 and n[2] > 0.5:
            last = decals.shape[1] - 1
            u = (0.5 + 0.5 * p[0] / thing.half[0]) * last
            v = (0.5 - 0.5 * p[1] / thing.half[1]) * last
            ink = decals[thing.decal, min(last, max(0, int(v))), min(last, max(0, int(u)))] / 255
            body = mixed(body, vec(thing.mark_colour), ink)
        return body, n
    gap, value, out = _pip(thing, p)
    if thing.clear > 0.0 and gap > 0.8:
        body = _seen_through(thing, p, n, way, body)
    if thing.streak[0] > 0.0:
        body = mixed(body, (1.1, 1.1, 1.1), _streak(thing, p, n, gap))
    if gap > 1.1:
        return body, n
    red = value == 1 or (value == 4 and thing.red_four > 0.0)
    paint = vec(thing.ace_colour) if red else vec(thing.mark_colour)
    cover = 1.0 - ramp(0.85, 1.0, gap)
    if gap < thing.pip_hole and gap > thing.pip_hole * 0.45:
        cover = 0.0
    return mixed(body, paint, cover), unit(along(n, out, -thing.pip_depth))
