"""Light and visibility: from things, lamps and a camera to pixels."""

import math
from typing import Any

import numpy as np

from .shapes import DIE, MISS, distance, hit, light_past, local, normal
from .surfaces import surface, texel
from .vectors import Vec, along, dot, kernel, mixed, ramp, scaled, tinted, turned, unit, unturned, vec

TILE = 16

WORLD = np.dtype(
    [
        ("eye", "f8", 3),
        ("axes", "f8", 9),  # columns: right, down, forward
        ("focal", "f8"),
        ("middle", "f8", 2),
        ("lamps", "f8", 6),
        ("lamp_colours", "f8", 6),
        ("softness", "f8", 2),
        ("sky", "f8", 3),
        ("bounce", "f8", 3),
        ("window", "f8", 3),  # direction of a broad bright patch that glossy faces mirror
        ("glare", "f8"),
        ("cloth_axes", "f8", 4),
        ("cloth_gloss", "f8"),
        ("smooth_dice", "i8"),  # five rays for each pixel of a die
    ]
)


@kernel
def _inside(box: Any, x: float, y: float) -> bool:
    return box[0] <= x <= box[2] and box[1] <= y <= box[3]


@kernel
def _lit(world: Any, things: Any, near: Any, own: int, p: Vec, n: Vec, way: Vec) -> tuple[Vec, Vec]:
    """Diffuse and mirrored light at a point of thing `own`, or of the cloth if that is -1."""
    open_sky = 1.0
    for i in near:
        if i != own:
            gap = distance(things[i], local(things[i], along(p, n, 0.12)))
            size = min(0.6, 2.0 * things[i].half[2])
            open_sky *= 1.0 - size * (1.0 - ramp(-0.1, size, gap)) * (1.0 - 0.6 * things[i].clear)
    if own >= 0:
        open_sky *= 0.7 + 0.3 * max(n[2], ramp(0.0, 0.6, p[2]))
    diffuse = scaled(mixed(vec(world.bounce), vec(world.sky), 0.5 + 0.5 * n[2]), open_sky)
    mirror = along(way, n, -2.0 * dot(way, n))
    shine = things[own].shine if own >= 0 else world.cloth_gloss
    polish = things[own].polish if own >= 0 else 25.0
    sheen = world.glare * ramp(0.8, 0.97, dot(mirror, vec(world.window)))
    sheen += 0.03 + 0.5 * (1.0 - abs(dot(way, n))) ** 4
    gleam = scaled(vec(world.sky), sheen * shine)
    for k in range(2):
        lamp = (world.lamps[3 * k], world.lamps[3 * k + 1], world.lamps[3 * k + 2])
        tone = world.lamp_colours
        colour = (tone[3 * k], tone[3 * k + 1], tone[3 * k + 2])
        facing = dot(n, lamp)
        if facing <= 0.0 or colour[1] == 0.0:
            continue
        share = 1.0
        for i in near:
            if i != own:
                share *= light_past(things[i], p, lamp, world.softness[k])
        diffuse = along(diffuse, colour, facing * share)
        aim = dot(mirror, lamp)
        if aim > 0.6 and shine > 0.0:
            gleam = along(gleam, colour, share * shine * polish * 0.02 * math.exp(polish * (aim - 1)))
    return diffuse, gleam


@kernel
def _first(things: Any, near: Any, start: Vec, way: Vec, limit: float, skip: int) -> tuple[int, float]:
    found = -1
    for i in near:
        if i != skip:
            t = hit(things[i], start, way, limit)
            if t < limit:
                found, limit = i, t
    return found, limit


@kernel
def _cloth(world: Any, things: Any, near: Any, cloth: Any, decals: Any, p: Vec, way: Vec) -> Vec:
    a = world.cloth_axes
    colour = texel(cloth, a[0] * p[0] + a[1] * p[1] + a[2], a[0] * p[1] - a[1] * p[0] + a[3])
    diffuse, gleam = _lit(world, things, near, -1, p, (0.0, 0.0, 1.0), way)
    colour = along(tinted(colour, diffuse), gleam, 1.0)
    if world.cloth_gloss > 0.1:
        up = (way[0], way[1], -way[2])
        i, t = _first(things, near, p, up, 2.0, -1)
        if i >= 0:
            q = local(things[i], along(p, up, t))
            seen, _ = surface(things[i], q, normal(things[i], q), unturned(things[i].axes, up), decals)
            colour = mixed(colour, tinted(seen, diffuse), world.cloth_gloss * 0.15 * (2.0 - t))
    return colour


@kernel
def _trace(
    world: Any, things: Any, seen: Any, near: Any, cloth: Any, decals: Any, x: float, y: float
) -> tuple[Vec, int]:
    start = vec(world.eye)
    way = unit(turned(world.axes, (x - world.middle[0], y - world.middle[1], world.focal)))
    total, through = (0.0, 0.0, 0.0), (1.0, 1.0, 1.0)
    front, skip = -1, -1
    for layer in range(3):
        floor = -start[2] / way[2] if way[2] < -1e-4 else MISS / 1e5
        i, t = _first(things, seen, start, way, floor, skip)
        p = along(start, way, t)
        if i < 0:
            behind = _cloth(world, things, near, cloth, decals, p, way)
            return along(total, tinted(through, behind), 1.0), front
        if layer == 0:
            front = i
        thing = things[i]
        q = local(thing, p)
        colour, n = surface(thing, q, normal(thing, q), unturned(thing.axes, way), decals)
        n = turned(thing.axes, n)
        diffuse, gleam = _lit(world, things, near, i, p, n, way)
        if thing.shape == DIE or thing.clear == 0.0:
            diffuse = mixed(diffuse, vec(world.sky), 0.5 * thing.clear)
            return along(total, tinted(through, along(tinted(colour, diffuse), gleam, 1.0)), 1.0), front
        clear = thing.clear * (0.45 + 0.55 * ramp(0.1, 0.6, abs(dot(n, way))))
        own = along(gleam, tinted(colour, diffuse), 1.0 - clear)
        total = along(total, tinted(through, own), 1.0)
        through = tinted(through, scaled(mixed(colour, (1.0, 1.0, 1.0), 0.4), clear))
        start, way, skip = p, unit(along(way, n, -0.15)), i
    return total, front


@kernel
def paint(worlds: Any, things: Any, cloth: Any, decals: Any, tiles: Any, lists: Any, out: Any, owner: Any) -> None:
    """Paint the flagged tiles of `out`, and note in `owner` which thing each pixel shows."""
    world = worlds[0]
    for row in range(tiles.shape[0]):
        for column in range(tiles.shape[1]):
            if not tiles[row, column]:
                continue
            left, top, around = column * TILE, row * TILE, 0
            for i in range(len(things)):
                box = things[i].felt
                if box[0] < left + TILE and box[2] > left and box[1] < top + TILE and box[3] > top:
                    lists[0, around] = i
                    around += 1
            for y in range(top, min(top + TILE, out.shape[0])):
                for x in range(left, min(left + TILE, out.shape[1])):
                    felt, covering, rough, on_rough, on_die = 0, 0, False, False, False
                    for i in lists[0, :around]:
                        if _inside(things[i].felt, x, y):
                            lists[1, felt] = i
                            felt += things[i].rough < 2
                            rough |= things[i].rough > 0
                            if _inside(things[i].seen, x, y):
                                lists[2, covering] = i
                                covering += 1
                                on_rough |= things[i].rough > 0
                                on_die |= things[i].shape == DIE
                    if rough and not on_die and (x | y) & 1:
                        for k in range(3):
                            out[y, x, k] = out[y & ~1, x & ~1, k]
                        continue
                    seen, near = lists[2, :covering], lists[1, :felt]
                    colour, front = _trace(world, things, seen, near, cloth, decals, x + 0.5, y + 0.5)
                    owner[y, x] = front
                    if world.smooth_dice and on_die and not on_rough:
                        for dx, dy in ((0.15, 0.35), (0.65, 0.15), (0.85, 0.65), (0.35, 0.85)):
                            colour = along(
                                colour, _trace(world, things, seen, near, cloth, decals, x + dx, y + dy)[0], 1.0
                            )
                        colour = scaled(colour, 0.2)
                    for k in range(3):
                        out[y, x, k] = min(255.0, 255.0 * math.sqrt(max(0.0, colour[k])))
