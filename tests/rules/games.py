"""Short ways to write games in tests."""

from hypothesis import strategies as st

from scorekeeper.rules import Game
from scorekeeper.rules.setup import CHOICES, FEWEST_PLAYERS


def played(rules, players, moves, **house):
    """Players are single letters, and A starts unless `starter=None` has it thrown for."""
    game = Game(rules, list(players), {"starter": "A"} | house)
    for move in moves.split():
        game.push(move)
    return game


def french(moves, players="ABC", **house):
    return played("french", players, moves, **house).state


def danish(moves, players="ABC", **house):
    return played("danish", players, moves, **house).state


@st.composite
def new_games(draw):
    rules = draw(st.sampled_from(["french", "danish"]))
    players = list("ABCDEFGHIJ"[: draw(st.integers(FEWEST_PLAYERS[rules], 10))])
    choices = {**CHOICES[rules], "starter": players}
    house = draw(
        st.fixed_dictionaries({}, optional={name: st.sampled_from(list(some)) for name, some in choices.items()})
    )
    return Game(rules, players, house)


def any_move(state, random, faces="123456"):
    if state.may_stand and random.random() < 0.5:
        return "stand"
    return "".join(random.choice(faces) for _ in range(state.dice_to_throw))
