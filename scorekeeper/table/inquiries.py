"""What the referee has to say or to ask. Neither holds up the game, and both follow from its log."""

from collections.abc import Sequence
from typing import Any, cast

from ..referee.questions import FURTHEST_BACK, question_for, rests_on_a_guess
from ..rules.moves import STAND, is_throw
from ..store import Entry
from .contract import About, Inquiry
from .dealing import is_event
from .lines import is_guessed, is_inferred, is_unseen
from .running import RunningGame

MOST_THROWS_AFTER_THE_END = 3
GUESSES_REMEMBERED = 3 * FURTHEST_BACK  # moves


def _about(line: Entry) -> About:
    return {"line": line.id, "name": line.by, "dice": line.really or line.move, "picture": line.picture}


def notice(before: Sequence[Entry], now: Sequence[Entry]) -> dict[str, Any] | None:
    """The first thing that the referee has changed its mind about, or else the last that it has inferred."""
    earlier = {line.id: line for line in before}
    seen = [(line, earlier.get(line.id)) for line in now if not is_inferred(line) and is_throw(line.move)]
    for line, old in seen:
        if line.void and not (old and old.void):
            return {**_about(line), "kind": "dropped"}
        if old and not line.void and (old.void or old.by != line.by):
            return {**_about(line), "kind": "whose"}
        if old and not line.void and old.move != line.move:
            return {**_about(line), "kind": "dice"}
    # A stand that silence settled keeps no id when the next throw bears it out.
    stood_before = {before[place - 1].id for place, line in enumerate(before) if line.move == STAND and not line.void}
    stands = {now[place - 1].id: line for place, line in enumerate(now) if line.move == STAND and not line.void}
    for line in now:
        if line.id in stood_before and line.id not in stands and not line.void:
            return {**_about(line), "kind": "threw_again"}
        if is_unseen(line) and line.id not in earlier:
            return {**_about(line), "kind": "unseen"}
    new = [stand for after_id, stand in stands.items() if is_inferred(stand) and after_id not in stood_before]
    return {**_about(new[-1]), "kind": "stood"} if new else None


def is_won_on_a_guess(game: RunningGame) -> bool:
    if not (game.state.phase == "over" and game.entries and game.entries[-1].open):
        return False
    return is_inferred(game.entries[-1]) or rests_on_a_guess(game.reading)


def may_not_be_over(game: RunningGame) -> bool:
    """Then the next few throws are still watched, and may take the win back."""
    since = game.lines[-MOST_THROWS_AFTER_THE_END:]
    return not all(line.void for line in since) and is_won_on_a_guess(game)


def _referees(game: RunningGame) -> Inquiry | None:
    if not (game.is_refereed and (question := question_for(game.reading))):
        return None
    line = [line for line in game.lines if is_event(line)][-1 - question.back]
    before = game.lines[: game.place_of(line.id)]
    unseen = next((one.by for one in before if one.id.startswith(f"{line.id}.unseen")), None)
    players = [game.state.setup.players[seat] for seat in question.seats]
    return cast(Inquiry, {**_about(line), "topic": question.topic.name.lower(), "players": players, "unseen": unseen})


def _guessed_dice(game: RunningGame) -> Inquiry | None:
    """A throw that was thrown again decides nothing."""
    for index in range(max(0, len(game.moves) - GUESSES_REMEMBERED), len(game.moves)):
        is_last_of_turn = not game.states[index + 1].turn or game.moves[index + 1 : index + 2] == [STAND]
        if is_guessed(game.entries[index]) and is_last_of_turn:
            return {**_about(game.entries[index]), "topic": "dice"}
    return None


def inquiry(game: RunningGame, infers: bool) -> Inquiry | None:
    asked = (_referees(game) if infers else None) or _guessed_dice(game)
    if not asked and infers and is_won_on_a_guess(game):
        last = game.entries[-1]
        stand = last.id if is_inferred(last) else None
        asked = {**_about(game.entries[game.last_throw or 0]), "topic": "win", "stand": stand}
    return asked
