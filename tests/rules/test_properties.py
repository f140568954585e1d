from random import Random

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.records import read_record
from scorekeeper.rules.stakes import Stake, owed, settle_up

from .games import any_move, new_games


def play_to_the_end(game, random, overrides=False):
    for _ in range(40_000):
        state = game.state
        if state.phase == "over" and not (state.may_play_on and random.random() < 0.7):
            return
        name, odds = state.setup.players[random.choice(state.order)], random.random()
        if state.phase == "over":
            game.push("play on")
        elif overrides and odds < 0.02:
            game.push({"leave": name})
        elif overrides and odds < 0.06 and state.pot:
            game.push({"tokens": random.randint(1, state.pot), "from": None, "to": name})
        else:
            # Few faces make for many ties and nénettes.
            game.push(any_move(state, random, "122" if odds > 0.8 else "1124356"))
    raise AssertionError("the game did not end")


@given(new_games(), st.integers(), st.booleans())
def test_tokens_are_conserved_and_never_negative_and_every_game_ends(game, seed, overrides):
    total = game.state.pot + sum(game.state.held)
    play_to_the_end(game, Random(seed), overrides)
    for state in game.states:
        assert state.pot + sum(state.held) == total
        assert min(state.pot, *state.held) >= 0
        assert state.phase == "over" or (state.seat_to_play in state.order and state.throws_left > 0)
    assert game.state.winners
    assert sorted(seat for group in game.state.places for seat in group) == list(range(len(game.state.held)))


@given(new_games(), st.integers(), st.integers(1, 999))
def test_a_record_replays_and_its_money_settles_to_the_cent(game, seed, cents):
    play_to_the_end(game, Random(seed), overrides=True)
    assert read_record(game.record()).game.state == game.state
    debts = owed(game.state, Stake("money", cents))
    lost = sum(count for name, count in game.state.tokens.items() if name not in game.state.winners)
    payments = settle_up(debts)
    assert sum(amount for _, _, amount in payments) == lost * cents
    assert len(payments) < max(1, len(debts))
    for payer, payee, amount in payments:
        debts[payer] -= amount
        debts[payee] += amount
    assert not any(debts.values())
