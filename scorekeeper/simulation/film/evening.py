"""Whole games, played by the rules and with a table's habits, from a seed."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from ...rules import Game
from ...rules.moves import STAND, Written, is_throw
from ..friends import NAMES, Roll
from ..render import cloths, props
from ..render.stage import Stage, View, skyward
from . import handling, tactics, throwing
from .distractions import distraction
from .filming import Filming
from .habits import Habits, Keeping
from .tabletop import DICE, UNSEEN, Frames, Tabletop, Truth

RATES = (10, 10, 12, 15, 15, 20, 24, 30)
FIRST_TEST_SEED = 1000
# From FIRST_TEST_SEED on, tables also get cloths that the finder and the reader never trained on.
FITTING_CLOTHS = (*cloths.TRAINING, cloths.plain, cloths.wood)
TEST_CLOTHS = (*cloths.TRAINING, *cloths.HELD_OUT)
TROUBLES = {"out of view": 0.02, "cocked": 0.01, "frames lost": 0.01, "scooped up": 0.06}
DISTRACTED = 0.15
LOST_SECONDS, PUZZLED_SECONDS = 2.0, 3.6
MOST_PLAYERS = 5


def _low_lamp(rng: Generator, stage: Stage) -> None:
    stage.lamps[0] = skyward(rng, 16, 28)
    stage.world["lamps"], stage.world["softness"] = stage.lamps.ravel(), 0.03
    stage.world["lamp_colours"] = np.array([1, 1, 1, 0, 0, 0]) * rng.uniform(0.9, 1.3)
    stage.world["sky"] = rng.uniform(0.2, 0.35)


def strangers_table(
    seed: int,
    rate: float | None = None,
    size: tuple[int, int] = (640, 400),
    habits: Habits | None = None,
    tilt: float | None = None,
    fewest_players: int = 2,
    lively: bool = False,
) -> Tabletop:
    """A table whose cloth, dice, lamp, camera, players and habits all follow from the seed."""
    rng = np.random.default_rng([seed, 1])
    habits = habits or Habits.drawn(rng, lively)
    drawn_tilt = rng.uniform(*((62, 68) if habits.low_camera else (45, 60) if habits.piste else (0, 45)))
    tilt = drawn_tilt if tilt is None else tilt
    view = View(*size, rng.uniform(26, 34) * size[0] / 640, tilt, rng.normal(0, 0.05), rng.uniform(35, 55))
    weavers = TEST_CLOTHS if seed >= FIRST_TEST_SEED else FITTING_CLOTHS
    stage = Stage(rng, view, weavers[rng.integers(len(weavers))](rng), cloths.decals(rng))
    if habits.long_shadows:
        _low_lamp(rng, stage)
    filming = Filming(rng, stage)
    filming.drift = rng.uniform(0.4, 1.5) * habits.drift
    filming.bands = rng.uniform(0.15, 0.4) * habits.flicker_bands
    players = int(rng.integers(fewest_players, MOST_PLAYERS + 1))
    return Tabletop(rng, filming, props.die_style(rng), rate or int(rng.choice(RATES)), habits, players)


def new_game(table: Tabletop) -> Game:
    danish = len(table.seats) > 2 and table.rng.random() < 0.25
    le_bon = not danish and table.rng.random() < 0.25
    return Game("danish" if danish else "french", NAMES[: len(table.seats)], {"followers": "free"} if le_bon else {})


def _written(values: Sequence[int]) -> str:
    return "".join(map(str, sorted(values, reverse=True)))


def _trouble(table: Tabletop, kept: Sequence[int]) -> str | None:
    if not (table.habits.untidy and table.has_mishaps) or table.dice_wanted == 1:
        return None
    possible = {
        "out of view": not (table.habits.cup or table.habits.piste),
        "cocked": not table.habits.cup,
        "frames lost": True,
        "scooped up": table.ways.keeping is Keeping.OUT_OF_VIEW and bool(set(kept) & set(table.on_table)),
    }
    return next((name for name, chance in TROUBLES.items() if possible[name] and table.rng.random() < chance), None)


def _set_aside(table: Tabletop, kept: Sequence[int]) -> Frames:
    in_view = [index for index in kept if index in table.on_table]
    if table.ways.keeping is Keeping.ASIDE:
        shoulder = table.seats[table.seat].shoulder
        for index in in_view:
            to = max((table.free_point() for _ in range(5)), key=lambda at: float(at @ shoulder))
            yield from handling.slide(table, index, to)
    elif table.ways.keeping is Keeping.OUT_OF_VIEW:
        if table.habits.piste or table.rng.random() < 0.6:
            yield from handling.pick_up(table, in_view)
        else:
            for index in in_view:
                yield from handling.slide_out_of_view(table, index)
        yield from handling.withdraw(table)
        yield from table.wait(table.rng.uniform(0, 0.4))


def _land(
    table: Tabletop, which: Sequence[int], values: Sequence[int], trouble: str | None, aim: np.ndarray | None
) -> throwing.Landing:
    if table.habits.cup:
        return (yield from throwing.from_cup(table, which, values))
    if trouble or table.rng.random() >= table.ways.one_at_a_time:
        return (yield from throwing.from_hand(table, which, values, trouble, aim))
    times: list[tuple[float, float]] = []
    for index, value in zip(which, values, strict=True):
        yield from table.wait(table.rng.uniform(0.1, 1.2) if times else 0)
        times.append((yield from throwing.from_hand(table, [index], [value])))
    return times[0][0], times[-1][1]


def throw(
    table: Tabletop, kept: Sequence[int], values: Sequence[int], practice: bool = False, is_cocked: bool = False
) -> Frames:
    """Set aside, pick up, throw so that `values` show, and look at them."""
    rng, trouble = table.rng, "cocked" if is_cocked else _trouble(table, kept)
    which = [index for index in rng.permutation(len(DICE)).tolist() if index not in kept][: len(values)]
    is_aimed = bool(table.ways.aims) and len(which) == 1 and which[0] in table.on_table
    aim = table.dice["centre"][which[0]].copy() if is_aimed and rng.random() < table.ways.aims else None
    if trouble == "scooped up":
        yield from handling.pick_up(table, DICE)
    else:
        yield from _set_aside(table, kept) if kept else ()
        yield from handling.pick_up(table, which)
    if rng.random() >= table.ways.rethrows_at_once:
        yield from handling.withdraw(table)
        yield from table.wait(rng.uniform(0, 0.8))
    if trouble == "frames lost":
        table.lost_until = table.time + LOST_SECONDS
    released, rested = yield from _land(table, which, values, trouble, aim)
    kept_values = [table.value(index) for index in kept]
    hand = _written([*kept_values, *values])
    table.truth.append(Truth(released, rested, hand, trouble, table.seat, table.side, _written(kept_values), practice))
    yield from table.wait(rng.uniform(0.4, 0.9) * table.ways.looks_for)
    yield from handling.withdraw(table)
    yield from table.wait(PUZZLED_SECONDS if trouble else rng.uniform(0.3, 0.7) * table.ways.looks_for)
    if trouble == "out of view":
        table.dice["centre"][which[0]] = UNSEEN


def _hand_over(table: Tabletop, seat: int) -> Frames:
    if seat != table.seat and table.rng.random() < table.ways.pushes_on and not len(table.wedge):
        yield from handling.push_on(table, seat)
        yield from table.wait(table.rng.uniform(0.2, 0.6))
    table.seat = seat


def game_play(table: Tabletop, game: Game, most_throws: int) -> Frames:
    """Plays `game` on, until it is over or the table has seen that many throws. To stand, people pass the dice."""
    rng, aside, spoilt = table.rng, list[int](), False
    yield from table.wait(0.5)
    while (seat := game.state.seat_to_play) is not None and len(table.truth) < most_throws:
        state, kept = game.state, []
        if not state.turn:
            yield from _hand_over(table, seat)
        elif not spoilt:
            kept = tactics.keeps([table.value(index) for index in DICE], aside)
        table.dice_wanted = state.dice_to_throw
        practice = table.habits.untidy and not (state.turn or state.turns or state.contest) and rng.random() < 0.05
        yield from throw(table, kept, rng.integers(1, 7, state.dice_to_throw - len(kept)).tolist(), practice)
        aside = kept if table.ways.keeping is Keeping.OUT_OF_VIEW else []
        if not practice and tactics.stands(rng, game.push(table.truth[-1].hand)):
            game.push(STAND)
        if spoilt := table.truth[-1].trouble in ("cocked", "out of view"):
            yield from handling.pick_up(table, DICE)
            yield from handling.withdraw(table)
        elif table.habits.untidy and rng.random() < DISTRACTED:
            yield from distraction(table)


def friends_play(table: Tabletop, rolls: Sequence[Roll], chairs: Sequence[int]) -> Frames:
    """Films the rolls of simulated friends, whose seats are `chairs`, clockwise."""
    yield from table.wait(0.5)
    for roll in rolls:
        if not roll.kept:
            yield from _hand_over(table, chairs.index(roll.arm))
        table.dice_wanted = len(roll.hand)
        kept, _ = _dice_showing(table, roll.kept)
        yield from throw(table, kept, list(map(int, roll.thrown)), roll.seat is None, roll.is_cocked)
        if table.habits.untidy and not roll.is_cocked and table.rng.random() < DISTRACTED:
            yield from distraction(table)


def _dice_showing(table: Tabletop, values: str) -> tuple[list[int], list[int]]:
    """Find up to two dice that show some of these values. Return them, and the values that are left."""
    wanted, found = Counter(map(int, values)), list[int]()
    # A cocked die shows no face, so it is looked at last.
    for index in sorted(DICE, key=lambda index: -abs(table.dice["axes"][index].reshape(3, 3)[2]).max().round(2)):
        if wanted[table.value(index)] and len(found) < len(DICE) - 1:
            wanted[table.value(index)] -= 1
            found.append(index)
    return found, list(wanted.elements())


def scripted_play(table: Tabletop, game: Game, moves: Sequence[Written]) -> Frames:
    """Plays these moves into `game`. In a rethrow, dice that already fit are kept."""
    yield from table.wait(1.5)
    for move in moves:
        if isinstance(move, str) and is_throw(move):
            kept, values = _dice_showing(table, move) if game.state.turn else ([], list(map(int, move)))
            yield from _hand_over(table, game.state.seat_to_play or 0)
            table.dice_wanted = len(move)
            yield from throw(table, kept, values)
        game.push(move)
