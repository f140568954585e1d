"""What the dice that are not yet accounted for amount to: a throw, a question, an offer or nothing."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

from ..perception.observation import degrees_apart
from ..perception.spotter import HARDLY_A_DIE
from ..vision.candidate import log_odds
from .arrival import ASKED, COUNTED, LIKELY
from .ledger import Ledger
from .throw import SUREST, Doubt, History, Part, Reason, Throw, throw_of
from .tracker import SAME_PLACE_DICE, Tracker
from .tracks import NEW_FROM, TOGETHER_SECONDS, TOUCH_SHARE, State, Track

ROLLING_SECONDS = 0.4  # the least that a die takes from the table, through a hand, to its new place
UNCHANGED = 0.05  # a die that stands out no more from the table as it was has not just come
SAME_FACE_ODDS = -1.8  # for each further die that shows the face that it had, as one thrown die in six would
FLUSH_DICE = 1.25  # across plus down, between two dice that touch face to face
SAME_SIDE_DEGREES = 75.0  # between two sightings of one player's arm
REMEMBERED_SECONDS = 90.0  # for which dice set aside belong to the turn
# How long to wait: for a doubt to clear, for an arm to move off the dice, and for a die that is lacking.
DOUBT_SECONDS, ARM_LEAVES_SECONDS, MISSING_SECONDS = 0.7, 1.5, 3.0


@dataclass(frozen=True)
class Verdict:
    reason: Reason
    arrived: list[Track]
    hand: list[Track]
    """The dice of the new hand that are in view or set aside, `arrived` among them."""
    throw: Throw | None = None
    patience: float = 0.0
    """Seconds for which it may still turn out otherwise."""


def judge(newcomers: Sequence[Track], ledger: Ledger, wanted: int, tracker: Tracker) -> Verdict | None:
    """Return None while they amount to nothing, though more may come."""
    was_whole = len(ledger.hand) + ledger.unknown >= wanted > 1
    landing = max((track.came.time for track in newcomers if track.known), default=math.inf)
    # One that still lay there as the others landed was not thrown, though the arm may hide it since.
    kept = [track for track in ledger.hand if was_whole and track.lay_at(landing)]
    arrived = _likeliest(newcomers, max(1, wanted - len(kept)))
    if not any(track.is_likely_a_die for track in arrived):
        return None
    # One that came with these may show the face of a die that was no part of the hand, and have been taken for it.
    since = max(ledger.time or 0.0, min(track.came.time for track in arrived) - TOGETHER_SECONDS)
    twins = [track for track in (*ledger.hand, *ledger.spare) if track.came.time > since and track not in kept]
    arrived += [track for track in twins if track.state is State.IN_VIEW][: max(0, wanted - len(arrived + kept))]
    chance, now = _chance(arrived, ledger, tracker), tracker.arms.now.time
    reason = _reason(arrived, chance, tracker)
    if len(arrived) >= wanted:
        kept = []
    elif len(kept) >= wanted and (chance < COUNTED or reason is Reason.UNEXPLAINED):
        return Verdict(Reason.SPARE, arrived, kept, patience=MISSING_SECONDS)
    if (
        len(arrived + kept) == wanted == 2
        and reason not in (Reason.ROLLED, Reason.CARRIED)
        and _are_joined(arrived + kept)
    ):
        reason = Reason.JOINED_UP

    side = tracker.arms.side_before(min(landing, now))
    lacking = max(0, wanted - len(arrived) - len(kept))
    aside, is_remembered = list[Track](), False
    if lacking and was_whole:
        aside, is_remembered = ledger.set_aside(lacking, len(arrived), kept, min(landing, now) - ROLLING_SECONDS)
    is_remembered = is_remembered and _is_same_turn(ledger, side, now) and reason is not Reason.FRAMES_LOST
    is_remembered = is_remembered and not _may_be_others(arrived, aside, ledger, tracker)
    is_short = bool(lacking) and not is_remembered
    if is_short and reason is Reason.CARRIED:
        return None

    hand = arrived + kept
    doubt = _doubt(reason, hand + aside, arrived, wanted)
    if is_short and reason is not Reason.FRAMES_LOST:
        doubt = Doubt.MOVED if reason is Reason.UNEXPLAINED and chance < ASKED else Doubt.MISSING
    others = [track for track in (*ledger.hand, *ledger.spare) if track.state is State.IN_VIEW and track not in hand]
    parts = [
        *(Part(track.value, History.THROWN, track.reading) for track in arrived),
        *(Part(track.value, History.KEPT, track.reading) for track in kept),
        *(Part(track.value, History.KEPT if is_remembered else History.UNKNOWN) for track in aside),
        *(Part(track.value, History.NEVER_MOVED, track.reading) for track in others),
    ]
    patience = MISSING_SECONDS if is_short else DOUBT_SECONDS if doubt else 0.0
    may_lie_hidden = any(track.state is State.HIDDEN for track in (*arrived, *(ledger.hand if lacking else kept)))
    if (
        may_lie_hidden
        or any(map(_may_be_another, kept))
        or (doubt and any(track.touched == tracker.arms.now for track in arrived))
    ):
        patience = max(patience, ARM_LEAVES_SECONDS)
    chance = round(min(chance, ASKED if reason is Reason.CARRIED else SUREST), 3)
    throw = replace(throw_of(now, parts, wanted, doubt, reason, side), chance=chance)
    return Verdict(reason, arrived, hand + aside * is_remembered, throw, patience)


def _likeliest(newcomers: Sequence[Track], needed: int) -> list[Track]:
    """A token may pass for a die, and a die may have been put there. Such count only where a thrown die is lacking."""
    ranked = sorted(newcomers, key=lambda track: (track.arrival.no_die - 1) * (track.arrival.if_lying.thrown + ASKED))
    plain = sum(track.sure and track.arrival.if_lying.thrown > COUNTED for track in ranked)
    return ranked[: max(needed, plain)]


def _chance(arrived: Sequence[Track], ledger: Ledger, tracker: Tracker) -> float:
    """The dice of one hand were all thrown or none was, even where people throw them one at a time."""
    # A die that has a twin may well have lain there all along, under a camera that was bumped.
    strangers = [track for track in arrived if not tracker.twin_of(track, [*ledger.hand, *ledger.spare])]
    new = max(1, sum(track.is_new and track.sure for track in strangers))
    # An arm may be overlooked as it puts one die down, but hardly as it puts down several.
    lately = tracker.arms.between(min(track.came.time for track in arrived) - TOGETHER_SECONDS, math.inf)
    may_be_placed = new == 1 or any(observation.arm or observation.lost for observation in lately)
    odds = {track: log_odds(track.thrown(new * (track in strangers), may_be_placed)) for track in arrived}
    left = Counter(track.value for track in ledger.hand if not track.lay_at(tracker.arms.now.time))
    if are_as_before := not Counter(track.value for track in arrived) - left:
        # So the dice that were only moved as these came may show how they all came.
        moved = (old for old in ledger.hand if any(map(old.came_with, arrived)) and old.state is State.IN_VIEW)
        odds = {old: log_odds(old.arrival.if_lying.thrown) for old in moved} | odds
    return 1 / (1 + math.exp(-fmean(odds.values()) - SAME_FACE_ODDS * (len(odds) - 1) * are_as_before))


def has_rolled(track: Track, arrived: Sequence[Track], tracker: Tracker) -> bool:
    """Whether anything was seen on its way, clear of the arm, as that die came."""
    firsts = [other.first for other in arrived]
    return any(
        abs(step.time - track.came.time) < TOGETHER_SECONDS and step.touch <= TOUCH_SHARE and step not in firsts
        for step in tracker.glimpses
        if step.seen.stands_out > NEW_FROM and step.seen.die.confidence > HARDLY_A_DIE
    )


def _reason(arrived: Sequence[Track], chance: float, tracker: Tracker) -> Reason:
    came = sorted(track.came.time for track in arrived)
    lately = tracker.arms.between(came[0] - TOGETHER_SECONDS, came[-1])
    were_rolling = any(has_rolled(track, arrived, tracker) for track in arrived)
    if any(observation.lost for observation in lately) and not were_rolling:
        return Reason.FRAMES_LOST
    # People set dice down one at a time far more often than they throw them so, unseen.
    if len(came) > 1 and not were_rolling and all(late - early > TOGETHER_SECONDS for early, late in pairwise(came)):
        return Reason.CARRIED
    # The last defence: dice that seem never to have moved, and yet are not the ones that lay there.
    has_come = were_rolling or any(track.first.seen.stands_out > UNCHANGED for track in arrived)
    if not has_come or (chance < COUNTED and fmean(track.arrival.if_lying.untouched for track in arrived) > LIKELY):
        return Reason.UNEXPLAINED
    if chance >= COUNTED and tracker.arms.latest.upside_down:
        return Reason.UPSIDE_DOWN
    if chance >= COUNTED:
        is_uncovered = any(observation.arm for observation in lately)
        return Reason.ROLLED if were_rolling else Reason.UNCOVERED if is_uncovered else Reason.APPEARED
    return Reason.PLACED if chance >= ASKED or any(track.thrown() > COUNTED for track in arrived) else Reason.CARRIED


def _are_joined(pair: Sequence[Track]) -> bool:
    """Two dice seldom come to lie flush, and a domino's halves always do."""
    one, other = pair
    apart = sum(abs(mine - theirs) for mine, theirs in zip(one.place, other.place, strict=True))
    return apart < FLUSH_DICE * max(one.size, other.size)


def _is_same_turn(ledger: Ledger, side: float | None, now: float) -> bool:
    if ledger.time is None or now - ledger.time > REMEMBERED_SECONDS:
        return False
    return side is None or ledger.side is None or degrees_apart(side, ledger.side) < SAME_SIDE_DEGREES


def _may_be_others(arrived: Sequence[Track], aside: Sequence[Track], ledger: Ledger, tracker: Tracker) -> bool:
    """Nobody can say which dice were kept if a spare one has moved too, or if more rolled than now lie there."""
    since = ledger.time or 0.0
    others = [
        track for track in tracker.tracks if track.sure and track.rested_at and track not in (*ledger.hand, *arrived)
    ]
    if any(track.came.time > since or (track.state is State.GONE and track.last.time > since) for track in others):
        return True
    places = [track.place for track in ledger.hand if track.state is not State.IN_VIEW]
    faint = [track for track in tracker.in_view if track.seen.die.confidence > LIKELY and track not in arrived]
    if any(track.dice_from(place) < SAME_PLACE_DICE for track in faint for place in places):
        return True
    # A die that was slid under the arm comes into view with those that were thrown.
    pairs = [(old, new) for old in aside for new in arrived if old.value == new.value]
    if not all(tracker.arms.withdrew(old.last.time, new.came.time) for old, new in pairs):
        return True
    thrown_at = min(track.came.time for track in arrived) - TOGETHER_SECONDS
    rolling = Counter(step.time for step in tracker.glimpses if step.time > thrown_at and step.seen.die.legible)
    return max(rolling.values(), default=0) > len(arrived)


def _may_be_another(kept: Track) -> bool:
    """Whether a die that seems to have stayed now shows another face, however faintly."""
    return kept.seen.die.value != kept.value and kept.seen.die.confidence > HARDLY_A_DIE


def _doubt(reason: Reason, hand: Sequence[Track], arrived: Sequence[Track], wanted: int) -> Doubt | None:
    if reason is Reason.CARRIED:
        return Doubt.MOVED
    if reason is Reason.UPSIDE_DOWN:
        return Doubt.UNCLEAR
    if reason not in (Reason.ROLLED, Reason.UNCOVERED, Reason.APPEARED):
        return Doubt.UNSEEN
    if len(hand) > wanted:
        return Doubt.EXTRA
    has_changed = (track.lies_in_the_open and _may_be_another(track) for track in hand if track not in arrived)
    if not all(track.sure for track in hand) or any(has_changed):
        return Doubt.UNCLEAR
    return Doubt.COCKED if any(track.is_cocked for track in arrived) else None
