"""A game as the page reads it: for the table view and the round log."""

from itertools import accumulate, groupby
from typing import Literal, cast

from ..rules import State
from ..rules.chasing import kind_of, tokens_at_stake, turn_to_beat
from ..rules.hands import NENETTE
from ..rules.moves import STAND, Transfer, is_throw, write_move
from ..rules.rounds import VARIANTS
from ..rules.stakes import losers, sips_for
from ..rules.state import Contest, Settlement, Turn
from ..store import Entry
from . import contract
from .lines import guessed, is_guessed, left_over
from .making_good import true_settlements
from .mending import throw_to_hand_on
from .running import RunningGame
from .summary import debts


def piles(state: State) -> contract.Piles:
    return cast(contract.Piles, state.as_json())


def _named(state: State, turn: Turn) -> contract.NamedHand:
    """A list, as callers have always had it."""
    return cast(contract.NamedHand, [state.setup.players[turn.seat], turn.hand])


def _hands(state: State, turns: tuple[Turn, ...]) -> list[contract.NamedHand]:
    return [_named(state, turn) for turn in turns]


def _places_at_issue(state: State, contest: Contest) -> list[contract.Place]:
    """When all are tied, only the places that decide something."""
    variant = VARIANTS[state.setup.rules]
    if not (contest.is_between(contest.best) and variant.best_matters(state)):
        return ["worst"]
    is_for_both = contest.is_between(contest.worst) and variant.worst_matters(state, contest.best[0])
    return ["best", "worst"] if is_for_both else ["best"]


def _contest(state: State, contest: Contest) -> contract.Contest:
    places = _places_at_issue(state, contest)
    return {
        "for": "start" if state.phase == "opening" else places[0] if len(places) == 1 else "both",
        "players": [state.setup.players[seat] for seat in contest.throwers],
        "hands": _hands(state, contest.thrown),
    }


def _settlement(game: RunningGame, played: Settlement, truly: dict[int, Settlement]) -> contract.Settlement:
    state, last = game.state, truly.get(played.round, played)
    names = state.setup.players
    contests = [(then, then.contest) for then in game.states if then.contest and then.round == last.round]
    return {
        "round": last.round,
        "phase": last.phase,
        "best_hand": last.best_hand,
        "hands": _hands(state, last.turns),
        "payments": [cast(contract.Gift, write_move(state.setup, payment)) for payment in last.payments],
        "nenettes": [names[seat] for seat in last.nenettes],
        "tie_breaks": sorted({place for contest in contests for place in _places_at_issue(*contest)}),
        "sips": [(names[seat], sips) for seat, sips in sips_for(last, game.stake).items()],
    }


def _move(game: RunningGame, index: int) -> contract.Line:
    return _line(game, game.entries[index], index)


def _line(game: RunningGame, line: Entry, index: int) -> contract.Line:
    """`index` counts the moves before it."""
    before, then = game.states[index], game.states[index + (not line.void)]
    is_followed_by_stand = game.moves[index + 1 : index + 2] == [STAND]
    return {
        "id": line.id,
        "index": None if line.void else index,
        "move": line.move,
        "by": line.by,
        "via": line.via,
        "picture": line.picture,
        "replaced": line.replaced,
        "really": line.really,
        "at": line.at,
        "void": line.void,
        "struck": line.struck,
        "tie_break": bool(before.contest and before.round) and not line.void,
        "is_guessed": is_guessed(line),
        "may_stand": is_throw(line.move) and then.may_stand and not (line.void or is_followed_by_stand),
        "kind": kind_of(before, line.really or line.move) if is_throw(line.move) and not before.contest else None,
    }


def _call(game: RunningGame) -> Literal["win", "421", "nenette"] | None:
    """What the last move deserves a cheer or a groan for."""
    if not game.moves:
        return None
    state, before = game.state, game.states[-2]
    if len(state.finished) > len(before.finished):
        return "win"
    if game.moves[-1] == "421" and not before.contest:
        return "421"
    turn_ended = not before.contest and not state.turn and isinstance(game.moves[-1], str)
    final_hand = game.moves[-1] if is_throw(game.moves[-1]) else before.turn and before.turn.hand
    return "nenette" if turn_ended and final_hand == NENETTE and kind_of(state, NENETTE) else None


def _target(state: State) -> contract.Target | None:
    if not (turn := turn_to_beat(state)):
        return None
    return {
        "place": "worst" if state.phase == "first" else "best",
        "name": state.setup.players[turn.seat],
        "hand": turn.hand,
        "kind": kind_of(state, turn.hand),
        "at_stake": tokens_at_stake(state),
    }


def _winning_hand(game: RunningGame) -> str | None:
    """Only a best hand of the second half wins by a throw."""
    index = next(index for index, state in enumerate(game.states) if state.finished)
    won, before = game.states[index], game.states[max(0, index - 1)]
    if (
        not won.last
        or won.last is before.last
        or won.last.phase != "second"
        or isinstance(game.moves[index - 1], Transfer)
    ):
        return None
    return next((turn.hand for turn in won.last.turns if turn.seat in won.finished[0]), None)


def _took_the_whole_pot(state: State) -> bool:
    is_after_the_charge = state.last is not None and state.last.phase == "first" and not state.pot
    return state.setup.house.whole_pot == "loses" and is_after_the_charge and len(state.order) == 1


def _ending(game: RunningGame) -> contract.Ending | None:
    if game.state.phase != "over":
        return None
    hand = _winning_hand(game)
    return {
        "hand": hand,
        "kind": hand and kind_of(game.state, hand),
        "took_the_whole_pot": not hand and _took_the_whole_pot(game.state),
        "losers": losers(game.state),
        "owed": [(name, amount) for name, amount in debts(game).items() if amount > 0],
    }


def view(game: RunningGame) -> contract.GameState:
    state, stored = game.state, game.stored
    names = state.setup.players
    notice = stored.changes[stored.done - 1].notice if stored.done and not game.has_been_undone else None
    return {
        **piles(state),
        "id": stored.id,
        "version": stored.version,
        "started": stored.started,
        "rules": stored.setup["rules"],
        "players": [names[seat] for seat in state.clockwise],
        "house_rules": stored.setup["house_rules"],
        "stake": stored.setup.get("stake"),
        "is_history": game.is_history,
        "round": state.round,
        "in_play": [names[seat] for seat in state.order],
        "left": [names[seat] for seat in state.left],
        "places": [[names[seat] for seat in group] for group in state.places],
        "dice_to_throw": state.dice_to_throw,
        "throws_made": state.turn.throws if state.turn else 0,
        "throws_left": state.throws_left,
        "hands": _hands(state, (*state.turns, *filter(None, [state.turn]))),
        "target": _target(state),
        "contest": _contest(state, state.contest) if state.contest else None,
        "last_throw": None if game.last_throw is None else _move(game, game.last_throw),
        "last_move": _move(game, len(game.moves) - 1) if game.moves else None,
        "last_round": _settlement(game, state.last, true_settlements(game)) if state.last else None,
        "ending": _ending(game),
        "notice": cast(contract.Notice | None, notice),
        "call": _call(game),
        "may": {
            "stand": state.may_stand,
            "hand_on": throw_to_hand_on(game) is not None,
            "play_on": state.may_play_on,
            "join": state.may_be_joined,
            "undo": stored.done > 0 or game.has_a_new_stake,
            "redo": game.has_been_undone,
        },
    }


def difference(game: RunningGame, mended: RunningGame) -> contract.Preview:
    """What a mend would do besides moving tokens."""
    return {
        "changes_winner": game.state.winners != mended.state.winners,
        "left_over": [line.move for line in left_over(game.lines, mended.lines) if line.move != STAND],
        "guessed": [line.by for line in guessed(game.lines, mended.lines)],
        "before": piles(game.state),
    }


def log(game: RunningGame) -> list[contract.Round]:
    """The lines by round, each round with its result by the true dice and the tokens after it. 0 is the opening."""
    rounds, truly = list[contract.Round](), true_settlements(game)
    indices = accumulate((not line.void for line in game.lines), initial=0)
    numbered = list(zip(game.lines, indices, strict=False))
    for number, group in groupby(numbered, key=lambda pair: game.states[pair[1]].round):
        lines = list(group)
        last, index = lines[-1]
        end = game.states[index + (not last.void)]
        result = _settlement(game, end.last, truly) if end.last and end.last.round == number else None
        shown = [_line(game, line, index) for line, index in lines]
        rounds.append({"round": number, "lines": shown, "result": result, "tokens": end.tokens, "pot": end.pot})
    return rounds
