"""A camera, lamps and a cloth: the part of a scene that stays put."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ...picture import Picture
from .props import Point, Things, rotation, yaw
from .raycast import TILE, WORLD, paint

_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)), float)


@dataclass(frozen=True)
class View:
    width: int
    height: int
    die_pixels: float
    tilt: float  # degrees from straight down
    roll: float = 0.0
    distance: float = 40.0


def skyward(rng: Generator, lowest: float, highest: float = 88) -> np.ndarray:
    """Any direction that is so many degrees above the table."""
    height, angle = np.radians(rng.uniform(lowest, highest)), rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(height) * np.cos(angle), np.cos(height) * np.sin(angle), np.sin(height)])


class Stage:
    def __init__(self, rng: Generator, view: View, cloth: Picture, decals: np.ndarray) -> None:
        self.view, self.cloth, self.decals = view, cloth, decals
        self.world = np.zeros(1, WORLD)
        self.picture = np.zeros((view.height, view.width, 3), np.uint8)
        self.owner = np.zeros((view.height, view.width), np.int16)
        self._aim()
        self._light(rng)
        texels, angle = rng.uniform(14, 45), rng.uniform(0, 7)
        self.world["cloth_axes"] = (texels * np.cos(angle), texels * np.sin(angle), *rng.uniform(0, 512, 2))
        self.world["cloth_gloss"] = rng.uniform(0.1, 0.8) * (rng.random() < 0.25)

    def _aim(self) -> None:
        view = self.view
        self.axes = rotation((1, 0, 0), np.radians(view.tilt)) @ np.diag([1.0, -1, -1]) @ yaw(view.roll)
        self.eye = -self.axes[:, 2] * view.distance
        self.focal, self.middle = view.die_pixels * view.distance, np.array([view.width, view.height]) / 2
        self.world["axes"], self.world["eye"] = self.axes.ravel(), self.eye
        self.world["focal"], self.world["middle"] = self.focal, self.middle

    def _light(self, rng: Generator) -> None:
        warmth = rng.normal(0.08, 0.14)
        tone = np.array([1 - warmth, 1, 1 + warmth * 0.7]).clip(0.4, 1.4)
        power, direct = rng.uniform(0.6, 1.35), rng.uniform(0.1, 0.8)
        second = rng.uniform(0.1, 0.5) * (rng.random() < 0.35)
        self.lamps = np.array([skyward(rng, 22), skyward(rng, 35)])
        shares = np.array([[1 - second], [second]]) * direct * power / self.lamps[:, 2:] ** 0.6
        sky = tone * rng.uniform(0.93, 1.07, 3) * power * (1 - direct)
        cloth = (self.cloth[::32, ::32].mean((0, 1)) / 255) ** 2
        self.world["lamps"], self.world["lamp_colours"] = self.lamps.ravel(), (shares * tone).ravel()
        self.world["softness"] = rng.uniform(0.04, 0.45, 2)
        self.world["sky"], self.world["bounce"] = sky, cloth * power * 0.6 + sky * rng.uniform(0, 0.6)
        self.world["window"], self.world["glare"] = skyward(rng, 20), rng.random() ** 2 * 0.9

    def project(self, points: np.ndarray) -> np.ndarray:
        seen = (points - self.eye) @ self.axes
        return seen[..., :2] / np.maximum(seen[..., 2:], 0.5) * self.focal + self.middle

    def under(self, pixel: Point) -> np.ndarray:
        """The point of the table that a pixel shows."""
        way = self.axes @ [*(np.asarray(pixel) - self.middle), self.focal]
        return (self.eye - way * self.eye[2] / min(way[2], -0.1 * self.focal))[:2]

    def lean(self, die: np.ndarray) -> np.ndarray:
        """The table's upright as the camera sees it at this die: 0 from overhead, length 1 edge on."""
        sight = die["centre"] - self.eye
        sight /= np.linalg.norm(sight)
        return ((np.array([0, 0, 1]) - sight * sight[2]) @ self.axes)[:2]

    def outline(self, die: np.ndarray) -> np.ndarray:
        """The box that holds a whole die, hidden parts included."""
        half, rounding = die["half"][0], die["rounding"]
        corner = min(half - rounding * 0.42, die["ball"] / 3**0.5)
        edge = min(half - rounding * 0.29, die["ball"] / 2**0.5)
        along_edge = min(corner, max(die["ball"] ** 2 - 2 * edge**2, 0) ** 0.5)
        reaches = [corner, *(np.roll([edge, edge, along_edge], k) for k in range(3))]
        points = np.concatenate([_CORNERS * reach for reach in reaches])
        pixels = self.project(points @ die["axes"].reshape(3, 3).T + die["centre"])
        return np.concatenate([pixels.min(0), pixels.max(0)])

    def bound(self, things: Things) -> None:
        """Work out which pixels each thing can touch, so that the others skip it."""

        def corners(pad: float) -> np.ndarray:
            local = _CORNERS * (things["half"][:, None] + pad)
            return local @ things["axes"].reshape(-1, 3, 3).transpose(0, 2, 1) + things["centre"][:, None]

        def box(points: np.ndarray) -> np.ndarray:
            pixels = self.project(points)
            return np.concatenate([pixels.min(1) - 1, pixels.max(1) + 1], 1)

        things["seen"] = box(corners(0))
        wide = corners(0.35)
        lit = self.lamps[self.world["lamp_colours"][0, 1::3] > 0]
        shadows = [wide - lamp * wide[..., 2:].clip(0) / lamp[2] for lamp in lit]
        things["felt"] = box(np.concatenate([wide, wide.clip(None, [1e9, 1e9, 1.2]) * [1, 1, -1], *shadows], 1))
        things["felt"][things["rough"] == 2] = things["seen"][things["rough"] == 2]

    def render(self, things: Things, changed: np.ndarray | None = None) -> Picture:
        """Paint bounded things: everywhere, or only in the `changed` boxes."""
        shape = (-(-self.view.height // TILE), -(-self.view.width // TILE))
        tiles = np.full(shape, changed is None)
        if changed is not None:
            for left, top, right, bottom in (changed // TILE + [0, 0, 1, 1]).clip(0, 9999).astype(int):
                tiles[top:bottom, left:right] = True
        lists = np.zeros((3, len(things) + 1), np.int64)
        paint(self.world, things, self.cloth, self.decals, tiles, lists, self.picture, self.owner)
        return self.picture
