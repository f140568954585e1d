"""What must hold whatever people and the camera do."""

from dataclasses import replace
from random import Random

import pytest

from scorekeeper import rules
from scorekeeper.errors import IllegalMoveError
from scorekeeper.game import Game, corrections, log, summary
from scorekeeper.game.events import Said, Tapped
from scorekeeper.game.record import entries_for
from scorekeeper.referee.throws import Prior
from scorekeeper.rules import rounds
from scorekeeper.store import entries, games

from .. import people
from ..rules.games import any_move
from .evening import play_an_evening

EVENINGS, TAPPED_GAMES = 20, 1000
KINDS = [("french", {}), ("french", {"followers": "free"}), ("french", {"followers": "at_most"}), ("danish", {})]


def test_whatever_people_and_the_camera_do_the_log_holds():
    done = set().union(*map(play_an_evening, range(EVENINGS)))
    mends = {f"Said{claim}" for claim in ("missed", "not_a_throw", "by", "turn", "misread", "dice", "round_again")}
    assert done >= {"Tapped", "Staked", "Undo", "Redo", "unclear", "moved", "tie", *mends}


def _after(function, spoil):
    return lambda *given, **named: spoil(function(*given, **named))


BROKEN_RULES = {
    "tokens were not conserved": (rounds, "pay", lambda state: replace(state, pot=state.pot + 1)),
    "the record gives another game": (people, "record_of", lambda record: record | {"moves": record["moves"][:-1]}),
    "the debts do not follow": (summary, "debts", lambda debts: {}),
    "a reloaded table shows another view": (entries, "_written", lambda text: text.replace('"pending"', '"lost"')),
    "Undo did not restore": (
        log.Revision,
        "inverse",
        lambda back: replace(back, ruling=replace(back.ruling, stake=None)),
    ),
    "a correction taken back left a trace": (corrections, "kept", lambda lines: [one for one in lines if not one.void]),
    "a retry was not known": (games.Games, "changed_with", lambda game: None),
}


@pytest.mark.parametrize("complaint", BROKEN_RULES)
def test_that_test_fails_when_a_rule_is_broken_on_purpose(monkeypatch, complaint):
    owner, name, spoil = BROKEN_RULES[complaint]
    monkeypatch.setattr(owner, name, _after(getattr(owner, name), spoil))
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(EVENINGS):
            play_an_evening(seed)


def with_one_fault(seed):
    """Tap a true game with one fault in it, and make the one right mend a round later.

    People notice sooner if the screen refuses a throw: it may call the game over, or want another number of dice.
    Return the true game, the mended one, and whether the fault had changed the screen's tokens or turn.
    """
    random, (name, house) = Random(seed), KINDS[seed % len(KINDS)]
    true = rules.Game(name, "ABCD"[: random.randint(3, 4)], {"starter": "A"} | house)
    while true.state.phase != "over":
        true.push(any_move(true.state, random))
    moves, fault = true.moves, random.choice(["missed", "doubled", "forgotten"])
    places = [place for place, move in enumerate(moves) if (move == "stand") == (fault == "forgotten")]
    fault, at = (fault, random.choice(places)) if places else ("missed", 0)
    end = next(
        (place for place, state in enumerate(true.states) if state.round > true.states[at].round + 1), len(moves)
    )
    game = Game.of(true.setup, entries_for(true, {}, None, 0)[: at + 1], Prior())
    mend = {"missed": Said("missed", at, moves[at]), "doubled": Said("not_a_throw", at + 1)}.get(fault)
    tapped = [moves[at]] * 2 if fault == "doubled" else []
    done = at + 1
    try:
        for move in tapped:
            game = game.after(Tapped(move), 0)
        for move in moves[done:end]:
            game, done = game.after(Tapped(move, keep_if_illegal=True), 0), done + 1
    except IllegalMoveError:
        if fault == "doubled" and len(game.sheet.places) == at + 1:
            return with_one_fault(seed + TAPPED_GAMES)  # The screen refused the doubled throw itself.
    was_out_of_step = game.state != true.states[done]
    game = game.after(mend or Said("stood_after", at - 1), 0)
    for move in moves[done:end]:
        game = game.after(Tapped(move), 0)
    return true.states[end], game.state, was_out_of_step


def test_the_one_right_mend_gives_the_true_game_every_time():
    outcomes = [with_one_fault(seed) for seed in range(TAPPED_GAMES)]
    assert [seed for seed, (true, mended, _) in enumerate(outcomes) if true != mended] == []
    assert sum(was_out_of_step for *_, was_out_of_step in outcomes) > 0.8 * TAPPED_GAMES
