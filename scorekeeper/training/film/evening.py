"""Whole stretches of play, and of table life without a throw, from a seed."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..render import cloths, props
from ..render.stage import Stage, View
from .filming import Filming
from .players import Frames, Players

RATES = (10, 10, 12, 15, 15, 20, 24, 30)


def strangers_table(seed: int, rate: float | None = None, size: tuple[int, int] = (640, 400)) -> Players:
    """A table whose cloth, dice, lamp, camera and frame rate all follow from the seed."""
    rng = np.random.default_rng([seed, 1])
    weavers = [*cloths.TRAINING, *cloths.HELD_OUT]
    view = View(
        *size, rng.uniform(26, 34) * size[0] / 640, rng.uniform(0, 45), rng.normal(0, 0.05), rng.uniform(35, 55)
    )
    stage = Stage(rng, view, weavers[rng.integers(len(weavers))](rng), cloths.decals(rng))
    return Players(rng, Filming(rng, stage), props.die_style(rng), rate or int(rng.choice(RATES)))


def _bump(players: Players) -> Frames:
    filming, rng = players.filming, players.rng
    rest = rng.uniform(-16, 16, 2)
    for share in players.ticks(0.35):
        filming.shift, filming.blur = rest + rng.normal(0, 9, 2) * (1 - share), 2.5 * (1 - share)
        yield from players.wait(0)


def _hunt_focus(players: Players) -> Frames:
    for share in players.ticks(0.9):
        players.filming.blur = 3 * np.sin(np.pi * share)
        yield from players.wait(0)


def _switch_lamp(players: Players) -> Frames:
    players.filming.light = 1.0 if players.filming.light < 1 else players.rng.uniform(0.55, 0.8)
    yield from players.wait(0.3)


def _slide(players: Players) -> Frames:
    for index in players.rng.permutation(players.on_table)[:1]:
        yield from players.slide(index)


def _set_down(players: Players) -> Frames:
    yield from players.gather(range(3))
    for index in range(3):
        yield from players.set_down(index, int(players.rng.integers(1, 7)))


_DISTRACTIONS = (Players.reach_across, Players.shift_clutter, _bump, _hunt_focus, _switch_lamp, _slide)


def table_life(players: Players, seconds: float) -> Frames:
    """Everything but a throw."""
    yield from players.wait(0.3)
    yield from _set_down(players)
    actions = (*_DISTRACTIONS, *_DISTRACTIONS, _set_down)
    while players.time < seconds:
        yield from players.wait(players.rng.uniform(0.5, 3))
        players.next_player()
        yield from actions[players.rng.integers(len(actions))](players)


def random_play(players: Players, throws: int) -> Frames:
    """Turns of one to three throws, with one-die throws, mishaps and distractions among them."""
    rng = players.rng
    yield from players.wait(0.3)
    while len(players.truth) < throws:
        players.next_player()
        players.dice_wanted = 1 if rng.random() < 0.15 else 3
        for throw in range(1 if players.dice_wanted == 1 else rng.integers(1, 4)):
            order = rng.permutation(3).tolist()
            which = order[: rng.integers(1, 4) if throw else players.dice_wanted]
            if throw and len(which) < 3 and rng.random() < 0.3:
                yield from players.slide(order[-1])
            same = throw and rng.random() < 0.1
            values = [players.value(index) if same else int(rng.integers(1, 7)) for index in which]
            trouble = (
                str(rng.choice(["cocked", "out of view"])) if players.dice_wanted == 3 and rng.random() < 0.04 else None
            )
            yield from players.gather(which)
            yield from players.throw(which, values, trouble)
            yield from players.wait(3.2 if trouble else rng.uniform(0.9, 1.3))
            if trouble:
                if trouble == "out of view":
                    players.dice["centre"][which[0], 1] = 500
                yield from players.gather(range(3))
                break
            if rng.random() < 0.2:
                yield from _DISTRACTIONS[rng.integers(len(_DISTRACTIONS))](players)
                yield from players.wait(0.4)


def scripted_play(players: Players, throws: Sequence[tuple[str, bool]]) -> Frames:
    """Each throw is a hand, and whether it is a rethrow, in which dice that already fit are kept."""
    yield from players.wait(1.5)
    for hand, is_rethrow in throws:
        wanted, which = Counter(map(int, hand)), []
        for index in range(len(hand)):
            if is_rethrow and wanted[players.value(index)] and wanted.total() > 1:
                wanted[players.value(index)] -= 1
            else:
                which.append(index)
        if not is_rethrow:
            players.next_player()
        players.dice_wanted = len(hand)
        yield from players.gather(which)
        yield from players.throw(which, list(wanted.elements()))
        yield from players.wait(1.2)
