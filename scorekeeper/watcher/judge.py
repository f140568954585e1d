"""What the dice that are not yet accounted for amount to: a throw, a question, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from ..perception.observation import degrees_apart
from . import settings
from .ledger import Ledger
from .moves import casts
from .throw import Doubt, History, Part, Reason, Throw, throw_of
from .tracks import Arrival, State, Track

# Of dice that came together, the one with the clearest sign speaks for all.
_REASONS = {
    Arrival.ROLLED: Reason.ROLLED,
    Arrival.UNSEEN: Reason.FRAMES_LOST,
    Arrival.UNCOVERED: Reason.UNCOVERED,
    Arrival.APPEARED: Reason.APPEARED,
}
_DOUBTS = {
    Reason.FRAMES_LOST: Doubt.UNSEEN,
    Reason.PLACED: Doubt.UNSEEN,
    Reason.CARRIED: Doubt.MOVED,
    Reason.JOINED_UP: Doubt.UNSEEN,
}


@dataclass(frozen=True)
class Verdict:
    reason: Reason
    arrived: list[Track]
    hand: list[Track]
    """The dice of the new hand that are in view or set aside, `arrived` among them."""
    throw: Throw | None = None
    patience: float = 0.0
    """Seconds for which it may still turn out otherwise."""


def judge(unaccounted: Sequence[Track], ledger: Ledger, wanted: int, side: float | None, now: float) -> Verdict | None:
    """None while they amount to nothing, though more may come."""
    was_whole = len(ledger.hand) + ledger.unknown >= wanted > 1
    # One that still lay there as the others landed was not thrown, though the arm may hide it since.
    landing = max((track.came.time for track in unaccounted), default=now) - settings.REST_SECONDS
    kept = [
        track for track in ledger.hand if was_whole and (track.state is State.RESTING or _lay_until(track, landing))
    ]
    if not (arrived := _without_lookalikes(unaccounted, max(1, wanted - len(kept)))):
        return None
    if not was_whole:
        # One of them may show the face of a lone die thrown before, and have been taken for it.
        began = min(track.came.time for track in arrived) - settings.TOGETHER_SECONDS
        since = max(began, ledger.time or 0.0)
        twins = [track for track in ledger.hand if track.state is State.RESTING and track.has_twin]
        arrived += [track for track in twins if track.came.time > since][: max(0, wanted - len(arrived))]
    reason = _reason(arrived)
    if len(arrived) >= wanted:
        kept = []
    elif len(kept) >= wanted and reason is not Reason.ROLLED:
        return Verdict(Reason.SPARE, arrived, kept, patience=settings.MISSING_SECONDS)
    if len(arrived + kept) == wanted == 2 and reason is not Reason.CARRIED and _are_joined(arrived + kept):
        reason = Reason.JOINED_UP
    lacking = max(0, wanted - len(arrived) - len(kept))
    aside, is_remembered = ledger.set_aside(lacking, len(arrived), kept) if lacking and was_whole else ([], False)
    is_remembered = is_remembered and _is_same_turn(ledger, side, now) and reason is not Reason.FRAMES_LOST
    is_remembered = is_remembered and not any(_may_be_one_of(aside, track) for track in arrived)
    is_short = bool(lacking) and not is_remembered
    if reason is Reason.SET_DOWN or (is_short and reason is Reason.CARRIED):
        return None if is_short else Verdict(Reason.SET_DOWN, arrived, arrived + kept + aside)

    hand = arrived + kept
    doubt = _DOUBTS.get(reason) or (Doubt.MISSING if is_short else _doubt(hand + aside, arrived, wanted))
    others = [track for track in (*ledger.hand, *ledger.spare) if track.state is State.RESTING and track not in hand]
    parts = [
        *(Part(track.value, History.THROWN, track.reading) for track in arrived),
        *(Part(track.value, History.KEPT, track.reading) for track in kept),
        *(Part(track.value, History.KEPT if is_remembered else History.UNKNOWN) for track in aside),
        *(Part(track.value, History.NEVER_MOVED, track.reading) for track in others),
    ]
    patience = settings.MISSING_SECONDS if is_short else settings.DOUBT_SECONDS if doubt else 0.0
    may_lie_hidden = lacking and any(track.state is State.HIDDEN for track in ledger.hand)
    may_be_another = any(_may_be_another(track, arrived) for track in kept)
    if may_lie_hidden or may_be_another or any(_is_fingered(track) for track in arrived):
        patience = max(patience, settings.ARM_LEAVES_SECONDS)
    throw = throw_of(now, parts, wanted, doubt, reason, side)
    return Verdict(reason, arrived, hand + aside * is_remembered, throw, patience)


def _lay_until(track: Track, time: float) -> bool:
    return track.state is State.HIDDEN and track.last.time >= time


def _may_be_another(kept: Track, arrived: Sequence[Track]) -> bool:
    """Under the fingers, a kept die can pass for a new one at its place, and a new one for it."""
    if kept.state is State.HIDDEN:
        return any(kept.dice_from(track.place) < settings.SAME_PLACE_DICE for track in arrived)
    return kept.seen.die.value != kept.value and kept.touched == kept.last


def _may_be_one_of(aside: Sequence[Track], track: Track) -> bool:
    """A die that was slid under the arm comes into view with those that were thrown."""
    is_uncovered = track.arrival is Arrival.UNCOVERED and not track.signs.has_moved
    return is_uncovered and track.may_have_slid and any(track.value == other.value for other in aside)


def _without_lookalikes(arrived: Sequence[Track], needed: int) -> list[Track]:
    """A token or a patch of foam may pass for an unsure die. It counts only where a thrown die is lacking."""
    plain = [track for track in arrived if track.is_plain]
    faint = [track for track in arrived if track not in plain and track.cast_odds > settings.SURE_ODDS]
    faint = [track for track in faint if track.best_confidence > settings.LIKELY_A_DIE]
    plain.sort(key=lambda track: (not track.is_surely_a_die, not track.sure, -track.odds))
    faint.sort(key=lambda track: -track.seen.die.confidence)
    return [*plain, *faint][: max(needed, sum(track.sure and track.is_surely_a_die for track in plain))]


def _reason(arrived: Sequence[Track]) -> Reason:
    arrivals = [track.arrival for track in arrived]
    if Arrival.UNSEEN in arrivals and Arrival.ROLLED not in arrivals:
        return Reason.FRAMES_LOST
    odds = mean(track.cast_odds for track in arrived)
    came_singly = len(list(casts(arrived))) > 1
    if came_singly and not any(track.signs.has_moved for track in arrived) and set(arrivals) == {Arrival.APPEARED}:
        return Reason.SET_DOWN
    if came_singly and len({track.came.reach for track in arrived}) > 1:
        # People set dice down one at a time far more often than they throw them so, unseen.
        odds = (odds + max(track.cast_odds for track in arrived)) / 2 + settings.ONE_AT_A_TIME_ODDS
        if odds < settings.ASKED_ODDS:
            return Reason.SET_DOWN
    if odds < settings.SURE_ODDS or all(track.signs.is_fingertip_work for track in arrived):
        return Reason.CARRIED if odds < settings.ASKED_ODDS else Reason.PLACED
    return next(reason for arrival, reason in _REASONS.items() if arrival in arrivals)


def _are_joined(pair: Sequence[Track]) -> bool:
    """Two dice seldom come to lie flush, and a domino's halves always do."""
    one, other = pair
    apart = sum(abs(mine - theirs) for mine, theirs in zip(one.place, other.place, strict=True))
    ran_apart = any(signs.tumbled and signs.ran_free == 1 and not signs.fingered for signs in (one.signs, other.signs))
    return apart < settings.FLUSH_DICE * max(one.size, other.size) and not ran_apart


def _may_be_a_reflection(track: Track, hand: Sequence[Track]) -> bool:
    others = (other for other in hand if other is not track)
    return not track.is_surely_a_die and any(other.dice_from(track.place) < settings.SLIP_DICE for other in others)


def _is_fingered(track: Track) -> bool:
    """Or, with little sign of a throw, still under the arm: a brown palm over brown wood passes for a shadow."""
    is_under_arm = track.touched == track.last and track.cast_odds < settings.PLAIN_ODDS
    return track.seen.covered > settings.FINGER_SHARE or is_under_arm


def _is_same_turn(ledger: Ledger, side: float | None, now: float) -> bool:
    if ledger.time is None or now - ledger.time > settings.REMEMBERED_SECONDS:
        return False
    return side is None or ledger.side is None or degrees_apart(side, ledger.side) < settings.SAME_SIDE_DEGREES


def _doubt(hand: Sequence[Track], arrived: Sequence[Track], wanted: int) -> Doubt | None:
    if len(hand) > wanted:
        return Doubt.EXTRA
    if not all(track.sure for track in hand) or any(_may_be_a_reflection(one, hand) for one in arrived):
        return Doubt.UNCLEAR
    return Doubt.COCKED if any(track.tipped > settings.COCKED_DEGREES for track in arrived) else None
