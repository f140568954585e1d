"""From the last hand of a round to the first of the next: tie-breaks, payment and the win."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from . import danish, french
from .hands import Hand
from .moves import Transfer
from .state import Contest, Seats, Settlement, State, Turn

Score = tuple[int, int]


class Variant(Protocol):
    def die_rank(self, state: State, die: Hand) -> int: ...
    def nenettes(self, state: State) -> Seats: ...
    def best_matters(self, state: State) -> bool: ...
    def worst_matters(self, state: State, best: int) -> bool: ...
    def dues(self, state: State, best: int, worst: int, best_hand: Hand) -> list[Transfer]: ...
    def next_leader(self, state: State, best: int, worst: int) -> int: ...
    def second_half_leader(self, state: State) -> int: ...
    def winners_of_the_first_half(self, state: State) -> Seats: ...


VARIANTS: dict[str, Variant] = {"french": french, "danish": danish}


def level(state: State, turns: Sequence[Turn], end: Callable[[list[Score]], Score]) -> Seats:
    """The seats that share the best (`max`) or the worst (`min`) of these hands."""
    die_rank = VARIANTS[state.setup.rules].die_rank
    scores = [(die_rank(state, turn.hand), 0) if len(turn.hand) == 1 else state.strength(turn) for turn in turns]
    return tuple(turn.seat for turn, score in zip(turns, scores, strict=True) if score == end(scores))


def led_by(state: State, leader: int) -> State:
    """A fresh round, led by this seat or the next one still in play."""
    order = [seat for seat in state.going_round(leader) if seat in state.order]
    return state.but(order=tuple(order), turns=(), turn=None, leader_throws=None, contest=None, extra_throws=0)


def begin(state: State, starter: int) -> State:
    return open_second_half(led_by(state.but(phase="first", round=1, starter=starter), starter))


def pay(state: State, payment: Transfer) -> State:
    def change(seat: int | None) -> int:
        return payment.count * ((seat == payment.target) - (seat == payment.source))

    held = tuple(count + change(seat) for seat, count in enumerate(state.held))
    return state.but(pot=state.pot + change(None), held=held)


def go_out(state: State, seats: Seats) -> State:
    """These players have won, or taken the next place."""
    if not seats:
        return state
    order = tuple(seat for seat in state.order if seat not in seats)
    over = not state.finished or len(order) < 2
    state = state.but(order=order, finished=(*state.finished, seats), phase="over" if over else state.phase)
    return led_by(state.but(sitting_out=()), order[0] if order else 0)


def open_second_half(state: State) -> State:
    if state.phase != "first" or state.pot:
        return state
    variant = VARIANTS[state.setup.rules]
    state = led_by(state.but(phase="second"), variant.second_half_leader(state))
    return go_out(state, variant.winners_of_the_first_half(state))


def end_turn(state: State, turn: Turn) -> State:
    # A leader's extra throw binds nobody else.
    leader_throws = state.leader_throws or min(turn.throws, state.throws_allowed)
    state = state.but(turns=(*state.turns, turn), turn=None, leader_throws=leader_throws, extra_throws=0)
    return close_round_if_all_have_played(state)


def close_round_if_all_have_played(state: State) -> State:
    if len(state.turns) < len(state.playing):
        return state
    return decide(state, level(state, state.turns, max), level(state, state.turns, min))


def continue_contest(state: State, contest: Contest) -> State:
    if len(contest.thrown) < len(contest.throwers):
        return state.but(contest=contest)
    return _close_contest(state, contest)


def _close_contest(state: State, contest: Contest) -> State:
    if state.phase == "opening":
        return _close_opening(state, contest)
    # When all were tied, the same throws decide both places.
    best = level(state, contest.thrown, max) if contest.is_between(contest.best) else contest.best
    worst = level(state, contest.thrown, min) if contest.is_between(contest.worst) else contest.worst
    return decide(state, best, worst)


def _close_opening(state: State, contest: Contest) -> State:
    house = state.setup.house
    first = level(state, contest.thrown, max if house.opening == "highest" else min)
    if len(first) == 1:
        return begin(state, first[0])
    dice = house.tie_dice if state.setup.rules == "danish" else contest.dice
    return state.but(contest=Contest(first, (), first, dice))


def decide(state: State, best: Seats, worst: Seats) -> State:
    variant = VARIANTS[state.setup.rules]
    if len(best) > 1 and variant.best_matters(state):
        return _tie_break(state, best, worst, best)
    if len(worst) > 1 and variant.worst_matters(state, best[0]):
        return _tie_break(state, best, worst, worst)
    return _settle(state, best, worst[0])


def _tie_break(state: State, best: Seats, worst: Seats, tied: Seats) -> State:
    """Those `tied` come in the order in which they last threw."""
    throwers = tied[::-1] if state.setup.house.tie_order == "backwards" else tied
    dice = state.contest.dice if state.contest else state.setup.house.tie_dice
    return state.but(contest=Contest(best, worst, throwers, dice))


def leaders_by(who_leads: str, state: State, last_leader: int, best: Seats) -> Seats:
    """List those in play who may lead the next round by that house rule. By the sheet's, each game has its own way."""
    if who_leads == "next":
        return tuple(seat for seat in state.going_round(state.seat_after(last_leader)) if seat in state.order)[:1]
    return tuple(seat for seat in best if seat in state.order and who_leads == "best")


def _settle(state: State, tied_for_best: Seats, worst: int) -> State:
    variant, best_hand, payments = VARIANTS[state.setup.rules], state.ranked_turns[0].hand, []
    best, wins = tied_for_best[0], variant.best_matters(state)
    for due in variant.dues(state, best, worst, best_hand):
        if count := min(due.count, state.holds(due.source)):
            payments.append(replace(due, count=count))
            state = pay(state, payments[-1])
    nenettes = variant.nenettes(state)
    last = Settlement(state.round, state.phase, state.turns, best_hand, tuple(payments), nenettes, tied_for_best)
    leaders = leaders_by(state.setup.house.who_leads, state, state.turns[0].seat, tied_for_best)
    leader = leaders[0] if leaders else variant.next_leader(state, best, worst)
    state = led_by(state.but(last=last, round=state.round + 1, sitting_out=()), leader)
    return go_out(state, (best,)) if wins and not state.held[best] else open_second_half(state)
