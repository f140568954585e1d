"""What a camera with invented faults reports of a simulated game, without pixels."""

import math
from dataclasses import dataclass, replace
from random import Random

from ..game.evidence import Evidence, as_hand
from ..rules.hands import Hand
from .friends import Played, Roll

SEATS_OFF_DEGREES, ARM_OFF_DEGREES, GIVEN_SIDES_OFF_DEGREES = 8.0, 12.0, 10.0
PACE_SECONDS, PACE_SPREAD = (3.0, 7.0), 0.3
SLOWER_FOR_A_TURN, SLOWER_FOR_A_ROUND = 1.3, 1.7
TALKS, TALK_SECONDS = 0.06, (5.0, 40.0)
ECHO_SECONDS = (1.0, 3.0)
KEPT_UNSEEN = 0.03


@dataclass(frozen=True)
class Faults:
    side_right: float = 0.8
    """Otherwise the arm seems to come from another seat."""
    missed: float = 0.003
    doubled: float = 0.003


@dataclass(frozen=True)
class Report:
    """What the camera told, and the truth of it."""

    seen: Evidence
    roll: Roll | None
    """None if it saw the same throw twice."""
    missed_before: tuple[Hand, ...] = ()


def _evidence(thrown: str, kept: str, is_cocked: bool, time: float, side: float) -> Evidence:
    seen = Evidence(as_hand(thrown + kept), time, side, as_hand(kept), as_hand(thrown))
    return replace(seen, thrown="", doubtful=thrown[0], doubt="cocked") if is_cocked else seen


def watched(seed: int, played: Played, faults: Faults) -> tuple[list[Report], tuple[float, ...]]:
    """Return the reports, and the sides that the table would give as it sets the game up."""
    random, count = Random(seed), len(played.chairs)
    facing, pace = random.uniform(0, 360), random.uniform(*PACE_SECONDS)
    sides = [random.gauss(facing + 360 * played.chairs.index(seat) / count, SEATS_OFF_DEGREES) for seat in range(count)]

    def side_seen(arm: int) -> float:
        seems = arm if random.random() < faults.side_right else (arm + random.randrange(1, count)) % count
        return random.gauss(sides[seems], ARM_OFF_DEGREES) % 360

    time, reports, missed = 0.0, [], list[Hand]()
    for roll in played.rolls:
        begins = roll.state if roll.state and not roll.state.turn else None
        slower = 1.0 if not begins else SLOWER_FOR_A_TURN if begins.turns or begins.contest else SLOWER_FOR_A_ROUND
        time += pace * slower * math.exp(random.gauss(0, PACE_SPREAD))
        time += (random.random() < TALKS) * random.uniform(*TALK_SECONDS)
        if random.random() < faults.missed:
            missed += [roll.hand] if roll.state else []
            continue
        thrown, kept = (roll.thrown + roll.kept, "") if random.random() < KEPT_UNSEEN else (roll.thrown, roll.kept)
        reports.append(Report(_evidence(thrown, kept, roll.is_cocked, time, side_seen(roll.arm)), roll, tuple(missed)))
        missed = []
        if random.random() < faults.doubled:
            time += random.uniform(*ECHO_SECONDS)
            dice, cut = "".join(random.sample(roll.hand, len(roll.hand))), random.randrange(len(roll.hand))
            reports.append(Report(_evidence(dice[cut:], dice[:cut], False, time, side_seen(roll.arm)), None))
    return reports, tuple(random.gauss(side, GIVEN_SIDES_OFF_DEGREES) % 360 for side in sides)
