"""What hands do at a table. Each action yields the frames that it takes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ...picture import Frame
from ..render import props
from .filming import Filming
from .physics import Tumble, tumble

Frames = Iterator[Frame]
FINGERTIP, HIDDEN = 5.6, (0, 500, 0.5)
EXPOSURE = 1 / 100


@dataclass(frozen=True)
class Truth:
    released: float
    rested: float
    hand: str
    trouble: str | None = None
    """Either "cocked" or "out of view": then the right response is a question."""


class Players:
    def __init__(self, rng: Generator, filming: Filming, style: props.Things, rate: float) -> None:
        self.rng, self.filming, self.rate, self.time = rng, filming, rate, 0.0
        self.truth: list[Truth] = []
        self.dice_wanted = 3
        self.dice = np.concatenate([props.die(rng, style, HIDDEN, 1, 0) for _ in range(3)])
        self.clutter = [
            props.moved(make(rng), self.rim_point(side), rng.uniform(0, 7))
            for side, make in enumerate((props.glass, props.tokens, props.tokens, props.coin_or_cap, props.tokens))
        ]
        self._hands = [props.hand(rng, curl) for curl in (0.5, 0.7, 0.6)]
        for hand in self._hands:
            hand["rough"] = np.where(hand["half"][:, 2] < 0.6, 2, 1)
        self._prop: props.Things = self.dice[:0]
        self.next_player()

    def point(self, across: float, down: float) -> np.ndarray:
        view = self.filming.stage.view
        return self.filming.stage.under((across * view.width, down * view.height))

    def rim_point(self, side: int) -> np.ndarray:
        places = ((0.06, 0.22), (0.94, 0.85), (0.93, 0.15), (0.07, 0.88), (0.97, 0.5))
        return self.point(*(places[side] + self.rng.normal(0, 0.02, 2)))

    def free_point(self, taken: Sequence[np.ndarray], spread: float = 0.27) -> np.ndarray:
        while True:
            at = self.point(*(0.5 + self.rng.uniform(-spread, spread, 2)))
            if all(np.linalg.norm(at - other[:2]) > 1.7 for other in taken):
                return at

    @property
    def on_table(self) -> list[int]:
        return [index for index in range(3) if self.dice["centre"][index, 1] < 100]

    def value(self, index: int) -> int:
        return props.top_value(self.dice["axes"][index])

    def next_player(self) -> None:
        self._hand, self._angle = self._hands[self.rng.integers(3)], self.rng.uniform(0, 2 * np.pi)
        self._way = np.array([np.cos(self._angle), np.sin(self._angle), 0])
        edge = self.point(*(0.5 - self._way[:2] * (1, -1) * 0.5 / np.abs(self._way).max()))
        self._away = self._way * -(np.linalg.norm(edge) + FINGERTIP + 4) + (0, 0, 1.5)
        self._palm = self._away

    def _things(self) -> props.Things:
        hand = [] if self._palm is self._away else [props.moved(self._hand, self._palm, self._angle)]
        return np.concatenate([self.dice[self.on_table], *self.clutter, self._prop, *hand], dtype=self.dice.dtype)

    def _frame(self, instants: Sequence[props.Things] = ()) -> Frame:
        self.time += 1 / self.rate
        return Frame(self.time, self.filming.shoot(instants or [self._things()], self.time))

    def ticks(self, seconds: float) -> Iterator[float]:
        """From just over 0 to 1, easing in and out."""
        count = max(1, round(seconds * self.rate))
        return (0.5 - 0.5 * np.cos(np.pi * tick / count) for tick in range(1, count + 1))

    def wait(self, seconds: float) -> Frames:
        for _ in self.ticks(seconds):
            yield self._frame()

    def move_hand(self, to: np.ndarray, seconds: float, carrying: Sequence[np.ndarray] = ()) -> Frames:
        """`carrying` holds views of the centres that go along with it."""
        start = self._palm
        for share in self.ticks(seconds):
            before, self._palm = self._palm, start + (to - start) * share
            for centres in carrying:
                centres += self._palm - before
            yield self._frame()

    def over(self, point: np.ndarray, height: float = 0.55, short: float = 0.0) -> np.ndarray:
        """Where the palm is when the fingertips are over a point."""
        return np.array([point[0], point[1], height]) - self._way * (FINGERTIP + short)

    def withdraw(self, seconds: float = 0.3) -> Frames:
        yield from self.move_hand(self._away, seconds)
        self._palm = self._away

    def gather(self, which: Sequence[int]) -> Frames:
        for index in (index for index in which if index in self.on_table):
            yield from self.move_hand(self.over(self.dice["centre"][index], short=-1), self.rng.uniform(0.2, 0.4))
            self.dice["centre"][index] = HIDDEN
        self._prop = self._prop[:0]
        if self._palm is not self._away:
            yield from self.withdraw()

    def slide(self, index: int) -> Frames:
        start, centres = self.dice["centre"][index].copy(), self.dice["centre"]
        short, height = (0.75, 0.0) if self.rng.random() < 0.6 else (0.0, 0.55)
        yield from self.move_hand(self.over(start, height, short), 0.35)
        to = self.over(self.free_point(list(centres), 0.3), height, short)
        yield from self.move_hand(to, self.rng.uniform(0.3, 0.7), [centres[index]])
        yield from self.withdraw()

    def set_down(self, index: int, value: int) -> Frames:
        at = self.free_point(list(self.dice["centre"]))
        yield from self.move_hand(self.over(at, short=-0.7), 0.4)
        self.dice["centre"][index] = (*at, 0.5)
        self.dice["axes"][index] = (props.yaw(self.rng.uniform(0, 7)) @ props.face_up(value)).ravel()
        yield from self.wait(0.15)
        yield from self.withdraw()

    def shift_clutter(self) -> Frames:
        side = int(self.rng.integers(len(self.clutter)))
        centres = self.clutter[side]["centre"]
        yield from self.move_hand(self.over(centres[0]), 0.4)
        yield from self.move_hand(self.over(self.rim_point(side)), 0.5, [centres])
        yield from self.withdraw()

    def reach_across(self) -> Frames:
        yield from self.move_hand(np.array([*self.free_point([]), 1.2]) + self._way * self.rng.uniform(-3, 4), 0.5)
        yield from self.wait(self.rng.uniform(0.1, 1.2))
        yield from self.withdraw(0.4)

    def _roll(self, count: int) -> tuple[np.ndarray, Tumble]:
        """A release point and a tumble from it that ends well in view and clear of the kept dice."""
        kept = self.dice["centre"][self.on_table]
        side = np.cross(self._way, (0, 0, 1))
        size = np.array([self.filming.stage.view.width, self.filming.stage.view.height])
        while True:
            starts = np.array([side * (place - 1) * 1.8 + (0, 0, 3.2) for place in range(count)])
            roll = tumble(self.rng, starts, self._way * self.rng.uniform(14, 30))
            for _ in range(20 if roll else 0):
                assert roll
                offset = np.append(self.free_point([], 0.2) - roll.centres[-1, :, :2].mean(0), 0)
                centres = roll.centres + offset
                clear = not len(kept) or np.linalg.norm(centres[:, :, None] - kept, axis=3).min() > 1.3
                if clear and (np.abs(self.filming.stage.project(centres[-1]) / size - 0.5) < (0.29, 0.36)).all():
                    return offset + (0, 0, 0.4), Tumble(centres, roll.axes)

    def _show_in_palm(self, which: list[int], release: np.ndarray) -> Frames:
        for place, index in enumerate(which):
            self.dice["centre"][index] = self._palm + [(-0.9, -0.8, 2.8), (0.8, -0.5, 2.8), (-0.2, 0.9, 2.8)][place]
            self.dice["axes"][index] = (
                props.yaw(self.rng.uniform(0, 7)) @ props.face_up(int(self.rng.integers(1, 7)))
            ).ravel()
        held = [self.dice["centre"][index] for index in which]
        yield from self.move_hand(release - self._way * 2, 0.35, held)
        yield from self.move_hand(self._palm + self.rng.normal(0, 0.04, 3), self.rng.uniform(0.2, 0.7), held)
        yield from self.move_hand(release, 0.1, held)

    def throw(self, which: Sequence[int], values: Sequence[int], trouble: str | None = None) -> Frames:
        """Throw dice that have been gathered, so that they show `values`."""
        which = list(which)
        release, roll = self._roll(len(which))
        roll = roll.showing(values)
        if self.rng.random() < 0.4:
            yield from self._show_in_palm(which, release)
        else:
            yield from self.move_hand(release + (0, 0, 2), 0.3)
        released, start = self.time, self._palm
        while (elapsed := self.time + 1 / self.rate - released) < max(roll.seconds, 0.35) + 1 / self.rate:
            self._palm = start + (self._away - start) * elapsed / 0.35 if elapsed < 0.35 else self._away
            instants = []
            for moment in (elapsed - EXPOSURE, elapsed - EXPOSURE / 2, elapsed):
                centres, axes = roll.at(moment)
                self.dice["centre"][which], self.dice["axes"][which] = centres, axes.reshape(-1, 9)
                self._spoil(which[0], trouble, min(1.0, max(0.0, moment / roll.seconds)))
                instants.append(self._things())
            yield self._frame(instants)
        counted = values if self.dice_wanted == 1 else [self.value(index) for index in range(3)]
        self.truth.append(
            Truth(released, released + roll.seconds, "".join(map(str, sorted(counted, reverse=True))), trouble)
        )

    def _spoil(self, index: int, trouble: str | None, share: float) -> None:
        """Steer one die off the picture, or up against a token."""
        if trouble == "out of view":
            self.dice["centre"][index] += self._way * 45 * share
        elif trouble == "cocked":
            tip = np.radians(33) * share
            self.dice["axes"][index] = (props.rotation(self._way, tip) @ self.dice["axes"][index].reshape(3, 3)).ravel()
            self.dice["centre"][index, 2] += (np.sin(tip) + np.cos(tip) - 1) / 2
            if share == 1:
                at = self.dice["centre"][index] * (1, 1, 0) + np.cross((0, 0, 1), self._way) * 1.15 + (0, 0, 0.17)
                self._prop = props.thing(props.DISC, at, (0.8, 0.8, 0.17), (0.2, 0.2, 0.8))
