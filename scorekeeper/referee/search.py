"""Finding the likeliest ways for the hypotheses to take in one more event.

Between two throws there may be a stand, an unseen throw and departures from the rules, in any order. Their combinations
are far too many to try, so the likeliest branch is always followed first, until enough hypotheses are found.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from itertools import count
from operator import mul

from ..rules import State
from ..rules.moves import STAND, STOP, Move, Opens, TurnOf, is_throw
from ..rules.play import after, if_legal
from . import chances
from .chances import Gap
from .departures import options
from .habits import Habit
from .hypotheses import Hypothesis
from .throws import COCKED, FIDDLING, CameraThrow, Tap

BEAM_WIDTH = 32
CANDIDATES = 2 * BEAM_WIDTH  # Many of them are merged.
FAINTEST = 1e-5  # beside the likeliest
MOST_BRANCHES, MOST_BRANCHES_TO_FIND_ONE = 250, 3000
# What going against the table costs. It is finite, so that some explanation always lives.
AGAINST_THE_TABLE = 1e-12
OVERRULED = 0.02  # that the table gives the turn to a player whose turn it is not
LEAST_THAT_KEEPS_THE_RULES = 0.02

Weighted = list[tuple[float, Hypothesis]]
Moves = tuple[Move, ...]


class _Queue:
    """Calls that wait, by the most that a hypothesis from each could weigh."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, int, bool, Callable[..., Hypothesis | None], tuple[object, ...]]] = []
        self._order = count()
        self._heaviest = [0.0] * CANDIDATES
        """The weights of the best hypotheses queued so far. Nothing lighter than all of them is worth queueing."""

    def add_branch(self, at_most: float, follow: Callable[..., None], *arguments: object) -> None:
        if at_most > self._heaviest[0]:
            heapq.heappush(self._heap, (-at_most, next(self._order), True, follow, arguments))

    def add_hypothesis(self, chance: float, make: Callable[..., Hypothesis], *arguments: object) -> None:
        if chance > self._heaviest[0]:
            heapq.heapreplace(self._heaviest, chance)
            heapq.heappush(self._heap, (-chance, next(self._order), False, make, arguments))

    def likeliest(self) -> Weighted:
        """Do the work. Hypotheses with the same future are merged into the likeliest of them."""
        found: dict[object, tuple[float, Hypothesis]] = {}
        faintest, branches = 0.0, 0
        while self._heap and len(found) < BEAM_WIDTH and -self._heap[0][0] >= faintest:
            weight, _, is_branch, work, arguments = heapq.heappop(self._heap)
            branches += is_branch
            if is_branch and branches > (MOST_BRANCHES if found else MOST_BRANCHES_TO_FIND_ONE):
                continue
            if hypothesis := work(*arguments):
                chance, hypothesis = found.get(key := hypothesis.key, (0.0, hypothesis))
                found[key], faintest = (chance - weight, hypothesis), faintest or -weight * FAINTEST
        # What is left refers back to the queue, and would wait for the slow garbage collector.
        self._heap.clear()
        return list(found.values())


def gap(earlier: float | None, later: float | None) -> float | None:
    """A restart may set the frames' clock back."""
    return later - earlier if earlier is not None and later is not None and later > earlier else None


def _handed_to(state: State, seat: int, may_stand: bool) -> tuple[State, Moves] | None:
    """Make it that player's turn: by a stand if that is enough, and else by overruling."""
    if state.phase == "opening" or (state.turn and not may_stand):
        return None
    for move in (STAND, TurnOf(seat)):
        if (then := if_legal(state, move)) and then.seat_to_play == seat:
            return then, (move,)
    return None


def _with_dice_set_aside(seen: CameraThrow, state: State) -> CameraThrow:
    """Dice that are missing from a rethrow were most likely kept out of view, if the last hand had them."""
    if not (seen.out_of_view and state.turn):
        return seen
    guess, unseen = seen.out_of_view
    if not Counter(unseen) <= Counter(state.turn.hand):
        return replace(seen, kept=None)
    others = ((hand, share * (1 - chances.GUESSES_KEPT_DICE)) for hand, share in seen.hands)
    return replace(seen, hands=((guess, chances.GUESSES_KEPT_DICE), *others), kept=unseen)


def after_a_tap(hypotheses: Iterable[tuple[float, Hypothesis]], tap: Tap) -> Weighted:
    queue, cost = _Queue(), AGAINST_THE_TABLE if tap.binds else 1.0
    for chance, hypothesis in hypotheses:
        state, inferred = hypothesis.state, Moves()
        if tap.overrules and tap.seat is not None and tap.seat != state.seat_to_play:
            state, inferred = _handed_to(state, tap.seat, tap.may_follow_stand) or (state, inferred)
        if not if_legal(state, tap.move):
            queue.add_hypothesis(chance * cost, hypothesis.passing_over)
            continue
        if tap.seat not in (None, state.seat_to_play):
            chance *= cost
        elif isinstance(tap.move, TurnOf) and tap.move.seat != state.seat_to_play:
            usual = (
                share for share, move in options(state, hypothesis.habits, hypothesis.seats, None) if move == tap.move
            )
            chance *= max([OVERRULED, *usual])
        if tap.seen:
            chance *= hypothesis.seats.fits(tap.seen.side)[state.seat_to_play or 0]
        queue.add_hypothesis(chance, hypothesis.counting, inferred, state, tap.move, tap.seen)
    return queue.likeliest()


def after_a_throw(hypotheses: Iterable[tuple[float, Hypothesis]], seen: CameraThrow, pace: float) -> Weighted:
    queue, takes = _Queue(), cache(partial(chances.takes, pace))
    for chance, hypothesis in hypotheses:
        _Explaining(queue, hypothesis, seen, takes).begin(chance)
    return queue.likeliest()


class _Explaining:
    """Queues the ways in which one hypothesis can explain one throw from the camera."""

    def __init__(
        self, queue: _Queue, hypothesis: Hypothesis, seen: CameraThrow, takes: Callable[[float | None, float], float]
    ) -> None:
        self._queue, self._hypothesis, self._seen, self._takes = queue, hypothesis, seen, takes
        self._sides = hypothesis.seats.fits(seen.side)
        self._seconds = gap(hypothesis.last_roll[1], seen.time) if hypothesis.last_roll else None
        self._best_pause = max([takes(self._seconds, longer) for longer in chances.LONGER])
        self._best_fit = max(self._sides) * self._best_pause

    def begin(self, chance: float) -> None:
        hypothesis, seen, queue = self._hypothesis, self._seen, self._queue
        queue.add_hypothesis(chance * self._is_a_mistake(), hypothesis.passing_over)
        chance *= seen.certainty
        queue.add_branch(chance * self._best_fit, self._go_on, chance, hypothesis.state, ())
        if hypothesis.may_have_an_extra_throw:
            extra = chance * hypothesis.habits.chance(Habit.THROWS_EXTRA)
            queue.add_branch(extra * self._best_fit, self._throw_once_more, extra)
        # The table overrules only where no unseen throw may give that player the turn.
        if seen.seat not in (None, hypothesis.state.seat_to_play) and not seen.may_follow_unseen:
            handed = _handed_to(hypothesis.state, seen.seat or 0, seen.may_follow_stand)
            if handed and handed[1] != (STAND,):
                self._throw(chance * OVERRULED, *handed)

    def _throw_once_more(self, chance: float) -> None:
        hypothesis = self._hypothesis.with_an_extra_throw()
        _Explaining(self._queue, hypothesis, self._seen, self._takes)._throw(chance, hypothesis.state, ())

    def _branch(self, chance: float, state: State, inferred: Moves, move: Move) -> None:
        fit = self._sides[move.seat] * self._best_pause if isinstance(move, TurnOf | Opens) else self._best_fit
        self._queue.add_branch(chance * fit, self._infer, chance, state, inferred, move)

    def _infer(self, chance: float, state: State, inferred: Moves, move: Move) -> None:
        self._go_on(chance, after(state, move), (*inferred, move))

    def _infer_a_throw(self, chance: float, state: State, inferred: Moves) -> None:
        for hand, share in chances.stand_ins(state):
            self._branch(chance * share, state, inferred, hand)

    def _go_on(self, chance: float, state: State, inferred: Moves) -> None:
        """Queue all that may happen next, in the state that the inferred moves have led to."""
        hypothesis, seen = self._hypothesis, self._seen
        if not state.turn and inferred in ((), (STAND,), (STOP,)) and hypothesis.step.dropped_as != COCKED:
            chance *= 1 - self._fiddle(chance, state, inferred)
        if state.phase == "over":
            return
        by_the_rules = 1.0
        for share, move in self._options(state, inferred):
            by_the_rules -= share
            self._branch(chance * share, state, inferred, move)
        chance *= max(LEAST_THAT_KEEPS_THE_RULES, by_the_rules)
        self._throw(chance, state, inferred)
        may_have_begun = hypothesis.last_roll or (seen.follows_gap and not hypothesis.earlier)
        if seen.may_follow_unseen and may_have_begun and not any(map(is_throw, inferred)):
            chance *= chances.missed(seen.follows_gap)
            self._queue.add_branch(
                chance * self._best_fit * chances.LIKELIEST_STAND_IN, self._infer_a_throw, chance, state, inferred
            )

    def _options(self, state: State, inferred: Moves) -> Iterable[tuple[float, Move]]:
        """List the stands and departures that may come next, without those that the table has ruled out."""
        hypothesis, seen = self._hypothesis, self._seen
        is_thrower_known = hypothesis.step.dropped_as == COCKED or (hypothesis.is_named and not state.turn)
        if (is_thrower_known and not inferred) or (state.turn and not seen.may_follow_stand):
            return ()
        found = options(state, hypothesis.habits, hypothesis.seats, inferred[-1] if inferred else None)
        return [option for option in found if option[1] not in seen.denied] if seen.denied else found

    def _throw(self, chance: float, state: State, inferred: Moves) -> None:
        """Queue the throw as that of the player in turn."""
        hypothesis, seen = self._hypothesis, _with_dice_set_aside(self._seen, state)
        if not (hands := [(hand, share) for hand, share in seen.hands if len(hand) == state.dice_to_throw]):
            return
        if seen.seat not in (None, state.seat_to_play) or seen.starts_turn not in (None, not state.turn):
            chance *= AGAINST_THE_TABLE
        if hypothesis.step.dropped_as == COCKED and not inferred:
            chance *= chances.KEEPS_UNKNOWN_DICE * self._takes(self._seconds, Gap.SAME_TURN.value)
        else:
            follows_unseen = any(map(is_throw, inferred))
            longer = chances.gap_before(state).value + chances.LONGER_WITH_AN_UNSEEN_THROW * follows_unseen
            keeps_good_dice = 1 - hypothesis.habits.chance(Habit.THROWS_GOOD_DICE_AGAIN)
            chance *= chances.keeps(seen.kept, state, follows_unseen, keeps_good_dice)
            chance *= self._takes(self._seconds, longer)
        chance *= sum(map(mul, hypothesis.arms_for(state), self._sides))
        if seen.may_be_cocked:
            again, has_so_many_dice = chance * chances.COCKED_IS_THROWN_AGAIN, sum(share for _, share in hands)
            self._queue.add_hypothesis(again * has_so_many_dice, hypothesis.dropping, inferred, state, seen, COCKED)
            chance -= again
        for hand, share in hands:
            self._queue.add_hypothesis(chance * share, hypothesis.counting, inferred, state, hand, seen)

    def _fiddle(self, chance: float, state: State, inferred: Moves) -> float:
        """Queue the throw as mere fiddling, and return how likely that was beforehand."""
        hypothesis, seen = self._hypothesis, self._seen
        if seen.certainty == 1:
            return 0.0
        share = chances.fiddles(state, hypothesis.fiddles, hypothesis.habits.chance(Habit.FIDDLES), self._seconds)
        pause = Gap.SAME_TURN if hypothesis.fiddles else chances.gap_before(state)
        fit = chances.fiddles_with(seen.hands[0][0], seen.kept) * sum(
            map(mul, hypothesis.arms_for_fiddling(state), self._sides)
        )
        fit *= 1.0 if state.phase == "over" else self._takes(self._seconds, pause.value)
        self._queue.add_hypothesis(chance * share * fit, hypothesis.dropping, inferred, state, seen, FIDDLING)
        return share

    def _is_a_mistake(self) -> float:
        """Say how likely it is that the camera told of a throw where there was none."""
        hypothesis, seen = self._hypothesis, self._seen
        if seen.certainty == 1:
            return AGAINST_THE_TABLE**2
        false = (1 - seen.certainty) * (1.0 if seen.kept is None else 1 / 2)
        if not hypothesis.last_roll:
            return false
        if (hand := hypothesis.last_roll[0]) != seen.hands[0][0]:
            return false * (1 - chances.ECHO)
        same_arm = sum(map(mul, hypothesis.arms, self._sides)) if hypothesis.arms else 1.0
        return false * (1 - chances.ECHO + chances.ECHO / chances.luck(hand, seen.kept) * (1 + same_arm) / 2)
