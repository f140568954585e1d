"""Short ways to write games in tests."""

from hypothesis import strategies as st

from scorekeeper.rules import Game
from scorekeeper.rules.setup import CHANGEABLE, CHOICES, FEWEST_PLAYERS


def written(moves):
    """The moves of a script such as "654 stand turn=C play_on"."""
    words = (word.partition("=") for word in moves.split())
    return [{key: name} if name else key.replace("_", " ") for key, _, name in words]


def played(rules, players, moves, **house):
    """Players are single letters, and A starts unless `starter=None` has it thrown for."""
    game = Game(rules, list(players), {"starter": "A"} | house)
    for move in written(moves):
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


def any_overruling(state, random):
    """It may well be illegal."""
    name = random.choice(state.setup.players)
    moves = [{"turn": name}, {"skip": name}, {"tie_goes_to": name}, "stop", "extra throw"]
    moves += [{"opens": name}, {"swap": name, "with": "A"}, random.choice(["one die", "three dice"])]
    rule = random.choice(CHANGEABLE)
    moves += [{"rule": rule, "is": random.choice(CHOICES[state.setup.rules][rule])}]
    return random.choice(moves * 4 + [{"leave": name}, {"seats": random.sample(state.setup.players, len(state.held))}])
