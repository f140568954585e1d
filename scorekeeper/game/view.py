"""A game as the page reads it: for the table view and the round log."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from typing import Literal, cast

from ..rules import State
from ..rules.chasing import kind_of, payments_on_a_stand, tokens_at_stake, turn_to_beat
from ..rules.hands import NENETTE
from ..rules.moves import (
    DICE_WORDS,
    STAND,
    STOP,
    AboutAPlayer,
    Opens,
    Skip,
    TieGoesTo,
    Transfer,
    TurnOf,
    is_throw,
    other_number_of_dice,
    write_move,
)
from ..rules.overruling import is_for_the_best
from ..rules.play import if_legal
from ..rules.rounds import VARIANTS, level
from ..rules.stakes import losers, settle_up, sips_for
from ..rules.state import Contest, Settlement, Turn
from . import contract
from .answers import question_in
from .game import Game
from .learning import sides_shown, suggestion
from .lines import guessed, is_guessed, left_over
from .log import Notice
from .mends import last_throws_allowed, throw_to_hand_on
from .scoresheet import Scoresheet
from .sentences import NOTICES, line_in_words, sentence
from .summary import debts, round_buyers


def piles(state: State) -> contract.Piles:
    return cast(contract.Piles, state.as_json())


def _hands(state: State, turns: Sequence[Turn]) -> list[contract.NamedHand]:
    return [(state.setup.players[turn.seat], turn.hand) for turn in turns]


def _gifts(state: State, payments: Sequence[Transfer]) -> list[contract.Gift]:
    return [cast(contract.Gift, write_move(state.setup, payment)) for payment in payments]


def _places_at_issue(state: State, contest: Contest) -> list[contract.Place]:
    """List the places that a tie-break decides. When all are tied, only those that matter."""
    if not is_for_the_best(state, contest):
        return ["worst"]
    is_for_both = contest.is_between(contest.worst) and VARIANTS[state.setup.rules].worst_matters(
        state, contest.best[0]
    )
    return ["best", "worst"] if is_for_both else ["best"]


def _contest(state: State, contest: Contest) -> contract.Contest:
    places = _places_at_issue(state, contest)
    return {
        "for": "start" if state.phase == "opening" else places[0] if len(places) == 1 else "both",
        "players": [state.setup.players[seat] for seat in contest.throwers],
        "hands": _hands(state, contest.thrown),
    }


def _settlement(game: Game, paid: Settlement) -> contract.Settlement:
    state, states = game.state, game.sheet.states
    names = state.setup.players
    start, stop = (bisect_left(states, number, key=lambda then: then.round) for number in (paid.round, paid.round + 1))
    thrown_off = ((then, then.contest) for then in states[start:stop] if then.contest and then.contest.thrown)
    tied = {place for then, contest in thrown_off for place in _places_at_issue(then, contest)}
    return {
        "round": paid.round,
        "phase": paid.phase,
        "best_hand": paid.best_hand,
        "hands": _hands(state, paid.turns),
        "payments": _gifts(state, paid.payments),
        "nenettes": [names[seat] for seat in paid.nenettes],
        "tie_breaks": sorted(tied),
        "sips": [(names[seat], sips) for seat, sips in sips_for(paid, game.ruling.stake).items()],
    }


def _line(sheet: Scoresheet, place: int) -> contract.Line:
    line, before, follows = sheet.lines[place], sheet.states[place], sheet.move_after(place)
    is_hand, has_stood = is_throw(line.move), follows is not None and follows.move in (STAND, STOP)
    return {
        "id": line.id,
        "index": None if line.void else bisect_left(sheet.places, place),
        "round": before.round,
        "move": cast(contract.Written, line.move),
        "words": line_in_words(line, before),
        "by": line.played_as[0] if line.played_as else line.by,
        "via": line.via,
        "picture": line.picture,
        "replaced": line.replaced,
        "really": line.really,
        "void": line.void,
        "struck": line.struck,
        "tie_break": bool(before.contest and before.round) and not line.void,
        "is_guessed": is_guessed(line),
        "may_stand": is_hand and sheet.states[place + 1].turn is not None and not (line.void or has_stood),
        "kind": kind_of(before, str(line.true_move)) if is_hand and not before.contest else None,
    }


def _call(sheet: Scoresheet) -> Literal["win", "421", "nenette"] | None:
    """Say what the last move deserves a cheer or a groan for."""
    if not sheet.places:
        return None
    move, before, state = sheet.lines[sheet.places[-1]].move, sheet.states[sheet.places[-1]], sheet.state
    if len(state.finished) > len(before.finished):
        return "win"
    if before.contest:
        return None
    if move == "421":
        return "421"
    final_hand = move if is_throw(move) else isinstance(move, str) and before.turn and before.turn.hand
    return "nenette" if not state.turn and final_hand == NENETTE and kind_of(state, NENETTE) else None


def _to_beat(state: State) -> tuple[Turn | None, contract.Place]:
    if not ((contest := state.contest) and contest.thrown and state.round):
        return turn_to_beat(state), "worst" if state.phase == "first" else "best"
    place = _places_at_issue(state, contest)[0]
    seats = level(state, contest.thrown, max if place == "best" else min)
    return next(turn for turn in contest.thrown if turn.seat in seats), place


def _worst(state: State) -> list[str]:
    if state.phase != "second" or not state.turns:
        return []
    best, worst = level(state, state.turns, max), level(state, state.turns, min)
    variant = VARIANTS[state.setup.rules]
    takers = variant.nenettes(state) or (worst if variant.worst_matters(state, best[0]) else ())
    return [state.setup.players[seat] for seat in takers if seat not in best]


def _target(state: State) -> contract.Target | None:
    turn, place = _to_beat(state)
    if not turn:
        return None
    return {
        "place": place,
        "name": state.setup.players[turn.seat],
        "hand": turn.hand,
        "kind": None if state.contest else kind_of(state, turn.hand),
        "at_stake": 0 if state.contest else tokens_at_stake(state),
    }


def _winning_hand(sheet: Scoresheet) -> str | None:
    """Find the hand that won. Only a best hand of the second half wins by a throw."""
    place = next(place for place, state in enumerate(sheet.states) if state.finished)
    won, before = sheet.states[place], sheet.states[max(0, place - 1)]
    if not won.last or won.last is before.last or won.last.phase != "second":
        return None
    return next((turn.hand for turn in won.last.turns if turn.seat in won.finished[0]), None)


def _took_the_whole_pot(state: State) -> bool:
    is_after_the_charge = state.last is not None and state.last.phase == "first" and not state.pot
    return state.setup.house.whole_pot == "loses" and is_after_the_charge and len(state.order) == 1


def _ending(game: Game) -> contract.Ending | None:
    if game.state.phase != "over":
        return None
    hand, stake = _winning_hand(game.sheet), game.ruling.stake
    return {
        "hand": hand,
        "kind": hand and kind_of(game.state, hand),
        "took_the_whole_pot": not hand and _took_the_whole_pot(game.state),
        "losers": losers(game.state),
        "owed": [(name, amount) for name, amount in debts(game).items() if amount > 0],
        "payments": settle_up(debts(game)) if stake and stake.kind == "money" else [],
        "round_buyers": round_buyers(game),
    }


def _notice(sheet: Scoresheet, notice: Notice) -> contract.Notice:
    place = sheet.place_of(notice.line) if notice.line else None
    words = None if place is None else line_in_words(sheet.lines[place], sheet.states[place])
    return {"kind": notice.kind, **(words or sentence(NOTICES[notice.kind], name=notice.name, dice=notice.dice))}


def _may(game: Game) -> contract.May:
    state, sheet = game.state, game.sheet
    names, contest = state.setup.players, state.contest

    def named_by(kind: type[AboutAPlayer]) -> list[str]:
        is_waiting = sheet.held_up_at is not None and kind is not TieGoesTo
        changed = (seat for seat in state.clockwise if if_legal(state, kind(seat)) not in (None, state))
        return [] if is_waiting else [names[seat] for seat in changed]

    is_about_to_be_thrown = contest and not contest.thrown and sheet.held_up_at is None
    return {
        "stand": state.may_stand,
        "stop": state.turn is not None and not state.may_stand,
        "turn": named_by(TurnOf),
        "skip": named_by(Skip) if state.round else [],
        "tie_goes_to": named_by(TieGoesTo) if state.round else [],
        "opens": named_by(Opens),
        "one_more": list(last_throws_allowed(sheet)),
        "other_dice": DICE_WORDS[other_number_of_dice(state.dice_to_throw)] if is_about_to_be_thrown else None,
        "hand_on": throw_to_hand_on(sheet) is not None,
        "play_on": state.may_play_on,
        "join": state.phase in ("opening", "first"),
        "undo": game.log.to_undo is not None,
        "redo": bool(game.log.undone),
    }


def view(game: Game) -> contract.GameState:
    state, sheet, ruling, to_undo = game.state, game.sheet, game.ruling, game.log.to_undo
    names = state.setup.players
    return {
        **piles(state),
        "id": game.id,
        "version": game.version,
        "started": game.started,
        "rules": cast(contract.Rules, state.setup.rules),
        "players": [names[seat] for seat in state.clockwise],
        "sides": sides_shown(sheet),
        "house_rules": state.setup.house_rules,
        "stake": cast(contract.Stake, ruling.stake.as_json()) if ruling.stake else None,
        "is_history": game.is_history,
        "round": state.round,
        "in_play": [names[seat] for seat in state.order],
        "sitting_out": [names[seat] for seat in state.sitting_out],
        "left": [names[seat] for seat in state.left],
        "places": [[names[seat] for seat in group] for group in state.places],
        "dice_to_throw": state.dice_to_throw,
        "throws_made": state.turn.throws if state.turn else 0,
        "throws_left": state.throws_left,
        "hands": _hands(state, (*state.turns, *filter(None, [state.turn]))),
        "target": _target(state),
        "worst": _worst(state),
        "contest": _contest(state, state.contest) if state.contest else None,
        "last_throw": None if sheet.last_throw is None else _line(sheet, sheet.last_throw),
        "last_move": _line(sheet, sheet.places[-1]) if sheet.places else None,
        "last_round": _settlement(game, state.last) if state.last else None,
        "about_to_move": _gifts(state, payments_on_a_stand(state)),
        "ending": _ending(game),
        "suggestion": suggestion(sheet),
        "question": question_in(game),
        "notice": _notice(sheet, ruling.notice) if ruling.notice else None,
        "call": _call(sheet),
        "may": _may(game),
        "to_undo": to_undo.number if to_undo else None,
    }


def preview(before: Scoresheet, then: Scoresheet) -> contract.Preview:
    """Say what a mend would do besides moving tokens."""
    struck = {line.id for line in then.lines if line.struck and is_throw(line.move)}
    rounds_struck = {before.states[place].round for place in before.places if before.lines[place].id in struck}
    lost = (line.move for line in left_over(before.lines, then.lines) if line.move not in (STAND, STOP))
    return {
        "changes_winner": before.state.winners != then.state.winners,
        "left_over": [cast(contract.Written, move) for move in lost],
        "guessed": [line.by for line in guessed(before.lines, then.lines)],
        "later_rounds": max(0, len(rounds_struck) - 1),
        "before": piles(before.state),
    }


def round_log(game: Game) -> list[contract.Round]:
    """List the lines by round, each round with its result and the tokens after it. Round 0 is the opening."""
    rounds, sheet = list[contract.Round](), game.sheet
    for number, group in groupby(range(len(sheet.lines)), key=lambda place: sheet.states[place].round):
        places = list(group)
        end = sheet.states[places[-1] + 1]
        result = _settlement(game, end.last) if end.last and end.last.round == number else None
        lines = [_line(sheet, place) for place in places]
        rounds.append({"round": number, "lines": lines, "result": result, "tokens": end.tokens, "pot": end.pot})
    return rounds
