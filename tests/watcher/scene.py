"""A table without pixels: gestures in, the observations that perception would make of them out."""

import math
from dataclasses import dataclass

from scorekeeper.perception.log import Logged
from scorekeeper.perception.observation import Arm, Observation, Seen
from scorekeeper.vision import Die
from scorekeeper.watcher.listing import played_back

STEP, SIZE, CELL, COLUMNS, ROWS = 0.05, 32, 8, 80, 50
FLAT, ON_EDGE = (0.0, -0.2), (0.6, -0.5)
FINGERS, PALM = 1.0, 3.0  # how far each covers to either side, in dice
FADES = 0.8
# Where dice land, in turn.
PLACES = [(200, 100), (300, 140), (400, 90), (240, 200), (350, 220), (450, 180), (160, 160), (280, 60), (480, 110)]


@dataclass(eq=False)
class Cube:
    value: int
    x: float
    y: float
    sure: bool = True
    confidence: float = 1.0
    lean: tuple = FLAT
    tipped: float = 0.0
    is_held: bool = False
    """Whether it shows though an arm is at its place."""
    stands_out: float = 1.0
    shown: object = None


class Scene:
    def __init__(self, lying="", wanted=3):
        self.time, self.log, self.wanted, self.side = 0.0, [], wanted, 180.0
        self.arm, self._landed = None, 0
        self.cubes = [Cube(int(value), *self._place(), stands_out=0.0) for value in lying]
        self.wait(0.5)

    def _place(self):
        self._landed += 1
        place = PLACES[(self._landed - 1) % len(PLACES)]
        return self._place() if any(math.dist(place, (c.x, c.y)) < 40 for c in getattr(self, "cubes", [])) else place

    def cube(self, value):
        return next(cube for cube in self.cubes if cube.value == int(value))

    def _arm(self):
        """It reaches up from the bottom of the picture to just past its point."""
        if not self.arm:
            return None
        x, y, width = self.arm
        left, right = (round((x + sign * width * SIZE) / CELL) for sign in (-1, 1))
        row, top = (1 << right) - (1 << max(0, left)), round((y - width * SIZE) / CELL)
        return Arm(self.side, CELL, tuple(row if number >= top else 0 for number in range(ROWS)))

    @staticmethod
    def _likeness(die, before):
        if not before or math.dist(die.centre, before.centre) > SIZE / 3:
            return 0.0
        return 0.99 if (die.value, die.lean) == (before.value, before.lean) else 0.5

    def frame(self, **more):
        self.time, arm, dice = round(self.time + STEP, 3), self._arm(), []
        for cube in self.cubes:
            if arm and not cube.is_held and arm.covers((cube.x, cube.y), 8) > 0.5:
                cube.shown = None
                continue
            box = tuple(round(edge + sign * SIZE / 2) for sign in (-1, 1) for edge in (cube.x, cube.y))
            die = Die(cube.value, cube.confidence, cube.sure, box, cube.lean, cube.sure)
            likeness = self._likeness(die, cube.shown)
            cube.shown = die
            dice.append(Seen(die, likeness, round(cube.stands_out, 2), cube.tipped))
            cube.stands_out *= 1 if cube.is_held else FADES
        self.log.append(Logged(Observation(self.time, tuple(dice), arm, **more), self.wanted))
        return self

    def wait(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.frame()
        return self

    def reach(self, x, y, width=FINGERS, seconds=0.15):
        self.arm = (x, y, width)
        return self.wait(seconds)

    def withdraw(self, seconds=0.3):
        self.arm = None
        return self.wait(seconds)

    def take(self, values=None):
        """In one reach."""
        for value in values or [cube.value for cube in self.cubes]:
            cube = self.cube(value)
            self.reach(cube.x, cube.y)
            self.cubes.remove(cube)
        return self.withdraw()

    def roll(self, values, lie=1.0, away=0, at=None, **traits):
        """`away` more roll out of the picture."""
        self.reach(320, 370).withdraw(0)
        ends = at or [self._place() for _ in range(len(values) + away)]
        thrown = [Cube(1, 0, 0) for _ in ends]
        self.cubes += thrown
        for step, short in enumerate((110, 75, 45, 25)):
            for number, (cube, (x, y)) in enumerate(zip(thrown, ends, strict=True)):
                cube.value, cube.x, cube.y, cube.lean = (step + number) % 6 + 1, x, y + short, ON_EDGE
            self.frame()
        self.cubes = [cube for cube in self.cubes if cube not in thrown]
        self.cubes += [Cube(int(value), *end, **traits) for value, end in zip(values, ends, strict=False)]
        return self.wait(lie)

    def cup(self, values):
        x, y = self._place()
        self.reach(x, y, PALM, 1.0)
        self.cubes += [Cube(int(value), x + 45 * (n - 1), y + 25 * (n % 2)) for n, value in enumerate(values)]
        return self.withdraw(1.0)

    def put_down(self, value):
        x, y = self._place()
        self.reach(x, y, seconds=0.2)
        self.cubes.append(Cube(int(value), x, y))
        return self.withdraw(0.6)

    def slide(self, value, to, seen=True):
        """Ahead of a finger, or under it."""
        cube = self.cube(value)
        start, cube.is_held = (cube.x, cube.y), seen
        for step in range(7):
            cube.x, cube.y = (old + (new - old) * step / 6 for old, new in zip(start, to, strict=True))
            cube.stands_out = max(cube.stands_out, step > 0)
            self.reach(cube.x, cube.y + 40 * seen, seconds=STEP)
        cube.is_held = False
        return self.withdraw(1.0)

    def show_in_palm(self, values, seconds=1.5):
        held = [Cube(int(value), 290 + 40 * n, 380, is_held=True) for n, value in enumerate(values)]
        self.cubes += held
        for step in range(5 + round(seconds / STEP)):
            for cube in held:
                cube.y += -40 if step < 5 else (-1) ** step * 2
            self.reach(330, held[0].y, PALM, STEP)
        self.cubes = [cube for cube in self.cubes if cube not in held]
        return self

    def shift(self, right, down, measured):
        for cube in self.cubes:
            cube.x, cube.y = cube.x + right, cube.y + down
        return self.frame(shift=(1, 0, right, 0, 1, down) if measured else None)

    def lose_frames(self, then):
        """`then` is what lies there afterwards, each elsewhere unless it lay there before."""
        values, stayed = list(then), []
        for cube in self.cubes:
            if str(cube.value) in values:
                values.remove(str(cube.value))
                stayed.append(cube)
        self.time, self.cubes = self.time + 2, stayed + [Cube(int(value), *self._place()) for value in values]
        return self.frame(lost=True).wait(1.5)

    @property
    def reports(self):
        return list(played_back(self.log))

    @property
    def told(self):
        """Each report as its hand, and its doubt if it has one."""
        return [f"{throw.hand} {throw.doubt.name.lower()}" if throw.doubt else throw.hand for throw in self.reports]
