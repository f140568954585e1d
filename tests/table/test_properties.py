"""Any mix of throws, taps, mends, corrections, undo and redo."""

import json
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.errors import IllegalMoveError, NotFoundError, StaleError
from scorekeeper.records import read_record
from scorekeeper.rules import Game
from scorekeeper.rules.hands import HANDS
from scorekeeper.store import Database
from scorekeeper.table import Table, describe
from scorekeeper.table.making_good import owed
from scorekeeper.table.running import ChoiceNeededError
from scorekeeper.watcher import Doubt

from ..people import People, start
from ..rules.games import any_move

GAMES = st.sampled_from([("french", {}), ("french", {"followers": "free", "pot": 9}), ("danish", {})])


def at_a_table(check):
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        with database.reading() as connection:
            connection.execute("PRAGMA synchronous=OFF")
        check(Table(database))


def something(table, people, random, camera):
    game = table.current
    index, hand, name = random.randrange(len(game.moves) + 1), random.choice(HANDS), random.choice("ABC")
    thrown = hand[: game.state.dice_to_throw or 3]

    def throw():
        if not camera:
            return table.play(None, any_move(game.state, random) if game.state.to_play else "play on")
        doubt = random.choice([None] * 12 + [Doubt.UNCLEAR, Doubt.MOVED])
        return people.throw(f"{random.choice([name, game.state.to_play, game.state.to_play])}:{thrown}", doubt)

    mends = [
        lambda mending: mending.missed(hand, index),
        lambda mending: mending.not_a_throw(index),
        lambda mending: mending.stood_after(index),
        lambda mending: mending.no_stand(index),
        lambda mending: mending.told(index, {"player": name}),
        lambda mending: mending.told(random.choice(game.lines).id if game.lines else 0, {}, hand),
        lambda mending: mending.turn(name),
        lambda mending: mending.round_again(game.state.round),
    ]
    others = [
        lambda: table.play(None, random.choice(["stand", thrown, {"tokens": 1, "from": None, "to": name}])),
        lambda: table.play(None, {"leave": name}) if random.random() < 0.2 else people.wait(30),
        lambda: table.step(None, random.choice([-1, +1])),
        lambda: table.hand_on(None),
    ]
    acts = [throw] * 12 + [
        lambda: table.correct(None, index, hand, random.choice(["keep"] * 3 + ["rewind", "deal"]), None)
    ] * 4
    return random.choice([*acts, *[lambda: table.mend(None, random.choice(mends))] * 4, *others])


def tokens_by_the_log(game):
    """What the rounds' results and the moves by hand add up to."""
    first = game.states[0]
    piles = Counter(first.tokens | {None: first.pot})
    for one in describe.log(game):
        payments = list(one["result"]["payments"]) if one["result"] else []
        for line in (line for line in one["lines"] if not line["void"]):
            if isinstance(move := line["move"], dict) and "leave" in move:
                payments.append(
                    {"tokens": game.states[line["index"]].tokens[move["leave"]], "from": move["leave"], "to": None}
                )
            elif isinstance(move, dict) and line["via"] != "correction":
                payments.append(move)
        for payment in payments:
            piles.update({payment["from"]: -payment["tokens"], payment["to"]: payment["tokens"]})
    return [piles[None], *(piles[name] for name in first.setup.players)]


@settings(max_examples=40)
@given(GAMES, st.integers(0, 10**6), st.booleans())
def test_tokens_are_conserved_the_log_explains_them_and_the_record_gives_the_same_game(kind, seed, camera):
    def check(table):
        start(table, rules=kind[0], **kind[1])
        random, people, first = Random(seed), People(table), table.current.state
        for _ in range(70):
            before = table.current
            try:
                something(table, people, random, camera)()
            except (IllegalMoveError, NotFoundError, StaleError):
                assert table.current is before
            game = table.current
            piles = [game.state.pot, *game.state.held]
            assert sum(piles) == first.pot + sum(first.held) and min(piles) >= 0
            # A correction may call for tokens that the payer no longer holds.
            assert [
                held + unpaid for held, unpaid in zip(piles, owed(game).values(), strict=True)
            ] == tokens_by_the_log(game)
            assert len({line.id for line in game.lines}) == len(game.lines)
        reloaded = Table(table.database)
        assert reloaded.current is not game and describe.view(reloaded.current) == describe.view(game)
        assert table.games.load(game.stored.id) == game.stored
        record = json.loads(json.dumps(game.record()))
        imported = table.add(read_record(record))
        assert (imported.state, imported.record(), owed(imported)) == (game.state, record, owed(game))

    at_a_table(check)


@settings(max_examples=60)
@given(GAMES, st.integers(0, 10**6))
def test_a_tapped_game_goes_by_the_rules_alone_and_a_correction_taken_back_restores_it(kind, seed):
    def check(table):
        start(table, rules=kind[0], **kind[1])
        random, game = Random(seed), Game(kind[0], "ABC", {"starter": "A"} | kind[1])
        while game.state.to_play and len(game.moves) < 25:
            table.play(None, move := any_move(game.state, random))
            assert table.current.state == game.push(move)
        for index in [at for at, move in enumerate(game.moves) if move in HANDS][::3]:
            with suppress(ChoiceNeededError):
                table.correct(None, index, random.choice(HANDS), "keep", None)
            if table.current.true_move(index) != game.moves[index]:
                table.correct(None, index, game.moves[index], "keep", None)
            assert (table.current.moves, table.current.state) == (game.moves, game.state)

    at_a_table(check)
