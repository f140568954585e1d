"""Whole games without pixels: players of several kinds, and a camera with invented faults."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from ..referee.throws import CameraThrow
from ..rules import Game, State
from ..rules.hands import HANDS, Hand, ranks
from ..rules.moves import STAND

NAMES = ("Anne", "Bo", "Chloé", "Dan", "Eva")
GAMES: dict[str, tuple[str, dict[str, object], int]] = {
    "french": ("french", {}, 2),
    "danish": ("danish", {}, 3),
    "le bon": ("french", {"followers": "free"}, 2),
}
"""The rules, the house rules and the fewest players."""
SIDE_SPREAD_DEGREES, CAMERAS_CERTAINTY = 12.0, 0.997
TALKS, KEPT_UNSEEN = 0.06, 0.03


def _standing(state: State) -> tuple[float, list[float]]:
    """The share of all hands that the one in turn beats, and the same for those already thrown."""
    assert state.turn
    rank = ranks(state.setup.rules, state.setup.house)
    return rank[state.turn.hand] / len(HANDS), [rank[turn.hand] / len(HANDS) for turn in state.turns]


def _stands_from(share: float) -> Callable[[Random, State], bool]:
    return lambda random, state: _standing(state)[0] > random.gauss(share, 0.08)


def _stands_when_safe(random: Random, state: State) -> bool:
    """Plays only not to lose in the first half, and only to win in the second."""
    own, others = _standing(state)
    if not others:
        return own > random.gauss(0.5 if state.turn and state.turn.throws == 1 else 0.65, 0.05)
    return own > (min(others) if state.phase == "first" else max(others))


def _stands_on_a_whim(random: Random, state: State) -> bool:
    return random.random() < 0.05 + 0.85 * _standing(state)[0] ** 2


def _keeps_for_421(random: Random, hand: Hand) -> str:
    aces, towards = "1" * hand.count("1"), "".join(value for value in "124" if value in hand)
    pair = hand[:2] if hand[:2] in ("66", "55") else ""
    return (aces if len(aces) > 1 else towards if len(towards) > 1 else aces or pair)[:2]


def _keeps_aces(random: Random, hand: Hand) -> str:
    return "1" * min(2, hand.count("1"))


def _keeps_high_dice(random: Random, hand: Hand) -> str:
    return "".join(value for value in hand[::-1] if value in "156")[:2]


def _keeps_any(random: Random, hand: Hand) -> str:
    return "".join(random.sample(hand, random.randrange(3)))


@dataclass(frozen=True)
class Kind:
    stands: Callable[[Random, State], bool]
    keeps: Callable[[Random, Hand], str]


FITTED_ON = {"sensible": Kind(_stands_from(0.68), _keeps_for_421)}
OTHER_KINDS = {
    "timid": Kind(_stands_from(0.45), _keeps_high_dice),
    "greedy": Kind(_stands_from(0.85), _keeps_aces),
    "calculating": Kind(_stands_when_safe, _keeps_for_421),
    "whimsical": Kind(_stands_on_a_whim, _keeps_any),
}


@dataclass(frozen=True)
class Faults:
    side_right: float = 0.8
    """Otherwise the arm seems to come from another seat."""
    missed: float = 0.003
    doubled: float = 0.003


@dataclass(frozen=True)
class Report:
    """What the camera told, and the truth of it."""

    seen: CameraThrow
    seat: int | None
    """None if it was no throw."""
    starts_turn: bool = False
    missed_before: tuple[Hand, ...] = ()


@dataclass(frozen=True)
class Played:
    game: Game
    reports: list[Report]


def _rolled(random: Random, kept: str, count: int) -> Hand:
    return "".join(sorted([*kept, *random.choices("123456", k=count - len(kept))], reverse=True))


def play(seed: int, game_name: str, kinds: dict[str, Kind], faults: Faults) -> Played:
    random, (rules, house, fewest) = Random(seed), GAMES[game_name]
    game = Game(rules, NAMES[: random.randint(fewest, len(NAMES))], house)
    count, facing, pace = len(game.setup.players), random.uniform(0, 360), random.uniform(3, 7)
    sides = [facing + 360 * seat / count + random.gauss(0, 8) for seat in range(count)]
    players = random.choices(list(kinds.values()), k=count)

    def side_seen(seat: int) -> float:
        seems = seat if random.random() < faults.side_right else (seat + random.randrange(1, count)) % count
        return random.gauss(sides[seems], SIDE_SPREAD_DEGREES) % 360

    time, reports, missed = 0.0, [], list[Hand]()
    while (seat := (state := game.state).seat_to_play) is not None:
        slower = 1.0 if state.turn else 1.3 if state.turns or state.contest else 1.7
        time += pace * slower * math.exp(random.gauss(0, 0.3)) + (random.random() < TALKS) * random.uniform(5, 40)
        kept = players[seat].keeps(random, state.turn.hand) if state.turn else ""
        game.push(hand := _rolled(random, kept, state.dice_to_throw))
        if game.state.may_stand and players[seat].stands(random, game.state):
            game.push(STAND)
        if random.random() < faults.missed:
            missed.append(hand)
            continue
        kept = "" if random.random() < KEPT_UNSEEN else kept
        seen = CameraThrow(((hand, 1.0),), time, side_seen(seat), kept, CAMERAS_CERTAINTY)
        reports.append(Report(seen, seat, not state.turn, tuple(missed)))
        missed = []
        if random.random() < faults.doubled:
            time += random.uniform(1, 3)
            kept = _keeps_any(random, hand) if len(hand) > 1 else ""
            reports.append(Report(replace(seen, time=time, side=side_seen(seat), kept=kept), None))
    return Played(game, reports)
